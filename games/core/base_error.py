"""The base of all errors. It stands apart, since `errors` needs `language`, which raises it."""


class KibitzError(Exception):
    """Bad input of any kind. The message names the place and the cause."""

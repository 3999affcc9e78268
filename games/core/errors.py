"""The errors that a user can cause."""


class KibitzError(Exception):
    """Bad input of any kind. The message names the place and the cause."""


class IllegalMoveError(KibitzError):
    """A move that cannot be read, or that breaks a rule."""


class TooManyMovesError(KibitzError):
    """A position has more moves than may be listed."""

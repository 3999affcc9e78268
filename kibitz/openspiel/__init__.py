"""The table games as games of OpenSpiel. Needs the extra `openspiel`."""

from kibitz.games.core.errors import KibitzError

__all__ = ["register"]


def register() -> None:
    """Let `pyspiel.load_game` load "kibitz_touria" and "kibitz_rajas". Safe to call again."""
    try:
        import pyspiel  # noqa: F401 (only to see that it can be)
    except ImportError as error:
        raise KibitzError(
            f"OpenSpiel cannot be imported ({error}): pip install 'kibitz[openspiel]'"
        ) from None
    from kibitz.openspiel import adapter

    adapter.register()

"""Messages as the lines of a labelled row."""

from collections.abc import Iterable
from textwrap import wrap

from kibitz.games.core.language import tr

Rows = list[tuple[str, list[str]]]

_WIDTH = 88


def paragraph(*sentences: str) -> list[str]:
    return wrap(" ".join(sentences), _WIDTH)


def lines(messages: Iterable[str]) -> list[str]:
    return [line for message in messages for line in wrap(tr(message), _WIDTH + 5)]

"""Gems in a file, however they are listed."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import ValidatorFunctionWrapHandler, WrapValidator

from kibitz.games.core.language import tr
from kibitz.games.core.words import Vocabulary
from kibitz.games.io.schema import MAX_LIST, one_of, read_list, read_whole
from kibitz.games.touria import names

_NO_GEMS = Vocabulary("", ("empty", "none", "nothing", "leer", "keine", "nichts", "-"))
_GEM = re.compile(r"(?:([0-9]{1,9}) *(?:x +)?(?=[^\W\d]))?([^\s,+]+)")


def _read_gems(typed: object, read_colours: ValidatorFunctionWrapHandler) -> list[str]:
    """Also "2 red + blue", { red = 2, blue = 1 } and "empty"."""
    counted: list[tuple[object, object]] = []
    for part in read_list(typed):
        if isinstance(part, Mapping):
            counted += part.items()
        elif not isinstance(part, str):
            counted.append((part, 1))
        elif not _NO_GEMS.find(part):
            words = _GEM.findall(re.sub(r"(?i)\b[au]nd\b", "", part))
            counted += [(word, count or 1) for count, word in words]
    counts = [read_whole(count, 0, MAX_LIST) for _, count in counted]
    if (total := max(sum(counts), len(counts))) > MAX_LIST:
        raise ValueError(
            tr("has {count:,} entries; the limit is {most:,}", count=total, most=MAX_LIST)
        )
    colours = read_colours([gem for gem, _ in counted])
    return [gem for colour, count in zip(colours, counts, strict=True) for gem in [colour] * count]


Colour = Annotated[str, one_of(names.COLOUR_WORDS)]
Colours = Annotated[list[Colour], WrapValidator(_read_gems)]
Tile = Annotated[list[Annotated[str, one_of(names.TILE_WORDS)]], WrapValidator(_read_gems)]

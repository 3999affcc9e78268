"""IDs that spell out a single-player problem, such as race1-8kq2...

An ID is a kind, a version, the position in base 32, and four check characters. A position on a
house edition has a short form. Any other holds all its components, so no file can change it.
"""

import re
from collections.abc import Mapping
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.words import fold, quoted
from kibitz.games.ids.digits import Reader, Writer

VERSION = 1
MAX_LENGTH = 8000
KINDS = {"race": "touria-race", "roads": "rajas-roads", "combo": "rajas-combo"}

_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOKALIKES = str.maketrans("ilo", "110", "-")
_SHAPE = re.compile(r"\s*(race|roads|combo)([0-9]{1,4})-([0-9a-z-]*)\s*", re.I | re.A)
_CHECKS = 4
_PRIME = 1_048_573  # just under 32 ** 4, so one wrong character, or two swapped, always shows


def looks_like_id(text: object) -> bool:
    return isinstance(text, str) and bool(_SHAPE.fullmatch(text))


def write_id(table: Mapping[str, Any]) -> str:
    """The ID of a problem, from its `to_dict()`."""
    from kibitz.games.ids import forms

    kind = next(kind for kind, game in KINDS.items() if game == table["game"])
    writer = Writer()
    forms.write(writer, kind, table)
    text = sealed(kind, writer.number())
    if len(text) > MAX_LENGTH:
        raise KibitzError(
            f"this edition needs an ID of {len(text):,} characters; the limit is {MAX_LENGTH:,}"
        )
    return text


def sealed(kind: str, number: int) -> str:
    """The ID that holds this number."""
    return f"{kind}{VERSION}-{_spelt(number)}{_spelt(_check(kind, number)).zfill(_CHECKS)}"


def read_id(text: str) -> dict[str, Any]:
    """The table that an ID spells out. It has still to be checked, as a file's would."""
    from kibitz.games.ids import forms

    if len(text) > MAX_LENGTH:
        raise KibitzError(f"an ID is limited to {MAX_LENGTH:,} characters; this has {len(text):,}")
    if not (found := _SHAPE.fullmatch(text)):
        raise KibitzError(f"{quoted(text)} is not an ID, which starts race1-, roads1- or combo1-")
    kind, body = found[1].lower(), found[3].lower().translate(_LOOKALIKES)
    if int(found[2]) != VERSION:
        raise KibitzError(
            f"{quoted(text)} is no file, and as an ID it has version {int(found[2])}, from a newer"
            f" release or mistyped; this release reads version {VERSION}"
        )
    number = 0
    for letter in body[:-_CHECKS]:
        number = 32 * number + max(_LETTERS.find(letter), 0)
    if not number or sealed(kind, number).partition("-")[2] != body:
        raise KibitzError(
            f"{quoted(text)} is no file, and as an ID it has a character wrong, missing or extra"
        )
    try:
        table = forms.read(Reader(number), kind)
        _check_self_contained(table, KINDS[kind])
    except ValueError as error:
        raise KibitzError(f"the ID {quoted(text)} holds no position: {error}") from None
    return table


def _check_self_contained(table: Mapping[str, Any], game: str) -> None:
    if table.get("game") != game:
        raise ValueError(f"it is not of a {game}")
    for key, value in table.items():
        named = fold(key) == "edition" and not isinstance(value, dict)
        if named and value not in ("house", "house-night"):
            raise ValueError("it names an edition that it does not spell out")


def _check(kind: str, number: int) -> int:
    return ((number << 5 * _CHECKS) + 32 * VERSION + list(KINDS).index(kind)) % _PRIME


def _spelt(number: int) -> str:
    places = range((number.bit_length() + 4) // 5)
    return "".join(_LETTERS[number >> 5 * place & 31] for place in reversed(places))

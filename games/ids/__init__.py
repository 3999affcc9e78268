"""IDs that spell out the position of a puzzle, such as race1-8kq2...

An ID is a kind, a version, the position in base 32, and four check characters. A position on a
house edition has a short form, and so has one on a small board, in version 2. Any other
 holds all its components, so no file can change it.
"""

import re
from collections.abc import Mapping
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.keys import file_key
from kibitz.games.core.language import ENGLISH, current_language, tr
from kibitz.games.core.words import quoted
from kibitz.games.ids.digits import Reader, Writer

VERSION = 2  # the newest
MAX_LENGTH = 8000
KINDS = {"race": "touria-race", "roads": "rajas-roads", "combo": "rajas-combo"}
DUEL, DUEL_GAMES = "duel", ("touria", "rajas")

_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOKALIKES = str.maketrans("ilo", "110", "-")
_SHAPE = re.compile(r"\s*(race|roads|combo|duel)([0-9]{1,4})-([0-9a-z-]*)\s*", re.I | re.A)
_CHECKS = 4
_PRIME = 1_048_573  # just under 32 ** 4, so one wrong character, or two swapped, always shows


def looks_like_id(text: object) -> bool:
    return isinstance(text, str) and bool(_SHAPE.fullmatch(text))


def kind_of(game: str) -> str:
    return DUEL if game in DUEL_GAMES else {game: kind for kind, game in KINDS.items()}[game]


def write_id(table: Mapping[str, Any]) -> str:
    """The ID of a position, from its `to_dict()`."""
    from kibitz.games.ids import forms, small

    kind = kind_of(table["game"])
    if number := small.number_of(kind, table):
        return sealed(kind, number, 2)
    writer = Writer()
    forms.write(writer, kind, table)
    text = sealed(kind, writer.number())
    if len(text) > MAX_LENGTH:
        raise KibitzError(
            tr(
                "this edition needs an ID of {length:,} characters; the limit is {most:,}",
                length=len(text),
                most=MAX_LENGTH,
            )
        )
    return text


def sealed(kind: str, number: int, version: int = 1) -> str:
    """The ID that holds this number."""
    return f"{kind}{version}-{_spelt(number)}{_spelt(_check(kind, number, version)).zfill(_CHECKS)}"


def read_id(text: str) -> dict[str, Any]:
    """The table that an ID spells out. It has still to be checked, as a file's would."""
    from kibitz.games.ids import forms, small

    if len(text) > MAX_LENGTH:
        raise KibitzError(
            tr(
                "an ID is limited to {most:,} characters; this has {length:,}",
                most=MAX_LENGTH,
                length=len(text),
            )
        )
    if not (found := _SHAPE.fullmatch(text)):
        raise KibitzError(
            tr(
                "{typed} is not an ID, which starts race1-, roads1-, combo1- or duel1-",
                typed=quoted(text),
            )
        )
    kind, body = found[1].lower(), found[3].lower().translate(_LOOKALIKES)
    if not 1 <= (version := int(found[2])) <= VERSION:
        raise KibitzError(
            tr(
                "{typed} is no file, and as an ID it has version {version}, from a newer"
                " release or mistyped; this release reads version {known}",
                typed=quoted(text),
                version=version,
                known=VERSION,
            )
        )
    number = 0
    for letter in body[:-_CHECKS]:
        number = 32 * number + max(_LETTERS.find(letter), 0)
    if not number or sealed(kind, number, version).partition("-")[2] != body:
        raise KibitzError(
            tr(
                "{typed} is no file, and as an ID it has a character wrong, missing or extra",
                typed=quoted(text),
            )
        )
    try:
        table: dict[str, Any] = (forms if version == 1 else small).read(Reader(number), kind)
        _check_self_contained(table, DUEL_GAMES if kind == DUEL else (KINDS[kind],))
    except ValueError as error:
        problem = tr("the ID {id} holds no position", id=quoted(text))
        # Only an ID that another program made gets here, and the cause is for its author.
        raise KibitzError(
            f"{problem}: {error}" if current_language() == ENGLISH else problem
        ) from None
    return table


def _check_self_contained(table: Mapping[str, Any], games: tuple[str, ...]) -> None:
    if table.get("game") not in games:
        raise ValueError(f"it is not of a {' or '.join(games)}")
    for key, value in table.items():
        named = file_key(key) == "edition" and not isinstance(value, dict)
        if named and value not in ("house", "house-night"):
            raise ValueError("it names an edition that it does not spell out")


def _check(kind: str, number: int, version: int) -> int:
    return ((number << 5 * _CHECKS) + 32 * version + [*KINDS, DUEL].index(kind)) % _PRIME


def _spelt(number: int) -> str:
    places = range((number.bit_length() + 4) // 5)
    return "".join(_LETTERS[number >> 5 * place & 31] for place in reversed(places))

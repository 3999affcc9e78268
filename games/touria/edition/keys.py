"""The keys of Touria's files in German, and gems however they are listed."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import ValidatorFunctionWrapHandler, WrapValidator

from kibitz.games.core.keys import COMMON_KEYS
from kibitz.games.core.language import tr
from kibitz.games.core.words import Vocabulary, other_names
from kibitz.games.io.checking import MAX_LIST
from kibitz.games.io.schema import one_of, read_list, read_whole
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.names import OTHER_NAMES

_NAMES = other_names(
    # Positions.
    goal="Ziel",
    pawn="Figur, Spielfigur",
    die="Würfel",
    offer="Angebot, Auslage",
    towers="Türme",
    mines="Minen",
    orders="Aufträge",
    gems="Edelsteine",
    items="Gegenstände",
    hand="Besitz",
    future="Zukunft",
    tolls="Wegzoll, Zoll",
    sword_turns="Schwertdrehungen",
    draws="Ziehungen",
    rolls="Würfe",
    turn="Zug, am Zug",
    seat="Platz",
    in_castle="im Schloss",
    gone="aus dem Spiel",
    used="benutzt",
    under="darunter",
    doors="Türen",
    resigned="aufgegeben",
    # A step within a turn.
    step="Schritt",
    place="Ort",
    actor="wer",
    again="nochmal",
    drawn="gezogen",
    mine="Mine",
    door="Tür",
    # Editions.
    free_steps="freie Schritte",
    refill_below="auffüllen unter",
    crossroads="Kreuzungen",
    roads="Wege, Straßen",
    royal="Königspaar",
    item="Gegenstand",
    seat_bonus="Platzbonus",
    bag="Beutel",
    turning="Drehrichtung",
    start_towers="Starttürme",
    rules="Regeln",
    castle_takes_goal="Schloss nimmt Ziel",
    dragon_takes_black="Drache nimmt Schwarz",
    layout="Anordnung",
    # An edition's items.
    copies="Anzahl",
    steps="Schritte",
    turns="Drehungen",
    flight="Flug",
    rerolls="Neuwürfe",
    repeats="Wiederholungen",
    pay="zahle, Kosten",
    gain="erhalte, Ertrag",
    manual="manuell",
)
KEY_NAMES = {**OTHER_NAMES, **COMMON_KEYS, **_NAMES}
KEYS = Vocabulary("", dict.fromkeys(KEY_NAMES.values()), KEY_NAMES)


def value_of(typed: Mapping[str, Any], key: str) -> Any:
    """One value of a table that has not been checked yet, by its key in either language."""
    return next((value for name, value in typed.items() if KEYS.find(str(name)) == key), None)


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

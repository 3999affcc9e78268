"""The German names of the keys in Touria's files."""

from collections.abc import Mapping
from typing import Any

from kibitz.games.core.keys import COMMON_KEYS
from kibitz.games.core.words import Vocabulary, other_names
from kibitz.games.touria.names import OTHER_NAMES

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

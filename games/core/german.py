"""The German names of files' keys and plain values, for corrections and errors.

They are typed as well as printed, so they are not in the catalogues.
"""

from kibitz.games.core.language import ENGLISH, current_language
from kibitz.games.core.nouns import noun

# Of several names, the first is printed.
COMMON = {
    "format": "Format",
    "game": "Spiel",
    "edition": "Ausgabe",
    "extends": "erweitert",
    "players": "Spieler",
    "record": "Partie, Protokoll",
    "moves": "Züge",
    "date": "Datum",
    "notes": "Notizen, Notiz",
}
GERMAN = COMMON | {
    "set": "setze",
    "none": "nichts",
    "goal": "Ziel",
    "turn": "Zug",
    "step": "Schritt",
    "pawn": "Figur, Spielfigur",
    "die": "Würfel",
    "offer": "Auslage, Angebot",
    "towers": "Türme, Turm",
    "mines": "Minen, Mine",
    "orders": "Aufträge, Auftrag",
    "doors": "Türen",
    "bag": "Beutel",
    "hand": "Hand",
    "future": "Zukunft",
    "hearts": "Herzen, Herz",
    "gold": "Gold",
    "swords": "Schwerter, Schwert",
    "gems": "Edelsteine",
    "items": "Gegenstände",
    "elixirs": "Elixiere, Elixier",
    "red": "Rot",
    "green": "Grün",
    "blue": "Blau",
    "yellow": "Gelb",
    "purple": "Violett",
    "black": "Schwarz",
    "orange": "Orange",
    "south": "Süd",
    "west": "West",
    "north": "Nord",
    "east": "Ost",
    "nw": "NW",
    "ne": "NO",
    "se": "SO",
    "sw": "SW",
    "elephant": "Elefant",
    "bonuses": "Boni",
    "sheet": "Blatt",
    "fame": "Ruhm",
    "money": "Geld",
    "karma": "Karma",
    "goods": "Waren",
    "sold": "verkauft",
    "levels": "Stufen",
    "palace": "Palast",
    "river": "Fluss",
    "roads": "Straßen",
}


def say_word(word: str) -> str:
    """A key or a value in the reader's language. Any other word stays as it is."""
    if current_language() == ENGLISH:
        return word
    name = "die" if word == "dice" else word
    return GERMAN[name].split(", ")[0] if name in GERMAN else str(noun(word))

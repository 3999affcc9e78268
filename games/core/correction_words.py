"""The German words of corrections, which are typed as well as printed."""

from kibitz.games.core.language import ENGLISH, current_language
from kibitz.games.core.nouns import noun
from kibitz.games.core.words import Vocabulary, other_names

SET = ("set", "setze")

# Of several names, the first is printed.
_GERMAN = {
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
_WORDS = Vocabulary("", _GERMAN, other_names(**_GERMAN))


def english_word(typed: str) -> str:
    return _WORDS.find(typed) or typed


def say_word(word: str) -> str:
    """A key or a value in the reader's language. Any other word stays as it is."""
    if current_language() == ENGLISH:
        return word
    name = "die" if word == "dice" else word
    return _GERMAN[name].split(", ")[0] if name in _GERMAN else str(noun(word))

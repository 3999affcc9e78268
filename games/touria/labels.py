"""Touria's names as players read them. A name from a user's own edition stays as it is."""

from collections.abc import Iterable

from kibitz.games.core.language import marktrc, trc
from kibitz.games.core.nouns import Noun, noun
from kibitz.games.touria.names import STANDS, TOURNAMENT

_PLACES = (*STANDS, TOURNAMENT)
_HOUSE_ITEMS = ("boots", "key", "purse", "locket", "charm", "banner")
_WORDS = (
    marktrc("touria", "red"),
    marktrc("touria", "green"),
    marktrc("touria", "blue"),
    marktrc("touria", "yellow"),
    marktrc("touria", "purple"),
    marktrc("touria", "black"),
    marktrc("touria", "any"),
    marktrc("touria", "hearts"),
    marktrc("touria", "gold"),
    marktrc("touria", "swords"),
    marktrc("touria", "elixirs"),
    marktrc("touria", "nw"),
    marktrc("touria", "ne"),
    marktrc("touria", "se"),
    marktrc("touria", "sw"),
    marktrc("touria", "south"),
    marktrc("touria", "west"),
    marktrc("touria", "north"),
    marktrc("touria", "east"),
)


def say_word(word: str) -> str:
    """A colour, a good, a tower or a side of the board."""
    return trc("touria", word) if word in _WORDS else word


def say_words(words: Iterable[str], between: str = ", ") -> str:
    return between.join(map(say_word, words))


def say_tile(gems: Iterable[str]) -> str:
    return say_words(gems, "+")


def say_place(place: str) -> Noun:
    return noun(place) if place in _PLACES else Noun(place)


def say_item_name(item: str) -> Noun:
    return noun(item) if item in _HOUSE_ITEMS else Noun(item)


def say_items(items: Iterable[str]) -> str:
    return ", ".join(map(say_item_name, items))

"""Touria's names as players read them. A name from a user's own edition stays as it is."""

from collections.abc import Iterable

from kibitz.games.core.nouns import Noun, noun
from kibitz.games.touria.names import STANDS, TOURNAMENT
from kibitz.games.touria.names import say_word as say_word

_PLACES = (*STANDS, TOURNAMENT)
_HOUSE_ITEMS = ("boots", "key", "purse", "locket", "charm", "banner")


def say_words(words: Iterable[str], between: str = ", ") -> str:
    return between.join(map(say_word, words))


def say_tile(gems: Iterable[str]) -> str:
    return say_words(gems, "+")


def say_place(place: str) -> Noun:
    return noun(place) if place in _PLACES else Noun(place)


def say_places(places: Iterable[str]) -> str:
    return ", ".join(map(say_place, places))


def say_item_name(item: str) -> Noun:
    return noun(item) if item in _HOUSE_ITEMS else Noun(item)


def say_items(items: Iterable[str]) -> str:
    return ", ".join(map(say_item_name, items))

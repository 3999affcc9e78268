"""The words of Touria that no edition changes, with their German names."""

from collections.abc import Iterable

from kibitz.games.core.language import marktr, marktrc, trc
from kibitz.games.core.nouns import Noun, noun
from kibitz.games.core.words import Vocabulary, other_names

COLOURED = ("red", "green", "blue", "yellow", "purple")
COLOURS = (*COLOURED, "black")
ANY = "any"  # in a price or a prize: one coloured gem of the player's choice
GOODS = ("hearts", "gold", "swords", *COLOURS)
TOWERS = ("nw", "ne", "se", "sw")
FACES = 4
ACTION_PLACES = (
    "swordmaster",
    "trader",
    "fairy",
    "fountain",
    "thief",
    "goldsmith",
    "dragon",
    "observatory",
)
CASTLE = "castle"
TOURNAMENT = "tournament"
STANDS = (*ACTION_PLACES, CASTLE)  # where the pawn can stand between turns
FLIGHTS = (*(place for place in ACTION_PLACES if place != "observatory"), TOURNAMENT)

_GERMAN_COLOURS = {
    "rot": "red",
    "grün": "green",
    "blau": "blue",
    "gelb": "yellow",
    "violett": "purple",
    "schwarz": "black",
}
OTHER_NAMES = {
    **{
        stem + ending: colour
        for stem, colour in _GERMAN_COLOURS.items()
        for ending in ("", "e", "en", "er", "es")
    },
    **other_names(
        purple="lila, violet",
        any="any gem, any gems, beliebig, beliebige, beliebiger, Edelstein nach Wahl, "
        "Edelsteine nach Wahl",
        swordmaster="Schwertmeister",
        trader="Händler",
        fairy="Waldfee, Fee, forest fairy",
        fountain="Brunnen",
        thief="Räuber, Dieb",
        goldsmith="Goldschmied",
        dragon="Drache, Drachen",
        observatory="Observatorium, Sternwarte",
        tournament="Turnierplatz, Turnier, tournament ground",
        castle="Schloss, Burg",
        hearts="heart, Herz, Herzen",
        swords="sword, Schwert, Schwerter",
        elixirs="elixir, Elixier, Elixiere",
        nw="north-west, Nordwest, Nordwesten",
        ne="north-east, no, Nordost, Nordosten",
        se="south-east, so, Südost, Südosten",
        sw="south-west, Südwest, Südwesten",
        # The house edition's items.
        boots="Stiefel",
        key="Schlüssel",
        purse="Geldbeutel",
        locket="Medaillon",
        charm="Amulett",
        banner="Fahne",
    ),
}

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
    """A colour, a good, a tower or a side of the board, as players read it."""
    return trc("touria", word) if word in _WORDS else word


COLOUR_WORDS = Vocabulary(marktr("a gem colour"), COLOURS, OTHER_NAMES, say_word)
GOOD_WORDS = Vocabulary(marktr("something that a player can hold"), GOODS, OTHER_NAMES, say_word)
TILE_WORDS = Vocabulary(marktr("a gem colour"), (*COLOURS, ANY), OTHER_NAMES, say_word)
DEMAND_WORDS = Vocabulary(
    marktr("something to pay"), (*GOODS, ANY, "elixirs"), OTHER_NAMES, say_word
)
TOWER_WORDS = Vocabulary(marktr("a tower"), TOWERS, OTHER_NAMES, say_word)
ACTION_PLACE_WORDS = Vocabulary(marktr("an action place"), ACTION_PLACES, OTHER_NAMES)
STAND_WORDS = Vocabulary(marktr("a place where the pawn can stand"), STANDS, OTHER_NAMES)
FLIGHT_WORDS = Vocabulary(marktr("a place that the observatory leads to"), FLIGHTS, OTHER_NAMES)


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

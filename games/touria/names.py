"""The words of Touria that no edition changes, with their German names."""

from kibitz.games.words import Vocabulary

COLOURED = ("red", "green", "blue", "yellow", "purple")
COLOURS = (*COLOURED, "black")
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

OTHER_NAMES = {
    "rot": "red",
    "grün": "green",
    "blau": "blue",
    "gelb": "yellow",
    "violett": "purple",
    "lila": "purple",
    "schwarz": "black",
    "Schwertmeister": "swordmaster",
    "Händler": "trader",
    "Waldfee": "fairy",
    "Fee": "fairy",
    "Brunnen": "fountain",
    "Räuber": "thief",
    "Goldschmied": "goldsmith",
    "Drache": "dragon",
    "Observatorium": "observatory",
    "Turnierplatz": "tournament",
    "Schloss": "castle",
    "heart": "hearts",
    "Herz": "hearts",
    "Herzen": "hearts",
    "sword": "swords",
    "Schwert": "swords",
    "Schwerter": "swords",
    "north-west": "nw",
    "north-east": "ne",
    "south-east": "se",
    "south-west": "sw",
    "no": "ne",
    "so": "se",
    "Stiefel": "boots",
    "Schlüssel": "key",
    "Geldbeutel": "purse",
    "Medaillon": "locket",
    "Amulett": "charm",
}

COLOUR_WORDS = Vocabulary("a gem colour", COLOURS, OTHER_NAMES)
GOOD_WORDS = Vocabulary("something that a player can hold", GOODS, OTHER_NAMES)
TOWER_WORDS = Vocabulary("a tower", TOWERS, OTHER_NAMES)
ACTION_PLACE_WORDS = Vocabulary("an action place", ACTION_PLACES, OTHER_NAMES)
STAND_WORDS = Vocabulary("a place where the pawn can stand", STANDS, OTHER_NAMES)
FLIGHT_WORDS = Vocabulary("a place that the observatory leads to", FLIGHTS, OTHER_NAMES)

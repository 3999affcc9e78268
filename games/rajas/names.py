"""The words of The Dice Charmers that no edition changes, with their German names."""

from kibitz.games.words import Vocabulary

GOODS = ("tea", "silk", "spice")
ANY = "any"
PIECES = ("straight", "curve", "halves", "half")
COLOURS = ("purple", "green", "blue", "orange")
PERSONS = ("mogul", "maharani", "merchant", "raja", "builder", "portuguese")

OTHER_NAMES = {
    "Tee": "tea",
    "Seide": "silk",
    "spices": "spice",
    "Gewürz": "spice",
    "Gewürze": "spice",
    "beliebig": "any",
    "Gerade": "straight",
    "Kurve": "curve",
    "two halves": "halves",
    "Hälften": "halves",
    "Hälfte": "half",
    "violett": "purple",
    "lila": "purple",
    "grün": "green",
    "blau": "blue",
    "Great Mogul": "mogul",
    "Großmogul": "mogul",
    "Händlerin": "merchant",
    "Raja Man": "raja",
    "Baumeister": "builder",
    "Portugiese": "portuguese",
    "Ruhm": "fame",
    "Geld": "money",
    "Tempel": "temple",
    "Festung": "fort",
    "Mühle": "mill",
    "Palast": "palace",
    "fest": "fixed",
    "frei": "free",
}

GOOD_WORDS = Vocabulary("a kind of goods", GOODS, OTHER_NAMES)
MARKET_WORDS = Vocabulary("a kind of market", (*GOODS, ANY), OTHER_NAMES)
PIECE_WORDS = Vocabulary("a road piece", PIECES, OTHER_NAMES)

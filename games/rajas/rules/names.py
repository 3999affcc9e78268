"""The words of The Dice Charmers that no edition changes, with their German names."""

from kibitz.games.core.language import marktr, marktrc, trc
from kibitz.games.core.nouns import Noun, noun
from kibitz.games.core.words import Vocabulary, other_names

GOODS = ("tea", "silk", "spice")
ANY, ALIKE, DIFFERENT = "any", "alike", "different"  # what else a market may buy
PIECES = ("straight", "curve", "halves", "half")
COLOURS = ("purple", "green", "blue", "orange")
PERSONS = ("mogul", "maharani", "merchant", "raja", "builder", "portuguese")
# A sheet may have others, whose names are its owner's and stay as they are.
HOUSE_BUILDINGS = ("temple", "fort", "mill", "palace")
HOUSE_SYMBOLS = ("lotus", "fish", "crane", "shell", "reed", "turtle")
_NOUNS = frozenset((*GOODS, *PIECES, *PERSONS, *HOUSE_BUILDINGS, *HOUSE_SYMBOLS))

# `Outcome.say` translates a roll word by word.
ROLL_WORDS = (
    marktrc("outcome", "roll"),
    marktrc("outcome", "purple"),
    marktrc("outcome", "green"),
    marktrc("outcome", "blue"),
    marktrc("outcome", "orange"),
    marktrc("outcome", "tea+tea"),
    marktrc("outcome", "tea+silk"),
    marktrc("outcome", "tea+spice"),
    marktrc("outcome", "silk+silk"),
    marktrc("outcome", "silk+spice"),
    marktrc("outcome", "spice+spice"),
    marktrc("outcome", "straight"),
    marktrc("outcome", "curve"),
    marktrc("outcome", "halves"),
    marktrc("outcome", "half"),
    marktrc("outcome", "lotus"),
    marktrc("outcome", "fish"),
    marktrc("outcome", "crane"),
    marktrc("outcome", "shell"),
    marktrc("outcome", "reed"),
    marktrc("outcome", "turtle"),
    marktrc("outcome", "mogul"),
    marktrc("outcome", "maharani"),
    marktrc("outcome", "merchant"),
    marktrc("outcome", "raja"),
    marktrc("outcome", "builder"),
    marktrc("outcome", "portuguese"),
)
# The values in files that are no nouns of the game.
_VALUES = (
    marktrc("rajas file", "any"),
    marktrc("rajas file", "alike"),
    marktrc("rajas file", "different"),
    marktrc("rajas file", "fixed"),
    marktrc("rajas file", "free"),
    marktrc("rajas file", "karma"),
    marktrc("rajas file", "upgrades"),
    marktrc("rajas file", "markets"),
    marktrc("rajas file", "goods"),
    marktrc("rajas file", "sell"),
    marktrc("rajas file", "upgrade"),
    marktrc("rajas file", "sail"),
)

OTHER_NAMES = other_names(
    tea="Tee",
    silk="Seide",
    spice="spices, Gewürz, Gewürze",
    any="beliebig, beliebige",
    alike="same, gleich, gleiche",
    different="verschieden, verschiedene, ungleich",
    straight="Gerade",
    curve="Kurve",
    halves="two halves, 2 halves, Hälften, zwei Hälften, 2 Hälften, zwei halbe, halbe Straßen",
    half="one half, Hälfte, eine Hälfte, halbe, halbe Straße",
    purple="violett, violette, violetter, lila, violet",
    green="grün, grüne, grüner",
    blue="blau, blaue, blauer",
    mogul="Great Mogul, Großmogul",
    merchant="Händlerin, Händler",
    raja="Raja Man, Raja Man Singh, Radscha",
    builder="Baumeister",
    portuguese="Portugiese, Portugiesen",
    fame="Ruhm",
    money="Geld",
    upgrade="Aufwertung",
    sell="Verkauf, verkaufen, verkaufe",
    sail="Fahrt, fahren, fahre",
    fixed="fest",
    free="frei",
    # The house sheets' buildings and river symbols.
    temple="Tempel",
    fort="Festung",
    mill="Mühle",
    palace="Palast, Palastbesuch",
    lotus="Lotos",
    fish="Fisch",
    crane="Kranich",
    shell="Muschel",
    reed="Schilf",
    turtle="Schildkröte",
    # The components, as keys.
    goods="Waren, Ware",
    building="Gebäude",
    market="Markt",
    province="Provinz",
    residence="Residenz",
    legend="Legende",
    roads="Straßen, Wege",
    river="Fluss",
    tents="Zelte",
    dice="Würfel",
    elephant="Elefant",
    players="Spieler",
    # The other keys of positions.
    turn="Zug, am Zug",
    turns="Züge",
    now="jetzt",
    bonuses="Boni",
    rerolled="neu gewürfelt",
    over="vorbei, beendet",
    resigned="aufgegeben",
    sheet="Blatt",
    pair_halves="Hälften paaren",
    karma_spent="Karma ausgegeben, Karma verbraucht",
    sold="verkauft",
    levels="Stufen",
    pieces="Teile, Straßenteile",
    order="Reihenfolge",
    weights="Gewichte, Punkte",
    edges="Randboni, Rand",
    cell="Feld",
    side="Seite",
    targets="Ziele",
    selling="erreichte Märkte",
    # The other keys of editions.
    way_round="Abstand",
    start_karma="Startkarma",
    upgrades="Aufwertungen",
    markets="Märkte",
    persons="Personen",
    spaces="Felder",
    width="Breite",
    one_of="eins von, wahlweise",
    per="je, pro",
)


def say_name(word: str) -> Noun:
    """A good, piece, person, building or river symbol."""
    return noun(word) if word in _NOUNS else Noun(word)


def say_value(word: str) -> str:
    return trc("rajas file", word) if word in _VALUES else say_name(word)


def say_colour(colour: str) -> str:
    return trc("outcome", colour)


def say_face(face: str) -> str:
    goods = face.split("+")
    return "+".join(map(say_name, goods)) if set(goods) <= set(GOODS) else say_name(face)


GOOD_WORDS = Vocabulary(marktr("a kind of goods"), GOODS, OTHER_NAMES)
ORDER_WORDS = Vocabulary(
    marktr("an order of the pieces"), ("fixed", "free"), OTHER_NAMES, say_value
)
MARKET_WORDS = Vocabulary(
    marktr("a kind of market"), (*GOODS, ANY, ALIKE, DIFFERENT), OTHER_NAMES, say_value
)
PIECE_WORDS = Vocabulary(marktr("a road piece"), PIECES, OTHER_NAMES)

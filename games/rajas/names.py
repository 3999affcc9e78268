"""The words of The Dice Charmers that no edition changes, with their German names."""

from kibitz.games.core.words import Vocabulary, other_names

GOODS = ("tea", "silk", "spice")
ANY, ALIKE, DIFFERENT = "any", "alike", "different"  # what else a market may buy
PIECES = ("straight", "curve", "halves", "half")
COLOURS = ("purple", "green", "blue", "orange")
PERSONS = ("mogul", "maharani", "merchant", "raja", "builder", "portuguese")

OTHER_NAMES = other_names(
    tea="Tee",
    silk="Seide",
    spice="spices, Gewürz, Gewürze",
    any="beliebig, beliebige",
    alike="same, gleich, gleiche",
    different="verschieden, verschiedene",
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
    fixed="fest",
    free="frei",
    # The house sheets' buildings and river symbols.
    temple="Tempel",
    fort="Festung",
    mill="Mühle",
    palace="Palast",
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
)

GOOD_WORDS = Vocabulary("a kind of goods", GOODS, OTHER_NAMES)
MARKET_WORDS = Vocabulary("a kind of market", (*GOODS, ANY, ALIKE, DIFFERENT), OTHER_NAMES)
PIECE_WORDS = Vocabulary("a road piece", PIECES, OTHER_NAMES)

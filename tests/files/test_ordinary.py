"""Every format, however it was saved or typed, means what the clean file means."""

import json
import re
import unicodedata
from functools import cache

import pytest

import kibitz
from kibitz.games.io.writing import toml_text
from support.in_process import answer, printed
from support.stored import EDITIONS, POSITIONS, SAMPLES, altered, path_of, read, table_of

GERMAN = dict(
    pair.split("=")
    for pair in [
        "red=rot",
        "green=grün",
        "blue=blau",
        "yellow=gelb",
        "purple=violett",
        "black=schwarz",
        "swordmaster=Schwertmeister",
        "trader=Händler",
        "fairy=Waldfee",
        "fountain=Brunnen",
        "thief=Räuber",
        "goldsmith=Goldschmied",
        "dragon=Drache",
        "observatory=Observatorium",
        "tournament=Turnierplatz",
        "castle=Schloss",
        "hearts=Herzen",
        "heart=Herz",
        "swords=Schwerter",
        "elixirs=Elixiere",
        "gems=Edelsteine",
        "items=Gegenstände",
        "towers=Türme",
        "mines=Minen",
        "orders=Aufträge",
        "pawn=Spielfigur",
        "die=Würfel",
        "doors=Türen",
        "bag=Beutel",
        "players=Spieler",
        "south=Süden",
        "west=Westen",
        "ne=Nordost",
        "se=Südost",
        "straight=Gerade",
        "curve=Kurve",
        "halves=Hälften",
        "half=Hälfte",
        "mogul=Großmogul",
        "maharani=Maharani",
        "merchant=Händlerin",
        "builder=Baumeister",
        "portuguese=Portugiese",
        "tea=Tee",
        "silk=Seide",
        "spice=Gewürz",
        "fame=Ruhm",
        "money=Geld",
        "goods=Waren",
        "river=Fluss",
        "province=Provinz",
        "roads=Straßen",
        "dice=Würfel",
        "elephant=Elefant",
        "market=Markt",
        "building=Gebäude",
        "tents=Zelte",
        "fixed=fest",
        "any=beliebig",
    ]
)
# An edition names these itself, so only positions and moves are translated.
HOUSE_GERMAN = dict(
    pair.split("=")
    for pair in [
        "boots=Stiefel",
        "key=Schlüssel",
        "purse=Geldbeutel",
        "locket=Medaillon",
        "charm=Amulett",
        "lotus=Lotos",
        "fish=Fisch",
        "crane=Kranich",
        "shell=Muschel",
        "reed=Schilf",
        "turtle=Schildkröte",
    ]
)


@cache
def clean(name):
    return read(name, path_of(name))


def meaning(name, table):
    """Letter case aside, which a name of the user's own keeps."""
    return json.loads(json.dumps(read(name, table).to_dict()).lower())


def german(name):
    words = GERMAN if name in EDITIONS else GERMAN | HOUSE_GERMAN
    text = toml_text(table_of(name))
    return re.sub(r"(?<![\w-])\w+(?![\w-])", lambda word: words.get(word[0], word[0]), text)


def spelt_out(text):
    return text.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}))


def without_umlauts(text):
    return text.translate(str.maketrans({"ä": "a", "ö": "o", "ü": "u", "ß": "ss"}))


SAVED = {
    "UTF-8": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "combining accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "ae for ä": lambda text: spelt_out(text).encode(),
    "a for ä": lambda text: without_umlauts(text).encode(),
    "blanks": lambda text: ("\n" + text.replace("\n", " \t\n\n\t")).encode(),
    "curly quotes": lambda text: re.sub(r'"(.*?)"', "\u201e\\1\u201c", text).encode(),
    "Markdown": lambda text: f"```toml\n{text}```\n".encode(),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_german_file_saved_in_any_way(name, form, tmp_path):
    path = tmp_path / "Mein Spiel ä.TOML"
    path.write_bytes(SAVED[form](german(name)))
    assert read(name, path) == clean(name)


def retyped(value, change, key=None):
    """With `change` made to each key and value, but for a province's marks."""
    if key == "province":
        return value
    if isinstance(value, dict):
        return {
            k if key == "legend" else change(k): retyped(v, change, k) for k, v in value.items()
        }
    if isinstance(value, list):
        return change([retyped(part, change) for part in value])
    return value if key == "name" else change(value)


def joined(value):
    plain = isinstance(value, list) and all(isinstance(part, str | int) for part in value)
    fits = plain and len(value) < 50 and not any("," in str(part) for part in value)
    return ", ".join(map(str, value)) if fits else value


TYPED = {
    "upper case": lambda v: v.upper() if isinstance(v, str) else v,
    "title case": lambda v: v.title() if isinstance(v, str) else v,
    "stray spaces": lambda v: f" {v.replace(' ', '  ')}\t" if isinstance(v, str) else v,
    "numbers as text": lambda v: str(v) if isinstance(v, int) else v,
    "whole numbers with a point": lambda v: float(v) if type(v) is int else v,
    "one value for a list": lambda v: v[0] if isinstance(v, list) and len(v) == 1 else v,
    "commas for a list": joined,
}


@pytest.mark.parametrize("form", TYPED)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_typed_in_any_way(name, form):
    table = table_of(name) | ({"name": "mine"} if name in EDITIONS else {})
    assert meaning(name, retyped(table, TYPED[form])) == meaning(name, table)


@pytest.mark.parametrize(
    ("name", "key", "typed"),
    [
        *(
            ("touria-race", "mines.m3", gems)
            for gems in (
                "blue blue",
                "2 blue",
                "2x blau",
                "blue+blue",
                "blau und blau",
                {"blue": 2},
            )
        ),
        ("touria-race", "mines.m2", "empty"),
        ("touria-race", "hand.gems", "1 blauer; 1 schwarzer"),
        ("touria-race", "mines.m4", ["lila", "Grün"]),
        ("touria-race", "future.orders.2", "red"),
        ("touria-race", "game", "Touria Race"),
        (
            "touria-race",
            "towers",
            {"North West": "gold smith", "NO": "trader", "so": "dragon", "sw": "Fee"},
        ),
        ("touria", "under.4", ["blue", "green"]),
        ("touria", "under.4", "green, blue"),
        ("touria", "turn", "W"),
        ("touria", "players.0.in castle", "nein"),
        *(
            ("rajas-roads", "province", rows)
            for rows in (
                ["T.Rt", "aF.#", ".TF."],
                "\n  T . R t\n\n  a F . #\n  . T F .\n",
                "T . R t, a F . #, . T F .",
                ["T,.,R,t", "a,F,.,#", ".,T,F,."],
                [list("T.Rt"), list("aF.#"), list(".TF.")],
            )
        ),
        *(
            ("rajas-roads", "roads.c1", arms)
            for arms in (
                "wse",
                "W, S, E",
                ["s", "o", "w"],
                "east south west",
                "Osten, Süden und Westen",
            )
        ),
        ("rajas-roads", "edges.1.side", "Süden"),
        ("rajas-roads", "pieces", "Kurve, Gerade, zwei Hälften, Kurve, halbe Straße"),
        ("rajas-combo", "turns.2", "Hälften, Lotos, Maharani"),
        ("rajas", "elephant", "lila 2 Gewürze"),
        ("rajas", "turn", 2),
        ("rajas", "players.1.levels", {"Festung": 2}),
        (
            "touria-record",
            "record.moves",
            "\n\n".join(table_of("touria-record")["record"]["moves"]),
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_other_ways_to_say_the_same(name, key, typed):
    assert read(name, altered(name, {key: typed})) == clean(name)


def test_json_with_a_comma_too_many_and_toml_with_capital_truths(tmp_path):
    text = json.dumps(table_of("rajas"), indent=1)
    (tmp_path / "a").write_text(re.sub(r"(?<=[\d\"\]}])\n(?= *[\]}])", ",\n", text))
    (tmp_path / "b").write_text(
        "over = FALSE\n" + path_of("rajas").read_text().replace(" }", ", }")
    )
    assert read("rajas", tmp_path / "a") == read("rajas", tmp_path / "b") == clean("rajas")


def test_mending_leaves_names_and_comments_alone(tmp_path):
    name = "Jörg \u201cTRUE\u201d #1"
    (tmp_path / "game").write_text(
        f'game = "rajas"  # Müller\'s "game\nplayers = [{{ name = "{name}" }}, {{}}]', "utf-8"
    )
    assert kibitz.load(tmp_path / "game").seats[0] == name


@pytest.mark.parametrize("name", POSITIONS)
def test_standard_input(name):
    assert answer("show", "-", stdin=german(name).encode("utf-16")) == clean(name).start.to_dict()


@pytest.mark.parametrize("form", ["Windows-1252", "Markdown"])
@pytest.mark.parametrize("name", [*POSITIONS, "touria-record"])
def test_play_adds_to_a_file_however_it_was_saved(name, form, tmp_path):
    path = tmp_path / "Spiel für zwei.Toml"
    path.write_bytes(SAVED[form]("# schön\n" + german(name)))
    before = clean(name).undo(len(clean(name).moves) // 2)
    move = before.position.moves()[-1]
    printed("play", path, move, "--back", len(clean(name).moves) // 2)
    assert kibitz.load_record(path) == before.play(move)
    assert "# schön" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "before", "meant", "typed"),
    [
        (
            "touria-race",
            [],
            "sw to fairy via m3 (blue), fountain, m2",
            "Südwest to Waldfee via m3 blauer, Brunnen, m2",
        ),
        (
            "touria-race",
            [],
            "turn nw; se to dragon via goldsmith, m4 (purple)",
            "turn north west;\tsouth east to the Drache, via Goldschmied, M4 (Lila)",
        ),
        ("rajas-roads", [], "curve b1 ES", "KURVE B1: Süden und Osten"),
        ("rajas-roads", [], "pass curve", "passen"),
        ("rajas", [], "pick orange raja", "Raja Man"),
        ("rajas", [], "pick purple tea+silk", "pick Seide und Tee"),
        ("rajas", ["karma curve"], "roll purple tea+tea", "2 Tee"),
        ("rajas", ["karma curve"], "roll green straight", "Roll grüne Gerade"),
        ("rajas", ["halves"], "halves c1 ES", "zwei Hälften c1 so"),
        ("rajas", ["curve"], "pass curve", "Passen"),
        ("rajas-combo", ["raja"], "upgrade mill", "upgrade Muehle"),
        ("rajas-combo", ["shell"], "sell silk, spice", "sell Gewürz + Seide"),
    ],
)
def test_a_move_typed_in_any_way(name, before, meant, typed):
    position = clean(name).position.replay(before)[-1]
    assert str(position.parse(typed)) == meant
    assert position.play(typed) == position.play(meant)

"""The Dice Charmers in German: what is printed, what can be typed, and what is stored."""

import pickle
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.faults import BadFileError
from kibitz.games.core.keys import COMMON_KEYS
from kibitz.games.core.position import say_move
from kibitz.games.core.reading import read_steps
from kibitz.games.io.checking import Table, keys_of
from kibitz.games.io.files import parse_table
from kibitz.games.rajas import kinds
from kibitz.games.rajas.combo import file as combo_file
from kibitz.games.rajas.edition import file as edition_file
from kibitz.games.rajas.roads import file as road_file
from kibitz.games.rajas.rules.choices import options
from kibitz.games.rajas.rules.province import Per
from kibitz.games.rajas.rules.tasks import PRIZES, Task
from kibitz.games.rajas.table import file as game_file
from kibitz.games.rajas.table import setup
from support.altered_sheets import altered_edition, positions

FAR = str(Path(__file__).parents[1] / "editions" / "rajas-far.toml")
SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
ENGLISH = re.compile(
    r"\b(and|or|of|is|to|at|for|not|with|you|your|each|any|none|nothing|left|fame|money|tea|silk"
    r"|spice|goods?|curves?|straights?|half|halves|sells?|sail|take|pick|roll|pass|choose|done|visit"
    r"|upgrades?|palace|temple|fort|mill|market|river|player|turn|space|purple|green|blue|north|east"
    r"|south|mogul|builder|merchant|fish|crane|shell|reed|turtle|residence|road|edge|points?|dice"
    r"|the(?! Dice Charmers)|sheet|table|marked|closed|open|ship)\b(?! Charmers)",
    re.I,
)


@cache
def game(edition):
    """The positions of a seeded game. A number stands for a random edition."""
    dice = Dice("german", edition)
    if isinstance(edition, int):
        edition = altered_edition(dice)
    return list(positions(2 + dice.below(2), edition, dice, 260))


@cache
def played_out(kind):
    """A built-in problem, and a line to its end."""
    start = position = kibitz.load(kind.example)
    line = []
    while moves := position.moves():
        line.append(max(moves, key=lambda move: position.worth([move])))
        position = position.play(line[-1])
    return start, line


def in_german(make, *arguments):
    with kibitz.language("de"):
        return make(*arguments)


def assert_typed_back(position, move, dice):
    said = in_german(say_move, move)
    assert said != str(move)
    assert not ENGLISH.search(said)
    typed = dice.choice([said, said.upper(), said.lower().translate(SPELT_OUT)])
    with kibitz.language(dice.choice(["en", "de"])):
        assert position.parse(typed) == move


@pytest.mark.parametrize("edition", ["house", "house-night", FAR, *range(6)])
def test_every_move_at_the_table_can_be_typed_back(edition):
    dice = Dice(1)
    for position in game(edition):
        for move in dice.shuffled(position.moves())[:5]:
            assert_typed_back(position, move, dice)


def test_the_games_hold_every_kind_of_move():
    moves = [str(m) for edition in range(6) for at in game(edition) for m in at.moves()]
    verbs = "roll pick karma take sell upgrade visit sail back choose done pass"
    assert {move.split()[0] for move in moves} >= {*verbs.split(), "halves", "half"}
    assert all(any(part in move for move in moves) for part in ("elephant", ", not", "for each"))


@pytest.mark.parametrize("kind", [kinds.ROADS, kinds.COMBO])
def test_every_move_of_a_problem_can_be_typed_back(kind):
    start, line = played_out(kind)
    dice = Dice(2)
    for position in start.replay(line):
        for move in position.moves():
            assert_typed_back(position, move, dice)


@pytest.mark.parametrize("edition", ["house", 0])
def test_several_steps_can_be_typed_as_one_text(edition):
    steps = game(edition)
    for at in range(0, len(steps) - 5, 5):
        some = steps[at : at + 6]
        moves = [
            next(move for move in before.moves() if before.play(move) == after)
            for before, after in pairwise(some)
        ]
        text = "; ".join(in_german(say_move, move) for move in moves)
        assert read_steps(some[0], text)[-1][1] == some[-1]


def test_short_forms_and_corrections_are_read():
    start = kibitz.load({"game": "rajas", "players": [{}, {}]})
    throw = "Wurf: Tee+Seide, 2 Gewürz, Kurve, Gerade, Fisch, Schilf, Raja, Händlerin"
    rolled = read_steps(start, throw)[-1][1]
    after = read_steps(rolled, "Spieler 1: nimm Raja; Aufwertung Mühle")[-1][1]
    assert after == rolled.replay(["pick raja", "upgrade mill"])[-1]
    for spent in 1, 0:
        after = read_steps(after, f"setze Spieler 2 Karma_ausgegeben {spent}")[-1][1]
        assert after.sheets[1].karma_spent == spent


def test_an_edition_keeps_its_own_names():
    text = edition_file.house_text("house").replace('"fort"', '"castle"')
    edition = parse_table(text.replace('"fish"', '"green fish"'))
    start = kibitz.load({"game": "rajas", "edition": edition, "players": [{}, {}]})
    roll = start.parse("roll blue green fish")
    assert start.parse(in_german(say_move, roll)) == roll
    combo = kibitz.load({"game": "rajas-combo", "edition": edition, "turns": [["raja"]]})
    said = [in_german(say_move, move) for move in combo.play("raja").moves()]
    assert {"werte castle auf", "werte Tempel auf"} < set(said)


def test_only_default_names_are_translated():
    def seats(*names):
        players = [{"name": name} for name in names]
        position = kibitz.load({"game": "rajas", "players": players})
        return [in_german(position.say_seat, seat) for seat in range(len(names))]

    assert seats("player 1", "fish", "player 5") == ["Spieler 1", "fish", "Spieler 5"]
    assert seats("player 1", "Spieler 1") == ["player 1", "Spieler 1"]


def test_what_is_stored_does_not_depend_on_the_language():
    def stored(position):
        return position.to_dict(), [str(move) for move in position.moves()]

    for edition in range(3):
        for position in game(edition)[::7]:
            assert in_german(stored, position) == stored(position)


def test_the_notation_of_every_prize_is_fixed():
    prizes = [tuple((what, n) for what in PRIZES) for n in (1, 2)]
    prizes += [(("per", Per(each, 1, 2)),) for each in ("karma", "upgrades", "markets")]
    task = Task("one_of", options=(*prizes, ()))
    assert in_german(str, task) == (
        "either 1 fame, 1 money, 1 karma, 1 tea, 1 silk, 1 spice, 1 straight, 1 curve,"
        " 1 pair of halves, 1 half, 1 good, sell 1, 1 upgrade, 1 palace visit and sail 1"
        " or 2 fame, 2 money, 2 karma, 2 tea, 2 silk, 2 spice, 2 straights, 2 curves,"
        " 2 pairs of halves, 2 single halves, 2 goods, sell 2, 2 upgrades, 2 palace visits"
        " and sail up to 2 or 1 fame and 2 money for each karma collected"
        " or 1 fame and 2 money for each upgrade made"
        " or 1 fame and 2 money for each market reached or nothing"
    )


def test_a_pickled_choice_is_still_said_in_german():
    choice, _ = options(Task("one_of", options=((("fame", 2),), (("karma", 1),))))
    copy = pickle.loads(pickle.dumps(choice))
    assert (copy, in_german(say_move, copy)) == (choice, "Bonus 2 Ruhm, nicht 1 Karma")


def shown(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_no_english_is_left_in_texts_and_pictures():
    texts = []
    with kibitz.language("de"):
        for edition in "house", 0:
            some = game(edition)
            texts += [position.prompt for position in some]
            texts += [str(some[0]), str(some[-1]), shown(some[-1].svg())]
            texts += [setup.edition_text(some[0].edition)]
            for asked in {"turns": 2}, {"pieces": "curve"}:
                problem, assumptions = some[-1].derive(0, 1, **asked)
                texts += [str(problem), *assumptions]
        texts.append(shown(setup.edition_picture(some[0].edition)))
        for start, line in map(played_out, (kinds.ROADS, kinds.COMBO)):
            texts += [str(start), start.report(line), shown(start.svg(line))]
    assert {found[0] for text in texts for found in ENGLISH.finditer(text)} == set()


def test_no_english_is_left_in_why_a_move_is_illegal():
    dice, steps = Dice(3), game("house")
    typed = [in_german(say_move, move) for position in steps for move in position.moves()]
    typed = [*dict.fromkeys(typed), *["?", "wähle ?", "Grün", "nimm ?", "Kurve z9 N", "a1"] * 9]
    roads = kibitz.load(kinds.ROADS.example)
    causes = set()
    with kibitz.language("de"):
        for position in [*steps, *[roads, kibitz.load(kinds.COMBO.example)] * 20]:
            for _ in range(3):
                try:
                    position.play(dice.choice(typed))
                except IllegalMoveError as error:
                    causes.add(str(error))
    assert len(causes) > 100
    assert [cause for cause in causes if ENGLISH.search(cause)] == []


def tables(base=Table):
    for table in base.__subclasses__():
        yield table
        yield from tables(table)


def test_every_key_has_a_german_name():
    same = {"format", "name", "karma", "symbol", "bonus"}
    english = {"spices", "two halves", "2 halves", "one half"}
    package = kinds.__package__
    own = [table for table in tables() if table.__module__.startswith(package)]
    assert {game_file._GameTable, combo_file._ComboTable, road_file._RoadTable} < set(own)
    assert edition_file._RiverTable in own
    for table in own:
        keys = keys_of(table)
        others = {*COMMON_KEYS, *table.other_names} - english
        assert set(keys) - same - set(map(keys.find, others)) == set(), table


def test_german_files_mean_the_same():
    german = """
        Spiel = "rajas-combo"
        Ausgabe = "house"
        Zuege = [["Grün Kurve", "Tee+Gewürz"]]
        Haelften_paaren = "ja"
        jetzt = "Verkauf 2 Tee"
        Boni = ["Aufwertung", "Palastbesuch", "Ware", "Verkauf 1"]
        [Blatt]
        Waren = { Tee = 3 }
        verkauft = { Tee = 1 }
        Stufen = { Festung = 2 }
        Karma_ausgegeben = 1
        """
    assert kibitz.load(parse_table(german)) == kibitz.load(
        {
            "game": "rajas-combo",
            "turns": [["curve", "tea+spice"]],
            "pair_halves": True,
            "now": "sell 2 tea",
            "bonuses": ["upgrade", "palace", "goods", "sell 1"],
            "sheet": {
                "goods": {"tea": 3},
                "sold": {"tea": 1},
                "levels": {"fort": 2},
                "karma_spent": 1,
            },
        }
    )


def test_a_german_edition_means_the_same():
    def read(old, new):
        return edition_file.read_edition(parse_table(text.replace(old, new)))

    text = edition_file.house_text("house")
    english = '{ one_of = [{ sail = 2 }, { money = 1, per = "markets" }] }'
    german = '{ wahlweise = [{ Fahrt = 2 }, { Geld = 1, je = "Markt" }] }'
    edition = read("{ fame = 5 }", german)
    assert edition == read("{ fame = 5 }", english)
    bonus = "nimm entweder 1 Fahrt (bis 2 Felder) oder 1 Geld je erreichtem Markt"
    table = {"game": "rajas-combo", "turns": [], "Boni": [bonus]}
    combo = kibitz.load(table | {"edition": edition_file.write_edition(edition)})
    assert combo.work.bonuses == edition.choices


@pytest.mark.parametrize(
    "table",
    [
        {"game": "rajas", "players": [{"fame": 99, "river": [1, 1], "roads": {"a5": "N"}}]},
        {"game": "rajas", "players": [{}, {}], "dice": ["Kurve"] * 3, "turn": "?"},
        {"game": "rajas-combo", "turns": [], "bonuses": ["merchant", "sail 2", "sell 1 tea"]},
        {"game": "rajas-combo", "turns": [["?"]], "now": "?", "sheet": {"levels": {"?": 1}}},
        {
            "game": "rajas-roads",
            "pieces": ["?"],
            "order": "?",
            "province": ["R T x"],
            "roads": {"a1": "E", "c1": "N"},
            "edges": [{"cell": "a1", "side": "E"}],
            "legend": {"T": {"building": "temple"}, "X": {"market": "?", "sells": 1}},
        },
    ],
)
def test_faults_are_german(table):
    with kibitz.language("de"), pytest.raises(BadFileError) as raised:
        kibitz.load(table)
    assert len(raised.value.faults) > 1
    assert [fault for fault in raised.value.faults if ENGLISH.search(fault.what)] == []

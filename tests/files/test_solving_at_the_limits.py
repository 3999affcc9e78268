"""With every count at its limit, no packed state overflows: the engines agree with the referee."""

import json
from decimal import Decimal
from functools import cache

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from support import largest
from support.engines import engine_for
from support.provinces import by_trying_everything
from support.races import house_table, race
from support.stored import changed


@pytest.mark.parametrize(
    ("changes", "needs", "turns"),
    [
        (
            {"hand": {"hearts": 19, "gold": 9999, "swords": 9999, "gems": "red"}},
            "roll 250 times",
            1,
        ),
        ({"hand": {"hearts": 19, "gold": 9999}, "future.rolls": "yellow"}, "keep yellow", 2),
        ({"hand": {"hearts": 9999, "gems": "99 red"}}, "sell order 20", 1),
        ({"hand": {"hearts": 1, "swords": 9999}, "offer": "wish"}, "use wish", 1),
    ],
    ids=["rolls", "draws", "orders", "items"],
)
def test_a_race(changes, needs, turns):
    """Only the far end of a list, or the largest amount, wins so soon."""
    table = largest.race() | {"mines": {}, "offer": "wand"}
    for key, value in (changes | {"edition.refill_below": 0}).items():
        table = changed(table, key, value)
    solution = kibitz.solve(kibitz.load(table), "search")
    assert (solution.status, solution.value) == ("optimal", turns)
    assert needs in "; ".join(map(str, solution.line))


def test_a_race_with_gems_on_all_twelve_mines():
    table = largest.race() | {
        "mines": dict.fromkeys(largest.MINES, "green") | {"m12": "red, green"}
    }
    table |= {
        "future": {},
        "offer": [],
        "orders": {"20": "red"},
        "towers": table["towers"] | {"ne": "observatory"},
    }
    position = kibitz.load(table | {"hand": {"hearts": 9999, "gold": 1}})
    solution = kibitz.solve(position, "search")
    assert (solution.status, solution.value) == ("optimal", 1)
    assert len(solution.positions[-1].hand.gems) == 11


@pytest.mark.parametrize("order", ["fixed", "free"])
@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_a_road_problem(engine, order):
    position = kibitz.load(largest.roads() | {"order": order})
    solution = kibitz.solve(position, engine)
    assert (solution.status, solution.value) == ("optimal", by_trying_everything(position)[0])


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_forty_pieces_reach_the_far_end_of_the_largest_province(engine):
    """The one way there winds through 40 cells, so every piece is needed."""
    rows = ["R" + "." * 11, "#" * 11 + ".", "." * 12, "." + "#" * 11, "." * 12]
    rows += ["#" * 11 + ".", "#" * 11 + ".", "#" * 11 + "T", *["#" * 12] * 4]
    pieces = ["halves"] * 40
    table = largest.roads() | {"province": rows, "roads": {"a1": "E"}, "pieces": pieces}
    solution = kibitz.solve(kibitz.load(table), engine)
    assert (solution.status, solution.value) == ("optimal", 99 * 99)
    assert all(move.arms for move in solution.line) and len(solution.line) == 40


@cache
def widest(combo):
    ends = (widest(combo.play(move)) for move in combo.moves())
    return max(ends, default=combo.sheet.width(combo.edition))


FULL_SHEET = {
    "fame": 100,
    "money": 100,
    "karma": 29,
    "karma_spent": 28,
    "goods": {"tea": 24, "silk": 24, "spice": 23},
    "sold": {"tea": 24, "silk": 22, "spice": 22},
    "levels": {mark * 40: 3 - (mark == "H") for mark in "ABCDEFGH"},
    "river": list(range(1, 59)),
}


@pytest.mark.parametrize(
    "sheet",
    [FULL_SHEET, FULL_SHEET | {"fame": 249, "money": 200}, {}],
    ids=["late", "last", "blank"],
)
def test_a_combo(sheet):
    turns = [
        ["spice+spice", "raja"],
        ["moon", "sun"],
        ["straight", "maharani"],
        ["half", "merchant"],
    ]
    table = {"game": "rajas-combo", "edition": largest.rajas_edition(), "turns": turns}
    position = kibitz.load(table | {"sheet": sheet})
    solution = kibitz.solve(position)
    assert solution.status == "optimal"
    assert solution.value == widest(position) - position.sheet.width(position.edition)


def touria_table():
    table = kibitz.new("touria", 4, 1, edition=largest.touria_edition()).to_dict()
    table["mines"] = {mine: gems[:1] for mine, gems in table["mines"].items()}
    table["edition"]["refill_below"] = 1
    table |= {"under": {"20": ["red"] * 97}, "orders": table["orders"] | {"20": "red"}}
    rich = {"gold": 9999, "swords": 9999, "gems": "20 red, 20 purple, 20 black"}
    return table | {"players": [player | rich for player in table["players"]]}


def rajas_table():
    nearly = {"palace": dict.fromkeys(["maharani", "merchant", "raja", "builder", "portuguese"], 1)}
    dice = ["tea+tea", "spice+spice", "curve", "halves", "sun", "moon", "mogul", "mogul"]
    players = [FULL_SHEET | nearly, FULL_SHEET, {}, nearly, FULL_SHEET]
    return {"game": "rajas", "edition": largest.rajas_edition(), "players": players, "dice": dice}


@pytest.mark.parametrize(
    ("table", "first"), [(touria_table, []), (rajas_table, ["mogul"])], ids=["touria", "rajas"]
)
def test_a_game_at_the_table(table, first):
    """The kernels leave out moves that gain nothing, but must make up none."""
    position, dice = kibitz.load(table()).replay(first)[-1], Dice(1)
    engine = engine_for(position)
    encode = engine.compiled.encode
    assert 0 <= kibitz.best(position, nodes=200).moves[0].value <= 1
    for _ in range(10):
        if not (moves := position.moves()):
            break
        legal = {encode(position.play(move)).tobytes() for move in moves}
        found = {state.tobytes() for state in engine.successors(encode(position), True).states}
        assert found and found <= legal
        position = position.play(dice.choice(moves)).deal(dice)[0]


@pytest.mark.parametrize("name", largest.richest_tables())
def test_the_referee_sees_only_the_moves_that_are_reported(name, monkeypatch):
    position = largest.richest_tables()[name]
    outcomes = type(position).moves
    monkeypatch.setattr(
        type(position),
        "moves",
        lambda at: outcomes(at) if at.at_chance else pytest.fail("all moves were listed"),
    )
    analysis = kibitz.best(position, nodes=20)
    assert analysis.choices > 1000 and len(analysis.moves) == 3
    assert ("too many moves to list" in str(analysis)) == ("12 mines" in name)


@pytest.mark.parametrize("rolls", ["", "red", "30 green, red"])
@pytest.mark.parametrize("effect", [{"rerolls": 1}, {"steps": 1}, {"flight": True}, {"turns": 1}])
def test_sixty_items_of_sixteen_kinds_keep_to_the_time(effect, rolls):
    names = [f"charm{letter}" for letter in "abcdefghijklmnop"]
    items = {name: {"copies": 3 + (at < 12)} | effect for at, name in enumerate(names)}
    hand = {"hearts": 6, "gold": 7, "gems": "red", "items": names * 3 + names[:12]}
    position = race(edition=house_table(items=items), hand=hand, future={"rolls": rolls})
    solution = kibitz.solve(position, "search", time=0.1, workers=1)
    assert solution.status == "optimal" or solution.reason
    assert solution.value == 1 or (effect, rolls) != ({"rerolls": 1}, "red")


def test_the_chance_of_ten_thousand_rolls_can_be_printed():
    table = kibitz.new("touria", 2, 1).to_dict()
    table["players"][0] |= {"swords": 9999, "gems": ["red"]}
    table |= {"pawn": "dragon", "step": {"name": "action", "place": "dragon"}}
    analysis = kibitz.best(kibitz.load(table), nodes=50, workers=1)
    assert f"/{Decimal(6**10_000)}" in json.dumps(analysis.to_dict())
    assert str(analysis) and repr(analysis.moves)

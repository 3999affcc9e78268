"""The search against trying everything, against itself with no bound, and at the limits."""

import random
import threading

import pytest

import kibitz
from kibitz.games.core.errors import IllegalMoveError
from kibitz.solver.core.budget import Budget
from kibitz.solver.rajas.roads.search import engine as search
from kibitz.solver.rajas.roads.search import parallel
from kibitz.solver.rajas.roads.simplify import network
from support.cases import cases
from support.provinces import LEGEND, by_trying_everything, problem, random_problem
from support.seeds import seeds

PIECES = ["straight", "curve", "halves", "half"]
COLUMNS = "abcdefghijkl"


def outcome(start, found):
    """(value, score) of a proved answer; None where there is no line."""
    assert found.proved
    if found.line is None:
        return None
    assert start.value(found.line) == found.bound
    return found.bound, start.score(start.replay(found.line)[-1].roads)


def searched(start, workers=1, **options):
    return outcome(start, search.solve(start, Budget(workers=workers), **options))


def dealt(rng, width, height, pieces, targets=0):
    """A larger province than `random_problem` deals, with prices in any order."""
    cells = [f"{COLUMNS[column]}{row + 1}" for row in range(height) for column in range(width)]
    marks = rng.choices("....TTFFtsa#", k=len(cells))
    home = rng.randrange(len(cells))
    marks[home] = "R"
    sides = cells[:width], cells[width - 1 :: width], cells[-width:], cells[::width]
    land = [cell for cell, mark in zip(cells, marks, strict=True) if mark not in "R#"]
    return problem(
        province=["".join(marks[at : at + width]) for at in range(0, len(cells), width)],
        roads={cells[home]: "".join(rng.sample("NESW", 3))},
        pieces=rng.choices(PIECES, [3, 3, 2, 1], k=pieces),
        order=rng.choice(["fixed", "free"]),
        edges=[
            {"cell": cell, "side": side, "money": rng.randint(1, 6)}
            for side, rim in zip("NESW", sides, strict=True)
            for cell in rim
            if rng.random() < 0.4
        ],
        goods={
            good: rng.choices(range(7), k=rng.randint(0, 5)) for good in ("tea", "silk", "spice")
        },
        weights={"fame": rng.randint(0, 3), "money": rng.randint(0, 2)},
        targets=rng.sample(land, targets),
    )


@pytest.mark.parametrize("targets", [False, True])
@pytest.mark.parametrize("seed", seeds(20))
def test_against_trying_everything(seed, targets):
    start = random_problem(random.Random(seed), 4 if seed % 8 else 5, targets)
    assert searched(start) == searched(start, bounded=False) == by_trying_everything(start)


@pytest.mark.parametrize("seed", seeds(40))
def test_the_bound_loses_no_line(seed, monkeypatch):
    rng = random.Random(seed)
    start = dealt(rng, rng.randint(3, 12), rng.randint(3, 7), rng.randint(6, 10), seed % 4)
    expected = searched(start, bounded=False)
    assert searched(start) == expected
    # At once to threads, with a crowded table, and new multipliers for every state.
    monkeypatch.setattr(parallel, "_QUICK_WORK", 1)
    monkeypatch.setattr(parallel, "_CREDIT_PER_MOVE", 100_000)
    monkeypatch.setattr(parallel, "_TT_BYTES", {0: 1, 1: 1 << 14})
    assert searched(start, workers=3) == expected


@pytest.mark.parametrize("seed", seeds(10))
def test_more_targets_than_are_tracked(seed):
    start = dealt(random.Random(seed), 4, 4, 13, targets=9)
    assert searched(start) == searched(start, bounded=False)


def transformed(start, turn):
    """Mirrored in its diagonal, or with `turn`, turned a quarter clockwise."""
    table, height = start.to_dict(), start.province.height
    sides = str.maketrans("NESW", "ESWN" if turn else "WSEN")

    def moved(cell):
        row = int(cell[1:]) - 1
        return f"{COLUMNS[height - 1 - row if turn else row]}{COLUMNS.index(cell[0]) + 1}"

    rows = start.province.rows[::-1] if turn else start.province.rows
    return kibitz.load(
        table
        | {
            "province": ["".join(column) for column in zip(*rows, strict=True)],
            "roads": {moved(cell): arms.translate(sides) for cell, arms in table["roads"].items()},
            "edges": [
                edge | {"cell": moved(edge["cell"]), "side": edge["side"].translate(sides)}
                for edge in table.get("edges", [])
            ],
            "targets": [moved(cell) for cell in table.get("targets", [])],
        }
    )


@pytest.mark.parametrize("seed", seeds(12))
def test_turning_or_mirroring_changes_nothing(seed):
    rng = random.Random(seed)
    start = dealt(rng, rng.randint(4, 12), rng.randint(4, 12), 12, seed % 2)
    assert searched(start) == searched(transformed(start, True))
    assert searched(start) == searched(transformed(start, False))


@pytest.mark.parametrize("seed", seeds(13))
def test_no_piece_gains_nothing(seed):
    start = dealt(random.Random(seed), 5, 4, 10)
    solution = kibitz.solve(start, engine="search")
    drawn = [move for move in solution.line if move.arms]
    assert start.score(network(start, drawn)) == solution.value
    for at in range(len(drawn)):
        try:
            without = network(start, drawn[:at] + drawn[at + 1 :])
        except IllegalMoveError:
            continue
        assert start.score(without) < solution.value


@pytest.mark.parametrize("seed", seeds(10))
def test_the_rest_of_a_best_line_is_best(seed):
    start = dealt(random.Random(seed), 6, 5, 11)
    solution = kibitz.solve(start, engine="search")
    for later in solution.positions[1::3]:
        assert start.score(later.roads) + searched(later)[0] == solution.value


def at_the_limits(**changes):
    rim = [(f"{c}{row}", side) for c in COLUMNS for row, side in ((1, "N"), (12, "S"))]
    rim += [(f"{c}{row}", side) for row in range(1, 13) for c, side in ("aW", "lE")]
    table = {
        "province": ["T" * 12] * 11 + ["T" * 11 + "R"],
        "roads": {"l12": "NW"},
        "pieces": ["halves"] * 40,
        "legend": {
            "T": {"building": "temple", "fame": 99},
            "a": {"market": "any", "sells": 9},
        },
        "edges": [{"cell": cell, "side": side, "fame": 99, "money": 99} for cell, side in rim],
        "weights": {"fame": 99, "money": 99},
        "goods": dict.fromkeys(("tea", "silk", "spice"), [99] * 24),
    }
    return problem(**table | changes)


@pytest.mark.parametrize("order", ["fixed", "free"])
def test_the_largest_numbers(order):
    assert searched(at_the_limits(order=order, edges=[]))[0] == 40 * 99 * 99
    markets = at_the_limits(order=order, edges=[], province=["a" * 12] * 11 + ["a" * 11 + "R"])
    assert searched(markets)[0] == 72 * 99 * 99
    far = kibitz.solve(at_the_limits(order=order, edges=[], targets=["a1"]), engine="search")
    assert (far.status, far.value) == ("optimal", 22)
    prizes = kibitz.solve(at_the_limits(order=order), engine="search", time=0.3)
    assert 40 * 99 * 99 < prizes.value <= prizes.upper


def test_a_network_with_many_open_ends():
    spine = {f"a{row}": "NES" for row in range(1, 13)}
    ribs = {f"{c}{row}": "NESW" for c in COLUMNS[1:] for row in range(1, 13, 2)}
    rows = ["R" + "T" * 11] + ["T" * 12] * 11
    start = at_the_limits(province=rows, roads=spine | ribs, edges=[], pieces=["curve"] * 40)
    assert searched(start)[0] == 40 * 99 * 99


def test_no_pieces():
    solution = kibitz.solve(problem(pieces=[]), engine="search")
    assert (solution.status, solution.value, solution.line) == ("optimal", 0, [])


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"targets": ["b3"]}, "b3 is closed"),
        ({"targets": ["c3"], "province": ["T R t", "F . #", ". # s"]}, "c3 is walled off"),
        ({"targets": ["c3"], "pieces": ["curve", "half"]}, "c3 is 3 cells from the roads"),
        ({"targets": ["a2"], "pieces": ["straight"] * 3}, "cannot put a road in a2"),
        ({"targets": ["a1", "c2"], "pieces": ["straight"] * 3}, "cannot put a road in c2"),
        ({"targets": ["a3", "c3"], "pieces": ["halves"] * 4}, "but not all together"),
    ],
)
def test_why_targets_cannot_be_reached(changes, reason):
    solution = kibitz.solve(problem(legend=LEGEND, **changes), engine="search")
    assert solution.status == "infeasible"
    assert reason in solution.reason


def test_a_target_with_a_road_needs_no_piece():
    solution = kibitz.solve(problem(targets=["b1"]))
    assert (solution.status, solution.value, solution.line) == ("optimal", 0, [])


def test_with_no_time_there_is_still_a_line_and_a_bound():
    case = cases("rajas-roads-large")[15]
    solution = kibitz.solve(kibitz.load(case["position"]), engine="search", time=0)
    assert solution.status == "feasible"
    assert solution.value <= case["score"] <= solution.upper


def test_progress_and_cancelling():
    cancel, seen = threading.Event(), []

    def watch(progress):
        if progress.stage == "searching":
            seen.append(progress)
            cancel.set()

    case = cases("rajas-roads-large")[3]
    solution = kibitz.solve(kibitz.load(case["position"]), progress=watch, cancel=cancel)
    assert (solution.status, solution.reason) == ("feasible", "it was stopped")
    assert seen[0].lower <= solution.value <= case["score"] <= solution.upper <= seen[0].upper


def test_the_model_takes_no_turns():
    with pytest.raises(kibitz.KibitzError, match="takes no turns"):
        kibitz.model(problem(), turns=3)

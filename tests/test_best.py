"""`best` on single-player problems."""

import random
import threading

import pytest

import kibitz
from support.cases import cases, name_of
from support.provinces import by_trying_everything, random_problem
from support.races import race
from support.seeds import seeds

SHORT = [case for case in cases("touria-race") if case["turns"] <= 4 and case["reach"] < 300]


@pytest.mark.parametrize("case", SHORT[::2], ids=name_of)
def test_a_race_has_the_known_number_of_best_turns_and_exact_values(case):
    position = kibitz.load(case["position"])
    analysis = kibitz.best(position, top=min(case["best_first"] + 1, 6))
    assert (analysis.status, analysis.choices) == ("proved", case["reach"])
    assert analysis.ties in (case["best_first"], None)  # counting gives up on a slow machine
    assert sum(move.tied for move in analysis.moves) == min(case["best_first"], 6)
    last = analysis.moves[-1]
    assert last.value == 1 + kibitz.solve(position.play(last.move)).value == len(last.line)
    assert (analysis.moves[0].value, last.loss) == (case["turns"], last.value - case["turns"])


@pytest.mark.parametrize("seed", seeds(20))
def test_road_values_are_those_of_trying_everything(seed):
    position = random_problem(random.Random(seed), most_pieces=3, targets=seed % 3 == 0)
    analysis = kibitz.best(position, top=1000)
    assert len(analysis.moves) == len({position.play(move) for move in position.moves()})
    for candidate in analysis.moves:
        rest = by_trying_everything(position.play(candidate.move))
        assert candidate.exact
        assert candidate.value == (rest and rest[0] + position.worth([candidate.move]))
    if analysis.moves and (answer := by_trying_everything(position)):
        assert analysis.moves[0].value == answer[0]
        assert position.score(position.replay(analysis.moves[0].line)[-1].roads) == answer[1]


def test_the_best_combo_move_has_the_combos_value():
    position = kibitz.example("rajas-combo")
    analysis = kibitz.best(position, top=4)
    assert analysis.moves[0].value == kibitz.solve(position).value
    assert [move.value for move in analysis.moves] == sorted(
        (m.value for m in analysis.moves), reverse=True
    )


def test_candidates_limit_the_moves_and_equal_ones_are_merged():
    position = kibitz.example("rajas-roads")
    analysis = kibitz.best(position, candidates=["pass", "curve c2 NW", "c2 WN"])
    assert [(str(m.move), m.value) for m in analysis.moves] == [
        ("curve c2 NW", 18),
        ("pass curve", by_trying_everything(position.play("pass"))[0]),
    ]
    with pytest.raises(kibitz.KibitzError, match="candidate 'curve a3 NE': an arm in a3 must meet"):
        kibitz.best(position, candidates=["curve a3 NE"])


def test_routes_to_the_same_position_are_one_candidate():
    towers = {"nw": "fountain", "ne": "trader", "se": "dragon", "sw": "thief"}
    position = race(
        goal=1,
        towers=towers,
        hand={"hearts": 1, "gold": 1, "gems": "black"},
        future={"rolls": "red"},
    )
    first = kibitz.best(position, top=1).moves[0]
    assert first.value == 1
    assert [position.play(move) for move in first.same] == [position.play(first.move)]


def test_a_race_with_no_future_also_gets_the_turns_of_a_player_who_sees_none():
    position = kibitz.load(kibitz.example().to_dict() | {"goal": 6, "future": {}})
    analysis = kibitz.best(position, top=2, nodes=1)
    assert all(move.blind.mean > 1 and move.blind.spread > 0 for move in analysis.moves)
    assert analysis.moves == kibitz.best(position, top=2, nodes=1).moves
    assert kibitz.best(kibitz.example("rajas-roads")).moves[0].blind is None


def test_at_the_limit_values_are_bounded_and_not_called_exact():
    position = kibitz.load(cases("touria-race-openings")[3]["position"] | {"goal": 20})
    analysis = kibitz.best(position, time=1)
    assert analysis.status == "bounded"
    assert not any(move.exact for move in analysis.moves)
    assert analysis.moves[0].lower < analysis.moves[0].value


@pytest.mark.parametrize("kind", ["touria-race", "rajas-roads", "rajas-combo"])
def test_a_cancelled_call_claims_nothing(kind):
    cancel = threading.Event()
    cancel.set()
    analysis = kibitz.best(kibitz.example(kind), cancel=cancel)
    assert analysis.status == "bounded"
    assert "stopped" in str(analysis)


def test_a_finished_or_hopeless_problem():
    assert kibitz.best(race(hand={"hearts": 7, "gold": 7})).moves == []
    first = kibitz.best(race(future={"rolls": "red"})).moves[0]
    assert (first.value, first.exact) == (None, True)

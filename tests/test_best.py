"""`best` on single-player problems."""

import random
import threading
from operator import attrgetter

import pytest

import kibitz
from kibitz.games.core import position as protocol
from kibitz.games.touria.rules import upkeep
from kibitz.solver.analysis.problem import advice as survey
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.options import Listing, options_of
from support.cases import cases, name_of
from support.provinces import by_trying_everything, problem, random_problem
from support.races import race, random_race
from support.seeds import seeds

SHORT = [case for case in cases("touria-race") if case["turns"] <= 4 and case["reach"] < 300]


@pytest.mark.parametrize("case", SHORT[1::3], ids=name_of)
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
    position = kibitz.load(kibitz.example().to_dict() | {"goal": 7, "future": {}})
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


def rich_race():
    hand = {
        "gold": 12,
        "swords": 2,
        "gems": "2 red, blue, green, 2 purple, black",
        "items": "boots, purse, charm, locket, banner",
    }
    return kibitz.load(kibitz.example("touria-race").to_dict() | {"hand": hand})


def long_road():
    """Two halves can be drawn in over a thousand ways."""
    roads = {f"{column}{row}": "EW" for column in "bcdefghijkl" for row in (1, 2)}
    return problem(
        province=["R" + "." * 11, "." * 12, "T.F" * 4],
        roads=roads | {"a1": "ES", "a2": "NE"},
        pieces=["halves", "curve"],
    )


def count_plays(monkeypatch, position):
    plays, after = [], type(position)._after
    monkeypatch.setattr(
        type(position),
        "_after",
        lambda self, move, *log: plays.append(move) or after(self, move, *log),
    )
    return plays


@pytest.mark.parametrize("make", [kibitz.example, long_road])
def test_a_listing_in_many_parts_has_the_same_options_in_the_same_order(make):
    position = make()
    listing, parts = Listing(position), 0
    while not listing.complete:
        listing.advance(Budget(), 0)
        parts += 1
    assert parts > 1
    assert list(listing.options.values()) == options_of(position)


@pytest.mark.parametrize("seed", seeds(10))
def test_the_turns_to_a_position_are_those_that_lead_to_it(seed):
    rng = random.Random(seed)
    position = random_race(rng)
    turns = position.moves()
    for turn in rng.sample(turns, min(5, len(turns))):
        end = position.play(turn)
        alike = [other for other in turns if other.walk == turn.walk]
        expected = [(other, end) for other in alike if position.play(other) == end]
        assert list(position.turns_to([turn.walk], [end])) == expected


@pytest.mark.parametrize("make", [rich_race, long_road])
def test_a_call_that_is_cancelled_while_listing_has_the_best_move(make, monkeypatch):
    position, cancel = make(), threading.Event()
    value, plays = kibitz.solve(position).value, count_plays(monkeypatch, position)
    monkeypatch.setattr(survey, "_QUICK_SHARE", 0)
    analysis = kibitz.best(position, cancel=cancel, progress=lambda now: now.moves and cancel.set())
    first = analysis.moves[0]
    assert (first.value, first.exact, position.value(first.line)) == (value, True, value)
    assert (analysis.status, analysis.ties) == ("bounded", None)
    assert "Not all choices were listed: it was stopped" in str(analysis)
    assert len(plays) < 500


def test_solving_first_changes_no_answer(monkeypatch):
    position = kibitz.example()
    usual = kibitz.best(position, workers=1)
    monkeypatch.setattr(survey, "_QUICK_SHARE", 0)
    again = kibitz.best(position, workers=1)
    assert (again.status, again.choices, again.moves) == ("proved", usual.choices, usual.moves)


@pytest.mark.parametrize(
    ("module", "limit", "most"), [(protocol, "MAX_LISTED", 300), (upkeep, "MAX_ITEM_USES", 3)]
)
def test_a_race_with_too_many_moves_to_list_has_answers(module, limit, most, monkeypatch):
    position = rich_race()
    monkeypatch.setattr(module, limit, most)
    with pytest.raises(kibitz.KibitzError, match="the limit") as refusal:
        position.moves()
    analysis = kibitz.best(position)
    assert (analysis.status, analysis.ties, analysis.moves[0].value) == ("bounded", None, 1)
    assert f"Not all choices were listed: {refusal.value}" in str(analysis)
    assert position.value(kibitz.explain(position, why_not=analysis.moves[-1].move).line) == 1


def test_explain_can_be_cancelled_while_it_lists_moves(monkeypatch):
    position, cancel = long_road(), threading.Event()
    plays = count_plays(monkeypatch, position)
    told = kibitz.explain(
        position, cancel=cancel, progress=lambda now: "graph" in now.stage and cancel.set()
    )
    assert len(plays) < 500
    assert (told.status, position.value(told.line)) == ("bounded", kibitz.solve(position).value)


@pytest.mark.parametrize("kind", ["touria-race", "rajas-roads", "rajas-combo"])
def test_progress_carries_the_top_moves(kind):
    position, seen = kibitz.example(kind), []
    analysis = kibitz.best(position, top=2, progress=seen.append)
    fields = attrgetter("move", "value", "lower", "upper")
    assert list(map(fields, seen[-1].moves)) == list(map(fields, analysis.moves))
    assert all(len(now.moves) <= 2 for now in seen)


@pytest.mark.parametrize("kind", ["touria-race", "rajas-roads", "rajas-combo"])
def test_a_named_move_is_scored_or_else_named_in_a_note(kind):
    position, cancel = kibitz.example(kind), threading.Event()
    named = [option.move for option in options_of(position)[:4]]
    scored = kibitz.best(position, top=4, candidates=named)
    assert {move.move for move in scored.moves} == set(named)
    cancel.set()
    stopped = kibitz.best(position, top=4, candidates=named, cancel=cancel)
    left = set(named) - {move.move for move in stopped.moves}
    assert left
    assert all(f"'{move}'" in stopped.notes[-1] for move in left)

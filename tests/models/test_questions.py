"""Objectives, lists of lines, conflicts, costs and fronts, against trying everything."""

import random
import threading
from functools import cache
from itertools import combinations
from operator import eq, ge, le
from typing import NamedTuple

import pytest
from ortools.sat.python import cp_model

import kibitz
from kibitz.solver.touria.race import narrowing
from kibitz.solver.touria.reach import say_front
from support import terms
from support.provinces import problem, random_problem
from support.races import random_race
from support.seeds import seeds
from support.wild_touria import wild_race

FIRST = 60  # with more first moves, two moves deep is out of reach
PLAYS, LINES = 1500, 3000  # the most that the referee is asked for in one problem


class Line(NamedTuple):
    value: int
    moves: list

    @property
    def positions(self):
        return tuple(move.after for move in self.moves)


class Tree:
    """Every line of up to `depth` moves, as deep as the limits allow."""

    def __init__(self, start, most):
        self.start, self.depth, self.onward, self.seen = start, 0, {}, {start}
        layer, plays = {start}, 0
        while self.depth < most:
            listed = {}
            for position in layer - self.onward.keys():
                listed[position] = [
                    m for m, _ in zip(position.iter_moves(), range(PLAYS), strict=False)
                ]
                if (plays := plays + len(listed[position])) >= PLAYS or plays * (
                    not self.depth
                ) > FIRST:
                    return
            for position, moves in listed.items():
                self.onward[position] = [terms.moves_of(position, [move])[0] for move in moves]
            layer = {move.after for position in layer for move in self.onward[position]}
            self.seen |= layer
            self.depth += 1

    def lines(self, is_end):
        @cache
        def after(position, left):
            if is_end(position):
                return [[]]
            moves = self.onward[position] if left else ()
            return [[move, *rest] for move in moves for rest in after(move.after, left - 1)][:LINES]

        return after(self.start, self.depth)


def a_race(rng):
    while True:
        race = rng.choice([wild_race, random_race])(rng)
        if not race.won and (tree := Tree(race, 4)).depth >= 2:
            lines = [Line(len(moves), moves) for moves in tree.lines(lambda end: end.won)]
            if 3 < len(lines) < LINES:
                # The referee lists one of the walks, and of the trades for `any`, that do the same.
                transfers = terms.race_transfers(race)
                pool = [t for t in transfers if t.arguments["what"] in ("gold", "swords", "items")]
                return tree, lines, [terms.race_deeds(race, race.edition.mines), pool]


def a_road_problem(rng):
    while True:
        start = random_problem(rng, 3, targets=rng.random() < 0.3)
        if (tree := Tree(start, len(start.pieces))).depth == len(start.pieces):
            lines = []
            for moves in tree.lines(lambda end: not end.next_pieces):
                if moves and not (end := moves[-1].after).missing:
                    drawn = sum(map(terms.counting("road"), moves))
                    lines.append(Line(drawn if start.targets else start.score(end.roads), moves))
            if 3 < len(lines) < LINES / 3:
                return tree, lines, [terms.road_terms(start)]


class Measure(NamedTuple):
    """A term that differs between lines, in the first move or in all."""

    term: terms.Term
    turn: int | None
    last: bool = False

    @classmethod
    def draw(cls, rng, start, lines, pools):
        sample = rng.sample(lines, min(len(lines), 30))
        for _ in range(100):
            measure = cls(rng.choice(rng.choice(pools)), rng.choice([None, None, 1]))
            if start.game == "touria-race" and rng.random() < 0.2:
                measure = cls(rng.choice([*terms.race_states(start)][:3]), None, last=True)
            if len(set(map(measure.of, sample))) > 1:
                break
        return measure

    def of(self, line):
        return self.term.referee(line.moves, len(line.moves) if self.last else self.turn)

    def __call__(self, model):
        return self.term.model(model, self.turn)


class Limit(NamedTuple):
    measure: Measure
    relation: object
    amount: int

    def holds(self, line):
        return self.relation(self.measure.of(line), self.amount)

    def __call__(self, model):
        return self.relation(self.measure(model), self.amount)


@pytest.mark.parametrize("make", [a_race, a_road_problem])
@pytest.mark.parametrize("seed", seeds(6))
def test_the_answers_are_those_of_trying_everything(seed, make, monkeypatch):
    rng = random.Random(seed)
    tree, lines, pools = make(rng)
    start, sign = tree.start, 1 if tree.start.minimises else -1
    monkeypatch.setattr(
        narrowing, "_GUESSES", rng.choice([(), ((1, False), (3, False), (2, True))])
    )
    monkeypatch.setattr(narrowing, "_WIDEST", rng.choice([3, 10_000]))
    limits = {}
    for name in "abcd"[: rng.randint(1, 4)]:
        measure = Measure.draw(rng, start, lines, pools)
        limits[name] = Limit(measure, rng.choice([le, ge, eq]), measure.of(rng.choice(lines)))
    aims = [Measure.draw(rng, start, lines, pools) for _ in range(2)]
    within = rng.choice(lines).value
    options = {"workers": 1, "engine": rng.choice(["auto", "cpsat"])}

    def meeting(names, worst=within):
        good = (line for line in lines if sign * line.value <= sign * worst)
        return [line for line in good if all(limits[name].holds(line) for name in names)]

    def best_of(some):
        return sign * min(sign * line.value for line in some)

    def as_line(moves):
        return Line(start.value(moves), terms.moves_of(start, moves))

    def check_list(found, expected):
        listed = [as_line(line) for line in found]
        assert found.complete and len(found) == len({line.positions for line in listed})
        assert {line.positions for line in listed} == {line.positions for line in expected}
        assert [sign * line.value for line in listed] == sorted(
            sign * line.value for line in listed
        )
        return listed

    best = meeting([], best_of(lines))
    check_list(listed := kibitz.lines(start, LINES, workers=1), best)
    assert kibitz.explain(start, time=60, workers=1).count == len(listed)
    assert kibitz.solve(start, within=best_of(lines), **options).status == "optimal"
    if best_of(lines) - sign >= 0:
        assert kibitz.solve(start, within=best_of(lines) - sign, **options).status == "infeasible"

    found = kibitz.solve(start, minimize=aims[0], maximize=aims[1], **options)
    least, most = min((aims[0].of(line), -aims[1].of(line)) for line in best)
    assert (found.status, found.value, found.objective) == (
        "optimal",
        best_of(lines),
        (least, -most),
    )
    assert tuple(aim.of(as_line(found.line)) for aim in aims) == found.objective

    found = kibitz.solve(start, constrain=limits, maximize=aims[0], within=within, **options)
    if allowed := meeting(limits):
        top = max(map(aims[0].of, allowed))
        value = best_of([line for line in allowed if aims[0].of(line) == top])
        assert (found.status, found.value, found.objective) == ("optimal", value, top)
        assert all(limit.holds(as_line(found.line)) for limit in limits.values())
        without = {name: best_of(meeting(limits.keys() - {name})) for name in limits}
        assert found.costs == {name: abs(best_of(allowed) - without[name]) for name in limits}
        assert found.unconstrained == best_of(lines)
    else:
        assert found.status == "infeasible" and not meeting(found.conflict)
        assert all(map(meeting, combinations(limits, len(found.conflict) - 1)))
    if len({line.positions for line in allowed}) < 60:
        found = kibitz.lines(start, constrain=limits, within=within, workers=1)
        for line in check_list(found, allowed):
            assert all(limit.holds(line) for limit in limits.values())


@pytest.mark.parametrize("seed", seeds(8))
def test_the_front_is_that_of_trying_everything(seed):
    rng = random.Random(seed)
    while (tree := Tree(race := rng.choice([wild_race, random_race])(rng, (3, 5, 7)), 4)).depth < 2:
        pass

    def amounts(end):
        hand = end.hand
        return min(hand.hearts, race.goal), min(hand.gold, race.goal), -hand.amount("black")

    held = set(map(amounts, tree.seen))
    front = {one for one in held if not any(one != top and all(map(le, one, top)) for top in held)}
    found = kibitz.reach(race, tree.depth, workers=1)
    assert found.complete
    assert [(p.hearts, p.gold, -p.blacks) for p in found] == sorted(front, reverse=True)
    for point in found:
        assert len(point.line) <= tree.depth
        assert amounts(race.replay(point.line)[-1]) == (point.hearts, point.gold, -point.blacks)


@pytest.mark.parametrize(
    ("front", "said"),
    [
        ([(7, 4, 0), (5, 7, 1)], "7 hearts with at most 4 gold, or 7 gold with at most 5 hearts."),
        ([(6, 2, 0), (3, 5, 0)], "at most 6 hearts, and at most 5 gold."),
        ([(6, 7, 0)], "7 gold, but at most 6 hearts."),
        ([(7, 2, 0), (5, 6, 0)], "at most 6 gold, and with 7 hearts at most 2 gold."),
        (
            [(7, 7, 1), (7, 3, 0)],
            "7 hearts and 7 gold, but only with a black gem left."
            " With no black gem you can have 7 hearts, but at most 3 gold.",
        ),
        (
            [(7, 7, 2)],
            "7 hearts and 7 gold, but only with 2 or more black gems left."
            " No line gets rid of every black gem by then.",
        ),
    ],
)
def test_a_front_in_words(front, said):
    assert say_front(front, 7, 5) == f"In 5 turns you can have {said}"


def test_a_conflict_is_the_smallest_and_is_named():
    wishes = {
        "rich": lambda model: model.money + model.fame >= 3,
        "no money": lambda model: model.money == 0,
        "little fame": lambda model: model.fame <= 2,
        "famous": lambda model: model.fame >= 3,
    }
    found = kibitz.solve(problem(), constrain=wishes, workers=1)
    assert found.conflict == ("little fame", "famous")
    assert "Impossible, proved: no line meets 'little fame' and 'famous' together." in str(found)


def test_a_stopped_call_proves_nothing():
    race, cancel = kibitz.example(), threading.Event()

    def stop_at_the_objective(progress):
        if progress.stage.startswith("improving"):
            cancel.set()

    limits = {"workers": 1, "cancel": cancel, "progress": stop_at_the_objective}
    found = kibitz.solve(race, minimize=lambda model: model.steps(), **limits)
    assert (found.status, found.value, found.lower) == ("feasible", 6, 6)
    assert found.reason == "it was stopped before the objective was proved"
    assert found.objective == sum(
        map(terms.race_deeds(race, [])[0].of_move, terms.moves_of(race, found.line))
    )
    assert not kibitz.lines(race, **limits).complete
    front = kibitz.reach(race, 5, **limits)
    assert not front.complete and "out of reach" not in front.svg()


def test_a_line_is_read_in_a_callback():
    race, found = kibitz.load(kibitz.example().to_dict() | {"goal": 3}), set()
    model = kibitz.model(race, 1)

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.add(race.replay(model.line(self))[-1])

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.solve(model.cp, Collector())
    assert found == {race.replay(line)[-1] for line in kibitz.lines(race, workers=1)}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"minimize": 3}, "minimize must be a function"),
        ({"maximize": lambda model: model.fame >= 1}, "must return an expression"),
        ({"minimize": lambda model: 0.5 * model.fame}, "whole weights"),
        ({"constrain": {1: print}}, "name must be text"),
        ({"constrain": {"far": lambda model: model.builds("z9")}}, "'far': z9 is off the sheet"),
        ({"within": -1}, "within must be a whole number"),
    ],
)
def test_bad_wishes(options, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        kibitz.solve(problem(), **options)

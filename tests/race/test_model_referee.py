"""The race model against the referee, on random editions."""

import random

import pytest
from ortools.sat.python import cp_model

from kibitz.games.touria.rules.names import GOODS
from kibitz.games.touria.rules.walking import Stuck
from kibitz.models.naming import NamingModel
from kibitz.models.race.turns import TurnSequence
from kibitz.models.running import Run
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.wishes import Wishes
from kibitz.solver.touria.race import cpsat
from support.races import random_race

PLAIN = {
    "cp_model_presolve": False,
    "linearization_level": 0,
    "cp_model_probing_level": 0,
    "use_sat_inprocessing": False,
}


def course_of(race, turns):
    cp = NamingModel()
    sequence = TurnSequence(cp, race)
    for _ in range(turns):
        sequence.add_turn()
        sequence.refill()
    return cp, sequence


class Turns(cp_model.CpSolverSolutionCallback):
    def __init__(self, sequence):
        super().__init__()
        self.sequence, self.found = sequence, set()

    def on_solution_callback(self):
        self.found.add(self.sequence.turns[0].read(self.value))


def fix(cp, decisions, turn):
    walk, tower_choice, movement = turn.walk, decisions.tower_choice, decisions.movement
    fixed = [tower_choice.tower[walk.tower], movement.flight[turn.flight]]
    if isinstance(walk, Stuck):
        fixed.append(tower_choice.to[None])
    else:
        route = movement.route.where(lambda taken: taken[1].path[:-1] == walk.via)
        fixed += [tower_choice.to[walk.to], tower_choice.sword[walk.sword], route]
        fixed += [decisions.hauls[m].where(lambda haul, g=g: g in haul) for m, g in walk.gems]
        for name in {*movement.items, *walk.items}:
            cp.add(movement.items[name] == walk.items.count(name))
    cp.add_bool_and(fixed)
    for options, action in zip(decisions.acting[:2], (*turn.actions, None, None), strict=False):
        cp.add(sum(trade.times for _, trade in options) == (action is not None))
        if action:
            cp.add_bool_or([trade.times for option, trade in options if option == action])
    for name in {*dict(decisions.items), *turn.items}:
        cp.add(sum(n for item, n in decisions.items if item == name) == turn.items.count(name))


def check_against_referee(race, sequence, solver):
    """Replay the model's line, and compare where the two have got to."""
    value, end = solver.value, race
    for decisions, (hand, *_) in zip(sequence.turns, sequence.states[1:], strict=True):
        end = end.play(decisions.read(value))
        assert [value(hand[good]) for good in GOODS] == [end.hand.amount(good) for good in GOODS]
    assert sequence.pawn.place.read(value) == end.board.pawn
    assert tuple(face.read(value) for face in sequence.towers.faces.values()) == end.board.towers
    assert tuple(gems.read(value) for gems in sequence.mines.gems.values()) == end.board.mines
    assert sequence.places.offer.read(value)[0] == end.board.offer
    assert race.future.draws[sequence.draws.used.read(value) :] == end.future.draws
    assert race.future.rolls[sequence.places.rolled.read(value) :] == end.future.rolls
    return end


def endless(race):
    """The same race with a goal that a few turns cannot reach."""
    return type(race)(race.edition, 999, race.board, race.hand, race.future)


@pytest.mark.parametrize("seed", range(25))
def test_one_turn_reaches_the_same_positions(seed):
    race = random_race(random.Random(seed))
    cp, sequence = course_of(race, 1)
    turns = Turns(sequence)
    solver = Run(cp, 1, enumerate_all_solutions=True, **PLAIN).solver
    assert solver.solve(cp, turns) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    assert set(map(race.play, turns.found)) == set(map(race.play, race.moves()))


@pytest.mark.parametrize("seed", range(100, 125))
def test_a_line_of_the_referee_is_one_of_the_model(seed):
    rng = random.Random(seed)
    race = end = endless(random_race(rng))
    cp, sequence = course_of(race, 4)
    for decisions in sequence.turns:
        turn = rng.choice(end.moves())
        fix(cp, decisions, turn)
        end = end.play(turn)
    run = Run(cp, 1, **PLAIN)
    assert run.solve() == "optimal"
    assert check_against_referee(race, sequence, run.solver) == end


@pytest.mark.parametrize("seed", range(200, 215))
def test_a_greedy_line_of_the_model_is_legal(seed):
    rng = random.Random(seed)
    race = endless(random_race(rng))
    cp, sequence = course_of(race, 2)
    cp.maximize(sum(rng.randint(-1, 3) * sequence.states[-1].hand[good] for good in GOODS))
    run = Run(cp, 1, **PLAIN)
    assert run.solve() == "optimal"
    check_against_referee(race, sequence, run.solver)


def wins_in(race, turns):
    if turns == 1:
        return any(race.play(turn).won for turn in race.moves())
    return any(wins_in(after, turns - 1) for after in set(map(race.play, race.moves())))


def small_race(rng):
    while len((race := random_race(rng, goals=(1, 2))).moves()) > 40:
        pass
    return race


class PastTwoTurnsError(Exception):
    pass


def stop_past_two_turns(model):
    if model.turns > 2:
        raise PastTwoTurnsError


@pytest.mark.parametrize("seed", range(300, 320))
def test_the_optimum_is_that_of_a_plain_search(seed):
    race, budget = small_race(random.Random(seed)), Budget(workers=1)
    if fewest := next((turns for turns in (1, 2) if wins_in(race, turns)), None):
        finding = cpsat.Engine(race, budget).best(Wishes())
        assert finding.proved
        assert race.value(finding.line) == fewest
    else:
        with pytest.raises(PastTwoTurnsError):
            cpsat.Engine(race, budget, alone=True).best(Wishes.of(stop_past_two_turns))

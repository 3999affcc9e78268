"""The compiled rules against the referee, step for step."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from kibitz.games.core.dice import Dice
from kibitz.games.rajas import roads
from kibitz.games.rajas.edition_file import HOUSE_SHEETS
from kibitz.games.rajas.grid import sides_of
from kibitz.games.rajas.roads import Placement
from kibitz.solver.core.compiled import CHANCE, OVER
from kibitz.solver.core.jit import kernel
from kibitz.solver.core.rng import new_rng
from kibitz.solver.rajas.play import steps
from kibitz.solver.rajas.play.compiled import Compiled
from kibitz.solver.rajas.play.state import die_code
from support.altered_sheets import altered_edition, positions
from support.seeds import seeds

MOST_MOVES = 60  # of a longer list, the referee plays a sample


@cache
def game_of(seed):
    dice = Dice("kernel", seed)
    edition = HOUSE_SHEETS[seed // 8 % 2] if seed % 8 == seed // 8 % 8 else altered_edition(dice)
    return list(positions(2 + seed % 4, edition, dice, most=500))


def each(states):
    return [states[at : at + 1].tobytes() for at in range(len(states))]


@kernel
def roll(rules, state, luck):
    steps.roll(rules, state[0], luck)


@pytest.mark.parametrize("seed", seeds(16))
def test_the_successors_are_the_referees(seed):
    compiled, dice = Compiled(game_of(seed)[0]), Dice(seed)
    for game in game_of(seed):
        state = compiled.encode(game)
        expected = OVER if game.shares else CHANCE if game.at_chance else game.mover
        assert compiled.mover(state) == expected
        if game.mover is None:
            continue
        moves, found = game.moves(), each(compiled._expand(state, lean=False))
        tried = moves if len(moves) <= MOST_MOVES else dice.shuffled(moves)[:10]
        assert len(found) == len(moves)
        assert not Counter(compiled.encode(game.play(m)).tobytes() for m in tried) - Counter(found)


@pytest.mark.parametrize("seed", seeds(16))
def test_a_roll_has_the_referees_outcomes_and_chances(seed):
    compiled, luck = Compiled(game_of(seed)[0]), new_rng()
    rolls = [game for game in game_of(seed) if game.at_chance]
    for game in Dice(seed).shuffled(rolls)[:6]:
        start, seen = compiled.encode(game), Counter()
        for _ in range(600):
            roll(compiled.rules, state := start.copy(), luck)
            seen[state.tobytes()] += 1 / 600
        chances = {compiled.encode(game.play(m)).tobytes(): m.probability for m in game.moves()}
        assert seen == pytest.approx(chances, abs=0.1)
        colour = int(np.flatnonzero(start["rolling"][0])[0])
        faces = compiled.rules["faces"][colour, : compiled.rules["face_count"][colour]]
        for outcome in game.moves():
            (die,) = (d for d in _dice(game.play(outcome)) - _dice(game))
            assert (faces == die_code(game.edition, die)).mean() == float(outcome.probability)


def _dice(game):
    return Counter(game.draft.table + (game.draft.rerolled or ()))


def test_the_results_are_the_referees():
    ends = [game_of(seed)[-1] for seed in seeds(16) if game_of(seed)[-1].shares]
    assert len(ends) >= 6
    for end in ends:
        first, *others = end.sheets
        best = max(end.sheets, key=lambda sheet: sheet.width(end.edition))
        rivals = first, best, best._replace(karma=0, karma_spent=0), best._replace(karma_spent=0)
        for rival in rivals:
            game = type(end)(**vars(end) | {"sheets": (rival, *others)})
            compiled = Compiled(game)
            assert compiled.judge(compiled.encode(game))[0].tolist() == [*map(float, game.shares)]


def _use(game, placement):
    """What a piece reaches at once, and the arms that a later piece could meet."""
    province, before = game.edition.province, game.sheets[game.turn].roads
    after = roads.merged(*before, *placement.arms)
    cells, edges = roads.reached(province, before, after)
    empty = province.land - dict(after).keys()
    leading = {(c, s) for c, arms in placement.arms for s in sides_of(arms) if c.beside(s) in empty}
    return (cells, tuple(edge for edge in edges if edge.prize)), leading


@pytest.mark.parametrize("seed", seeds(16))
def test_lean_successors_leave_out_only_arms_that_lead_nowhere(seed):
    compiled = Compiled(game_of(seed)[0])
    decisions = [g for g in game_of(seed) if g.mover is not None and len(g.moves()) <= MOST_MOVES]
    for game in Dice(seed).shuffled(decisions)[:60]:
        lean = each(compiled.successors(compiled.encode(game)))
        after = {move: compiled.encode(game.play(move)).tobytes() for move in game.moves()}
        assert len(set(lean)) == len(lean) and set(lean) <= set(after.values())
        kept = [move for move in after if after[move] in lean]
        for move in after.keys() - kept:
            assert isinstance(move, Placement) and move.arms
            reached, leading = _use(game, move)
            rivals = (_use(game, m) for m in kept if getattr(m, "piece", None) == move.piece)
            idle = not any(reached) and not leading  # no better than letting the piece go
            assert idle or any(same == reached and more >= leading for same, more in rivals)

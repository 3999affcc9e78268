"""The compiled rules against the referee, step for step."""

from functools import cache

import pytest

from kibitz.games.core.dice import Dice
from kibitz.games.rajas.edition.file import HOUSE_SHEETS
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.grid import sides_of
from kibitz.games.rajas.rules.roads import Placement
from support.altered_sheets import altered_edition, positions
from support.engines import check_step, engine_for
from support.seeds import seeds

MOST_MOVES = 60  # of a longer list, the referee plays a sample


@cache
def game_of(seed):
    dice = Dice("kernel", seed)
    edition = HOUSE_SHEETS[seed // 8 % 2] if seed % 8 == seed // 8 % 8 else altered_edition(dice)
    return list(positions(2 + seed % 4, edition, dice, most=500))


def each(states):
    return [states[at : at + 1].tobytes() for at in range(len(states))]


@pytest.mark.parametrize("seed", seeds(16))
def test_every_step_is_the_referees(seed):
    for number, game in enumerate(game_of(seed)):
        if not game.at_chance or game.draft.rerolled is not None or number % 9 == 0:
            check_step(game, MOST_MOVES)


def test_the_results_are_the_referees():
    ends = [game_of(seed)[-1] for seed in seeds(16) if game_of(seed)[-1].shares]
    assert len(ends) >= 6
    for end in ends:
        first, *others = end.sheets
        best = max(end.sheets, key=lambda sheet: sheet.width(end.edition))
        rivals = first, best, best._replace(karma=0, karma_spent=0), best._replace(karma_spent=0)
        for rival in rivals:
            check_step(type(end)(**vars(end) | {"sheets": (rival, *others)}), MOST_MOVES)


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
    engine = engine_for(game_of(seed)[0])
    compiled = engine.compiled
    decisions = [g for g in game_of(seed) if g.mover is not None and len(g.moves()) <= MOST_MOVES]
    for game in Dice(seed).shuffled(decisions)[:60]:
        lean = each(engine.successors(compiled.encode(game), lean=True).states)
        after = {move: compiled.encode(game.play(move)).tobytes() for move in game.moves()}
        assert set(lean) <= set(after.values())
        kept = [move for move in after if after[move] in lean]
        for move in after.keys() - kept:
            assert isinstance(move, Placement) and move.arms
            reached, leading = _use(game, move)
            rivals = (_use(game, m) for m in kept if getattr(m, "piece", None) == move.piece)
            idle = not any(reached) and not leading  # no better than letting the piece go
            assert idle or any(same == reached and more >= leading for same, more in rivals)

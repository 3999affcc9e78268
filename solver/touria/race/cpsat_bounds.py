"""What the compiled search gives CP-SAT: clauses from the pattern database, and a hint.

The clauses rule out no winning line, so they hold under any constraints.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import Goods
from kibitz.games.touria.rules.names import COLOURED, GOODS, STANDS
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Walk
from kibitz.models.base import total
from kibitz.models.race.holdings import held
from kibitz.models.race.model import RaceModel
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race.pattern_database import COARSEST, database_of
from kibitz.solver.touria.race.retrograde import (
    BETWEEN_TURNS,
    BLACKS,
    GEM_LEVELS,
    HEARTS_MISSING,
    WINNABLE,
)
from kibitz.solver.touria.race.rules import Target, free_gold

_TURNS_LEFT = 3  # with more, the clauses cost as much as they save
_NEVER = 1000  # in place of the gold that a win needs
_AMOUNTS = 5  # the axes before the pawn's: purples, swords, gems, blacks negated, and hearts


def add_bounds(model: RaceModel, race: Race, cp: CpModel) -> None:
    """`cp` is the model's, or a copy."""
    for left in range(1, min(_TURNS_LEFT + 1, model.turns)):
        _bound_gold(model, race, cp, left)


def _bound_gold(model: RaceModel, race: Race, cp: CpModel, left: int) -> None:
    """Each clause says: at this place, with no more than these amounts, so much gold is held."""
    done = model.turns - left
    database, index = database_of(race, Target(race.goal, race.goal), COARSEST)
    needed = database.up_to(left)[left, 0, BETWEEN_TURNS:].astype(int)
    needed = np.where(needed > WINNABLE, _NEVER, needed)
    needed = needed.reshape(len(STANDS), -1, index["swords"], GEM_LEVELS, BLACKS, HEARTS_MISSING)
    needed = needed[:, index["supply_of"][0]]
    needed = np.moveaxis(needed[:, :, index["debt"] :, :, ::-1, ::-1], 0, -1)
    amounts, pawn = _amounts(model, race, done), model.sequence.states[done].pawn
    lowest = 0, 0, 0, 1 - BLACKS, race.goal - HEARTS_MISSING + 1, 0

    @cache
    def exceeds(axis: int, level: int) -> IntVar:
        amount, literal = amounts[axis] - lowest[axis], cp.new_bool_var("")
        cp.add(amount > level).only_enforce_if(literal)
        cp.add(amount <= level).only_enforce_if(~literal)
        return literal

    anywhere = needed.min(axis=-1, keepdims=True)
    for table, known in (anywhere, 0), (needed, anywhere):
        for at, least in _unsubsumed(table, known):
            stands = [pawn.literals.get(STANDS[at[-1]])] if table is needed else []
            if all(literal is not None for literal in stands):
                more = [exceeds(n, at[n]) for n in range(_AMOUNTS) if at[n] < table.shape[n] - 1]
                more += [exceeds(_AMOUNTS, least - 1)] if least < _NEVER else []
                cp.add_bool_or(more + [~literal for literal in stands if literal is not None])


def _unsubsumed(needed: Array, known: Array) -> Iterator[tuple[list[int], int]]:
    """The entries that ask for more than is known, and than those with one level more."""
    kept = needed > known
    for axis in range(_AMOUNTS):
        kept &= np.diff(needed, axis=axis, append=-1) < 0
    return zip(np.argwhere(kept).tolist(), needed[kept].tolist(), strict=True)


def _amounts(model: RaceModel, race: Race, done: int) -> list[LinearExpr]:
    """As the search's `Resources`, with every purple of the mines and the draws."""
    hand = model.sequence.states[done].hand
    items = [
        (item, hand[held(item.name)]) for item in race.edition.items if held(item.name) in hand
    ]

    def of(goods: Goods, good: str) -> int:
        return dict(goods).get(good, 0)

    def at_most(good: str) -> LinearExpr:
        return hand[good] + total(of(item.most_gained, good) * count for item, count in items)

    mines = (pair for mine in model.sequence.states[done].mines for pair in mine.literals.items())
    purples = total(gems.count("purple") * holds for gems, holds in mines)
    purples += at_most("purple") + race.future.draws.count("purple")
    dropped = total(of(item.pay, "black") * count for item, count in items)
    swords = at_most("swords") + total(item.rerolls * count for item, count in items)
    gold = at_most("gold") + total(free_gold(race.edition, item) * count for item, count in items)
    gems = total(map(at_most, COLOURED))
    return [purples, swords, gems, dropped - hand["black"], at_most("hearts"), gold]


def outline(model: RaceModel, race: Race, line: list[Turn]) -> list[tuple[IntVar, int]]:
    """A line's choices of towers, and its hands. CP-SAT soon finds the rest."""
    hinted: dict[int, tuple[IntVar, int]] = {}  # by index: a variable may be hinted only once
    steps = zip(
        line, race.replay(line)[1:], model.sequence.turns, model.sequence.states[1:], strict=True
    )
    for turn, after, decisions, (hand, *_) in steps:
        walk, chosen = turn.walk, decisions.tower_choice
        literals = [chosen.tower[walk.tower], decisions.movement.flight[turn.flight]]
        if isinstance(walk, Walk):
            literals += [chosen.sword[walk.sword], chosen.to[walk.to]]
        hinted |= {literal.index: (literal, 1) for literal in literals}
        hinted |= {hand[good].index: (hand[good], after.hand.amount(good)) for good in GOODS}
    return list(hinted.values())

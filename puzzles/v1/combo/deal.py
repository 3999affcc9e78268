"""Combos from a sheet in the middle of a game."""

from collections.abc import Iterator

from kibitz.games.core.dice import Dice
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules.edition import Die, Edition, sort_dice
from kibitz.games.rajas.rules.tasks import Work
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.sheets import played_sheet, roll

OFFERS = {1: (3, 3), 2: (4, 4), 3: (4, 4), 4: (3, 3, 3), 5: (3, 3, 3)}  # by size: dice in each turn
_WIDE = ("halves", "builder", "mogul")  # before the last turn, they open too many lines to follow
_TURNS = range(8, 17)  # played before
_BATCH = 4  # combos on one sheet
_LEAST_PAR = 5  # for each turn


def candidates(edition: Edition, size: int, dice: Dice) -> Iterator[Combo]:
    while True:
        sheet = played_sheet(edition, dice.choice(_TURNS), dice)
        for _ in range(_BATCH):
            *early, last = OFFERS[size]
            offers = [_offer(edition, count, _WIDE, dice) for count in early]
            yield Combo(edition, sheet, (*offers, _offer(edition, last, (), dice)), Work())


def _offer(edition: Edition, count: int, unwanted: tuple[str, ...], dice: Dice) -> tuple[Die, ...]:
    """What others have left of one roll."""
    faces = [die for die in dict.fromkeys(roll(edition, dice)) if die.face not in unwanted]
    return sort_dice(faces[:count])


def with_par(combo: Combo, size: int, oracle: Oracle) -> tuple[Combo, int] | None:
    if min(map(len, combo.turns)) < 2:
        return None
    par = oracle.optimum(combo) or 0
    return (combo, par) if par >= _LEAST_PAR * len(combo.turns) else None

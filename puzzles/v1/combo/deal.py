"""Combos from a sheet in the middle of a game."""

from collections.abc import Iterator

from kibitz.games.dice import Dice
from kibitz.games.rajas.combo import Combo
from kibitz.games.rajas.edition import Edition
from kibitz.games.rajas.tasks import Work
from kibitz.puzzles.v1.sheets import edition_of, offer, played_sheet
from kibitz.puzzles.v1.study import proved
from kibitz.solver.budget import Budget

__all__ = ["candidates", "edition_of", "with_par"]

SIZES = {1: (2, 3), 2: (2, 4), 3: (3, 3), 4: (3, 4), 5: (3, 4)}  # by grade: turns, dice in each
_TURNS = range(8, 17)  # played before
_BATCH = 6  # combos on one sheet
_LEAST_PAR = 5  # for each turn


def candidates(edition: Edition, aim: int, dice: Dice) -> Iterator[Combo]:
    turns, count = SIZES[aim]
    while True:
        sheet = played_sheet(edition, dice.choice(_TURNS), dice)
        for _ in range(_BATCH):
            offers = tuple(offer(edition, count, dice) for _ in range(turns))
            yield Combo(edition, sheet, offers, Work())


def with_par(combo: Combo, aim: int, budget: Budget) -> tuple[Combo, int] | None:
    if min(map(len, combo.turns)) < 3:
        return None
    par = proved(combo, budget).value or 0
    return (combo, par) if par >= _LEAST_PAR * len(combo.turns) else None

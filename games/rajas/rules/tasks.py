"""What is still to be chosen within one player's turn."""

from typing import Any, NamedTuple

from kibitz.games.rajas.rules.names import ANY, GOODS, PIECES
from kibitz.games.rajas.rules.province import ONE_OF, PER, Prize
from kibitz.games.rajas.rules.text import prize_notation

PLAIN_PRIZES = ("fame", "money", "karma", *GOODS)  # these need no choice
CHOICE_PRIZES = (*PIECES, "goods", "sell", "upgrade", "palace", "sail")
PRIZES = (*PLAIN_PRIZES, *CHOICE_PRIZES)
# The persons whose visit leaves a choice to make.
OFFERS = ("mogul", "maharani", "merchant", "portuguese")


class Task(NamedTuple):
    """One choice that the player has still to make."""

    kind: str  # one of CHOICE_PRIZES or OFFERS, or ONE_OF
    most: int = 0  # goods to sell, or spaces to sail
    goods: str = ANY  # the kind that is sold
    options: tuple[Prize, ...] = ()  # of ONE_OF

    def __str__(self) -> str:
        if self.kind == ONE_OF:
            return prize_notation(((ONE_OF, self.options),))
        if not self.most:
            return self.kind
        return f"{self.kind} {self.most}" + ("" if self.goods == ANY else f" {self.goods}")


def tasks_of(what: str, amount: Any) -> list[Task]:
    """For a part of a prize that is not plain. One that is counted PER something waits like any
    bonus, since the count may yet rise in this turn."""
    if what in (ONE_OF, PER):
        return [Task(ONE_OF, options=amount if what == ONE_OF else (((what, amount),),))]
    return [Task(what, amount)] if what in ("sell", "sail") else [Task(what)] * amount


class Work(NamedTuple):
    """The tasks that are pending in this turn."""

    now: Task | None = None  # a die's action, a person's offer or a market: it cannot wait
    bonuses: tuple[Task, ...] = ()  # to be used in any order; sorted

    def __bool__(self) -> bool:
        return bool(self.now or self.bonuses)

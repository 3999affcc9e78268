"""What is still to be chosen within one player's turn."""

from typing import NamedTuple

from kibitz.games.rajas.names import ANY, GOODS, PIECES

PLAIN_PRIZES = ("fame", "money", "karma", *GOODS)  # these need no choice
CHOICE_PRIZES = (*PIECES, "goods", "sell", "upgrade", "palace")
PRIZES = (*PLAIN_PRIZES, *CHOICE_PRIZES)
# The persons whose visit leaves a choice to make.
OFFERS = ("mogul", "maharani", "merchant", "portuguese")


class Task(NamedTuple):
    """One choice that the player has still to make."""

    kind: str  # one of CHOICE_PRIZES or OFFERS
    most: int = 0  # of a sale: how many goods,
    goods: str = ANY  # and of which kind

    def __str__(self) -> str:
        if self.kind != "sell":
            return self.kind
        return f"sell {self.most}" + ("" if self.goods == ANY else f" {self.goods}")


class Work(NamedTuple):
    """The tasks that are pending in this turn."""

    now: Task | None = None  # a die's action, a person's offer or a market: it cannot wait
    bonuses: tuple[Task, ...] = ()  # to be used in any order; sorted

    def __bool__(self) -> bool:
        return bool(self.now or self.bonuses)

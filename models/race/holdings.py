"""What the player holds, as the steps of a turn pay and gain."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kibitz.games.touria.rules.hand import Goods, Hand
from kibitz.games.touria.rules.names import GOODS
from kibitz.models.base import total
from kibitz.models.naming import named


def held(item: str) -> str:
    """An item as a good. The prefix keeps it apart from a good of the same name."""
    return f"item.{item}"


class Trade(NamedTuple):
    """Goods that change hands as many times as `times` says."""

    times: IntVar
    pay: Goods = ()
    gain: Goods = ()
    reason: str = ""  # this and `at` are as in the events
    at: str | int | None = None
    rerolls: Goods = ()  # paid too, for that reason


class Entry(NamedTuple):
    """A payment or a gain that may be made."""

    kind: str  # "pay" or "gain"
    good: str
    amount: LinearExpr
    reason: str
    at: str | int | None


class Holdings:
    """The running amount of each good. `most` bounds it, so unaffordable moves get no variable."""

    def __init__(self, cp: CpModel, hand: Hand) -> None:
        self._cp = cp
        self.ledger: list[Entry] = []
        self.most = Counter({good: hand.amount(good) for good in GOODS})
        self.most.update(map(held, hand.items))
        self._amounts: dict[str, LinearExpr] = defaultdict(lambda: cp.new_constant(0))
        self._amounts.update({good: cp.new_constant(n) for good, n in self.most.items()})

    def may_pay(self, goods: Goods) -> bool:
        return all(self.most[good] >= amount for good, amount in goods)

    def apply(self, trades: Iterable[Trade]) -> None:
        """Pay for all these trades in full, and only then gain. Leaves `most` to the caller."""
        paid: dict[str, list[LinearExpr]] = defaultdict(list)
        gained: dict[str, list[LinearExpr]] = defaultdict(list)
        for trade in trades:
            for terms, kind, goods, reason in (
                (paid, "pay", trade.pay, trade.reason),
                (paid, "pay", trade.rerolls, "reroll"),
                (gained, "gain", trade.gain, trade.reason),
            ):
                for good, amount in goods:
                    terms[good].append(moved := amount * trade.times)
                    self.ledger.append(Entry(kind, good, moved, reason, trade.at))
        for good, amounts in paid.items():
            self._amounts[good] = self._amounts[good] - total(amounts)
            self._cp.add(self._amounts[good] >= 0)
        for good, amounts in gained.items():
            self._amounts[good] = self._amounts[good] + total(amounts)

    def apply_one(self, trades: list[Trade]) -> None:
        """Trades of which at most one is made, once."""
        self.apply(trades)
        best: Counter[str] = Counter()
        for trade in trades:
            best |= Counter(dict(trade.gain))
        self.most += best

    def materialise(self) -> dict[str, IntVar]:
        """Give each amount a variable, which keeps the sums of later turns short."""
        variables = {}
        for good, amount in self._amounts.items():
            if isinstance(amount, IntVar):
                variables[good] = amount
            else:
                variables[good] = self._cp.new_int_var(0, self.most[good], named("holds", good))
                self._cp.add(variables[good] == amount)
        self._amounts.update(variables)
        return variables

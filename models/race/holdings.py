"""What the player holds, as the steps of a turn pay and gain."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kibitz.games.touria.hand import Goods, Hand
from kibitz.games.touria.names import GOODS
from kibitz.models.race.choice import total


def held(item: str) -> str:
    """An item as a good. The prefix keeps it apart from a good of the same name."""
    return f"item {item}"


class Trade(NamedTuple):
    """Goods that change hands as many times as `times` says."""

    times: IntVar
    pay: Goods = ()
    gain: Goods = ()


class Holdings:
    """A running account. `most` bounds each amount, so that hopeless moves get no variable."""

    def __init__(self, cp: CpModel, hand: Hand) -> None:
        self._cp = cp
        self.most = Counter({good: hand.amount(good) for good in GOODS})
        self.most.update(map(held, hand.items))
        self._amounts: dict[str, LinearExpr] = defaultdict(lambda: cp.new_constant(0))
        self._amounts.update({good: cp.new_constant(n) for good, n in self.most.items()})

    def may_pay(self, goods: Goods) -> bool:
        return all(self.most[good] >= amount for good, amount in goods)

    def trade(self, deals: Iterable[Trade]) -> None:
        """Pay for all these deals in full, and only then gain. Leaves `most` to the caller."""
        paid: dict[str, list[LinearExpr]] = defaultdict(list)
        gained: dict[str, list[LinearExpr]] = defaultdict(list)
        for deal in deals:
            for terms, goods in (paid, deal.pay), (gained, deal.gain):
                for good, amount in goods:
                    terms[good].append(amount * deal.times)
        for good, amounts in paid.items():
            self._amounts[good] = self._amounts[good] - total(amounts)
            self._cp.add(self._amounts[good] >= 0)
        for good, amounts in gained.items():
            self._amounts[good] = self._amounts[good] + total(amounts)

    def trade_one(self, deals: list[Trade]) -> None:
        """Deals of which at most one is made, once."""
        self.trade(deals)
        best: Counter[str] = Counter()
        for deal in deals:
            best |= Counter(dict(deal.gain))
        self.most += best

    def settle(self) -> dict[str, IntVar]:
        """Give each amount a variable, which keeps the sums of later turns short."""
        settled = {}
        for good, amount in self._amounts.items():
            if isinstance(amount, IntVar):
                settled[good] = amount
            else:
                settled[good] = self._cp.new_int_var(0, self.most[good], good)
                self._cp.add(settled[good] == amount)
        self._amounts.update(settled)
        return settled

"""The money that the markets make from one stock."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from itertools import accumulate, pairwise, product
from math import prod

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kibitz.games.core.errors import KibitzError
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import markets
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.names import ANY, GOODS
from kibitz.games.rajas.rules.province import Market
from kibitz.models.base import total
from kibitz.models.naming import named

_MOST_LISTED = 20_000


class Sales:
    """`money` is what a feasible sale adds to the earlier markets; it need not be the best sale."""

    def __init__(self, cp: CpModel, problem: RoadProblem, built: Mapping[Cell, IntVar]) -> None:
        self._cp = cp
        self._stock = dict(zip(GOODS, problem.stock, strict=True))
        self._problem, self._built = problem, built
        earlier = problem.markets_at(problem.selling)
        most = markets.capacities([*earlier, *problem.markets_at([*built])])
        self._most = dict(zip((*GOODS, ANY), most, strict=True))
        self._capacity = dict.fromkeys(self._most, LinearExpr.constant(0))
        self._is_selective = False
        for cell, reached in (
            *((cell, cp.new_constant(1)) for cell in problem.selling),
            *built.items(),
        ):
            for market in problem.markets_at([cell]):
                self._add_room(cell, market, reached)
        self._revenue = self._sell()
        self.money = self._revenue - markets.best_money(problem.stock, earlier)

    def _add_room(self, cell: Cell, market: Market, reached: IntVar) -> None:
        """A market for alike or different goods makes room in one of its ways."""
        if market.goods in self._capacity:
            self._capacity[market.goods] += market.sells * reached
            return
        self._is_selective = True
        ways = {
            share: self._cp.new_bool_var(named("takes", cell, share))
            for share in markets.shares(market)
        }
        self._cp.add(total(ways.values()) == reached)
        for at, good in enumerate(GOODS):
            self._capacity[good] += total(share[at] * chosen for share, chosen in ways.items())

    def _sell(self) -> LinearExpr:
        """Each kind sells in its order: at its own markets, and beyond them at those for any."""
        revenue, overflow = [], []
        for good, prices in self._stock.items():
            sold = [self._cp.new_bool_var(named("sells", good, n + 1)) for n in range(len(prices))]
            for first, second in pairwise(sold):
                self._cp.add_implication(second, first)
            overflow.append(self._cp.new_int_var(0, len(prices), named("sold_as_any", good)))
            self._cp.add(total(sold) <= self._capacity[good] + overflow[-1])
            revenue.append(LinearExpr.weighted_sum(sold, prices))
        self._cp.add(total(overflow) <= self._capacity[ANY])
        return total(revenue)

    def require_best_sale(self) -> None:
        """Allow only the best sale, so that a limit on money cannot be met by selling badly."""
        if self._is_selective:
            best_sale = partial(markets.best_money, self._problem.stock)
            self._cp.add(self._revenue == self.look_up(best_sale, self._built, "best_sale"))
            return
        max_overflow = min(self._most[ANY], sum(map(len, self._stock.values())))
        # best[n] is the most that the kinds so far make, with n goods sold at markets for any.
        best = self._revenues(GOODS[0], max_overflow)
        for good in GOODS[1:]:
            revenues = self._revenues(good, min(max_overflow, len(self._stock[good])))
            best = [
                self._greatest([best[n - k] + money for k, money in enumerate(revenues[: n + 1])])
                for n in range(max_overflow + 1)
            ]
        self._cp.add(self._revenue == self._for_room(best, ANY))

    def look_up(
        self, amount: Callable[[list[Market]], int], has_road: Mapping[Cell, IntVar], name: str
    ) -> IntVar:
        """A function of all markets reached, by a table for each number of each sort."""
        sorts: dict[Market, list[IntVar]] = {}
        for cell, reached in has_road.items():
            for market in self._problem.markets_at([cell]):
                sorts.setdefault(market, []).append(reached)
        if (size := prod(len(some) + 1 for some in sorts.values())) > _MOST_LISTED:
            raise KibitzError(
                f"these markets can be reached in {size:,} ways, and the model can list"
                f" the sales of up to {_MOST_LISTED:,}"
            )
        earlier, index = self._problem.markets_at(self._problem.selling), LinearExpr.constant(0)
        for some in sorts.values():
            index = index * (len(some) + 1) + total(some)
        amounts = [
            amount([*earlier, *Counter(dict(zip(sorts, counts, strict=True))).elements()])
            for counts in product(*(range(len(some) + 1) for some in sorts.values()))
        ]
        row = self._cp.new_int_var(0, size - 1, f"{name}.markets")
        self._cp.add(row == index)
        self._cp.add_element(row, amounts, found := self._cp.new_int_var(0, max(amounts), name))
        return found

    def _revenues(self, good: str, max_overflow: int) -> list[IntVar]:
        """What one kind makes, with 0, 1, 2 ... goods sold beyond its own markets."""
        sums = [self._cp.new_constant(n) for n in accumulate(self._stock[good], initial=0)]
        return [self._for_room(sums[n:] or sums[-1:], good) for n in range(max_overflow + 1)]

    def _for_room(self, amounts: list[IntVar], kind: str) -> IntVar:
        """The amount for as many goods as these markets take; the last, if they take more."""
        at, amount = self._cp.new_int_var(0, len(amounts) - 1, named("room", kind)), self._amount()
        self._cp.add_min_equality(at, [self._capacity[kind], len(amounts) - 1])
        self._cp.add_element(at, amounts, amount)
        return amount

    def _greatest(self, amounts: list[LinearExpr]) -> IntVar:
        greatest = self._amount()
        self._cp.add_max_equality(greatest, amounts)
        return greatest

    def _amount(self) -> IntVar:
        return self._cp.new_int_var(0, sum(map(sum, self._stock.values())), "revenue")

"""The highest score of a road problem in DIDPPy, in fixed or free order.

A transition starts a cell or adds one arm. A state keeps only what matters later: the empty cells,
the road ends that point at them, the prizes that one more arm would take, and the pieces. All but
the cells are resource variables, so a state with less of them is dominated.
"""

from functools import partial
from itertools import product
from math import floor, prod

import didppy as dp

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import markets
from kibitz.games.rajas.rules.grid import CURVES, OPPOSITE, SIDES, STRAIGHTS, Cell, sides_of
from kibitz.games.rajas.rules.names import ANY, GOODS, PIECES
from kibitz.games.rajas.rules.province import Building
from kibitz.games.rajas.rules.roads import ADDED_ARMS, SHAPES
from peers.answer import Answer, Clock
from peers.models import didp
from peers.models.didp import Effects, Expr

Arm = tuple[Cell, int]
Way = tuple[Expr, Effects]  # to pay for something in pieces: when it is open, and what it spends
_KINDS = (*GOODS, ANY)


def solve(problem: RoadProblem, clock: Clock, method: str) -> Answer:
    return didp.run(RoadModel(problem).model, clock, method)


class Pieces:
    """`second` is 1 while a pair of halves has an arm to spare. Starting a cell loses it."""

    def __init__(self, model: dp.Model, problem: RoadProblem) -> None:
        self._numbers = model.add_object_type(len(problem.pieces) + 2)
        self._second = model.add_element_resource_var(self._numbers, 0, less_is_better=False)
        self.starts: dict[str, Way] = {}
        self.arms: list[Way] = []
        (self._in_any_order if problem.free_order else self._in_turn)(model, problem.pieces)

    def _in_any_order(self, model: dp.Model, pieces: tuple[str, ...]) -> None:
        left = {
            piece: model.add_element_resource_var(self._numbers, pieces.count(piece), False)
            for piece in PIECES
        }
        second, half, halves = self._second, left["half"], left["halves"]
        for piece in "straight", "curve":  # two halves stand in only when none is left
            plain = dp.min(left[piece], 1)
            spent = [(left[piece], left[piece] - plain), (halves, halves + plain - 1), (second, 0)]
            self.starts[piece] = left[piece] + halves > 0, spent
        self.arms.append((half + second > 0, [(half, half + second - 1), (second, 0)]))
        self.arms.append(((second == 0) & (halves > 0), [(halves, halves - 1), (second, 1)]))
        self.cells_left = left["straight"] + left["curve"] + halves
        self.arms_left = second + half + 2 * halves

    def _in_turn(self, model: dp.Model, pieces: tuple[str, ...]) -> None:
        """The next piece that fits is taken, and those before it are passed."""
        second, count, table = self._second, len(pieces), model.add_element_table
        used = model.add_element_resource_var(self._numbers, 0, less_is_better=True)

        def next_of(*kinds: str) -> Expr:
            fitting = [at for at, piece in enumerate(pieces) if piece in kinds] + [count]
            return table([min(at for at in fitting if at >= n) for n in range(count + 1)])[used]

        for piece in "straight", "curve":
            at = next_of(piece, "halves")
            self.starts[piece] = at < count, [(used, at + 1), (second, 0)]
        at, spare = next_of("half", "halves"), second > 0
        pair = table([int(piece == "halves") for piece in (*pieces, None)])[at]
        spent = [(used, spare.if_then_else(used, at + 1)), (second, (1 - second) * pair)]
        self.arms.append((spare | (at < count), spent))
        rests = [pieces[n:] for n in range(count + 1)]
        self.cells_left = table([sum(bool(SHAPES[p]) for p in rest) for rest in rests])[used]
        self.arms_left = second + table([sum(ADDED_ARMS[p] for p in rest) for rest in rests])[used]


class RoadModel:
    def __init__(self, problem: RoadProblem) -> None:
        self.model = model = dp.Model(maximize=True)
        self._problem, province, drawn = problem, problem.province, dict(problem.roads)
        self._step = partial(didp.add_step, model)
        self._cells = {cell: at for at, cell in enumerate(sorted(province.land))}
        self._cell_type = model.add_object_type(max(len(self._cells), 1))
        self._new = [cell for cell in self._cells if cell not in drawn]
        self._empty = model.add_set_var(self._cell_type, [self._cells[c] for c in self._new])

        self._ends = {end: at for at, end in enumerate(product(self._new, SIDES))}
        self._end_type = model.add_object_type(max(len(self._ends), 1))
        leading = (self._end(c, side) for c, arms in problem.roads for side in sides_of(arms))
        ends = [end for end in leading if end is not None]
        self._open = model.add_set_resource_var(self._end_type, ends, less_is_better=False)

        fame, money = problem.weights
        self._points = {
            arm: fame * edge.amount("fame") + money * edge.amount("money")
            for arm, edge in province.edge_at.items()
            if edge.cell in province.land and not drawn.get(edge.cell, 0) & edge.side
        }
        self._prizes = {arm: at for at, arm in enumerate(self._points)}
        self._prize_type = model.add_object_type(len(self._prizes) + 1)
        ripe = [at for (cell, _), at in self._prizes.items() if cell in drawn]
        self._ripe = model.add_set_resource_var(self._prize_type, ripe, less_is_better=False)

        self._pieces = Pieces(model, problem)
        self._count_sales()
        for cell in self._new:
            self._start(cell)
        for arm in product(self._cells, SIDES):
            self._add_arm(*arm)
        done = model.add_int_var(0)
        self._step("stop", [], [(done, 1)])
        model.add_base_case([done == 1])
        self._bound(done)

    def _end(self, cell: Cell, side: int) -> int | None:
        return self._ends.get((cell.beside(side), OPPOSITE[side]))

    def _count_sales(self) -> None:
        """A table of the points from markets, by the room reached for each kind."""
        problem, stock = self._problem, [len(prices) for prices in self._problem.stock]
        earlier = markets.capacities(problem.markets_at(problem.selling))
        most = markets.capacities(problem.markets_at([*problem.selling, *self._new]))
        self._most = list(map(min, most, (*stock, sum(stock))))
        rooms = product(*(range(n + 1) for n in self._most))
        points = [
            problem.weights.money
            * markets.money_for(problem.stock, markets.best_counts(problem.stock, r))
            for r in rooms
        ]
        self._sales, self._all_sales = self.model.add_int_table(points), points[-1]
        kind = self.model.add_object_type(max(self._most) + 1)
        self._room = [self.model.add_element_var(kind, n) for n in map(min, earlier, self._most)]

    def _sold(self, room: list[Expr]) -> Expr:
        strides = (prod(n + 1 for n in self._most[at + 1 :]) for at in range(len(room)))
        return self._sales[sum(n * stride for n, stride in zip(room, strides, strict=True))]

    def _fame(self, cell: Cell) -> int:
        site = self._problem.province.sites.get(cell)
        return site.fame * self._problem.weights.fame if isinstance(site, Building) else 0

    def _start(self, cell: Cell) -> None:
        ends = partial(self.model.create_set_const, self._end_type)
        gain: Expr = self._fame(cell)
        effects = [(self._empty, self._empty.remove(self._cells[cell]))]
        for market in self._problem.markets_at([cell]):
            at, room = _KINDS.index(market.goods), list(self._room)
            room[at] = dp.min(room[at] + market.sells, self._most[at])
            effects.append((self._room[at], room[at]))
            gain = self._sold(room) - self._sold(self._room)
        for shape in STRAIGHTS + CURVES:
            sides = list(sides_of(shape))
            after = self._open - ends([self._ends[cell, side] for side in SIDES])
            for side in sides:
                if (end := self._end(cell, side)) is not None:
                    leads_on = self._empty.contains(self._cells[cell.beside(side)])
                    after = after | leads_on.if_then_else(dp.SetExpr(ends([end])), ends([]))
            left = [at for (c, side), at in self._prizes.items() if c == cell and side not in sides]
            ripe = self._ripe | self.model.create_set_const(self._prize_type, left)
            able, spent = self._pieces.starts["straight" if shape in STRAIGHTS else "curve"]
            one, other = (self._open.contains(self._ends[cell, side]) for side in sides)
            all_effects = [*effects, *spent, (self._open, after), (self._ripe, ripe)]
            prizes = sum(self._points.get((cell, side), 0) for side in sides)
            self._step(f"{cell} {shape}", [one | other, able], all_effects, gain + prizes)

    def _add_arm(self, cell: Cell, side: int) -> None:
        """Only an arm that takes a prize or leads to an empty cell is worth a half."""
        if (prize := self._prizes.get((cell, side))) is not None:
            needs, effect = [self._ripe.contains(prize)], (self._ripe, self._ripe.remove(prize))
        elif (end := self._end(cell, side)) is not None:
            here, there = (self._empty.contains(self._cells[c]) for c in (cell, cell.beside(side)))
            needs, effect = (
                [~here, there, ~self._open.contains(end)],
                (self._open, self._open.add(end)),
            )
        else:
            return
        for able, spent in self._pieces.arms:
            gain = self._points.get((cell, side), 0)
            self._step(f"{cell} arm {side}", [*needs, able], [effect, *spent], gain)

    def _bound(self, done: Expr) -> None:
        """The best cells within reach, one for each piece, and the best prizes, one for each arm.

        Markets count at the highest prices in one bound, and as the whole stock in another.
        """
        problem, model, pieces = self._problem, self.model, self._pieces
        whole = model.add_int_table(list(range(2 * len(problem.pieces) + 2)))
        within = [
            [[at for c, at in self._cells.items() if _apart(c, cell) <= n] for cell in self._cells]
            for n in range(len(problem.pieces) + 1)
        ]
        home = problem.province.residence
        beside_home = [
            [at for c, at in self._cells.items() if _apart(c, home) <= n]
            for n in range(len(within))
        ]
        table = partial(model.add_set_table, object_type=self._cell_type)
        near = table(within).union(pieces.cells_left, self._empty.complement())
        reach = model.add_set_state_fun(
            self._empty & (near | table(beside_home)[pieces.cells_left])
        )

        def best(some: Expr, count: Expr, values: list[int]) -> Expr:
            tables = model.add_int_table(values), model.add_int_table([1] * len(values))
            return floor(dp.fractional_knapsack(some, whole[count], *tables) + 0.5)

        prizes = model.add_int_state_fun(
            best(self._ripe, pieces.arms_left, [*self._points.values(), 0])
        )
        plain = [
            self._fame(cell) + sum(self._points.get((cell, side), 0) for side in SIDES)
            for cell in self._cells
        ]
        selling = [n + self._most_from(cell) for n, cell in zip(plain, self._cells, strict=True)]
        for values, stock in (selling, 0), (plain, self._all_sales - self._sold(self._room)):
            most = best(reach, pieces.cells_left, values) + prizes + stock
            model.add_dual_bound((done == 0).if_then_else(most, 0))

    def _most_from(self, cell: Cell) -> int:
        """The highest prices of the goods that a market takes."""
        problem = self._problem
        for market in problem.markets_at([cell]):
            rows = zip(GOODS, problem.stock, strict=True)
            prices = [p for good, row in rows for p in row if market.goods in (good, ANY)]
            return problem.weights.money * sum(sorted(prices)[::-1][: market.sells])
        return 0


def _apart(one: Cell, other: Cell) -> int:
    return abs(one.row - other.row) + abs(one.column - other.column)

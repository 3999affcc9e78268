"""The road problem, with the words to ask about it."""

from collections.abc import Iterable
from functools import cache, cached_property

from ortools.sat.python.cp_model import IntVar, LinearExpr

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import markets, names
from kibitz.games.rajas.rules.grid import SIDES, Cell, read_arms, read_cell, sides_of
from kibitz.games.rajas.rules.province import Building, Market
from kibitz.games.rajas.rules.roads import Placement, off_sheet
from kibitz.models.base import Checkpoint, Model, Reader, number, total, word
from kibitz.models.naming import named
from kibitz.models.roads.formulation import Formulation
from kibitz.models.roads.layout import Arm, arm_name
from kibitz.models.roads.schedule import Schedule, Step

_GAIN_WORDS = Vocabulary(
    "something that a player can gain", ("fame", "money", "karma", *names.GOODS)
)
_REASON_WORDS = Vocabulary("a reason to gain", ("building", "edge", "sale"), {"market": "sale"})


class RoadModel(Formulation, Model):
    """Every line that answers the problem, wasteful ones included.

    `cp` is the `CpModel`; it has no objective. Every term is exact in every solution. A `turn` is
    a move's number, from 1, with passes counted; a term with none is about the whole line.
    """

    def __init__(self, problem: RoadProblem, *, checkpoint: Checkpoint = lambda: None) -> None:
        if not isinstance(problem, RoadProblem):
            raise KibitzError(f"this model is of a rajas-roads position, not {quoted(problem)}")
        super().__init__(problem, checkpoint=checkpoint)
        self._sales.require_best_sale()
        self.position, self.turns = problem, len(problem.pieces)
        self._checkpoint = checkpoint
        self._revenue_after = cache(self._new_revenue_after)

    # What is drawn.

    def builds(self, cell: str, turn: int | None = None) -> IntVar:
        """A road is started in the cell. That is false where one is drawn already."""
        return self._started(self._cell(cell), turn)

    def draws(self, cell: str, side: str, turn: int | None = None) -> IntVar:
        """The cell's arm to that side is drawn, by any piece."""
        sides = [*self._sides(side)]
        if len(sides) != 1:
            raise KibitzError(f"an arm leads to one side, N, E, S or W, not {quoted(side)}")
        return self._drawn((self._cell(cell), sides[0]), turn)

    def places(
        self, piece: str | None = None, cell: str | None = None, turn: int | None = None
    ) -> LinearExpr:
        """How many pieces are drawn: of that kind or of any, in that cell or anywhere."""
        kind = None if piece is None else word(names.PIECE_WORDS, piece)
        at = None if cell is None else self._cell(cell)

        def placed(step: Step) -> IntVar:
            if kind is not None and kind not in step.pieces:
                return self.cp.new_constant(0)
            name = named("places", kind, at)
            there = step.used
            if at is not None:
                parts = [step.starts.get(at, 0), *(step.adds.get((at, side), 0) for side in SIDES)]
                self.cp.add_max_equality(there := self.cp.new_bool_var(name), parts)
            return there if kind is None else self._both(there, step.pieces[kind], name)

        return (
            total(map(placed, self._schedule.steps)) if turn is None else placed(self._step(turn))
        )

    # What is reached.

    def buildings(self, kind: str | None = None, turn: int | None = None) -> LinearExpr:
        """How many are reached, of that kind or of any."""
        sites = {
            c: s.kind for c, s in self.problem.province.sites.items() if isinstance(s, Building)
        }
        kinds = Vocabulary("a building of this province", set(sites.values()), names.OTHER_NAMES)
        return self._reached(sites, None if kind is None else word(kinds, kind), turn)

    def markets(self, goods: str | None = None, turn: int | None = None) -> LinearExpr:
        """How many are reached, for those goods or for whichever."""
        sites = {
            c: s.goods for c, s in self.problem.province.sites.items() if isinstance(s, Market)
        }
        return self._reached(
            sites, None if goods is None else word(names.MARKET_WORDS, goods), turn
        )

    def edges(self, cell: str | None = None, turn: int | None = None) -> LinearExpr:
        """How many prizes at the edge are taken, from that cell or from any."""
        at = None if cell is None else self._cell(cell)
        edges = self.problem.province.edge_at
        return total(self._drawn(arm, turn) for arm in edges if at in (None, arm[0]))

    def sold(self, good: str | None = None) -> LinearExpr:
        """How many goods all markets sell in the end, of that kind or of any."""
        kinds = names.GOODS if good is None else [word(names.GOOD_WORDS, good)]

        def count(reached: list[Market]) -> int:
            sales = markets.best_sales(self.problem.stock, reached)
            return sum(kind in kinds for sale in sales for kind, _ in sale)

        return self._sales.look_up(count, self.layout.built, named("sold", good))

    def gained(
        self, what: str, reason: str | None = None, turn: int | None = None, at: str | None = None
    ) -> LinearExpr:
        """The sum of the events `gain` that match. A market gains what it adds to the best sale."""
        what, province = word(_GAIN_WORDS, what), self.problem.province
        reasons = _REASON_WORDS.words if reason is None else [word(_REASON_WORDS, reason)]
        cells = set(province) if at is None else {self._cell(at)}
        turn = None if turn is None else number("turn", turn, 1, self.turns)
        terms = []
        if "building" in reasons and what == "fame":
            sites = ((cell, site) for cell, site in province.sites.items() if cell in cells)
            terms += [s.fame * self._started(c, turn) for c, s in sites if isinstance(s, Building)]
        if "edge" in reasons:
            edges = (edge for edge in province.edges if edge.cell in cells and edge.amount(what))
            terms += [e.amount(what) * self._drawn((e.cell, e.side), turn) for e in edges]
        if "sale" in reasons and what == "money":
            terms.append(self._takings(turn, None if at is None else self._cell(at)))
        return total(terms)

    def paid(
        self, what: str, reason: str | None = None, turn: int | None = None, at: str | None = None
    ) -> LinearExpr:
        """Always 0, as in the events: the stock stays in the position, and `sold` counts goods."""
        self.gained(what, reason, turn, at)  # for its checks
        return total([])

    def read(self, value_of: Reader) -> list[Placement]:
        if "_schedule" in vars(self) or not self.problem.free_order:
            return self._schedule.read(value_of)
        line, waiting, position = [], self._order.read(value_of), self.problem
        while pieces := position.next_pieces:
            line.append(waiting.pop(0) if waiting else Placement(pieces[0]))
            position = position.play(line[-1])
        return line

    def positions(self) -> list[IntVar]:
        steps = self._schedule.steps
        parts = (part for step in steps for part in (step.pieces, step.starts, step.adds))
        return [literal for part in (self.layout.arms, *parts) for literal in part.values()]

    @cached_property
    def _schedule(self) -> Schedule:
        """In free order it slows the solver, so it is added only for a term that needs it."""
        if isinstance(self._order, Schedule):
            return self._order
        schedule = Schedule(self.cp, self.problem, self.layout, self._checkpoint)
        self.cp.add(schedule.pieces == self.pieces)
        return schedule

    def _step(self, turn: object) -> Step:
        return self._schedule.steps[number("turn", turn, 1, self.turns) - 1]

    def _cell(self, typed: object) -> Cell:
        try:
            cell = read_cell(typed)
        except ValueError as error:
            raise KibitzError(str(error)) from None
        if cell not in self.problem.province:
            raise KibitzError(off_sheet(self.problem.province, cell))
        return cell

    @staticmethod
    def _sides(typed: object) -> Iterable[int]:
        try:
            return sides_of(read_arms(typed))
        except ValueError as error:
            raise KibitzError(str(error)) from None

    def _started(self, cell: Cell, turn: object) -> IntVar:
        cells = self.layout.built if turn is None else self._step(turn).starts
        return cells.get(cell, self.cp.new_constant(0))

    def _reached(self, sites: dict[Cell, str], kind: str | None, turn: object) -> LinearExpr:
        return total(self._started(cell, turn) for cell in sites if kind in (None, sites[cell]))

    def _drawn(self, arm: Arm, turn: object) -> IntVar:
        step, layout = None if turn is None else self._step(turn), self.layout
        if step is None or arm not in layout.arms:
            return layout.arms.get(arm, self.cp.new_constant(0))
        name = arm_name(f"t{turn}.draws", arm)
        first = self.cp.new_bool_var(name + ".first")  # by the piece that starts the cell
        self.cp.add_min_equality(
            first, [self._started(arm[0], turn), layout.arms[arm] - layout.added[arm]]
        )
        self.cp.add((drawn := self.cp.new_bool_var(name)) == first + step.adds.get(arm, 0))
        return drawn

    def _both(self, one: IntVar, other: IntVar, name: str) -> IntVar:
        self.cp.add_min_equality(both := self.cp.new_bool_var(name), [one, other])
        return both

    def _takings(self, turn: int | None, cell: Cell | None) -> LinearExpr:
        if turn is None:
            if cell is None:
                return self._sales.money
            return total(self._takings(each, cell) for each in range(1, self.turns + 1))
        added = self._revenue_after(turn) - self._revenue_after(turn - 1)
        if cell is None:
            return added
        most = sum(map(sum, self.problem.stock))
        taken = self.cp.new_int_var(0, most, named(f"t{turn}.takings", cell))
        self.cp.add_min_equality(taken, [added, most * self._started(cell, turn)])
        return taken

    def _new_revenue_after(self, turn: int) -> LinearExpr:
        def revenue(reached: list[Market]) -> int:
            return markets.best_money(self.problem.stock, reached)

        has_road = self._step(turn).has_road if turn else {}
        return self._sales.look_up(revenue, has_road, f"t{turn}.revenue")

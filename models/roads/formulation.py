"""The whole formulation: a layout, an order to draw it in, and what it gains."""

from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback, IntVar

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import SIDES, Cell
from kibitz.games.rajas.rules.markets import takes
from kibitz.games.rajas.rules.names import GOODS
from kibitz.games.rajas.rules.province import Building, Market
from kibitz.games.rajas.rules.roads import Placement
from kibitz.models.base import Checkpoint, total
from kibitz.models.naming import NamingModel
from kibitz.models.roads.free_order import AnyPairs, FreeOrder
from kibitz.models.roads.layout import Arm, Layout, facing
from kibitz.models.roads.sales import Sales
from kibitz.models.roads.schedule import Schedule


class Formulation:
    """Every line of a problem. `money` and `score` are exact only where they are maximised.

    `checkpoint` is called often while the model is built, and may raise to abandon it.
    """

    def __init__(
        self, problem: RoadProblem, *, checkpoint: Checkpoint = lambda: None, relaxed: bool = False
    ) -> None:
        self.problem = problem
        self.cp: CpModel = NamingModel()
        self.layout = Layout(self.cp, problem, checkpoint)
        order = AnyPairs if relaxed else FreeOrder if problem.free_order else Schedule
        self._order = order(self.cp, problem, self.layout, checkpoint)
        self._sales = Sales(self.cp, problem, self.layout.built)
        built, arms, province = self.layout.built, self.layout.arms, problem.province
        for cell in problem.missing:
            self.cp.add_bool_or([built[cell]] if cell in built else [])

        edges = [(edge, arms[arm]) for arm, edge in province.edge_at.items() if arm in arms]
        sites = [(site, built[cell]) for cell, site in province.sites.items() if cell in built]
        self.pieces = self._order.pieces
        self.fame = total(
            [site.fame * reached for site, reached in sites if isinstance(site, Building)]
            + [edge.amount("fame") * taken for edge, taken in edges]
        )
        self.money = self._sales.money + total(e.amount("money") * taken for e, taken in edges)
        self.score = problem.weights.fame * self.fame + problem.weights.money * self.money
        # Whether each building, market and edge prize is reached.
        self.rewards: dict[Cell | Arm, IntVar] = {c: built[c] for c in province.sites if c in built}
        self.rewards |= {(edge.cell, edge.side): taken for edge, taken in edges if edge.prize}

    def forbid_dead_ends(self) -> None:
        """Dominance: leave out halves and cells that lead to nothing. No best line needs them."""
        layout = self.layout
        for arm, added in layout.added.items():
            if not self._has_prize(arm):
                self.cp.add(added <= layout.entered.get(facing(*arm), 0))
        for cell, built in layout.built.items():
            if cell not in self.problem.targets and not self._might_score(cell):
                prizes = [
                    layout.arms[cell, side] for side in SIDES if self._has_prize((cell, side))
                ]
                self.cp.add(built <= total([*prizes, *layout.branches(cell)]))

    def _has_prize(self, arm: Arm) -> bool:
        edge, weights = self.problem.province.edge_at.get(arm), self.problem.weights._asdict()
        return edge is not None and any(weights[what] * amount for what, amount in edge.prize)

    def _might_score(self, cell: Cell) -> bool:
        site, weights = self.problem.province.sites.get(cell), self.problem.weights
        if isinstance(site, Market):
            stock = zip(GOODS, self.problem.stock, strict=True)
            rows = (row for good, row in stock if takes(site.goods, (good,)))
            return weights.money > 0 and any(map(any, rows))
        return site is not None and site.fame * weights.fame > 0

    def drawn(self, solver: CpSolver | CpSolverSolutionCallback) -> list[Placement]:
        """The pieces that the solver's solution draws, in order and without the passes."""
        return [move for move in self._order.read(solver.value) if move.arms]

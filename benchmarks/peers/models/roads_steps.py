"""The highest score of a road problem by a plain CP-SAT model: the arms after every step."""

from itertools import pairwise, product

from ortools.sat.python import cp_model

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import SIDES
from kibitz.games.rajas.rules.province import Building
from kibitz.games.rajas.rules.roads import ADDED_ARMS, SHAPES
from kibitz.models.base import total
from kibitz.models.roads.layout import distances, facing
from kibitz.models.roads.sales import Sales
from kibitz.models.running import Run
from peers.answer import Answer, Clock

# The full linear relaxation gives far lower bounds, and two threads would not use it unasked.
_SETTINGS: dict[str, object] = {"linearization_level": 2, "num_full_subsolvers": 2}
_SUBSOLVERS = ["max_lp", "no_lp"]


def solve(problem: RoadProblem, clock: Clock) -> Answer:
    model = StepModel(problem)
    clock.model_is_built()
    run = Run(model.cp, clock.workers, max_time_in_seconds=clock.left, **_SETTINGS)
    run.solver.parameters.subsolvers.extend(_SUBSOLVERS)
    verdict = run.solve()
    if verdict == "infeasible":
        raise RuntimeError("CP-SAT finds no line, though passing every piece is one")
    if verdict == "unknown":
        return clock.answer(None, None)
    return clock.answer(round(run.solver.objective_value), round(run.solver.best_objective_bound))


class StepModel:
    def __init__(self, problem: RoadProblem) -> None:
        self.cp = cp = cp_model.CpModel()
        self._problem, self._distance, drawn = problem, distances(problem), dict(problem.roads)
        cells = [*drawn, *self._distance]
        self._has_road = {cell: cp.new_constant(int(cell in drawn)) for cell in cells}
        self._arms = {
            (cell, side): cp.new_constant(int(bool(drawn.get(cell, 0) & side)))
            for cell, side in product(cells, SIDES)
        }
        old = self._arms
        kinds = tuple(dict.fromkeys(problem.pieces))
        steps = [
            self._step(number, kinds if problem.free_order else (piece,))
            for number, piece in enumerate(problem.pieces, 1)
        ]
        if problem.free_order:
            for piece in kinds:
                cp.add(total(step[piece] for step in steps) <= problem.pieces.count(piece))
            for earlier, later in pairwise(steps):  # passes come last
                cp.add(total(later.values()) <= total(earlier.values()))

        built, province = {c: self._has_road[c] for c in self._distance}, problem.province
        fame, money = problem.weights
        gains = [money * Sales(cp, problem, built).money]
        for cell, site in province.sites.items():
            if cell in built and isinstance(site, Building):
                gains.append(fame * site.fame * built[cell])
        for arm, edge in province.edge_at.items():
            if arm in old:
                points = fame * edge.amount("fame") + money * edge.amount("money")
                gains.append(points * (self._arms[arm] - old[arm]))
        cp.maximize(total(gains))

    def _step(self, number: int, kinds: tuple[str, ...]) -> dict[str, cp_model.IntVar]:
        """Draws at most one piece, and returns whether each kind is the one."""
        cp, arms, has_road = self.cp, self._arms, self._has_road
        chosen = {piece: cp.new_bool_var("") for piece in kinds}
        cp.add_at_most_one(chosen.values())
        near = [cell for cell, far in self._distance.items() if far <= number]
        shapes = sorted({shape for piece in kinds for shape in SHAPES[piece]})
        starts = {spot: cp.new_bool_var("") for spot in product(near, shapes)}
        for (cell, shape), start in starts.items():
            met = (facing(cell, side) for side in SIDES if shape & side)
            cp.add_bool_or(~start, *(arms[arm] for arm in met if arm in arms))
            cp.add_bool_or(~start, *(chosen[piece] for piece in kinds if shape in SHAPES[piece]))
        land = self._problem.province.land
        cells = [
            cell for cell in has_road if cell in land and self._distance.get(cell, 0) <= number
        ]
        adding = cells if any(ADDED_ARMS[piece] for piece in kinds) else []
        adds = {arm: cp.new_bool_var("") for arm in product(adding, SIDES)}
        for (cell, _), add in adds.items():
            cp.add_implication(add, has_road[cell])
        started, added = total(starts.values()), total(adds.values())
        cp.add(added <= total(ADDED_ARMS[piece] * chosen[piece] for piece in kinds))
        cp.add(2 * started + added <= 2 * total(chosen.values()))
        cp.add(started + added >= total(chosen.values()))

        self._arms, self._has_road = dict(arms), dict(has_road)
        for cell in cells:
            here = {shape: starts[cell, shape] for shape in shapes if (cell, shape) in starts}
            self._has_road[cell] = self._one_of(has_road[cell], *here.values())
            for side in SIDES:
                drawing = [start for shape, start in here.items() if shape & side]
                drawing += [adds[cell, side]] if adds else []
                self._arms[cell, side] = self._one_of(arms[cell, side], *drawing)
        return chosen

    def _one_of(self, *exclusive: cp_model.IntVar) -> cp_model.IntVar:
        literal = self.cp.new_bool_var("")
        self.cp.add_exactly_one(~literal, *exclusive)
        return literal

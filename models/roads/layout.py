"""The finished network: a tree of new cells that grows from the roads already drawn."""

from collections.abc import Iterable, Iterator
from itertools import permutations, product

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import OPPOSITE, SIDES, Cell, sides_of, write_arms
from kibitz.games.rajas.rules.roads import ADDED_ARMS, SHAPES
from kibitz.models.base import Checkpoint, Reader, total
from kibitz.models.naming import named

Arm = tuple[Cell, int]  # a cell and one side

_BLOCKS = ((2, 2), (2, 3), (3, 2))  # rows and columns of the blocks that get a subtour cut
LARGE_BLOCKS = ((3, 3), (2, 4), (4, 2), (3, 4), (4, 3), (4, 4), (3, 5), (5, 3))


def arm_name(name: str, arm: Arm) -> str:
    return named(name, arm[0], write_arms(arm[1]))


def facing(cell: Cell, side: int) -> Arm:
    """The arm that would meet this one."""
    return cell.beside(side), OPPOSITE[side]


def distances(problem: RoadProblem) -> dict[Cell, int]:
    """The cells that might get a road, each with the fewest new cells that lead there."""
    land, drawn = problem.province.land, dict(problem.roads)
    branching = any(ADDED_ARMS[piece] for piece in problem.pieces)
    ends = {
        cell.beside(side)
        for cell, arms in problem.roads
        for side in (SIDES if branching and cell in land else sides_of(arms))
    }
    found: dict[Cell, int] = {}
    for distance in range(1, sum(bool(SHAPES[piece]) for piece in problem.pieces) + 1):
        layer = sorted(ends & land - drawn.keys() - found.keys())
        found |= dict.fromkeys(layer, distance)
        ends = {cell.beside(side) for cell in layer for side in SIDES}
    return found


class Layout:
    """Which arms are drawn, and which arm each new cell is entered from; not when, nor by what."""

    def __init__(self, cp: CpModel, problem: RoadProblem, checkpoint: Checkpoint) -> None:
        self._cp = cp
        self._drawn = dict(problem.roads)
        self._land = problem.province.land
        self._most_cells = sum(bool(SHAPES[piece]) for piece in problem.pieces)
        self.distance = distances(problem)
        self.built = {cell: cp.new_bool_var(named("road", cell)) for cell in self.distance}
        self.straight: dict[Cell, IntVar] = {}  # the piece that starts the cell is straight
        self.curved: dict[Cell, IntVar] = {}
        self.entered: dict[Arm, IntVar] = {}  # that piece joins the network by this arm
        self.added: dict[Arm, IntVar] = {}  # a half draws this arm
        self.arms: dict[Arm, IntVar] = {}  # this arm is new, however it is drawn
        for cell, arms in problem.roads:
            for side in sides_of(~arms) if cell in self._land else ():
                self.arms[cell, side] = self.added[cell, side] = cp.new_bool_var(
                    arm_name("arm", (cell, side))
                )
        for cell in self.built:
            checkpoint()
            self._start(cell)
        self._link_to_parents()
        checkpoint()
        self._connect()
        checkpoint()
        self.forbid_cycles(_BLOCKS, checkpoint)

    def _any_of(self, name: str, exclusive: Iterable[IntVar]) -> IntVar:
        literal = self._cp.new_bool_var(name)
        self._cp.add_exactly_one(~literal, *exclusive)
        return literal

    def _start(self, cell: Cell) -> None:
        """A cell's first piece runs from one side to another. Halves may add the other two."""
        ways = {
            (entry, exit_): self._cp.new_bool_var(
                named("runs", cell, write_arms(entry), write_arms(exit_))
            )
            for entry, exit_ in permutations(SIDES, 2)
            if self._might_have(*facing(cell, entry))
        }
        straights = [way for (a, b), way in ways.items() if b == OPPOSITE[a]]
        curves = [way for (a, b), way in ways.items() if b != OPPOSITE[a]]
        self.straight[cell] = self._any_of(named("straight", cell), straights)
        self.curved[cell] = self._any_of(named("curve", cell), curves)
        self._cp.add_exactly_one(~self.built[cell], self.straight[cell], self.curved[cell])
        for side in SIDES:
            arm = cell, side
            if entries := [way for (entry, _), way in ways.items() if entry == side]:
                self.entered[arm] = self._any_of(arm_name("entered", arm), entries)
            added = self.added[arm] = self._cp.new_bool_var(arm_name("half", arm))
            drawn = [added, *(ways[way] for way in ways if side in way)]
            self.arms[arm] = self._any_of(arm_name("arm", arm), drawn)
            self._cp.add(self.arms[arm] <= self.built[cell])

    def _might_have(self, cell: Cell, side: int) -> bool:
        if cell in self._drawn:
            return cell in self._land or bool(self._drawn[cell] & side)
        return cell in self.built

    def _link_to_parents(self) -> None:
        """A cell is entered from a neighbour's arm, but not the arm that entered the neighbour."""
        for arm, entered in self.entered.items():
            if (parent := facing(*arm)) in self.arms:
                self._cp.add(entered + self.entered.get(parent, 0) <= self.arms[parent])

    def _connect(self) -> None:
        """Single-commodity flow: each new cell takes one unit from the old roads, so all join."""
        flow = {}
        for (cell, side), entered in self.entered.items():
            most = self._most_cells - self.distance.get(cell.beside(side), 0)
            flow[cell, side] = self._cp.new_int_var(0, most, arm_name("flow", (cell, side)))
            self._cp.add(flow[cell, side] <= most * entered)
            self._cp.add(flow[cell, side] >= entered)
        for cell, built in self.built.items():
            net = (flow.get((cell, s), 0) - flow.get(facing(cell, s), 0) for s in SIDES)
            self._cp.add(sum(net) == built)

    def forbid_cycles(self, sizes: Iterable[tuple[int, int]], checkpoint: Checkpoint) -> None:
        """Subtour cuts: a block with a road is entered from outside. They tighten the flow."""
        for block in self._blocks(sizes):
            checkpoint()
            entries = [
                self.entered[cell, side]
                for cell, side in product(block, SIDES)
                if (cell, side) in self.entered and cell.beside(side) not in block
            ]
            for cell in block:
                self._cp.add(total(entries) >= self.built[cell])

    def _blocks(self, sizes: Iterable[tuple[int, int]]) -> Iterator[list[Cell]]:
        for (row, column), (rows, columns) in product(self.built, sizes):
            block = [Cell(row + r, column + c) for r in range(rows) for c in range(columns)]
            if all(cell in self.built for cell in block):
                yield block

    def branches(self, cell: Cell) -> list[IntVar]:
        """For each neighbour that could be entered from this cell, whether it is."""
        return [self.entered[arm] for side in SIDES if (arm := facing(cell, side)) in self.entered]

    def halves_in(self, cell: Cell) -> list[IntVar]:
        return [self.added[cell, side] for side in SIDES]

    def shape(self, cell: Cell, value: Reader) -> int:
        """The arms of the piece that starts the cell, in a solution."""
        return sum(s for s in SIDES if value(self.arms[cell, s]) > value(self.added[cell, s]))

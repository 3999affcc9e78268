"""A value that the solver picks, in a one-hot (direct) encoding: one literal for each value.

Everything on the board is such a choice, and a rule splits, joins or maps choices. So only what
can be reached gets a variable, and nearly every constraint is an exactly-one over literals.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.models.base import Reader, total
from kibitz.models.naming import named

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


def any_of(cp: CpModel, literals: Sequence[IntVar], name: str) -> IntVar:
    """A literal for whether one of these holds. At most one of them may."""
    if len(literals) < 2:
        return literals[0] if literals else cp.new_constant(0)
    one = cp.new_bool_var(name)
    cp.add_exactly_one([*literals, ~one])
    return one


def partition(cp: CpModel, whole: IntVar, parts: Sequence[IntVar]) -> None:
    """Exactly one of the parts holds if the whole does, and otherwise none."""
    if len(parts) != 1 or parts[0] is not whole:
        cp.add_exactly_one([*parts, ~whole])


class Choice(Generic[T]):
    """Exactly one of `literals` holds. A new literal is called by a `name` and its value."""

    def __init__(self, cp: CpModel, literals: dict[T, IntVar]) -> None:
        self.cp = cp
        self.literals = literals

    @staticmethod
    def among(cp: CpModel, values: Iterable[U], name: str = "") -> "Choice[U]":
        listed = list(values)
        if len(listed) == 1:
            return Choice(cp, {listed[0]: cp.new_constant(1)})
        literals = {value: cp.new_bool_var(named(name, value)) for value in listed}
        cp.add_exactly_one(literals.values())
        return Choice(cp, literals)

    def __getitem__(self, value: T) -> IntVar:
        return self.literals[value] if value in self.literals else self.cp.new_constant(0)

    def where(self, test: Callable[[T], object], name: str = "") -> IntVar:
        passing = [holds for value, holds in self.literals.items() if test(value)]
        return any_of(self.cp, passing, name)

    def map(self, convert: Callable[[T], U], name: str = "") -> "Choice[U]":
        groups: dict[U, list[IntVar]] = defaultdict(list)
        for value, holds in self.literals.items():
            groups[convert(value)].append(holds)
        if len(groups) == 1:
            return Choice.among(self.cp, groups)
        literals = {v: any_of(self.cp, group, named(name, v)) for v, group in groups.items()}
        return Choice(self.cp, literals)

    def split(self, options: Callable[[T], Iterable[U]], name: str = "") -> "Choice[tuple[T, U]]":
        """A choice of pairs: this value, with one of its options."""
        pairs = {}
        for value, holds in self.literals.items():
            listed = list(options(value))
            new = (self.cp.new_bool_var(named(name, (value, option))) for option in listed)
            parts = [holds] if len(listed) == 1 else list(new)
            partition(self.cp, holds, parts)
            pairs.update({(value, option): p for option, p in zip(listed, parts, strict=True)})
        return Choice(self.cp, pairs)

    def join(
        self, other: "Choice[U]", fits: Callable[[T, U], bool] = lambda _, __: True, name: str = ""
    ) -> "Choice[tuple[T, U]]":
        """A choice of pairs: this value, with the other's. Pairs that do not fit are ruled out."""
        pairs = self.split(lambda value: (o for o in other.literals if fits(value, o)), name)
        for value, holds in other.literals.items():
            partition(self.cp, holds, [p for pair, p in pairs.literals.items() if pair[1] == value])
        return pairs

    def numbered(self, name: str) -> IntVar:
        """A variable for which of the values it is."""
        which = self.cp.new_int_var(0, max(0, len(self.literals) - 1), name)
        self.cp.add(which == total(n * holds for n, holds in enumerate(self.literals.values())))
        return which

    def read(self, value_of: Reader) -> T:
        return next(value for value, holds in self.literals.items() if value_of(holds))

"""A value that the solver picks, in a one-hot (direct) encoding: one literal for each value.

Everything on the board is such a choice, and a rule splits, joins or maps choices. So only what
can be reached gets a variable, and nearly every constraint is an exactly-one over literals.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

Reader = Callable[[IntVar], int]  # a variable's value in a solution


def total(terms: Iterable[LinearExpr | int]) -> LinearExpr:
    return LinearExpr.sum(list(terms))


def any_of(cp: CpModel, literals: Sequence[IntVar]) -> IntVar:
    """A literal for whether one of these holds. At most one of them may."""
    if len(literals) < 2:
        return literals[0] if literals else cp.new_constant(0)
    one = cp.new_bool_var("")
    cp.add_exactly_one([*literals, ~one])
    return one


def partition(cp: CpModel, whole: IntVar, parts: Sequence[IntVar]) -> None:
    """Exactly one of the parts holds if the whole does, and otherwise none."""
    if len(parts) != 1 or parts[0] is not whole:
        cp.add_exactly_one([*parts, ~whole])


class Choice(Generic[T]):
    """Exactly one of `literals` holds."""

    def __init__(self, cp: CpModel, literals: dict[T, IntVar]) -> None:
        self.cp = cp
        self.literals = literals

    @staticmethod
    def among(cp: CpModel, values: Iterable[U]) -> "Choice[U]":
        listed = list(values)
        if len(listed) == 1:
            return Choice(cp, {listed[0]: cp.new_constant(1)})
        literals = {value: cp.new_bool_var("") for value in listed}
        cp.add_exactly_one(literals.values())
        return Choice(cp, literals)

    def __getitem__(self, value: T) -> IntVar:
        return self.literals[value] if value in self.literals else self.cp.new_constant(0)

    def where(self, test: Callable[[T], object]) -> IntVar:
        return any_of(self.cp, [holds for value, holds in self.literals.items() if test(value)])

    def map(self, convert: Callable[[T], U]) -> "Choice[U]":
        groups: dict[U, list[IntVar]] = defaultdict(list)
        for value, holds in self.literals.items():
            groups[convert(value)].append(holds)
        if len(groups) == 1:
            return Choice.among(self.cp, groups)
        return Choice(self.cp, {value: any_of(self.cp, group) for value, group in groups.items()})

    def split(self, options: Callable[[T], Iterable[U]]) -> "Choice[tuple[T, U]]":
        """A choice of pairs: this value, with one of its options."""
        pairs = {}
        for value, holds in self.literals.items():
            listed = list(options(value))
            parts = [holds] if len(listed) == 1 else [self.cp.new_bool_var("") for _ in listed]
            partition(self.cp, holds, parts)
            pairs.update({(value, option): p for option, p in zip(listed, parts, strict=True)})
        return Choice(self.cp, pairs)

    def join(
        self, other: "Choice[U]", fits: Callable[[T, U], bool] = lambda _, __: True
    ) -> "Choice[tuple[T, U]]":
        """A choice of pairs: this value, with the other's. Pairs that do not fit are ruled out."""
        pairs = self.split(lambda value: (o for o in other.literals if fits(value, o)))
        for value, holds in other.literals.items():
            partition(self.cp, holds, [p for pair, p in pairs.literals.items() if pair[1] == value])
        return pairs

    def read(self, value_of: Reader) -> T:
        return next(value for value, holds in self.literals.items() if value_of(holds))

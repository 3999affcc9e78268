"""A CP-SAT model as a mixed-integer program, which any such solver reads.

A row that holds only under some literals gets a big M, the least that the variables' ranges allow.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import inf
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import CpModel

from kibitz.games.core.errors import KibitzError
from kibitz.models.naming import file_names

Terms = dict[int, int]  # a weight for each variable's index

_UNBOUNDED = 1 << 60


class Row(NamedTuple):
    terms: Terms
    low: float
    high: float


class LinearProgram:
    """All variables are whole. A literal is a variable's index, or ~index for its negation."""

    def __init__(self, cp: CpModel) -> None:
        self._cp = cp
        self.names = file_names(cp)
        self.ranges = [(min(each.domain), max(each.domain)) for each in cp.proto.variables]
        self.rows: list[Row] = []
        for index, variable in enumerate(cp.proto.variables):
            if len(variable.domain) > 2:
                self._in_domain({index: 1}, list(variable.domain), [])
        for constraint in cp.proto.constraints:
            self._add(constraint, [~literal for literal in constraint.enforcement_literal])

    def text(self, mps: bool) -> str:
        """As an MPS file, or else an LP file."""
        from ortools.linear_solver.python import model_builder

        program = model_builder.Model()  # type: ignore[no-untyped-call]
        columns = zip(self.ranges, self.names, strict=True)
        variables = [program.new_int_var(*bounds, name) for bounds, name in columns]

        def total(terms: Iterable[tuple[int, float]]) -> Any:
            return model_builder.LinearExpr.sum([weight * variables[at] for at, weight in terms])

        for number, (terms, low, high) in enumerate(self.rows):
            program.add_linear_constraint(total(terms.items()), low, high, f"row{number}")
        if self._cp.proto.has_floating_point_objective():
            real = self._cp.proto.floating_point_objective
            aim = total(zip(real.vars, real.coeffs, strict=True)) + real.offset
            (program.maximize if real.maximize else program.minimize)(aim)
        elif self._cp.proto.has_objective():
            goal = self._cp.proto.objective  # a maximum is kept as the least of its negative
            aim = total(zip(goal.vars, goal.coeffs, strict=True)) + goal.offset
            program.maximize(-aim) if goal.scaling_factor < 0 else program.minimize(aim)
        return str(program.export_to_mps_string() if mps else program.export_to_lp_string())

    def _add(self, constraint: Any, unless: list[int]) -> None:
        if constraint.has_bool_or():
            self._count([*unless, *constraint.bool_or.literals], 1, inf, [])
        elif constraint.has_bool_and():
            for literal in constraint.bool_and.literals:
                self._count([*unless, literal], 1, inf, [])
        elif constraint.has_exactly_one():
            self._count(constraint.exactly_one.literals, 1, 1, unless)
        elif constraint.has_at_most_one():
            self._count(constraint.at_most_one.literals, -inf, 1, unless)
        elif constraint.has_linear():
            linear = constraint.linear
            terms = dict(zip(linear.vars, linear.coeffs, strict=True))
            self._in_domain(terms, list(linear.domain), unless)
        elif constraint.has_lin_max():
            target, parts = constraint.lin_max.target, constraint.lin_max.exprs
            for part, case in zip(parts, self._cases(len(parts), unless), strict=True):
                self._differ(target, part, 0, inf, unless)
                self._differ(target, part, -inf, 0, [~case])
        elif constraint.has_element():
            element = constraint.element
            index = element.linear_index
            for at, case in enumerate(self._cases(len(element.exprs), unless)):
                terms = dict(zip(index.vars, index.coeffs, strict=True))
                self._limit(terms, at - index.offset, at - index.offset, [~case])
                self._differ(element.linear_target, element.exprs[at], 0, 0, [~case])
        else:
            kind = next(row[:-2] for row in str(constraint).splitlines() if row.endswith("{"))
            raise KibitzError(f"the constraint {kind} has no linear form here; export to .pbtxt")

    def _cases(self, count: int, unless: list[int]) -> range:
        """New literals, one of which holds."""
        cases = range(len(self.names), len(self.names) + count)
        self.names += (f"#case{index}" for index in cases)
        self.ranges += [(0, 1)] * count
        self._count([*unless, *cases], 1, inf, [])
        return cases

    def _in_domain(self, terms: Terms, domain: Sequence[int], unless: list[int]) -> None:
        ends = [end if abs(end) < _UNBOUNDED else end * inf for end in domain]
        spans = list(zip(ends[::2], ends[1::2], strict=True))
        if len(spans) == 1:
            self._limit(terms, *spans[0], unless)
            return
        for span, case in zip(spans, self._cases(len(spans), unless), strict=True):
            self._limit(terms, *span, [~case])

    def _differ(self, one: Any, other: Any, low: float, high: float, unless: list[int]) -> None:
        """Limits on the difference of two expressions."""
        terms = Counter(dict(zip(one.vars, one.coeffs, strict=True)))
        terms.subtract(dict(zip(other.vars, other.coeffs, strict=True)))
        offset = one.offset - other.offset
        self._limit(terms, low - offset, high - offset, unless)

    def _count(self, literals: Iterable[int], low: float, high: float, unless: list[int]) -> None:
        terms, offset = _sum_of(literals, 1)
        self._limit(terms, low - offset, high - offset, unless)

    def _limit(self, terms: Terms, low: float, high: float, unless: list[int]) -> None:
        if not unless:
            self.rows.append(Row(dict(terms), low, high))
            return
        spans = [sorted(weight * end for end in self.ranges[at]) for at, weight in terms.items()]
        least, most = (sum(span[side] for span in spans) for side in range(2))
        for bound, gap, is_low in (low, low - least, True), (high, high - most, False):
            if gap > 0 if is_low else gap < 0:
                eased, offset = _sum_of(unless, int(gap))
                eased.update(terms)
                limits = (bound - offset, inf) if is_low else (-inf, bound - offset)
                self.rows.append(Row(dict(eased), *limits))


def _sum_of(literals: Iterable[int], weight: int) -> tuple[Counter[int], int]:
    """As terms and a constant."""
    terms, offset = Counter[int](), 0
    for literal in literals:
        terms[max(literal, ~literal)] += weight if literal >= 0 else -weight
        offset += weight * (literal < 0)
    return terms, offset

"""Kibitz's own road model, row for row as a MIP: the tightest formulation that the project has."""

from collections import Counter
from collections.abc import Iterable
from math import inf
from typing import Any

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.models.roads.formulation import Formulation
from peers.models.mip import Mip, Row

_UNBOUNDED = 1 << 60


def linear_model(problem: RoadProblem) -> Mip:
    plan = Formulation(problem)
    plan.forbid_dead_ends()
    plan.cp.maximize(plan.score)
    proto = plan.cp.proto
    goal = proto.objective  # kept as the least of its negative
    return Mip(
        [(min(variable.domain), max(variable.domain)) for variable in proto.variables],
        [row for constraint in proto.constraints for row in _rows(constraint)],
        {at: -weight for at, weight in zip(goal.vars, goal.coeffs, strict=True)},
        -round(goal.offset),
    )


def _rows(constraint: Any) -> list[Row]:
    unless = [~literal for literal in constraint.enforcement_literal]
    if constraint.has_bool_or():
        return [_count([*unless, *constraint.bool_or.literals], 1, inf)]
    if constraint.has_bool_and():
        return [_count([*unless, literal], 1, inf) for literal in constraint.bool_and.literals]
    if not unless and constraint.has_exactly_one():
        return [_count(constraint.exactly_one.literals, 1, 1)]
    if not unless and constraint.has_at_most_one():
        return [_count(constraint.at_most_one.literals, -inf, 1)]
    if not unless and constraint.has_linear():
        low, high = constraint.linear.domain
        terms = dict(zip(constraint.linear.vars, constraint.linear.coeffs, strict=True))
        return [Row(terms, low if low > -_UNBOUNDED else -inf, high if high < _UNBOUNDED else inf)]
    raise NotImplementedError(f"no linear form is written for {constraint}")


def _count(literals: Iterable[int], low: float, high: float) -> Row:
    """Limits on how many are true. CP-SAT writes the negation of variable n as ~n."""
    terms: Counter[int] = Counter()
    negated = 0
    for literal in literals:
        terms[max(literal, ~literal)] += 1 if literal >= 0 else -1
        negated += literal < 0
    return Row(dict(terms), low - negated, high - negated)

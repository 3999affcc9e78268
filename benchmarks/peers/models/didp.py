"""What the two DIDPPy models share."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import didppy as dp

from peers.answer import Answer, Clock

Expr: TypeAlias = Any  # DIDPPy has a class for each kind of expression, and no common one
Effects = list[tuple[Expr, Expr]]


def add_step(
    model: dp.Model,
    name: str,
    needs: Iterable[Expr],
    effects: Effects,
    cost: Expr = 0,
    forced: bool = False,
) -> None:
    step = dp.Transition(name, cost + dp.IntExpr.state_cost(), list(needs), effects)
    model.add_transition(step, forced=forced)


def run(model: dp.Model, clock: Clock, method: str) -> Answer:
    clock.model_is_built()
    # Only the beams take threads, and a state can recur in any of their layers. The others would
    # first make room for a million states.
    beam = method in ("CABS", "LNBS")
    options = (
        {"threads": clock.workers, "keep_all_layers": True}
        if beam
        else {"initial_registry_capacity": 10_000}
    )
    solver = getattr(dp, method)(model, time_limit=clock.left, quiet=True, **options)
    found = solver.search()
    if found.is_infeasible:
        raise RuntimeError("DIDPPy finds no line, though every case has one")
    bound = found.cost if found.is_optimal else found.best_bound
    return clock.answer(found.cost, bound) if model.maximize else clock.answer(bound, found.cost)

"""Each part of the road model alone, with its variables fixed."""

from itertools import product

import pytest
from ortools.sat.python import cp_model

from kibitz.games.rajas.rules.grid import read_arms, read_cell, sides_of
from kibitz.models.roads.formulation import Formulation
from kibitz.models.roads.free_order import FreeOrder
from kibitz.models.roads.layout import Layout, distances
from kibitz.models.roads.sales import Sales
from kibitz.models.roads.schedule import Schedule
from support.provinces import problem

FIELD = {"province": ["R . . .", ". . . .", ". . . ."], "roads": {"a1": "E"}}


def solved(cp):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    status = solver.solve(cp)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return solver if status == cp_model.OPTIMAL else None


def fix(cp, layout, roads):
    arms = {(read_cell(c), side) for c in roads for side in sides_of(read_arms(roads[c]))}
    cp.add(arms <= layout.arms.keys())
    cp.add_bool_and(new if arm in arms else ~new for arm, new in layout.arms.items())


def allows(roads, pieces, order=None, **changes):
    changes["order"] = "fixed" if order is Schedule else "free"
    start, cp = problem(pieces=pieces.split(), **FIELD | changes), cp_model.CpModel()
    layout = Layout(cp, start, lambda: None)
    if order:
        order(cp, start, layout, lambda: None)
    fix(cp, layout, roads)
    return solved(cp) is not None


def test_only_cells_within_reach_are_modelled():
    near = distances(problem(pieces=["curve", "half", "curve"], **FIELD))
    assert {str(cell): far for cell, far in near.items()} == {"b1": 1, "c1": 2, "b2": 2}


@pytest.mark.parametrize(
    ("roads", "allowed"),
    [
        ({"b1": "WS", "b2": "NE"}, True),
        ({"b1": "W"}, False),
        ({"b1": "NS"}, False),
        ({"b1": "WE", "b2": "NE"}, False),
        ({"c2": "ES", "d2": "SW", "c3": "NE", "d3": "NW"}, False),
    ],
    ids=["a path", "one arm", "off the residence", "against a bare side", "a ring apart"],
)
def test_the_layout_is_joined_to_the_old_roads(roads, allowed):
    assert allows(roads, "curve " * 8) == allowed


@pytest.mark.parametrize(
    ("pieces", "allowed"),
    [
        ("straight half curve", True),
        ("halves halves halves", True),
        ("curve curve half", True),
        ("half straight curve", False),
        ("straight curve half", False),
        ("straight half straight", False),
    ],
)
def test_a_fixed_order_puts_a_half_between_its_cell_and_its_branch(pieces, allowed):
    assert allows({"b1": "ESW", "b2": "NE"}, pieces, Schedule) == allowed


@pytest.mark.parametrize(
    ("pieces", "allowed"),
    [("curve half straight", True), ("halves " * 3, True), ("curve curve straight", False)],
)
def test_a_free_order_counts_pieces(pieces, allowed):
    assert allows({"b1": "ESW", "b2": "NE"}, pieces, FreeOrder) == allowed


def test_neither_half_of_a_pair_lies_beyond_the_other():
    in_a_row = {"b1": "ESW", "b2": "NES"}  # with straights only, b2 hangs on a half
    assert not allows(in_a_row, "straight straight halves", FreeOrder)
    assert allows(in_a_row, "straight straight half half", FreeOrder)
    assert allows({"b1": "ESW", "c1": "ESW"}, "straight straight halves", FreeOrder)


@pytest.mark.parametrize("order", [Schedule, FreeOrder])
def test_nothing_is_drawn_after_the_last_target(order):
    path = {"b1": "EW", "c1": "EW"}
    assert allows(path, "straight straight", order, targets=["c1"])
    assert not allows(path, "straight straight", order, targets=["b1"])


@pytest.mark.parametrize("reached", list(product([0, 1], repeat=3)))
def test_the_markets_make_the_most_even_where_less_is_wanted(reached):
    start = problem(goods={"tea": [1, 0, 9], "silk": [4, 2], "spice": [0, 7]})
    cp, cells = cp_model.CpModel(), [read_cell(name) for name in ("c1", "c2", "c3")]
    sales = Sales(cp, start, dict(zip(cells, map(cp.new_constant, reached), strict=True)))
    sales.require_best_sale()
    cp.minimize(sales.money)
    best = start.sales([cell for cell, has in zip(cells, reached, strict=True) if has])
    assert solved(cp).value(sales.money) == best


@pytest.mark.parametrize(
    ("roads", "allowed"),
    [({"a1": "ES"}, True), ({"b2": "NS"}, False), ({"a1": "NES"}, False), ({"c1": "SW"}, False)],
    ids=["a building", "an empty cell", "an idle half", "a market with nothing to sell"],
)
def test_dead_ends_can_be_forbidden(roads, allowed):
    formulation = Formulation(problem())
    fix(formulation.cp, formulation.layout, roads)
    assert solved(formulation.cp)
    formulation.forbid_dead_ends()
    assert bool(solved(formulation.cp)) == allowed

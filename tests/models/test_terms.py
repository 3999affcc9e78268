"""Every term equals the referee's events on the decoded line, and files keep the model."""

import random
import re
from collections import Counter
from itertools import product

import pytest
from ortools.linear_solver.python import model_builder
from ortools.sat.python import cp_model

import kibitz
from kibitz.games.rajas.rules.names import GOODS
from kibitz.games.touria.rules.walking import Walk
from kibitz.models.running import Run
from kibitz.solver.touria.race.cpsat import SETTINGS
from support import terms
from support.provinces import problem, random_problem
from support.races import house_table, race, random_race
from support.seeds import seeds
from support.wild_touria import wild_race


def some_solution(model, rng, wanted):
    """One that goes out of its way for some of the terms."""
    model.cp.maximize(sum(rng.randint(1, 3) * term for term in rng.choices(wanted, k=30)))
    run = Run(model.cp, 1, **SETTINGS, max_number_of_conflicts=100)
    return run.solver if run.solve() in ("optimal", "feasible") else None


def check(model, position, solver, asked):
    moves = terms.moves_of(position, model.line(solver))
    for term, turn, expression in asked:
        assert solver.value(expression) == term.referee(moves, turn), (term[:2], turn)


@pytest.mark.parametrize("seed", seeds(10))
def test_the_terms_of_a_race(seed):
    rng, solver = random.Random(seed), None
    while solver is None:
        position = rng.choice([wild_race, random_race])(rng)
        model, turns = kibitz.model(position, 2), (1, 2)
        deeds = terms.race_deeds(position, position.edition.map.graph)
        pairs = [*product(deeds + terms.race_transfers(position), (None, *turns))]
        pairs += product(terms.race_states(position), turns)
        asked = [(term, turn, term.model(model, turn)) for term, turn in pairs]
        wanted = [term.model(model) for term in deeds] + [model.paid("items")] * 9
        solver = some_solution(model, rng, wanted)
    check(model, position, solver, asked)


@pytest.mark.parametrize("seed", seeds(10))
def test_the_terms_of_a_road_problem(seed):
    rng, solver = random.Random(seed), None
    while solver is None:
        position = random_problem(rng, 4, targets=seed % 3 == 0)
        model = kibitz.model(position)
        pairs = product(terms.road_terms(position), (None, *range(1, model.turns + 1)))
        asked = [(term, turn, term.model(model, turn)) for term, turn in pairs]
        sold = {good: model.sold(good) for good in GOODS}
        solver = some_solution(model, rng, [model.markets(), *(term for *_, term in asked)])
    check(model, position, solver, asked)
    if not position.selling:
        events = (event for move in position.played(model.line(solver)) for event in move.events)
        goods = Counter(good for event in events if event.kind == "sale" for good in event.goods)
        assert goods == Counter({good: solver.value(count) for good, count in sold.items()})


def test_walks_over_the_same_mines_are_told_apart_by_their_points():
    """Both ways round the ring have three steps and no mine, so the referee lists only one."""
    ring = ["goldsmith", "castle", "fairy", "trader", "thief", "fountain"]
    roads = [*map(list, zip(ring, [*ring[1:], ring[0]], strict=True))]
    roads += [["trader", place] for place in ("swordmaster", "dragon", "observatory")]
    edition = {"game": "touria", "name": "ring", "mines": [], "roads": roads, "layout": {}}
    position = race(
        edition=house_table(**edition),
        goal=1,
        orders={"2": ["red"]},
        hand={"hearts": 1, "gems": ["red"]},
    )
    for point in "fairy", "thief":
        [turn] = kibitz.solve(position, constrain=lambda m, at=point: m.passes(at) == 0).line
        assert isinstance(turn.walk, Walk) and point not in turn.route


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda model: model.paid("gould"), "did you mean 'gold'"),
        (lambda model: model.paid("gold", "tol"), "did you mean 'toll'"),
        (lambda model: model.gained("red", at="m9"), "not a mine"),
        (lambda model: model.gained("red", turn=3), "from 1 to 2"),
        (lambda model: model.passes("tournament"), "not a place on the map"),
        (lambda model: model.acts("observatory"), "model.flies"),
        (lambda model: model.export("model.toml"), "ends in .lp"),
        (lambda model: model.line({}), "no solution"),
        (lambda model: model.line({"t1.toll": "none"}), "must be a number"),
    ],
)
def test_bad_arguments(ask, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        ask(kibitz.model(race(), 2))


def small_models():
    position = kibitz.load(kibitz.example().to_dict() | {"goal": 4})
    model = kibitz.model(position, 2)
    model.cp.add(model.steps() != 5)
    model.cp.minimize(model.steps() - model.holds("gold") + 1)
    yield position, model
    model = kibitz.model(position := problem(goods={"tea": [1, 3], "silk": [2]}))
    model.cp.add(model.sold("tea") <= 1)
    model.cp.maximize(model.score + 1)
    yield position, model


def test_every_variable_has_a_name():
    for _, model in small_models():
        names = [variable.name for variable in model.cp.proto.variables]
        assert all(re.match(r"[a-z]", name) for name in names)
    assert {"road(a1)", "arm(a1,S)", "sells(tea,2)"} <= set(names)


def test_an_export_has_the_same_optimum_elsewhere(tmp_path):
    for position, model in small_models():
        model.export(file := tmp_path / "model.mps")
        program, other = model_builder.Model(), model_builder.Solver("scip")
        assert program.import_from_mps_file(str(file))
        assert other.solve(program) == model_builder.SolveStatus.OPTIMAL
        assert (run := Run(model.cp, 1, **SETTINGS)).solve() == "optimal"
        assert other.objective_value == pytest.approx(run.solver.objective_value)
        position.value(model.line({v.name: other.value(v) for v in program.get_variables()}))


def test_cp_sat_reads_its_own_export(tmp_path):
    _, model = next(small_models())
    model.export(file := tmp_path / "model.pbtxt")
    (copy := cp_model.CpModel()).proto.parse_text_format(file.read_text())
    assert str(copy) == str(model.cp)

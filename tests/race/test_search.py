"""The kernels against the referee, and each kind of pruning against the search without it."""

import math
import random

import pytest

import kibitz
from kibitz.games.touria.rules.names import STANDS
from kibitz.models.running import Run
from kibitz.solver.core.budget import Budget
from kibitz.solver.touria.race import context as context_module
from kibitz.solver.touria.race import cpsat, ida_star, pattern_database
from kibitz.solver.touria.race.context import SearchContext
from kibitz.solver.touria.race.cpsat_bounds import add_bounds
from kibitz.solver.touria.race.cpsat_dominance import forbid_waste
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.lines import turns_of
from kibitz.solver.touria.race.state import decode, encode
from support.races import house_table, race_table, random_race
from support.seeds import seeds


def with_both_databases(race, **pruning):
    context = SearchContext(race, Budget(), **pruning)
    context.use_large_database(nodes=math.inf)
    return context


def fewest_turns(race, most, **pruning):
    context = with_both_databases(race, **pruning)
    ida = IdaStar(context)
    for turns in range(1, most + 1):
        if (line := ida.line_within(context.start, turns)) is not None:
            return race.value(turns_of(context, race, line))
    return None


@pytest.mark.parametrize("seed", seeds(20))
def test_the_kernel_and_the_referee_have_the_same_successors(seed):
    rng = random.Random(seed)
    position = root = random_race(rng)
    context = SearchContext(root, Budget(), dominance=False, bounded=False)
    for _ in range(2):
        moves = position.moves()
        if not moves or len(moves) > 5000:
            break
        states = context.successors(encode(position, root), 9)
        found = {after for state in states for after in decode(state, root)}
        assert found == {position.play(move) for move in moves}
        position = position.play(rng.choice(moves))


@pytest.mark.parametrize("seed", seeds(50))
def test_pruning_changes_no_answer(seed):
    race = random_race(random.Random(seed))
    plain = fewest_turns(race, 3, dominance=False, bounded=False)
    assert fewest_turns(race, 3, dominance=True, bounded=False) == plain
    assert fewest_turns(race, 3, dominance=False, bounded=True) == plain
    assert fewest_turns(race, 3) == plain


@pytest.mark.parametrize("seed", seeds(26))
def test_no_bound_exceeds_the_true_distance(seed):
    """Along a best line found with no bounds, every bound must leave the rest of it open."""
    race = random_race(random.Random(seed), goals=(3, 4, 5))
    plain = SearchContext(race, Budget(), bounded=False)
    ida = IdaStar(plain)
    lines = (ida.line_within(plain.start, turns) for turns in range(1, 5))
    line = next((line for line in lines if line is not None), None)
    bounded = with_both_databases(race)
    bounded.prepare_bounds(4)
    if line is None:
        assert IdaStar(bounded).line_within(bounded.start, 4) is None
        return
    for done, position in enumerate(race.replay(turns_of(plain, race, line))[:-1]):
        assert IdaStar(bounded).line_within(encode(position, race), len(line) - done) is not None


@pytest.mark.parametrize("seed", seeds(20))
def test_no_purple_that_is_drawn_in_time_is_overlooked(seed):
    """Three pairs are held and six hearts missing, so the best line often waits for a purple."""
    rng = random.Random(seed)
    edition = house_table(free_steps=rng.randint(2, 6), refill_below=rng.randint(1, 2))
    draws = rng.choices(["red", "yellow", "black", "black"], k=rng.randint(0, 6))
    table = race_table(
        edition=edition,
        goal=6,
        pawn=rng.choice(STANDS),
        towers={tower: rng.choice(faces) for tower, faces in edition["towers"].items()},
        mines={mine: rng.choice(["red", "blue, yellow", "yellow"]) for mine in edition["mines"]},
        offer=rng.choice([[], ["boots"]]),
        hand={"gems": ["green"] * 6, "gold": rng.randint(6, 9), "swords": rng.randint(0, 1)},
        future={"draws": [*draws, *["purple"] * rng.randint(1, 2)]},
    )
    race = kibitz.load(table)
    assert fewest_turns(race, 3) == fewest_turns(race, 3, bounded=False)


def test_an_item_that_only_repeats_an_action_counts_between_turns():
    edition = house_table(items={"mirror": {"copies": 1, "repeats": 1}})
    table = race_table(
        edition=edition,
        goal=4,
        pawn="goldsmith",
        towers={"nw": "swordmaster", "ne": "thief", "se": "dragon", "sw": "thief"},
        mines={},
        offer=[],
        hand={"gems": ["green"] * 4, "gold": 9, "items": ["mirror"]},
        future={},
    )
    assert fewest_turns(kibitz.load(table), 3) == 2


def test_the_large_database_saves_work():
    race = kibitz.example()
    contexts = with_both_databases(race), SearchContext(race, Budget())
    assert [IdaStar(context).line_within(context.start, 5) for context in contexts] == [None, None]
    assert 1.5 * contexts[0].nodes < contexts[1].nodes


@pytest.mark.parametrize("seed", seeds(20))
def test_the_models_clauses_and_dominance_keep_a_best_line(seed):
    race = random_race(random.Random(seed), goals=(3, 4))
    if not race.won and (turns := fewest_turns(race, 4, bounded=False)):
        model = kibitz.model(race, turns)
        add_bounds(model, race)
        forbid_waste(model, race)
        assert Run(model.cp, 1, cp_model_presolve=False, linearization_level=0).solve() == "optimal"


@pytest.mark.parametrize("seed", seeds(13))
def test_the_engines_agree(seed):
    race = random_race(random.Random(seed), goals=(2, 3))
    searched = kibitz.solve(race, "search", time=0.5)
    if searched.status == "optimal" and searched.value <= 4:
        assert kibitz.solve(race, "cpsat").value == searched.value
        assert race.won or len(cpsat.solve(race, Budget(), alone=True).line) == searched.value
    else:
        other = kibitz.solve(race, "cpsat", time=0.5)
        assert other.value is None or other.value >= searched.lower
        assert searched.value is None or other.lower <= searched.value


def test_the_bounds_save_work():
    race = kibitz.example()
    contexts = [
        SearchContext(race, Budget(workers=1), bounded=bounded) for bounded in (True, False)
    ]
    assert [IdaStar(context).line_within(context.start, 4) for context in contexts] == [None, None]
    assert 3 * contexts[0].nodes < contexts[1].nodes


def test_stacks_that_are_too_small_grow(monkeypatch):
    monkeypatch.setattr(context_module, "_FIRST_STACK", 8)
    assert kibitz.solve(kibitz.example()).value == 6


def test_stacks_that_cannot_grow_prove_nothing(monkeypatch):
    monkeypatch.setattr(context_module, "_FIRST_STACK", 8)
    monkeypatch.setattr(context_module, "_STACK_BYTES", 1000)
    solution = kibitz.solve(kibitz.example())
    assert (solution.status, solution.lower) == ("unknown", 1)
    assert "memory" in solution.reason


def test_a_tiny_table_changes_no_answer(monkeypatch):
    monkeypatch.setattr(ida_star, "new_tt", lambda _, make=ida_star.new_tt: make(1))
    assert fewest_turns(kibitz.example(), 6) == 6


def test_a_race_longer_than_the_pattern_database():
    race = kibitz.load(kibitz.example().to_dict() | {"goal": 9, "mines": {}, "future": {}})
    solution = kibitz.solve(race, time=1)
    assert solution.lower <= solution.value
    assert solution.value > pattern_database.PDB_TURNS

"""The race's search: its engines, its memory and the work that its bounds save."""

import random

import pytest

import kibitz
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.wishes import Wishes
from kibitz.solver.touria.race import context as context_module
from kibitz.solver.touria.race import cpsat, ida_star, pattern_database
from kibitz.solver.touria.race.context import SearchContext
from kibitz.solver.touria.race.ida_star import IdaStar
from support.race_search import fewest_turns
from support.races import house_table, race_table, random_race
from support.seeds import seeds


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


def test_more_detail_saves_work():
    race = kibitz.derive(kibitz.new("touria", 2, 3), seed=3).problem
    contexts = [SearchContext(race, Budget(workers=1)) for _ in range(2)]
    contexts[0].prepare_bounds(0, detail=2)
    assert [IdaStar(context).line_within(context.start, 5) for context in contexts] == [None, None]
    assert 1.5 * contexts[0].nodes < contexts[1].nodes


@pytest.mark.parametrize("seed", seeds(13))
def test_the_engines_agree(seed):
    race = random_race(random.Random(seed), goals=(2, 3))
    searched = kibitz.solve(race, "search", time=0.5)
    if searched.status == "optimal" and searched.value <= 4:
        assert kibitz.solve(race, "cpsat").value == searched.value
        assert (
            race.won
            or len(cpsat.Engine(race, Budget(), alone=True).best(Wishes()).line) == searched.value
        )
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
    assert kibitz.solve(kibitz.example(), "search").value == 6


def test_stacks_that_cannot_grow_prove_nothing(monkeypatch):
    monkeypatch.setattr(context_module, "_FIRST_STACK", 8)
    monkeypatch.setattr(context_module, "_STACK_BYTES", 1000)
    solution = kibitz.solve(kibitz.example(), "search")
    assert (solution.status, solution.lower) == ("unknown", 1)
    assert "memory" in solution.reason


def test_a_tiny_table_changes_no_answer(monkeypatch):
    monkeypatch.setattr(ida_star, "new_tt", lambda _, make=ida_star.new_tt: make(1))
    assert fewest_turns(kibitz.example(), 6) == 6


def test_a_race_longer_than_the_pattern_database():
    race = kibitz.load(kibitz.example().to_dict() | {"goal": 9, "mines": {}, "future": {}})
    solution = kibitz.solve(race, "search", time=1)
    assert solution.lower <= solution.value
    assert solution.value > pattern_database.PDB_TURNS

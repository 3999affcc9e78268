"""The race of a player who cannot see the future."""

import threading

import pytest

import kibitz
from kibitz.solver.analysis.table.playouts import MOST_TURNS
from kibitz.solver.core.budget import Budget
from kibitz.solver.touria.solo import blind
from kibitz.solver.touria.solo.blind import estimate
from support.races import house_table, race_at


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(blind, "GAMES", 40)


def opening(**options):
    return kibitz.derive(kibitz.new("touria", seed=0, **options)).problem


def test_every_game_ends_and_a_seed_repeats():
    long, short = estimate([opening()], 1, Budget()) + estimate([opening(goal=5)], 1, Budget())
    assert (long.games, long.unfinished) == (40, 0) and long.spread > 0
    assert 6 < short.mean < long.mean - 1 < 12
    assert estimate([opening()], 1, Budget(workers=1)) == [long]


@pytest.mark.parametrize(("gems", "turns"), [([], 1), (["black"], 2)])
def test_a_sure_race_takes_its_exact_turns(gems, turns):
    race = race_at("fountain", hand={"hearts": 7, "gold": 7, "gems": gems})
    assert estimate([race], 0, Budget()) == [(turns, 0, 40, 0)]


def test_games_that_cannot_be_won_are_reported():
    edition = house_table(bag={"black": 20}, items={}, start={}, free_steps=0)
    assert estimate([opening(edition=edition)], 0, Budget(0, 1)) == [(1 + MOST_TURNS, 0, 10, 10)]


def test_a_cancelled_call_has_no_estimate():
    cancel = threading.Event()
    cancel.set()
    assert estimate([opening()], 0, Budget(cancel=cancel)) == []

"""The generator makes the release's puzzles, whatever else changes around it."""

import datetime
from dataclasses import replace
from functools import cache

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.choices import Choice
from kibitz.games.rajas.rules.marking import SheetMarker
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.rules.tasks import Task, Work
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.routes import RoadMap
from kibitz.puzzles.generate.oracle import SolverOracle
from kibitz.puzzles.generate.race_oracle import SearchOracle
from kibitz.puzzles.v1 import sheets
from kibitz.puzzles.v1.combo import deal
from kibitz.puzzles.v1.oracle import BestTurn
from kibitz.puzzles.v1.race import best_lines
from kibitz.solver.core.budget import Budget
from support.puzzles import KINDS, daily, golden, golden_others, pin, regenerated

# Days of 2027 that are quick to generate, from a Monday to a Sunday.
WEEKS = {
    "race": ("01-18", "01-05", "01-06", "01-07", "01-01", "02-27", "01-17"),
    "roads": ("01-04", "01-26", "01-20", "02-18", "02-05", "02-27", "01-17"),
    "combo": ("01-18", "01-12", "02-24", "03-11", "01-08", "03-13", "02-28"),
}
DAYS = [(f"2027-{day}", kind) for kind, week in WEEKS.items() for day in week]
OTHERS = [
    *(("daily", f"2027-03-{day}", kind, "Spiele Café") for day in ("08", "13") for kind in KINDS),
    *(("daily", "2026-11-30", kind, None) for kind in KINDS),
    *(("practice", kind, 1, None) for kind in KINDS),
    *(("practice", kind, 0, 2) for kind in KINDS),
]


def test_the_sample_has_every_weekday_of_every_kind():
    sampled = {(datetime.date.fromisoformat(date).weekday(), kind) for date, kind in DAYS}
    assert sampled == {(weekday, kind) for weekday in range(7) for kind in KINDS}


@pytest.mark.parametrize(("date", "kind"), DAYS)
def test_a_regenerated_day_is_the_pinned_and_the_shipped_one(date, kind):
    puzzle, shipped = regenerated(date, kind), daily(date, kind)
    assert pin(puzzle.to_dict()) == golden()[date, kind]
    assert (puzzle, str(puzzle), puzzle.hints()) == (shipped, str(shipped), shipped.hints())


@pytest.mark.parametrize("call", OTHERS, ids=lambda call: " ".join(map(ascii, call)))
def test_series_practice_and_other_dates_are_the_releases(call):
    function = kibitz.daily if call[0] == "daily" else kibitz.practice
    assert pin(function(*call[1:]).to_dict()) == golden_others()[call]


def reverse(patch, owner, name):
    listing = getattr(owner, name)
    patch.setattr(owner, name, lambda *arguments: list(listing(*arguments))[::-1])


@pytest.mark.parametrize(("date", "kind"), DAYS[2::7] + DAYS[4::7])
def test_other_words_and_another_order_of_moves_change_no_puzzle(date, kind, monkeypatch):
    with monkeypatch.context() as patch:
        for move in (Turn, Placement, Pick, Choice):
            patch.setattr(move, "__str__", lambda self, said=move.__str__: said(self)[::-1])
        earn = SheetMarker.earn
        patch.setattr(SheetMarker, "earn", lambda self, source, prize: earn(self, "a prize", prize))
        for problem in (Race, RoadProblem, Combo):
            reverse(patch, problem, "moves")
        reverse(patch, Race, "turns_after")
        reverse(patch, SearchOracle, "best_turns")
        puzzle = regenerated(date, kind)
    assert puzzle == daily(date, kind)


def test_another_choice_among_equal_routes_changes_no_race(monkeypatch):
    date, edition = "2027-01-06", kibitz.example().edition
    expected, other = daily(date, "race"), RoadMap(edition.roads[::-1], edition.mines)
    assert other.routes("thief", "fairy") != edition.map.routes("thief", "fairy")
    monkeypatch.setattr(type(edition), "map", property(lambda self: other))
    assert regenerated(date, "race") == expected


class RefereeOracle:
    """Lists every turn with the referee. The search says only whether a position still wins."""

    def __init__(self, race):
        self.wins_within = cache(SolverOracle(Budget()).for_race(race).wins_within)

    def best_turns(self, race, turns):
        for turn in race.moves():
            if self.wins_within(after := race.play(turn), turns - 1):
                walk, path = turn.walk, turn.walk.path(race.board.pawn)
                route = len(path), frozenset(race.edition.map.mines_on(path))
                end = after.board.pawn, after.hand.swords, None if after.won else after
                yield BestTurn(walk.sword, walk.tower, walk.to, *route, *end)


def test_the_best_lines_of_a_race_are_those_of_the_rules():
    puzzle = daily("2027-01-18", "race")
    race, par = puzzle.position, puzzle.par
    lines = best_lines.best_lines(race, par, SolverOracle(Budget()).for_race(race))
    assert lines == best_lines.best_lines(race, par, RefereeOracle(race))
    assert par <= len(lines.positions) <= best_lines.MOST_POSITIONS


def test_two_single_halves_are_not_paired_in_a_dealt_combo():
    dealt = next(deal.candidates(sheets.edition_of(None), 1, Dice("halves")))
    moves = replace(dealt, work=Work(None, (Task("half"), Task("half")))).moves()
    assert {move.piece for move in moves if isinstance(move, Placement)} == {"half"}

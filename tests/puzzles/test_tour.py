"""The calendar "tour": it never changes, and its puzzles are what the manual says."""

import datetime
import hashlib
import json
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from pathlib import Path

import pytest

import kibitz
from kibitz.puzzles.generate import shipped
from kibitz.puzzles.generate.generating import generate_tour
from kibitz.puzzles.kinds import KINDS
from kibitz.solver.core.budget import Budget

PINNED = json.loads(Path(__file__).with_name("golden-tour.json").read_text())
MONDAY = datetime.date(2027, 1, 4)
WEEK = [MONDAY + datetime.timedelta(day) for day in range(7)]


def tour(date, kind):
    return kibitz.daily(date, kind, calendar="tour")


def rows(year):
    return [row for (date, _), row in shipped.shipped_rows("tour").items() if date[:4] == year]


@pytest.mark.parametrize("year", PINNED["years"])
def test_a_shipped_year_is_pinned_whole_and_varied(year):
    digest = hashlib.sha256("\n".join(sorted(rows(year))).encode()).hexdigest()
    assert digest == PINNED["years"][year]
    for kind in KINDS:
        fields = [row.split("\t") for row in rows(year) if row.split("\t")[1] == kind]
        assert len({name for _, _, name, *_ in fields}) == len(fields) >= 365
        themes = Counter(theme for one in fields for theme in one[5].split())
        assert 3 * max(themes.values()) <= len(fields)
        assert all(one[2].startswith(f"{kind}2-") and len(one[2]) <= 80 for one in fields)


@pytest.mark.parametrize("kind", KINDS)
def test_the_generator_makes_the_shipped_puzzles(kind):
    year = [datetime.date(2027, 1, 1) + datetime.timedelta(day) for day in range(365)]
    for puzzle in islice(generate_tour(year, kind, None, Budget(workers=1)), 2):
        assert puzzle == tour(puzzle.date, kind)


@pytest.mark.parametrize("kind", KINDS)
def test_a_series_and_practice_are_pinned(kind):
    club = kibitz.daily(PINNED["day"], kind, "Club", calendar="tour")
    practice = kibitz.practice(kind, 1, 2, calendar="tour")
    assert [club.id, practice.id] == PINNED["others"][kind] and practice.grade == 2


@pytest.mark.parametrize("kind", KINDS)
def test_a_week_is_solved_and_graded_as_compose_does(kind):
    for day, grade in zip(WEEK, (1, 2, 2, 3, 3, 4, 5), strict=True):
        puzzle = tour(day, kind)
        composed = kibitz.compose(puzzle.id)
        assert (composed.id, composed.par, composed.grade) == (puzzle.id, puzzle.par, grade)
        assert puzzle.grade == grade and puzzle.check(puzzle.solution).solved


def test_a_stop_wins_the_game_by_the_referee_alone():
    puzzle = tour(MONDAY, "duel")

    @cache
    def wins(game, turns):
        """Whether south holds the goal first, within so many more turns of either player."""
        if game.has_goal(0) or game.has_goal(1) or not turns:
            return game.has_goal(0)
        if game.step.place == "thief":  # his gem comes too late
            afters = [game.play(game.passing)]
        else:
            afters = map(game.play, game.moves())
        results = (wins(after, turns - (after.turn != game.turn)) for after in afters)
        return (any if game.mover == 0 else all)(results)

    end = puzzle.position.replay(puzzle.solution)[-1]
    assert wins(end, 2 + (end.turn == 0)) and not wins(puzzle.position, 1)
    assert "you win the game" in puzzle.check(puzzle.solution).message
    assert "you win the game" in puzzle.check(kibitz.compose(puzzle.id).solution).message


def test_a_race_says_what_it_bars():
    races = [tour(MONDAY + datetime.timedelta(day), "race") for day in range(21)]
    unarmed = next(one for one in races if not one.position.sword_turns)
    assert "no sword may turn" in " ".join(str(unarmed).split())
    armed = next(m for m in replace(unarmed.position, sword_turns=True).moves() if m.sword)
    assert "no sword may turn" in unarmed.check([str(armed)]).message
    assert "free steps alone" in next(one for one in races if not one.position.tolls).goal


def test_no_roads_cross_on_a_map():
    def left(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])

    for day in WEEK:
        edition = tour(day, "race").position.edition
        at = {place: (x, y) for place, x, y in edition.layout}
        for one, other in combinations(edition.roads, 2):
            if not set(one) & set(other):
                a, b, c, d = map(at.get, (*one, *other))
                assert left(a, b, c) == left(a, b, d) or left(c, d, a) == left(c, d, b)


def test_a_folder_and_a_bank_remember_their_calendar(tmp_path):
    folder, bank = tmp_path / "site", tmp_path / "bank.jsonl"
    kibitz.site(folder, WEEK[0], WEEK[0], calendar="tour", workers=1)
    kibitz.site(folder, WEEK[1], WEEK[1], workers=1)
    assert tour(WEEK[1], "roads").id in (folder / f"days/{WEEK[1]}.js").read_text()
    with pytest.raises(kibitz.KibitzError, match="holds the calendar tour"):
        kibitz.site(folder, WEEK[2], WEEK[2], calendar="classic")
    with pytest.raises(kibitz.KibitzError, match="takes no edition"):
        kibitz.site(folder, WEEK[2], WEEK[2], edition="house-night")
    kibitz.bank(bank, 1, kind="combo", grade=1, calendar="tour", workers=1)
    assert json.loads(bank.read_text())["id"].startswith("combo2-")
    with pytest.raises(kibitz.KibitzError, match="calendar 'tour'"):
        kibitz.bank(bank, 2, kind="combo", grade=1)

"""A date's puzzle is the same everywhere; series and practice give others."""

import datetime
import json
import os
import pickle
import subprocess
import sys
import threading

import pytest

import kibitz
from kibitz.games.core.dates import read_date
from kibitz.puzzles.generate import generating
from support.puzzles import KINDS, MONDAY, daily, golden, golden_others, pin, regenerated


def test_it_is_the_same_with_another_hash_seed_time_zone_and_worker_count():
    program = (
        "import json, kibitz\n"
        f"for kind in {KINDS}:\n"
        "    print(json.dumps(kibitz.daily('1.1.2030', kind, workers=3).to_dict()))"
    )
    elsewhere = os.environ | {"PYTHONHASHSEED": "4711", "TZ": "Pacific/Kiritimati", "LC_ALL": "C"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=elsewhere)
    pinned = [golden_others()["daily", "2030-01-01", kind, None] for kind in KINDS]
    assert [pin(json.loads(line)) for line in printed.splitlines()] == pinned


def test_the_pinned_weeks_rise_from_monday_and_repeat_nothing():
    for (date, _), entry in golden().items():
        assert entry["grade"] == (1, 2, 3, 3, 4, 4, 5)[read_date(date).weekday()]
    assert len({entry["id"] for entry in golden().values()}) == len(golden()) == 365 * len(KINDS)


def test_a_later_generator_leaves_earlier_dates_alone(monkeypatch):
    def later(*arguments):
        raise LookupError

    generators = (*generating.GENERATORS, (datetime.date(2027, 1, 5), later))
    monkeypatch.setattr(generating, "GENERATORS", generators)
    assert regenerated(MONDAY, "roads").id == golden()[MONDAY, "roads"]["id"]
    with pytest.raises(LookupError):
        regenerated("2027-01-05", "roads")


def test_a_series_has_its_own_calendar_whatever_its_letter_case():
    club = kibitz.daily(MONDAY, "roads", "Spiele Café")
    assert club.id == kibitz.daily(MONDAY, "Roads", " spiele  CAFE\u0301 ").id
    assert club.id != daily(MONDAY, "roads").id
    assert club.series == "Spiele Café"


def test_the_first_and_last_dates_have_puzzles():
    first, last = (kibitz.daily(day, "roads") for day in (datetime.date.min, datetime.date.max))
    assert (first.to_dict()["date"], first.grade, last.grade) == ("0001-01-01", 1, 4)


def test_a_puzzle_is_a_value():
    puzzle = daily(MONDAY, "combo")
    assert {pickle.loads(pickle.dumps(puzzle))} == {puzzle}
    assert (puzzle.solution.status, puzzle.solution.value) == ("optimal", puzzle.par)
    assert list(puzzle.solution) == puzzle.solution.line
    assert puzzle.position.value(puzzle.explain().line) == puzzle.par


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-01-14", "14.1.2027", " 14. 01. 2027", "2027/1/14", "14/01/2027", "1/14/2027"),
        *("14 Jan 2027", "January 14th, 2027", "14-JAN-2027", "20270114", "2027.01.14"),
        *("14. Jänner 2027", "Donnerstag, den 14. Januar 2027", "Thu, 14 Jan 2027", "14.01.2027."),
        *("2027-01-14T23:30:00-08:00", "14.01.2027 00:00", "2027 Jan 14", "2027-W02-4"),
    ],
)
def test_dates_as_people_type_them(typed):
    assert read_date(typed) == read_date(datetime.datetime(2027, 1, 14, 23, 59))


@pytest.mark.parametrize("typed", ["2027/03/04", "4.3.2027", "4. März 2027", "Mar 4 2027"])
def test_a_small_day_is_not_taken_for_the_month(typed):
    record = kibitz.Record(kibitz.example()).dated(typed)
    assert read_date(typed) == record.date == datetime.date(2027, 3, 4)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("01/04/2027", "ambiguous: write 2027-04-01 if the day comes first, or 2027-01-04"),
        ("4-1-2027", "ambiguous"),
        ("29.2.2027", "no such date"),
        ("0000-01-01", "no such date"),
        ("2027/14/01", "no such date"),
        ("4.1.27", "not a date"),
        ("Jan 2027", "not a date"),
        ("4 Jan", "not a date"),
        ("Tuesday, 4 Jan 2027", "not a date"),
        ("9" * 50, "not a date"),
        ("10000-01-01", "not a date"),
        (20270104, "not a date"),
    ],
)
def test_a_bad_date_gets_its_cause(typed, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.daily(typed)


def test_practice_depends_on_its_arguments_alone():
    puzzle = kibitz.practice("roads", 3, 2, "Edge Run", workers=1)
    assert puzzle == kibitz.practice("roads", seed=3, grade=2, theme="edge-run", workers=2)
    assert (puzzle.grade, puzzle.date) == (2, None)
    assert "edge-run" in puzzle.themes
    assert kibitz.practice("roads", 4, 2, "edge-run").id != puzzle.id


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"kind": "rode"}, "not a kind of puzzle"),
        ({"theme": "fork"}, "a theme of the kind roads, not of race"),
        ({"theme": "joost"}, "did you mean 'joust'"),
        ({"theme": "quiet-turn", "grade": 1}, "from grade 2"),
        ({"grade": 6}, "from 1 to 5"),
        ({"seed": "one"}, "a seed is a whole number"),
        ({"edition": "nowhere.toml"}, "no file and no built-in edition"),
    ],
)
def test_practice_refuses_what_cannot_be(arguments, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.practice(**arguments)


def test_a_theme_that_an_edition_rules_out_is_given_up():
    from kibitz.games.io.files import parse_table
    from kibitz.games.touria.edition.file import house_text

    box = parse_table(house_text()) | {"name": "no fairy", "items": {}}
    with pytest.raises(kibitz.KibitzError, match="rare or impossible"):
        kibitz.practice(theme="fairy-gift", edition=box)


@pytest.mark.parametrize("series", ["", "x" * 101, "a\0b", 7])
def test_a_bad_series_is_refused(series):
    with pytest.raises(kibitz.KibitzError, match="a series is a name"):
        kibitz.daily(MONDAY, series=series)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("date", "stage"), [(MONDAY, "reading the calendar"), ("2030-01-01", "trying candidate 1")]
)
def test_a_call_reports_and_can_be_stopped(kind, date, stage):
    cancel, stages = threading.Event(), []

    def watch(progress):
        stages.append(progress.stage)
        cancel.set()

    with pytest.raises(kibitz.KibitzError, match="it was stopped"):
        kibitz.daily(date, kind, progress=watch, cancel=cancel)
    assert stages[0] == stage

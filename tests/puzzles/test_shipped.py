"""The days that ship as data: they are the release's, and need no solver."""

import datetime
import json
import subprocess
import sys

import kibitz
from kibitz.puzzles.generate import shipped
from kibitz.puzzles.kinds import KINDS
from support.puzzles import MONDAY, golden, golden_duels, pin

FIRST, LAST = datetime.date(2026, 12, 1), datetime.date(2029, 12, 31)


def test_every_day_is_there_once_with_its_weekdays_grade():
    rows = {key: row.split("\t") for key, row in shipped.shipped_rows().items()}
    days = [FIRST + datetime.timedelta(day) for day in range((LAST - FIRST).days + 1)]
    assert list(rows) == [(day.isoformat(), kind) for day in days for kind in KINDS]
    grades = [(1, 2, 3, 3, 4, 4, 5)[day.weekday()] for day in days for _ in KINDS]
    assert [int(row[4]) for row in rows.values()] == grades
    assert len({row[2] for row in rows.values()}) == len(rows)


def test_the_shipped_year_is_the_pinned_one():
    for number, ((date, kind), entry) in enumerate((golden() | golden_duels()).items()):
        name, par, grade, themes = shipped.shipped_rows()[date, kind].split("\t")[2:6]
        listed = [name, int(par), int(grade), themes.split()]
        assert listed == [entry[key] for key in ("id", "par", "grade", "themes")]
        if number % 20 == 0:  # the digest needs the fingerprint, which is slow
            assert pin(kibitz.daily(date, kind).to_dict()) == entry


def test_a_shipped_solution_makes_par():
    for row in list(shipped.shipped_rows().values())[::20]:
        puzzle = shipped.read_row(row)
        assert puzzle.check(puzzle.solution).solved
        assert shipped.write_row(puzzle) == row


def test_a_shipped_day_imports_no_solver_and_no_generator():
    program = f"""
import json, sys, kibitz
from typer.testing import CliRunner
from kibitz.cli import build_app
app = build_app()
for kind in {KINDS}:
    puzzle = kibitz.daily("{MONDAY}", kind)
    assert puzzle.to_dict() and puzzle.hints() and puzzle.check(puzzle.solution)
    printed = CliRunner().invoke(app, ["daily", "--date", "{MONDAY}", "--kind", kind]).stdout
    assert puzzle.id in printed
print(json.dumps(list(sys.modules)))
"""
    imported = set(json.loads(subprocess.check_output([sys.executable, "-c", program])))
    assert "kibitz.puzzles.generate.shipped" in imported
    assert imported.isdisjoint({"numba", "ortools", "kibitz.puzzles.v1.generator"})


def test_added_days_follow_the_old_ones(tmp_path, monkeypatch):
    before = dict(shipped.shipped_rows())
    row = before[MONDAY, "roads"].replace(MONDAY, "2040-01-02")
    copy = tmp_path / "calendar.tsv.gz"
    copy.write_bytes(shipped.FILES["classic"].read_bytes())
    monkeypatch.setitem(shipped.FILES, "classic", copy)
    try:
        shipped.add_rows([row])
        assert shipped.shipped_rows() == before | {("2040-01-02", "roads"): row}
    finally:
        shipped.shipped_rows.cache_clear()

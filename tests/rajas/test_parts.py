"""A combo's text leaves out only what no line can touch."""

import random

import pytest

from kibitz.games.rajas.combo.parts import parts_of
from support.puzzles import MONDAY, SUNDAY, WEDNESDAY, daily


@pytest.mark.parametrize("date", [MONDAY, WEDNESDAY, SUNDAY])
def test_no_random_line_marks_anything_beyond_the_parts(date):
    puzzle, rng = daily(date, "combo"), random.Random(date)
    furthest = parts_of(puzzle.position).furthest
    for _ in range(150):
        position = puzzle.position
        while moves := position.moves():
            position = position.play(rng.choice(moves))
        sheet = position.sheet
        assert all(map(int.__le__, sheet[:3], furthest[:3]))
        for name in ("goods", "sold", "levels", "palace"):
            assert all(map(int.__le__, getattr(sheet, name), getattr(furthest, name)))
        assert set(sheet.river) <= set(furthest.river)
        assert all(not arms & ~dict(furthest.roads)[cell] for cell, arms in sheet.roads)
    assert len(str(puzzle).splitlines()) < 55 and "36 lotus" not in str(puzzle)

"""A combo's text leaves out only what no line can touch."""

import random

import pytest

from kibitz.games.rajas.combo.parts import parts_of
from support.puzzles import MONDAY, SUNDAY, WEDNESDAY, daily
from support.sheets import check_a_random_line


@pytest.mark.parametrize("date", [MONDAY, WEDNESDAY, SUNDAY])
def test_no_random_line_marks_anything_beyond_the_parts(date):
    puzzle, rng = daily(date, "combo"), random.Random(date)
    furthest = parts_of(puzzle.position).furthest
    for _ in range(150):
        check_a_random_line(puzzle.position, furthest, rng)
    assert len(str(puzzle).splitlines()) < 55 and "36 lotus" not in str(puzzle)

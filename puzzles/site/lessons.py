"""The short guided puzzles with which a first visit begins. `pages/lesson.js` plays them."""

from typing import NamedTuple

from kibitz.games.core.position import Position
from kibitz.games.loading import load
from kibitz.puzzles.check.judging import goal_of
from kibitz.puzzles.kinds import kind_of
from kibitz.puzzles.site.positions import Table, as_played, for_page, parts_for_page


class Lesson(NamedTuple):
    id: str
    opening: tuple[str, ...]  # played beforehand, to keep it short
    line: tuple[str, ...]  # a best one, from there

    @property
    def position(self) -> Position:
        return load(self.id).replay(self.opening)[-1]


LESSONS = {
    "race": Lesson(
        "race1-gmht0p6v3y6667ms33da82pvyf2ppsb1",
        (),
        (
            "nw to fountain via m4 (green), castle; drop black",
            "nw to trader via m2 (red), fairy; sell order 2",
        ),
    ),
    "roads": Lesson(
        "roads1-1k2zgs9hg00c4nhvcpcxn5",
        ("curve d2 NE", "straight e2 EW"),
        ("curve f2 NW", "curve f1 ES", "half f2 E"),
    ),
    "combo": Lesson(
        "combo1-31fjbt80c8jx2prsw4849e1eq5gywx50s8w77b1",
        (),
        ("pick green curve", "curve e2 NE", "sell spice, spice", "pick blue reed", "half a1 N"),
    ),
    "touria-duel": Lesson("duel1-z66y0aapamrqq7k8v6zvr7t7zqecz4n3kw6mb5", (), ("sw to fairy",)),
    "rajas-duel": Lesson(
        "duel1-jyeqd3bhzxakr3rs63663fc35vps1hcv5g1j1rn7d5pp9ba52cweg4gb29tb0r18z9q99cnpbfw1v0t16ma8"
        "pnq534zaepv6yn",
        (),
        ("pick orange builder", "halves f1 EW"),
    ),
}


def lessons() -> Table:
    """Made by the referee alone, so that writing the page needs no compiling."""
    return {name: _entry(lesson) for name, lesson in LESSONS.items()}


def _entry(lesson: Lesson) -> Table:
    position = lesson.position
    return {
        "kind": kind_of(position),
        "goal": goal_of(position),
        "par": as_played(position).worth(lesson.line),
        "position": for_page(position),
        "parts": parts_for_page(position),
        "line": lesson.line,
    }

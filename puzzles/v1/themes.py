"""The themes of each kind of puzzle, the most telling first."""

from collections.abc import Mapping

from kibitz.puzzles.v1.combo import themes as combo
from kibitz.puzzles.v1.race import themes as race
from kibitz.puzzles.v1.roads import themes as roads
from kibitz.puzzles.v1.theme import Theme

THEMES: Mapping[str, Mapping[str, Theme]] = {
    "race": race.THEMES,
    "roads": roads.THEMES,
    "combo": combo.THEMES,
}

"""Touria's kinds of position. Each function imports late, to keep `import kibitz` quick."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kibitz.games.core.dice import Dice
from kibitz.games.core.kinds import Kind, Setup

if TYPE_CHECKING:
    from kibitz.games.touria.race.position import Race
    from kibitz.games.touria.rules.edition import Edition
    from kibitz.games.touria.table.position import Touria


def _read_race(table: Mapping[str, Any], folder: Path) -> "Race":
    from kibitz.games.touria.race.file import read

    return read(table, folder)


def _read_table_game(table: Mapping[str, Any], folder: Path) -> "Touria":
    from kibitz.games.touria.table.file import read

    return read(table, folder)


def _solo_game(race: "Race", dice: Dice) -> "Touria":
    from kibitz.games.touria.table.setup import solo_game

    return solo_game(race, dice)


def _setup() -> "Setup[Edition]":
    from kibitz.games.touria.edition.file import read_edition
    from kibitz.games.touria.edition.text import edition_text
    from kibitz.games.touria.table import setup

    return Setup(
        new=setup.new,
        notes=setup.NOTES,
        read_edition=read_edition,
        edition_template=setup.edition_template,
        edition_text=edition_text,
        edition_picture=setup.edition_picture,
    )


RACE = Kind(
    name="touria-race",
    read=_read_race,
    example=Path(__file__).parent / "race/example.toml",
    solo=_solo_game,
)
TABLE_GAME = Kind(name="touria", read=_read_table_game, setup=_setup)

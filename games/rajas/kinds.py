"""The Dice Charmers' kinds of position. Functions import late, to keep `import kibitz` quick."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kibitz.games.core.kinds import Kind, Setup

if TYPE_CHECKING:
    from kibitz.games.rajas.combo.position import Combo
    from kibitz.games.rajas.roads.position import RoadProblem
    from kibitz.games.rajas.rules.edition import Edition
    from kibitz.games.rajas.table.position import Rajas

_HERE = Path(__file__).parent


def _read_roads(table: Mapping[str, Any], folder: Path) -> "RoadProblem":
    from kibitz.games.rajas.roads.file import read

    return read(table, folder)


def _read_combo(table: Mapping[str, Any], folder: Path) -> "Combo":
    from kibitz.games.rajas.combo.file import read

    return read(table, folder)


def _read_table_game(table: Mapping[str, Any], folder: Path) -> "Rajas":
    from kibitz.games.rajas.table.file import read

    return read(table, folder)


def _setup() -> "Setup[Edition]":
    from kibitz.games.rajas.table import setup

    return Setup(
        new=setup.new,
        notes=setup.NOTES,
        read_edition=setup.read_edition,
        edition_template=setup.edition_template,
        edition_text=setup.edition_text,
        edition_picture=setup.edition_picture,
    )


ROADS = Kind(name="rajas-roads", read=_read_roads, example=_HERE / "roads/example.toml")
COMBO = Kind(name="rajas-combo", read=_read_combo, example=_HERE / "combo/example.toml")
TABLE_GAME = Kind(
    name="rajas",
    read=_read_table_game,
    setup=_setup,
    other_names=("dice charmers", "dice-charmers"),
)

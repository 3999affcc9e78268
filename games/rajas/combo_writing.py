"""Writing a `rajas-combo` position as plain data."""

from typing import Any

from kibitz.games.io.schema import FORMAT
from kibitz.games.rajas import sheet_file
from kibitz.games.rajas.combo_state import ComboState
from kibitz.games.rajas.edition_file import write_edition


def write(combo: ComboState) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": combo.game,
        "edition": write_edition(combo.edition),
        "turns": [[str(die) for die in dice] for dice in combo.turns],
        **({"pair_halves": True} if combo.pair_halves else {}),
        **sheet_file.write_work(combo.work),
        "sheet": sheet_file.write_sheet(combo.edition, combo.sheet),
    }

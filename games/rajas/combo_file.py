"""Reading, checking and writing a `rajas-combo` position."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field

from kibitz.games.errors import Fault, refuse
from kibitz.games.rajas import sheet_file
from kibitz.games.rajas.combo import MAX_TURNS, Combo
from kibitz.games.rajas.edition import Die, Edition, sort_dice
from kibitz.games.rajas.edition_file import edition_of, write_edition
from kibitz.games.rajas.game import ALL_DICE
from kibitz.games.rajas.notation import read_die
from kibitz.games.rajas.sheet_file import SheetTable, TurnTable
from kibitz.games.schema import FORMAT, Listed, Title, check, peek


class _ComboTable(TurnTable):
    turns: Listed[Listed[Title]]
    sheet: SheetTable = Field(default_factory=SheetTable)


def read(typed: Mapping[str, Any], folder: Path) -> Combo:
    edition = edition_of(peek(typed, "edition"), folder)
    table = check(_ComboTable, typed, building=sheet_file.building_words(edition))
    sheet, work = sheet_file.read_sheet(edition, table.sheet), sheet_file.read_work(table)
    faults = list(sheet_file.sheet_faults(edition, sheet, "sheet", table.now))
    faults = faults or list(sheet_file.work_faults(edition, sheet, work))
    if len(table.turns) > MAX_TURNS:
        faults.append(
            Fault("turns", f"a combo has up to {MAX_TURNS} turns, not {len(table.turns)}")
        )
    turns = []
    for number, offer in enumerate(table.turns, 1):
        turns.append(sort_dice(list(set(read_dice(edition, offer, f"turns[{number}]", faults)))))
        if not 1 <= len(offer) <= len(ALL_DICE):
            faults.append(Fault(f"turns[{number}]", f"a turn offers 1 to {len(ALL_DICE)} dice"))
    refuse(faults)
    return Combo(edition, sheet, tuple(turns), work)


def read_dice(edition: Edition, typed: list[str], key: str, faults: list[Fault]) -> list[Die]:
    """The dice that can be read; the others add to `faults`."""
    dice = []
    for number, text in enumerate(typed, 1):
        try:
            dice.append(read_die(edition, text))
        except ValueError as error:
            faults.append(Fault(f"{key}[{number}]" if len(typed) > 1 else key, str(error)))
    return dice


def write(combo: Combo) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": combo.game,
        "edition": write_edition(combo.edition),
        "turns": [[str(die) for die in dice] for dice in combo.turns],
        **sheet_file.write_work(combo.work),
        "sheet": sheet_file.write_sheet(combo.edition, combo.sheet),
    }

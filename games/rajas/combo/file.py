"""Reading and checking a `rajas-combo` position."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from kibitz.games.core.faults import Fault
from kibitz.games.core.language import tr
from kibitz.games.io.checking import check, gathered
from kibitz.games.io.schema import Flag, Listed, Title, peek, read_list
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.combo.state import MAX_TURNS
from kibitz.games.rajas.edition import sheet_file
from kibitz.games.rajas.edition.file import edition_of
from kibitz.games.rajas.edition.sheet_file import SheetTable, TurnTable
from kibitz.games.rajas.rules.edition import ALL_DICE, Die, Edition, sort_dice
from kibitz.games.rajas.rules.notation import read_die


def _check_nested(typed: object) -> object:
    turns = read_list(typed)
    if len(turns) > 1 and all(isinstance(turn, str) and "," not in turn for turn in turns):
        raise ValueError(
            tr(
                'a plain list of dice is ambiguous: write [["curve", "raja"]] for one turn with'
                ' both on offer, or [["curve"], ["raja"]] for two turns'
            )
        )
    return turns


class _ComboTable(TurnTable):
    turns: Annotated[Listed[Listed[Title]], BeforeValidator(_check_nested)]
    pair_halves: Flag = False
    sheet: SheetTable = Field(default_factory=SheetTable)


def read(typed: Mapping[str, Any], folder: Path) -> Combo:
    edition = edition_of(peek(typed, "edition"), folder)
    table = check(_ComboTable, typed, partial(_faults, edition), **sheet_file.words_of(edition))
    turns = (sort_dice(list({read_die(edition, die) for die in offer})) for offer in table.turns)
    sheet = sheet_file.read_sheet(edition, table.sheet)
    return Combo(
        edition, sheet, tuple(turns), sheet_file.read_work(edition, table), table.pair_halves
    )


def _faults(edition: Edition, table: _ComboTable) -> Iterator[Fault]:
    return gathered(_sheet_faults(edition, table), _turn_faults(edition, table))


def _sheet_faults(edition: Edition, table: _ComboTable) -> Iterator[Fault]:
    now = table.patched(now=None).now
    faults = list(sheet_file.sheet_faults(edition, table.sheet, "sheet", now))
    yield from faults or sheet_file.work_faults(
        edition,
        sheet_file.read_sheet(edition, table.sheet),
        sheet_file.read_work(edition, table),
        table.pair_halves,
    )


def _turn_faults(edition: Edition, table: _ComboTable) -> Iterator[Fault]:
    faults = []
    if len(table.turns) > MAX_TURNS:
        faults.append(
            Fault(
                "turns",
                tr(
                    "a combo has up to {most} turns, not {count}",
                    most=MAX_TURNS,
                    count=len(table.turns),
                ),
            )
        )
    for number, offer in enumerate(table.turns[:MAX_TURNS], 1):
        if 1 <= len(offer) <= len(ALL_DICE):
            read_dice(edition, offer, f"turns[{number}]", faults)
        else:
            faults.append(
                Fault(f"turns[{number}]", tr("a turn offers 1 to {most} dice", most=len(ALL_DICE)))
            )
    yield from faults


def read_dice(edition: Edition, typed: list[str], key: str, faults: list[Fault]) -> list[Die]:
    """The dice that can be read; the others add to `faults`."""
    dice = []
    for number, text in enumerate(typed, 1):
        try:
            dice.append(read_die(edition, text))
        except ValueError as error:
            faults.append(Fault(f"{key}[{number}]" if len(typed) > 1 else key, str(error)))
    return dice

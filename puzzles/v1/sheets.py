"""Sheets of The Dice Charmers as they stand in a game: each is played from a blank one."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Move
from kibitz.games.rajas import edition_file
from kibitz.games.rajas.combo import Combo
from kibitz.games.rajas.edition import DICE_PER_COLOUR, Die, Edition
from kibitz.games.rajas.grid import Cell, sides_of
from kibitz.games.rajas.names import COLOURS
from kibitz.games.rajas.province import Province
from kibitz.games.rajas.roads import Placement, Roads
from kibitz.games.rajas.sheet import Sheet, blank_sheet
from kibitz.games.rajas.tasks import Work

_TRIED = 3  # moves, of which the sheet's player makes the best


def edition_of(typed: object) -> Edition:
    return edition_file.edition_of(typed, Path())


def roll(edition: Edition, dice: Dice) -> list[Die]:
    """The eight dice, in any order."""
    colours = dice.shuffled(COLOURS * DICE_PER_COLOUR)
    return [Die(colour, dice.choice(edition.faces(colour))) for colour in colours]


def open_ends(province: Province, roads: Roads) -> list[Cell]:
    """The cells that a piece could start."""
    drawn: Mapping[Cell, int] = dict(roads)
    ends = {cell.beside(side) for cell, arms in roads for side in sides_of(arms)}
    return sorted(cell for cell in ends if cell in province.land and cell not in drawn)


def without_stubs(province: Province, roads: Roads, moves: Iterable[Move]) -> list[Move]:
    """The moves that add no arm to a road unless it takes a prize or leads to an empty cell."""
    drawn = dict(roads)

    def is_stub(cell: Cell, side: int) -> bool:
        leads_on = cell.beside(side) in province.land and cell.beside(side) not in drawn
        return cell in drawn and not leads_on and (cell, side) not in province.edge_at

    return [
        move
        for move in moves
        if not isinstance(move, Placement)
        or not any(is_stub(cell, side) for cell, arms in move.arms for side in sides_of(arms))
    ]


def promise(combo: Combo) -> int:
    """The width marked, and something for all that may be marked with later."""
    sheet, work = combo.sheet, combo.work
    waiting = bool(work.now) + len(work.bonuses)
    room = min(2, len(open_ends(combo.edition.province, sheet.roads)))
    in_hand = min(sum(sheet.stock), 4) + sum(sheet.levels) + room + 2 * waiting
    return sheet.width(combo.edition) + in_hand


def played_sheet(edition: Edition, turns: int, dice: Dice) -> Sheet:
    """After so many turns of casual play, or fewer if the game would be over."""
    sheet = blank_sheet(edition)
    for _ in range(turns):
        combo = Combo(edition, sheet, ((roll(edition, dice)[0],),), Work())
        while moves := sorted(combo.moves(), key=str):
            tried = dice.shuffled(moves)[:_TRIED]
            combo = max(map(combo.play, tried), key=promise)
        if combo.sheet.overlap(edition) > 0:
            break
        sheet = combo.sheet
    return sheet

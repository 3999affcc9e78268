"""Sheets of The Dice Charmers as they stand in a game: each is played from a blank one."""

from pathlib import Path

from kibitz.games.core.dice import Dice
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.edition import file as edition_file
from kibitz.games.rajas.rules.edition import DICE_PER_COLOUR, Die, Edition
from kibitz.games.rajas.rules.sheet import Sheet, blank_sheet
from kibitz.games.rajas.rules.tasks import Work
from kibitz.puzzles.v1.ends import open_ends
from kibitz.puzzles.v1.ordering import sort_key

_COLOURS = ("purple", "green", "blue", "orange")  # in the order in which they are shuffled
_TRIED = 3  # random moves, of which the sheet's player makes the best


def edition_of(typed: object) -> Edition:
    return edition_file.edition_of(typed, Path())


def roll(edition: Edition, dice: Dice) -> list[Die]:
    """The eight dice, in any order."""
    colours = dice.shuffled(_COLOURS * DICE_PER_COLOUR)
    return [Die(colour, dice.choice(edition.faces(colour))) for colour in colours]


def evaluate(combo: Combo) -> int:
    """The width marked, plus a little for goods, upgrades, open roads and unused bonuses."""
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
        while moves := sorted(combo.moves(), key=sort_key):
            tried = dice.shuffled(moves)[:_TRIED]
            combo = max(map(combo.play, tried), key=evaluate)
        if combo.sheet.overlap(edition) > 0:
            break
        sheet = combo.sheet
    return sheet

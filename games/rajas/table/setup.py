"""Setting up The Dice Charmers, and what an owner needs to type in their own sheet."""

from pathlib import Path

from kibitz.games.core.arguments import as_whole
from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.games.rajas.edition.file import HOUSE_SHEETS, edition_of, house_text, read_edition
from kibitz.games.rajas.edition.text import edition_text
from kibitz.games.rajas.rules.edition import Edition
from kibitz.games.rajas.rules.sheet import blank_sheet
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.rajas.table.state import PLAYERS, Draft, default_name

__all__ = ["NOTES", "edition_picture", "edition_template", "edition_text", "new", "read_edition"]

NOTES = {
    "edition": 'The sheet: "house", "house-night", or the path of your own.',
    "turn": "Whose turn it is: a name, or a number from 1.",
    "dice": "The dice on the table. Before the first pick, those left out are yet to be rolled.",
    "elephant": 'The die on the elephant, from the first pick on: elephant = "green curve"',
    "rerolled": 'After karma, the two dice to choose from: rerolled = ["blue fish", "orange raja"]',
    "now": 'In mid-turn, what cannot wait: now = "curve", or "sell 2 tea" at a market',
    "bonuses": 'In mid-turn, the bonuses not used yet: bonuses = ["upgrade", "sell 2"]',
    "players": """In turn order. Give only what is marked on a sheet, as in:
  fame = 7                          spaces marked
  money = 12
  karma = 3                         boxes collected, the first and the spent ones included
  karma_spent = 1
  goods = { tea = 3, silk = 1 }     boxes circled, the sold ones included
  sold = { tea = 2 }
  levels = { fort = 2 }
  palace = { raja = 1, mogul = 1 }  boxes marked
  river = [2, 5, 6]                 spaces marked, counted from 1
  roads = { c1 = "EW", b1 = "ES" }  the arms in each cell""",
}


def new(players: int, dice: Dice, edition: object = None, goal: int | None = None) -> Rajas:
    if as_whole(players) not in PLAYERS:
        raise KibitzError(
            tr("The Dice Charmers is for 2 to 5 players, not {typed}", typed=quoted(players))
        )
    if goal is not None:
        raise KibitzError(
            tr("The Dice Charmers has no goal to choose: it ends when the tracks cross")
        )
    return opening(edition_of(edition, Path()), int(players), dice)


def opening(edition: Edition, players: int, dice: Dice) -> Rajas:
    names = tuple(map(default_name, range(players)))
    sheets = (blank_sheet(edition),) * players
    return Rajas(edition, names, sheets, 0, Draft(), Work()).deal(dice)[0]


def edition_template(name: str | None) -> str:
    try:
        return house_text(
            Vocabulary(marktr("a house sheet"), HOUSE_SHEETS).read(name or HOUSE_SHEETS[0])
        )
    except ValueError as error:
        raise KibitzError(str(error)) from None


def edition_picture(edition: Edition) -> str:
    from kibitz.games.rajas.table.picture import edition_svg

    return edition_svg(edition)

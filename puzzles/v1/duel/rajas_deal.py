"""The last round of The Dice Charmers for two, with one pick left for each."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Move
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules.edition import Die, Edition, sort_dice
from kibitz.games.rajas.rules.grid import sides_of
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.rules.sheet import Sheet, blank_sheet
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.rajas.table.state import Draft
from kibitz.puzzles.v1.ends import without_stubs
from kibitz.puzzles.v1.ordering import sort_key
from kibitz.puzzles.v1.sheets import evaluate, roll

_NAMES = ("player 1", "player 2")
_TRIED = 3  # dice or moves, of which a sheet's player takes the best
_MOST_TURNS = 60
_NEAR = 3  # a sheet is played until its tracks are closer than this
_ROLLS = 6  # for each pair of sheets
_MOST_ADDED = 8  # money
_MOST_POSITIONS = 40  # within one turn


def candidates(edition: Edition, dice: Dice) -> Iterator[Rajas]:
    """Sheets are slow to play, so each new one meets all the earlier ones, on either side."""
    sheets: list[Sheet] = []
    while True:
        new = _last_sheet(edition, dice)
        for pair in (pair for old in sheets for pair in ((old, new), (new, old))):
            for _ in range(_ROLLS):
                yield Rajas(edition, _NAMES, pair, 0, _draft(edition, dice), Work())
        sheets.append(new)


def _last_sheet(edition: Edition, dice: Dice) -> Sheet:
    """Its karma is spent, as nobody keeps any to the end."""
    sheet = blank_sheet(edition)
    for _ in range(_MOST_TURNS):
        if sheet.overlap(edition) > -_NEAR:
            break
        offer = dict.fromkeys(roll(edition, dice)[:_TRIED])
        sheet = max((_played(edition, sheet, die, dice) for die in offer), key=evaluate).sheet
    return sheet._replace(karma_spent=sheet.karma)


def _played(edition: Edition, sheet: Sheet, die: Die, dice: Dice) -> Combo:
    combo = Combo(edition, sheet, ((die,),), Work())
    while moves := combo.moves():
        sensible = sorted(without_stubs(edition.province, combo.sheet.roads, moves), key=sort_key)
        combo = max(map(combo.play, dice.shuffled(sensible)[:_TRIED]), key=evaluate)
    return combo


def _draft(edition: Edition, dice: Dice) -> Draft:
    first, *rest = roll(edition, dice)
    elephant = next(die for die in rest if die.colour == first.colour)
    rest.remove(elephant)
    return Draft(sort_dice(rest[1:]), elephant, ())


def is_small(game: Rajas) -> bool:
    """Whether no die opens more lines than a person would follow, for either player."""
    pairs = product(game.sheets, game.draft.table)
    return all(_has_few_lines(game.edition, sheet, die) for sheet, die in pairs)


@lru_cache(maxsize=4096)
def _has_few_lines(edition: Edition, sheet: Sheet, die: Die) -> bool:
    """The ways to draw that start the same cell and take the same prizes count as one."""
    waiting, seen = [Combo(edition, sheet, ((die,),), Work())], set[Combo]()
    while waiting and len(seen) <= _MOST_POSITIONS:
        combo, ways = waiting.pop(), dict[object, Move]()
        drawn = dict(combo.sheet.roads)
        moves = without_stubs(edition.province, combo.sheet.roads, combo.moves())
        for move in sorted(moves, key=sort_key):
            if isinstance(move, Placement) and move.arms:
                started = (cell for cell, _ in move.arms if cell not in drawn)
                arms = ((cell, side) for cell, some in move.arms for side in sides_of(some))
                prizes = (arm for arm in arms if arm in edition.province.edge_at)
                ways.setdefault((move.piece, *started, *prizes), move)
            else:
                ways[move] = move
        new = {after for after in map(combo.play, ways.values()) if after.work} - seen
        seen |= new
        waiting += new
    return len(seen) <= _MOST_POSITIONS


def only_just(game: Rajas, margin: int, by_karma: bool) -> Rajas | None:
    """With money added to one sheet, so that a pick with this margin only just wins."""
    added = margin - (not by_karma)
    seat, sheets = int(added > 0), list(game.sheets)
    money = sheets[seat].money + abs(added)
    if abs(added) > _MOST_ADDED or money > len(game.edition.money.widths):
        return None
    sheets[seat] = sheets[seat]._replace(money=money)
    closer = replace(game, sheets=tuple(sheets))
    return closer if closer.last_round else None

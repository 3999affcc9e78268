"""What a line of a combo may be about."""

from collections.abc import Sequence
from itertools import pairwise

from kibitz.games.core.position import Move
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.choices import Choice
from kibitz.games.rajas.rules.names import PERSONS
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.province import Building
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.puzzles.v1.theme import Theme

Line = Sequence[Move]


def _end(combo: Combo, line: Line) -> Sheet:
    return combo.replay(line)[-1].sheet


def upgrade_first(combo: Combo, line: Line) -> bool:
    """A road reaches a building whose kind this line has upgraded."""
    province, kinds = combo.edition.province, combo.edition.buildings
    for before, after in pairwise(position.sheet for position in combo.replay(line)):
        levels = zip(kinds, combo.sheet.levels, before.levels, strict=True)
        raised = [kind for kind, was, now in levels if now > was]
        sites = map(province.sites.get, roads.reached(province, before.roads, after.roads).cells)
        if any(isinstance(site, Building) and site.kind in raised for site in sites):
            return True
    return False


def stock_up(combo: Combo, line: Line) -> bool:
    """More of a kind is sold than was in stock."""
    return any(map(int.__gt__, _end(combo, line).sold, combo.sheet.goods))


def full_tent(combo: Combo, line: Line) -> bool:
    before, after = (
        sum(all(map(int.__ge__, sheet.sold, ends)) for ends in combo.edition.tent_ends)
        for sheet in (combo.sheet, _end(combo, line))
    )
    return after > before


def palace_row(combo: Combo, line: Line) -> bool:
    def rows(sheet: Sheet) -> int:
        used = dict(zip(PERSONS, sheet.palace, strict=True))
        return sum(min(used[person] for person in group.persons) for group in combo.edition.palace)

    return rows(_end(combo, line)) > rows(combo.sheet)


def sail_back(combo: Combo, line: Line) -> bool:
    return any(isinstance(move, Choice) and move.verb == "back" for move in line)


def chain(combo: Combo, line: Line) -> bool:
    """One die leads to three or more choices that each mark something."""
    marks = 0
    for move, (before, after) in zip(line, pairwise(combo.replay(line)), strict=True):
        marks = 0 if isinstance(move, Pick) else marks + (before.sheet != after.sheet)
        if marks >= 3:
            return True
    return False


def slow_start(combo: Combo, line: Line) -> bool:
    """The first of two or more turns scores nothing."""
    picks = [at for at, move in enumerate(line) if isinstance(move, Pick)]
    return len(picks) > 1 and not combo.worth(line[: picks[1]])


def market_road(combo: Combo, line: Line) -> bool:
    """A road reaches a market, and goods are sold there."""
    positions = combo.replay(line)
    return any(
        a.sheet.roads != b.sheet.roads and bool(b.work.now) and b.sheet.sold != c.sheet.sold
        for a, b, c in zip(positions, positions[1:], positions[2:], strict=False)
    )


THEMES = {
    "sail-back": Theme(sail_back, lambda combo: combo.sheet.ship > len(combo.sheet.river)),
    "upgrade-first": Theme(upgrade_first),
    "full-tent": Theme(full_tent, lambda combo: sum(combo.sheet.sold) > 0),
    "palace-row": Theme(palace_row),
    "slow-start": Theme(slow_start, least_grade=2),
    "chain": Theme(chain),
    "stock-up": Theme(stock_up),
    "market-road": Theme(market_road),
}

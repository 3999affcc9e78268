"""What a player has at the table in The Dice Charmers."""

from collections import Counter

from kibitz.games.rajas.game import Rajas
from kibitz.games.rajas.names import GOODS, PERSONS
from kibitz.solver.core.table_facts import Standing

_AMOUNTS = ("fame", "money", "karma", *GOODS)


def holdings(game: Rajas, seat: int) -> Counter[str]:
    sheet, edition = game.sheets[seat], game.edition
    amounts = (sheet.fame, sheet.money, sheet.karma_left, *sheet.stock)
    things = dict(zip(_AMOUNTS, amounts, strict=True))
    things |= {f"a road in {cell}": 1 for cell, _ in sheet.roads}
    things |= {f"river space {space}": 1 for space in sheet.river}
    levels = zip(edition.buildings, sheet.levels, strict=True)
    things |= {f"an upgrade of the {kind}": level for kind, level in levels}
    things |= {f"a visit to the {p}": n for p, n in zip(PERSONS, sheet.palace, strict=True)}
    return Counter(things)


def say(thing: str, amount: int) -> str:
    return f"{amount} {thing}" if thing in _AMOUNTS else thing


def standing(before: Rajas, after: Rajas) -> Standing:
    gaps = [1 - sheet.overlap(after.edition) for sheet in after.sheets]
    own = gaps.pop(before.turn)
    parts = [f"your tracks need {own} more to cross" if own > 0 else "your tracks have crossed"]
    lead = min(gaps) - own
    place = f"{abs(lead)} {'ahead of' if lead > 0 else 'behind'}" if lead else "level with"
    return Standing((*parts, f"you are {place} the best of the others"))

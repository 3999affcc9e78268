"""One function for each kind of The Dice Charmers' facts."""

from collections import Counter
from dataclasses import replace

from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from kibitz.games.rajas.rules.province import Building, Edge
from support.reasons.turns import amounts, chance


def holdings(game, seat):
    sheet = game.sheets[seat]
    counts = {"fame": sheet.fame, "money": sheet.money, "karma": sheet.karma - sheet.karma_spent}
    counts |= {good: sheet.goods[at] - sheet.sold[at] for at, good in enumerate(GOODS)}
    found = Counter({(what, ""): n for what, n in counts.items()})
    found.update(("road", str(cell)) for cell, _ in sheet.roads)
    found.update({("visit", person): sheet.palace[at] for at, person in enumerate(PERSONS)})
    kinds = game.edition.buildings
    found.update({("upgrade", kind): sheet.levels[at] for at, kind in enumerate(kinds)})
    return found


def told(*sides):
    return sides


def sheets(*turns):
    return [turn.end.sheets[turn.seat] for turn in turns]


def _rolling(game, dice):
    return chance(game, lambda at: at.at_chance, lambda at: bool({*dice} & {*at.draft.rerolled}))


def karma_hope(fact, one):
    assert fact.chance == _rolling(one.end, fact.dice) > 0


def reroll(fact, one, other):
    assert fact.chance == _rolling((one if fact.own else other).end, fact.dice)
    assert fact.die not in fact.dice


def ending(fact, one, other):
    crossed, open_ = (one.end, other.end) if fact.crosses else (other.end, one.end)
    overlaps = [sheet.overlap(crossed.edition) for sheet in crossed.sheets]
    own = overlaps.pop(one.seat)
    assert own > 0 and fact.lead == own - max(overlaps)
    assert all(sheet.overlap(open_.edition) <= 0 for sheet in open_.sheets)


def _pick(fact, game):
    start = replace(game, turn=fact.seat)
    before, after = (holdings(at, fact.seat) for at in (start, start.replay(fact.steps)[-1]))
    assert (amounts(fact.got), amounts(fact.paid)) == (after - before, before - after)
    assert fact.die in game.draft.table


def takes_die(fact, one, other):
    _pick(fact.pick, other.end)
    assert fact.pick.seat != one.seat and fact.pick.die not in one.end.draft.table


def leaves_die(fact, one, other):
    _pick(fact.pick, one.end)
    assert fact.pick.seat == one.seat and fact.pick.die not in other.end.draft.table


def _pieces(province, drawn, reached, most):
    """Breadth-first. After the first piece, only those next to the one before can help."""
    layer = {(drawn, None)}
    for count in range(1, most + 1):
        later = set()
        for before, last in layer:
            for piece in ("straight", "curve", "half"):
                for placement in roads.placements(province, before, piece):
                    ((cell, _),) = placement.arms
                    if last and abs(cell.row - last.row) + abs(cell.column - last.column) > 1:
                        continue
                    after = roads.merged(*before, *placement.arms)
                    if reached(dict(after)):
                        return count
                    later.add((after, cell))
        layer = later
    return None


def _is_so_far(pieces, province, drawn, reached):
    """Beyond three pieces, it is only shown to be further than that."""
    found = _pieces(province, drawn, reached, min(pieces or 3, 3))
    return found == (pieces if pieces and pieces <= 3 else None)


def nearer(fact, one, other):
    edition, (own, theirs) = one.start.edition, sheets(one, other)
    for target in fact.targets:
        what, side = target.what, getattr(target.what, "side", 15)

        def reached(drawn, cell=target.cell, side=side):
            return drawn.get(cell, 0) & side

        assert _is_so_far(target.pieces, edition.province, own.roads, reached)
        if target.taken:
            assert reached(dict(theirs.roads))
        else:
            assert _is_so_far(target.otherwise, edition.province, theirs.roads, reached)
        if isinstance(what, Building):
            assert what.kind == edition.province.sites[target.cell].kind
            assert what.fame == own.levels[edition.buildings.index(what.kind)]
        else:
            assert what in (
                edition.province.edges
                if isinstance(what, Edge)
                else [edition.province.sites[target.cell]]
            )


def upgraded(fact, one, other):
    edition, (own, theirs) = one.start.edition, sheets(one, other)
    at, sites = edition.buildings.index(fact.building), edition.province.sites
    cells = {c for c, site in sites.items() if getattr(site, "kind", "") == fact.building}
    cells -= dict(own.roads).keys()
    assert fact.level == own.levels[at] > theirs.levels[at] and 0 < fact.left <= len(cells)
    assert _is_so_far(fact.pieces, edition.province, own.roads, lambda drawn: cells & drawn.keys())


def stock(fact, one, other):
    prices = one.start.edition.prices
    worth = [
        sum(prices[good][box] for good in range(3) for box in range(s.sold[good], s.goods[good]))
        for s in sheets(one, other)
    ]
    assert [fact.money, fact.otherwise] == worth and fact.money > fact.otherwise


def buyer(fact, one, other):
    province, (own, theirs) = one.start.edition.province, sheets(one, other)
    at = GOODS.index(fact.good)
    assert province.sites[fact.cell].goods == fact.good and own.stock[at] > theirs.stock[at]
    assert _is_so_far(fact.pieces, province, own.roads, lambda drawn: fact.cell in drawn)


def bonus(fact, one, other):
    edition, (own, _) = one.start.edition, sheets(one, other)
    if fact.by == "upgrades":
        raised = sorted(own.levels)
        raised[0] += fact.missing
        assert min(raised) > min(own.levels)
        assert fact.prize == edition.upgrade_prizes[min(raised) - 2]
    elif fact.by == "sales":
        ends, found = [0, 0, 0], []
        for tent in edition.tents:
            ends = [end + boxes for end, boxes in zip(ends, tent.boxes, strict=True)]
            unsold = [box for good in range(3) for box in range(own.sold[good], ends[good])]
            found.append((len(unsold), tent.prize))
        assert (fact.missing, fact.prize) in found
    else:
        before = Counter(dict(zip(PERSONS, own.palace, strict=True)))
        after = before + Counter(fact.persons)
        earned = [
            prize
            for persons, prizes in edition.palace
            for prize in prizes[min(before[p] for p in persons) : min(after[p] for p in persons)]
        ]
        assert fact.prize in earned and fact.missing == len(fact.persons)


def free_boxes(fact, one, other):
    own, theirs = (sheet.palace[PERSONS.index(fact.person)] for sheet in sheets(one, other))
    assert own < theirs and fact.boxes == 3 - own


def river_left(fact, one, other):
    left = [len(one.start.edition.river) - max(s.river, default=0) for s in sheets(one, other)]
    assert [fact.spaces, fact.otherwise] == left and left[0] > left[1]


def next_space(fact, one, other):
    for prize, sheet in zip((fact.prize, fact.otherwise), sheets(one, other), strict=True):
        ahead = one.start.edition.river[max(sheet.river, default=0) :]
        prizes = [space.prize for space in ahead if space.symbol == fact.die.face]
        assert prize == (prizes[0] if prizes else ())

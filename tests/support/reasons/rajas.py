"""One function for each kind of The Dice Charmers' facts."""

import re
from collections import Counter
from dataclasses import replace

from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.edition import ALL_DICE, Die, sort_dice
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from kibitz.games.rajas.rules.province import Building, Edge
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.table.state import Draft
from support.reasons.turns import amounts, chance
from support.sentences.rajas import check_chief, find_site, flat, read_die, read_prize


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
    assert not {*fact.dice} & {*(one.start.draft.rerolled or one.start.draft.table)}
    if fact.chance == 1:
        (colour,) = {die.colour for die in fact.dice}
        assert colour in one.end.draft.rolling and f"the {colour} die" in str(fact)
        assert "Hope" not in str(fact)
    else:
        assert all(str(die) in str(fact) for die in fact.dice)


def _stock(edition, sheet):
    boxes = ((good, box) for good in range(3) for box in range(sheet.sold[good], sheet.goods[good]))
    return sum(edition.prices[good][box] for good, box in boxes)


def _points(edition, sheet):
    return sum(edition.fame.widths[: sheet.fame]) + sum(edition.money.widths[: sheet.money])


def points(fact, one):
    game, count = one.start, len(one.start.seats)
    seats = [(one.seat + later) % count for later in range(count)]
    own, *others = every = [_points(game.edition, game.sheets[seat]) for seat in seats]
    assert str(fact).startswith(f"You have {own} point") and list(fact.points) == every
    assert all(
        f"{game.seats[s]} has {n}" in str(fact) for s, n in zip(seats[1:], others, strict=True)
    )
    assert ("last round" if game.last_round else f"reaches {game.edition.way_round + 1}.") in str(
        fact
    )


def reserves(fact, one):
    game, seats = one.start, (one.seat, fact.seat) if fact.own else (fact.seat, one.seat)
    pair = [game.sheets[seat] for seat in seats]
    truth = {
        "money": [_stock(game.edition, sheet) for sheet in pair],
        "upgrade": [sum(level - 1 for level in sheet.levels) for sheet in pair],
        "karma": [sheet.karma - sheet.karma_spent for sheet in pair],
    }
    said = re.findall(r"(\d+) (money|upgrade|karma)s? \(against (\d+)\)", str(fact))
    assert said and all([int(a), int(b)] == truth[what] and int(a) > int(b) for a, what, b in said)
    assert str(fact).startswith("You have") == fact.own and fact.player == game.seats[fact.seat]


def plan(fact, one):
    """Each die, taken at the start of a round with the sheet that the turn leaves."""
    for stage, pick in zip(fact.stages, fact.picks, strict=True):
        others = [Die(colour, one.end.edition.faces(colour)[0]) for colour in ALL_DICE]
        others.remove(next(die for die in others if die.colour == pick.die.colour))
        draft = Draft(sort_dice([pick.die, *others]), None, ())
        played = replace(one.end, turn=one.seat, draft=draft, work=Work()).played(pick.steps)
        die, _, aim = stage.partition(", ")
        assert read_die(die) == pick.die == played[0].move.die
        if "in the turn" in aim:
            check_chief(aim, played)
        else:
            got = holdings(played[-1].after, one.seat) - holdings(played[0].before, one.seat)
            named = [name or what for what, name in got if what != "visit"]
            assert named and all(name in stage for name in named if pick.die.colour != "purple")


def standing(fact, one):
    game, words = one.end, str(fact)
    every = [_points(game.edition, sheet) for sheet in game.sheets]
    own, rival = every[one.seat], game.seats.index(fact.rival)
    assert rival != one.seat and every[rival] == max(every[: one.seat] + every[one.seat + 1 :])
    assert (fact.gap, fact.lead) == (game.edition.way_round + 1 - own, own - every[rival])
    than = (
        f"{abs(fact.lead)} {'more' if fact.lead > 0 else 'fewer'} than"
        if fact.lead
        else "as many as"
    )
    assert re.match(rf"You then have {own} points?, {than} {re.escape(fact.rival)}\.", words)
    for more in re.findall(r"goods for (\d+) money", words):
        stocks = [_stock(game.edition, game.sheets[seat]) for seat in (rival, one.seat)]
        assert int(more) == stocks[0] - stocks[1]


def serves(fact, one):
    words, edition = str(fact), one.start.edition
    before, after = (game.sheets[one.seat] for game in (one.start, one.end))
    if fact.by == "points":
        assert f"from {_points(edition, before)} to {_points(edition, after)}." in words
    elif fact.by == "goods":
        assert f"for {_stock(edition, after)} money" in words
        assert _stock(edition, after) > _stock(edition, before)
    elif fact.by == "upgrade":
        kind, fame = re.match(r"Each (.*) that you reach later gives (\d)", words).groups()
        at = edition.buildings.index(kind)
        assert before.levels[at] < after.levels[at] == int(fame)
    elif fact.by == "levels":
        assert after.levels.count(lowest := min(after.levels)) == 1
        assert read_prize(words.partition("earns")[2]) == flat(edition.upgrade_prizes[lowest - 1])
    elif fact.by == "palace":
        prize, visits = read_prize(words), dict(zip(PERSONS, after.palace, strict=True))
        visited = {p for p, was in zip(PERSONS, before.palace, strict=True) if visits[p] > was}
        assert any(
            visited & {*persons} and prize in map(flat, prizes[min(map(visits.get, persons)) :])
            for persons, prizes in edition.palace
        )
    elif fact.by == "road":
        assert after.roads != before.roads
        for site in re.findall(r"towards (.*)\.", words):
            cell, side = find_site(edition.province, site)
            now, was = (
                _pieces(edition.province, sheet.roads, lambda at: at.get(cell, 0) & side, 3)  # noqa: B023
                for sheet in (after, before)
            )
            assert now < (was or 4)
    elif fact.by == "karma":
        assert after.karma > before.karma
    elif fact.by == "keeping":
        assert after.sold == before.sold != after.goods
    else:
        assert fact.by in ("die", "finishing") and _points(edition, after) == _points(
            edition, before
        )
        assert ("game ends" in words) == one.end.over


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
    got, paid = amounts(fact.got), amounts(fact.paid)
    assert (got - paid, paid - got) == (after - before, before - after)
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
    worth = [_stock(one.start.edition, sheet) for sheet in sheets(one, other)]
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

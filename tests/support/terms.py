"""Each term of the models beside what the referee's events make of it."""

from collections.abc import Callable
from functools import cached_property
from itertools import product
from typing import NamedTuple

from kibitz.games.rajas.rules import events as road_events
from kibitz.games.rajas.rules import names as road_names
from kibitz.games.rajas.rules.grid import SIDES, write_arms
from kibitz.games.rajas.rules.province import Building, Market
from kibitz.games.touria.rules.names import ACTION_PLACES, COLOURS, FLIGHTS, GOODS, STANDS, TOWERS

RACE_REASONS = *FLIGHTS, "observatory", "mine", "tower", "toll", "walk", "repeat", "reroll", "item"


class Move:
    def __init__(self, before, move):
        self.before, self.move, self.after = before, move, before.play(move)

    @cached_property
    def events(self):
        return self.before.events(self.move)


class Term(NamedTuple):
    method: str
    arguments: dict
    of_move: Callable  # its amount in one move

    def model(self, model, turn=None):
        return getattr(model, self.method)(**self.arguments, turn=turn)

    def referee(self, moves, turn=None):
        return sum(map(self.of_move, moves if turn is None else moves[turn - 1 : turn]))


def moves_of(position, line):
    moves = []
    for move in line:
        moves.append(Move(moves[-1].after if moves else position, move))
    return moves


def counting(kind, amount=lambda event: 1):
    return lambda move: sum(amount(event) for event in move.events if event.kind == kind)


def _transfers(whats, sources):
    for (method, kind), what, (reason, at) in product(
        (("paid", "pay"), ("gained", "gain")), whats, sources
    ):

        def amount(e, goods=whats[what], reason=reason, at=at):
            return e.amount * (
                e.what in goods and reason in (None, e.reason) and at in (None, str(e.at))
            )

        yield Term(method, {"what": what, "reason": reason, "at": at}, counting(kind, amount))


def race_transfers(race):
    edition = race.edition
    whats = {what: [what] for what in (*GOODS, *edition.item)}
    whats |= {"gems": COLOURS, "items": list(edition.item)}
    ats = *edition.mines, *TOWERS, *edition.item, *(str(stack.gold) for stack in edition.stacks)
    sources = [*((reason, None) for reason in (None, *RACE_REASONS)), *((None, at) for at in ats)]
    return list(_transfers(whats, sources))


def race_deeds(race, points):
    def visits(move, place):
        walked = any(e.kind == "walk" and (e.start, *e.path)[-1] == place for e in move.events)
        return walked or any(e.kind == "fly" and e.to == place for e in move.events)

    terms = [
        Term("steps", {}, counting("walk", lambda e: len(e.path) * (not e.flight))),
        Term("acts", {}, counting("act")),
        Term("repeats", {}, counting("pay", lambda e: e.reason == "repeat")),
        Term("rerolls", {}, counting("reroll", lambda e: e.times)),
        Term("flies", {}, counting("fly")),
        Term("stuck", {}, counting("turn", lambda e: e.reason == "stuck")),
    ]
    for place in *FLIGHTS, "observatory":
        terms.append(Term("visits", {"place": place}, lambda move, at=place: visits(move, at)))
    for place in FLIGHTS:
        terms.append(
            Term("acts", {"place": place}, counting("act", lambda e, p=place: e.place == p))
        )
    for tower in TOWERS:
        used = counting("turn", lambda e, t=tower: e.tower == t and e.reason in ("walk", "stuck"))
        terms.append(Term("uses", {"tower": tower}, used))
    for point in points:
        passed = counting("walk", lambda e, point=point: point in e.path)
        terms.append(Term("passes", {"point": point}, passed))
    return terms


def race_states(race):
    """These are about the position after a turn, so they have no sum."""
    edition = race.edition
    for good in GOODS:
        yield Term("holds", {"good": good}, lambda move, good=good: move.after.hand.amount(good))
    for item in edition.item:
        yield Term("holds", {"good": item}, lambda move, it=item: move.after.hand.items.count(it))
    for place in STANDS:
        yield Term("stands", {"place": place}, lambda move, at=place: move.after.board.pawn == at)
    for tower, place in product(TOWERS, ACTION_PLACES):

        def shown(move, tower=tower, place=place):
            return move.after.board.shows(edition, tower) == place

        yield Term("shows", {"tower": tower, "place": place}, shown)


def road_terms(problem):
    province = problem.province
    cells = sorted(province.land)
    sources = [(reason, None) for reason in (None, "building", "edge", "sale")]
    sources += [(None, str(cell)) for cell in cells]
    terms = list(_transfers({what: [what] for what in ("fame", "money", "tea")}, sources))

    def started(move):
        """The cells whose first arms the move draws."""
        drawn = (pair for e in road_events.only(road_events.Drew, move.events) for pair in e.arms)
        return [cell for cell, arms in drawn if dict(move.after.roads)[cell] == arms]

    def reaching(test):
        return lambda move: sum(test(province.sites.get(cell)) for cell in started(move))

    def edges(cell):
        return counting("prize", lambda e: e.source.kind == "edge" and cell in (None, e.source.at))

    for cell in cells:
        at = {"cell": str(cell)}
        terms.append(Term("builds", at, lambda move, cell=cell: cell in started(move)))
        terms.append(Term("edges", at, edges(cell)))
        for side in SIDES:
            drawn = counting("road", lambda e, c=cell, s=side: bool(dict(e.arms).get(c, 0) & s))
            terms.append(Term("draws", at | {"side": write_arms(side)}, drawn))
    for piece, cell in product((None, *road_names.PIECES), (None, *cells)):

        def placed(e, piece=piece, cell=cell):
            return piece in (None, e.piece) and cell in (None, *dict(e.arms))

        arguments = {"piece": piece, "cell": cell and str(cell)}
        terms.append(Term("places", arguments, counting("road", placed)))
    sites = province.sites.values()
    for kind in None, *sorted({site.kind for site in sites if isinstance(site, Building)}):
        built = reaching(lambda site, k=kind: isinstance(site, Building) and k in (None, site.kind))
        terms.append(Term("buildings", {"kind": kind}, built))
    for goods in None, *sorted({site.goods for site in sites if isinstance(site, Market)}):
        reached = counting("market", lambda e, goods=goods: goods in (None, e.market.goods))
        terms.append(Term("markets", {"goods": goods}, reached))
    return [*terms, Term("edges", {}, edges(None))]

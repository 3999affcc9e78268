"""Steps 1 to 4 of a turn: the sword, the walk, the gems and the tower. No luck enters them."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Log
from kibitz.games.core.language import marktr, tr, trn
from kibitz.games.core.words import listing
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.events import Turned, Walked
from kibitz.games.touria.rules.hand import (
    Gems,
    Hand,
    cannot_pay,
    say_good,
    sort_gems,
    subsets,
    without,
)
from kibitz.games.touria.rules.names import (
    FACES,
    TOWERS,
    say_item_name,
    say_place,
    say_places,
    say_word,
)
from kibitz.games.touria.rules.routes import Route


class Walk(NamedTuple):
    tower: str
    to: str
    via: tuple[str, ...] = ()  # the places passed on the way
    gems: tuple[tuple[str, str], ...] = ()  # (mine, coloured gem taken), in the walk's order
    sword: str | None = None  # the tower that a sword turns first
    items: tuple[str, ...] = ()  # handed in for free steps, turns of towers or a flight
    turns: tuple[str, ...] = ()  # the towers that those items turn, in the order of TOWERS

    def flies(self, edition: Edition) -> bool:
        return any(edition.item[name].flight for name in self.items)

    def path(self, start: str) -> tuple[str, ...]:
        """Every place after the start."""
        return (*self.via, self.to) if self.via or self.to != start else ()


class Stuck(NamedTuple):
    """The stuck turn: one tower is turned in place of walking and acting."""

    tower: str


class Walking:
    """The public fields of a move that starts with a walk, or with the stuck turn."""

    __slots__ = ()
    walk: Walk | Stuck

    @property
    def tower(self) -> str:
        return self.walk.tower

    @property
    def place(self) -> str | None:
        """Where the pawn goes. None in the stuck turn."""
        return self.walk.to if isinstance(self.walk, Walk) else None

    @property
    def route(self) -> tuple[str, ...]:
        """The places passed on the way."""
        return self.walk.via if isinstance(self.walk, Walk) else ()

    @property
    def gems(self) -> Gems:
        """The coloured gems taken on the way."""
        return tuple(gem for _, gem in self.walk.gems) if isinstance(self.walk, Walk) else ()

    @property
    def sword(self) -> str | None:
        """The tower that a sword turns first."""
        return self.walk.sword if isinstance(self.walk, Walk) else None


def is_stuck(edition: Edition, board: Board) -> bool:
    distance = edition.map.distance[board.pawn]
    return all(distance[board.shows(edition, tower)] > edition.free_steps for tower in TOWERS)


def set_out(
    edition: Edition, board: Board, hand: Hand, walk: Walk | Stuck, log: Log | None = None
) -> tuple[Board, Hand]:
    """Play a walk, or the stuck turn."""
    if isinstance(walk, Stuck):
        if not is_stuck(edition, board):
            raise IllegalMoveError(
                trn(
                    "you are not stuck: a tower shows a place within {n} step",
                    "you are not stuck: a tower shows a place within {n} steps",
                    edition.free_steps,
                )
            )
        return _turned(edition, board, walk.tower, "stuck", log), hand
    if walk.sword:
        hand = hand.pay((("swords", 1),), marktr("turning a tower costs {price}"))
        if log:
            log.pay((("swords", 1),), "tower", walk.sword)
        board = _turned(edition, board, walk.sword, "sword", log)
    for name in walk.items:
        hand = hand.hand_in(name)
        if log:
            log.pay(((name, 1),), "walk")
        if not edition.item[name].walks:
            raise IllegalMoveError(
                tr(
                    "the {item} gives no steps, so it has no use before the walk",
                    item=say_item_name(name),
                )
            )
    if walk.turns:
        board = _turned_freely(edition, board, walk, log)
    if (shown := board.shows(edition, walk.tower)) != walk.to:
        raise IllegalMoveError(
            tr(
                "the {tower} tower shows the {shown}, not the {place}",
                tower=say_word(walk.tower),
                shown=say_place(shown),
                place=say_place(walk.to),
            )
        )
    path = walk.path(board.pawn)
    flies = walk.flies(edition)
    if log:
        log.add(Walked, walk.tower, board.pawn, path, flies)
    if not flies:
        _check_roads(edition, board.pawn, path)
        hand = _pay_steps(edition, hand, len(path), walk.items, log)
    elif walk.via:
        raise IllegalMoveError(
            tr(
                "a flight goes straight to the {place}, and passes nothing",
                place=say_place(walk.to),
            )
        )
    mines, found = _take_from_mines(
        edition, board.mines, edition.map.mines_on(path), dict(walk.gems), log
    )
    board = _turned(edition, board._replace(pawn=walk.to, mines=mines), walk.tower, "walk", log)
    return board, hand._replace(gems=sort_gems(hand.gems + found)) if found else hand


def _turned(edition: Edition, board: Board, tower: str, reason: str, log: Log | None) -> Board:
    board = board.turned(tower)
    if log:
        log.add(Turned, tower, board.shows(edition, tower), reason)
    return board


def _turned_freely(edition: Edition, board: Board, walk: Walk, log: Log | None) -> Board:
    if len(walk.turns) > (free := sum(edition.item[name].turns for name in walk.items)):
        raise IllegalMoveError(
            trn(
                "these items give {n} turn of a tower, not more",
                "these items give {n} turns of a tower, not more",
                free,
            )
        )
    for tower in walk.turns:
        board = _turned(edition, board, tower, "item", log)
    return board


def _check_roads(edition: Edition, start: str, path: tuple[str, ...]) -> None:
    used = set()
    for here, there in pairwise((start, *path)):
        if not edition.map.has_road(here, there):
            via = say_places(edition.map.shortest_path(start, path[-1])[:-1])
            problem = tr(
                "no road leads from {here} to {there}", here=say_place(here), there=say_place(there)
            )
            hint = tr(
                "the shortest walk from {start} to {end} is via {stops}",
                start=say_place(start),
                end=say_place(path[-1]),
                stops=via,
            )
            raise IllegalMoveError(f"{problem}; {hint}" if via else problem)
        if (road := frozenset((here, there))) in used:
            raise IllegalMoveError(
                tr(
                    "a walk uses no road twice, but {here} to {there} is reused",
                    here=say_place(here),
                    there=say_place(there),
                )
            )
        used.add(road)


def _pay_steps(
    edition: Edition, hand: Hand, steps: int, items: tuple[str, ...], log: Log | None
) -> Hand:
    free = edition.free_steps + sum(edition.item[name].steps for name in items)
    if steps <= free:
        return hand
    if hand.gold < (toll := steps - free):
        cost = trn(
            "a walk of {n} step ({free} free) costs {gold} gold",
            "a walk of {n} steps ({free} free) costs {gold} gold",
            steps,
            free=free,
            gold=toll,
        )
        raise cannot_pay(cost, say_good("gold", hand.gold))
    if log:
        log.pay((("gold", toll),), "toll")
    return hand.pay((("gold", toll),))


def coloured(gems: Gems) -> Gems:
    """The different colours that may be chosen from these gems."""
    return tuple(dict.fromkeys(gem for gem in gems if gem != "black"))


def _take_from_mines(
    edition: Edition,
    mines: tuple[Gems, ...],
    passed: tuple[str, ...],
    chosen: dict[str, str],
    log: Log | None,
) -> tuple[tuple[Gems, ...], Gems]:
    """The mines after a walk, and the gems that it finds."""
    for mine in chosen:
        if mine not in passed:
            raise IllegalMoveError(
                tr("gems come only from mines on the walk, and {mine} is none", mine=mine)
            )
    left, found = list(mines), []
    for mine in passed:
        at = edition.mines.index(mine)
        choices, gem = coloured(left[at]), chosen.get(mine)
        if gem is None and choices:
            raise IllegalMoveError(
                tr(
                    "a mine's gem cannot be refused: take {gems} from {mine},"
                    " as in '{mine} ({gem})'",
                    gems=listing(map(say_word, choices), "or"),
                    mine=mine,
                    gem=say_word(choices[0]),
                )
            )
        if gem is not None and gem not in choices:
            message = (
                marktr("{mine} lets you choose {gems}, not {gem}")
                if choices
                else marktr("{mine} has no coloured gem, so you cannot choose {gem}")
            )
            offered = listing(map(say_word, choices), "or")
            raise IllegalMoveError(tr(message, mine=mine, gems=offered, gem=say_word(gem)))
        for taken in (gem, "black"):
            if taken is not None and taken in left[at]:
                left[at] = without(left[at], taken)
                found.append(taken)
                if log:
                    log.gain(((taken, 1),), "mine", mine)
    return tuple(left), tuple(found)


def walks(edition: Edition, board: Board, hand: Hand) -> Iterator[Walk | Stuck]:
    """Every way to start a turn, wasteful ones too."""
    free_turns = min(sum(edition.item[name].turns for name in hand.items), FACES - 1)
    for sword in (None, *TOWERS) if hand.swords else (None,):
        for tower in TOWERS:
            faces = board.turned(sword) if sword else board
            for _ in range(free_turns + 1):
                for route in edition.routes(board.pawn, faces.shows(edition, tower)):
                    yield from walks_along(edition, board, hand, sword, tower, route)
                faces = faces.turned(tower)
    if is_stuck(edition, board):
        yield from map(Stuck, TOWERS)


def walks_along(
    edition: Edition, board: Board, hand: Hand, sword: str | None, tower: str, route: Route
) -> Iterator[Walk]:
    """Every choice of items and gems on one route; none if the tower cannot show its end."""
    end, faces = route.path[-1] if route.path else board.pawn, edition.towers[TOWERS.index(tower)]
    if end not in faces:
        return
    needed = (faces.index(end) - board.towers[TOWERS.index(tower)] - (sword == tower)) % FACES
    picks = [
        [(mine, gem) for gem in choices]
        for mine in route.mines
        if (choices := coloured(board.mines[edition.mines.index(mine)]))
    ]
    is_road = len(route.path) != 1 or edition.map.has_road(board.pawn, end)
    for items in subsets(name for name in hand.items if edition.item[name].walks):
        used = [edition.item[name] for name in items]
        toll = len(route.path) - edition.free_steps - sum(item.steps for item in used)
        if len(route.path) < 2 if any(i.flight for i in used) else is_road and toll <= hand.gold:
            for turns in _tower_turns(tower, needed, sum(item.turns for item in used)):
                for gems in product(*picks):
                    yield Walk(tower, end, route.path[:-1], gems, sword, items, turns)


@cache
def _tower_turns(tower: str, needed: int, most: int) -> list[tuple[str, ...]]:
    """The ways to turn towers up to `most` times in all, and this one just as often as needed."""
    ways = subsets(each for each in TOWERS for _ in range(FACES - 1))
    return [turns for turns in ways if len(turns) <= most and turns.count(tower) == needed]

"""One name for a problem, its mirror images and its recolourings."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from itertools import permutations, product
from typing import Any

from kibitz.games.core.position import Position
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import SIDES, Cell, sides_of
from kibitz.games.rajas.rules.names import GOODS
from kibitz.games.rajas.rules.province import (
    CLOSED,
    ONE_OF,
    RESIDENCE,
    Building,
    Market,
    Prize,
    Province,
)
from kibitz.games.rajas.rules.roads import Roads
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.race.future import Future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import Gems
from kibitz.games.touria.table.position import Touria

_PLAIN_COLOURS = ("red", "green", "blue", "yellow")  # the rules treat these alike

Names = Mapping[str, str]


def fingerprint(problem: Position) -> str:
    """A digest of the canonical form: the least of all its symmetric variants."""
    canonical = min(map(json.dumps, _VARIANTS[problem.game](problem)))
    return hashlib.sha256(f"{problem.game} {canonical}".encode()).hexdigest()[:20]


def _renamings(names: tuple[str, ...]) -> Iterator[Names]:
    return (dict(zip(names, order, strict=True)) for order in permutations(names))


def _amounts(amounts: Prize, new: Names) -> list[tuple[str, Any]]:
    return sorted(
        (new.get(what, what), [_amounts(one, new) for one in value] if what == ONE_OF else value)
        for what, value in amounts
    )


def _races(race: Race) -> Iterator[Any]:
    """The map has no left or right, so only its gems are changed."""
    edition, board, hand, future = race.edition, race.board, race.hand, race.future
    roads = sorted(map(sorted, edition.roads))
    rules: tuple[Any, ...] = (
        race.goal,
        edition.free_steps,
        edition.refill_below,
        edition.towers,
        roads,
    )
    # Keys that most editions lack are added only where they are used, so no other digest changes.
    effects = [(i.name, i.turns, i.flight, i.rerolls, i.repeats) for i in edition.items]
    rules += (*(e for e in effects if any(e[1:])), *["no black"] * (not edition.dragon_takes_black))
    rules += ("no toll",) * (not race.tolls) + ("no sword",) * (not race.sword_turns)
    for new in _renamings(_PLAIN_COLOURS):

        def named(gems: Gems, new: Names = new) -> list[str]:
            return [new.get(gem, gem) for gem in gems]

        yield (
            [sorted(named(gems)) for gems in (hand.gems, *board.mines)],
            [
                (stack.gold, [sorted(named(tile)) for tile in race.orders_of(at)])
                for at, stack in enumerate(edition.stacks)
            ],
            [named(gems) for gems in ((board.die,), future.draws, future.rolls)],
            (board.pawn, board.towers, board.offer, future.items, hand[:3], hand.items),
            [(i.name, i.steps, _amounts(i.pay, new), _amounts(i.gain, new)) for i in edition.items],
            rules,
        )


def _provinces(
    province: Province, roads: Roads, new: Names, note: Callable[[Cell], object]
) -> Iterator[Any]:
    """Turned and mirrored in all eight ways. `note` is what else a cell must match in."""
    drawn, cells = dict(roads), {}
    for cell in province:
        site, mark = province.sites.get(cell), province.mark(cell)
        sale = (new.get(site.goods, site.goods), site.sells) if isinstance(site, Market) else None
        edges = (province.edge_at.get((cell, side)) for side in SIDES)
        prizes = [_amounts(edge.prize, new) if edge else [] for edge in edges]
        arms = list(sides_of(drawn.get(cell, 0)))
        sides = [(side in arms, prize) for side, prize in zip(SIDES, prizes, strict=True)]
        cells[cell] = (mark if mark in (RESIDENCE, CLOSED) else "", sale, note(cell)), sides
    grid = [[cells[Cell(r, c)] for c in range(province.width)] for r in range(province.height)]
    for _ in range(4):
        grid = [[(it, [n, w, s, e]) for it, (n, e, s, w) in reversed(row)] for row in grid]
        yield grid
        columns = zip(*grid, strict=True)
        grid = [[(it, [w, s, e, n]) for it, (n, e, s, w) in column] for column in columns]
        yield grid


def _road_problems(problem: RoadProblem) -> Iterator[Any]:
    def note(cell: Cell) -> object:
        site = problem.province.sites.get(cell)
        fame = site.fame if isinstance(site, Building) else 0
        return fame, cell in problem.targets, cell in problem.selling

    for new in _renamings(GOODS):
        stock = sorted(zip(map(new.get, GOODS), problem.stock, strict=True))
        for grid in _provinces(problem.province, problem.roads, new, note):
            yield problem.pieces, problem.free_order, problem.weights, stock, grid


def _combos(combo: Combo) -> Iterator[Any]:
    edition, sheet = combo.edition, combo.sheet
    levels = dict(zip(edition.buildings, sheet.levels, strict=True))

    def note(cell: Cell) -> object:
        site = edition.province.sites.get(cell)
        return (site.kind, levels[site.kind]) if isinstance(site, Building) else None

    for new in _renamings(GOODS):
        tents = zip(*(tent.boxes for tent in edition.tents), strict=True) if edition.tents else ()
        rows = zip(map(new.get, GOODS), edition.prices, sheet.goods, sheet.sold, strict=True)
        tracks = edition.fame, edition.money
        prizes = [
            *(space.prize for space in edition.river),
            *(tent.prize for tent in edition.tents),
            *(prize for group in edition.palace for prize in group.prizes),
            *(prize for track in tracks for _, prize in track.prizes),
            *edition.upgrade_prizes,
        ]
        rest = (
            [
                sorted(sorted(new.get(word, word) for word in die.face.split("+")) for die in dice)
                for dice in combo.turns
            ],
            (sheet.fame, sheet.money, sheet.karma, sheet.palace, sheet.river),
            [
                (t.kind, t.most, new.get(t.goods), *(_amounts(one, new) for one in t.options))
                for t in (combo.work.now, *combo.work.bonuses)
                if t
            ],
            sorted(rows),
            sorted(zip(map(new.get, GOODS), tents, strict=False)),
            [_amounts(prize, new) for prize in prizes],
            [(track.widths, [space for space, _ in track.prizes]) for track in tracks],
            [space.symbol for space in edition.river],
            ([group.persons for group in edition.palace], edition.karma),
            *["paired halves"] * combo.pair_halves,
        )
        yield from product([rest], _provinces(edition.province, sheet.roads, new, note))


def _touria_duels(game: Touria) -> Iterator[Any]:
    """As a race for each player, from the one on turn, recoloured alike."""
    players = game.players[game.turn :] + game.players[: game.turn]
    nothing = Future((), (), (), ((),) * len(game.edition.stacks))
    races = (
        Race(game.edition, game.goal, game.view(game.players.index(one)), one.hand, nothing)
        for one in players
    )
    for variants in zip(*map(_races, races), strict=True):
        yield variants, [player.elixirs for player in players]


def _rajas_duels(game: Rajas) -> Iterator[Any]:
    """As a combo for each player, from the one on turn, changed alike."""
    sheets = game.sheets[game.turn :] + game.sheets[: game.turn]
    combos = (Combo(game.edition, sheet, (game.draft.table,), game.work) for sheet in sheets)
    return zip(*map(_combos, combos), strict=True)


_VARIANTS: dict[str, Callable[[Any], Iterator[Any]]] = {
    Race.game: _races,
    RoadProblem.game: _road_problems,
    Combo.game: _combos,
    Touria.game: _touria_duels,
    Rajas.game: _rajas_duels,
}

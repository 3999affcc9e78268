"""Positions as the page's rules take them: the components, and the state that play changes."""

from typing import Any

from kibitz.games.core.position import Position, Problem
from kibitz.games.core.words import capital
from kibitz.games.rajas.combo.parts import Parts, parts_of
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import choices
from kibitz.games.rajas.rules.edition import Track
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from kibitz.games.rajas.rules.province import Building, Market, Province
from kibitz.games.rajas.rules.roads import Roads
from kibitz.games.rajas.rules.tasks import CHOICE_PRIZES, OFFERS, Task
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.edition.text import say_item
from kibitz.games.touria.pictures.road_map import spots
from kibitz.games.touria.race.future import Future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import names as touria
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.table.position import Touria

Table = dict[str, Any]


def as_played(position: Position, seat: int | None = None) -> Problem:
    """The page plays a duel's one turn by the rules of a race with no future, or of a combo.

    The turn is that of `seat`: by default, of the player on turn.
    """
    if isinstance(position, Touria):
        seat = position.turn if seat is None else seat
        board, hand = position.view(seat), position.players[seat].hand
        nothing = Future((), (), (), ((),) * len(position.edition.stacks))
        return Race(position.edition, position.goal, board, hand, nothing)
    if isinstance(position, Rajas):
        return position.last_turn(position.turn if seat is None else seat)
    assert isinstance(position, Problem)
    return position


def for_page(position: Position) -> Table:
    """The state is under `start`. `limits.py` says which positions the page has rules for."""
    problem = as_played(position)
    match problem:
        case Race():
            table = _race(problem)
        case RoadProblem():
            table = _roads(problem)
        case _:
            assert isinstance(problem, Combo)
            table = _combo(problem)
    return {**table, "start": state_of(problem), **_rival(position)}


def state_of(problem: Problem) -> Table:
    match problem:
        case Race():
            return _race_state(problem)
        case RoadProblem():
            return _roads_state(problem)
    assert isinstance(problem, Combo)
    return _combo_state(problem)


def rival_of(game: Touria | Rajas, seat: int) -> Table:
    """What play changes of the rival's."""
    if isinstance(game, Rajas):
        return {"sheet": _combo_state(game.last_turn(seat))}
    player = game.players[seat]
    return {"hand": _hand(player.hand) | {"elixirs": player.elixirs}, "items": player.hand.items}


def _rival(game: Position) -> Table:
    if not isinstance(game, Touria | Rajas):
        return {}
    seat = 1 - game.turn
    rival = {"name": capital(game.say_seat(seat)), **rival_of(game, seat)}
    if isinstance(game, Rajas):
        rival |= {"dice": game.draft.table, "scoring": game.last_turn(seat).scoring}
    else:
        rival["ahead"] = (game.view(seat).towers[0] - game.board.towers[0]) % touria.FACES
    return {"rival": rival}


def parts_for_page(position: Position) -> list[Table]:
    """Of each sheet, your own first: what can matter."""
    if isinstance(position, Rajas):
        combos = [position.last_turn(seat) for seat in (position.turn, 1 - position.turn)]
    else:
        combos = [position] if isinstance(position, Combo) else []
    return [_parts(parts_of(combo)) for combo in combos]


def _parts(parts: Parts) -> Table:
    start, end, window = parts.start, parts.furthest, parts.window
    river = range(min(start.ship + 1, *parts.river), max(parts.river) + 1) if parts.river else ()
    return {
        "window": window and [list(window.rows), list(window.columns)],
        "river": [space for space in river if space not in start.river],
        **{name: getattr(parts, name) for name in ("persons", "rows", "goods", "tents")},
        **{name: getattr(parts, name) for name in ("levels", "upgrades")},
        **{name: getattr(end, name) for name in ("fame", "money", "karma")},
    }


def _hand(hand: Hand) -> Table:
    return {name: hand.amount(name) for name in touria.GOODS}


def _race(race: Race) -> Table:
    edition = race.edition
    items = {
        item.name: {
            "steps": item.steps,
            "trades": item.trades,
            "pay": dict(item.pay),
            "gain": dict(item.gain),
            "words": say_item(item._replace(door=False)),  # a race has no doors
        }
        for item in edition.items
    }
    return {
        "goal": race.goal,
        "edition": {
            **({} if race.tolls else {"no_toll": True}),
            **({} if race.sword_turns else {"no_sword": True}),
            "free_steps": edition.free_steps,
            "refill_below": edition.refill_below,
            "mines": edition.mines,
            "roads": edition.roads,
            "towers": dict(zip(touria.TOWERS, edition.towers, strict=True)),
            "stacks": [stack.gold for stack in edition.stacks],
            "items": items,
            "spots": spots(edition),
            "crossroads": edition.crossroads,
            "dragon_takes_black": edition.dragon_takes_black,
        },
    }


def _race_state(race: Race) -> Table:
    edition, board = race.edition, race.board
    return {
        **board._asdict(),
        "towers": dict(zip(touria.TOWERS, board.towers, strict=True)),
        "mines": dict(zip(edition.mines, board.mines, strict=True)),
        "hand": _hand(race.hand),
        "items": race.hand.items,
        "future": race.future._asdict(),
    }


def _number(province: Province, cell: Cell) -> int:
    return cell.row * province.width + cell.column


def _arms(province: Province, roads: Roads) -> list[int]:
    drawn = dict(roads)
    return [drawn.get(cell, 0) for cell in province]


def _cell(province: Province, cell: Cell) -> Table:
    table: Table = {"name": str(cell), "land": cell in province.land}
    match province.sites.get(cell):
        case Building(kind, fame):
            return table | {"building": kind, "fame": fame}
        case Market(goods, sells):
            return table | {"market": goods, "sells": sells}
    return table | {"residence": True} if cell == province.residence else table


def _province(province: Province) -> Table:
    edges = [
        {"cell": _number(province, cell), "side": side, "prize": [one for one in prize if one[1]]}
        for cell, side, prize in province.edges
    ]
    cells = [_cell(province, cell) for cell in province]
    return {"width": province.width, "cells": cells, "edges": edges}


def _roads(problem: RoadProblem) -> Table:
    province = _province(problem.province)
    for cell in problem.targets:
        province["cells"][_number(problem.province, cell)]["target"] = True
    return {
        "province": province,
        "free_order": problem.free_order,
        "weights": problem.weights._asdict(),
        "stock": _by_good(problem.stock),
    }


def _roads_state(problem: RoadProblem) -> Table:
    province = problem.province
    return {
        "roads": _arms(province, problem.roads),
        "pieces": problem.pieces,
        "selling": [_number(province, cell) for cell in problem.selling],
    }


def _by_good(values: tuple[object, ...]) -> Table:
    return dict(zip(GOODS, values, strict=True))


def _track(track: Track) -> Table:
    return {"widths": track.widths, "prizes": track.prizes}


def _task(task: Task) -> tuple[str, int, str]:
    return task.kind, task.most, task.goods


def _combo(combo: Combo) -> Table:
    edition = combo.edition
    tents = zip(edition.tents, edition.tent_ends, strict=True)
    return {
        "edition": {
            "province": _province(edition.province),
            "upgrade_prizes": edition.upgrade_prizes,
            "prices": _by_good(edition.prices),
            "tents": [{"ends": _by_good(ends), "prize": tent.prize} for tent, ends in tents],
            "river": [space._asdict() for space in edition.river],
            "palace": [group._asdict() for group in edition.palace],
            "karma": edition.karma,
            "fame": _track(edition.fame),
            "money": _track(edition.money),
            "asks": {kind: choices.asks(Task(kind)) for kind in (*CHOICE_PRIZES, *OFFERS)},
        },
        "pair_halves": combo.pair_halves,
    }


def _combo_state(combo: Combo) -> Table:
    edition, sheet = combo.edition, combo.sheet
    return {
        "fame": sheet.fame,
        "money": sheet.money,
        "karma": sheet.karma,
        "goods": _by_good(sheet.goods),
        "sold": _by_good(sheet.sold),
        "levels": dict(zip(edition.buildings, sheet.levels, strict=True)),
        "palace": dict(zip(PERSONS, sheet.palace, strict=True)),
        "river": sheet.river,
        "roads": _arms(edition.province, sheet.roads),
        "turns": combo.turns,
        "now": combo.work.now and _task(combo.work.now),
        "bonuses": [_task(task) for task in combo.work.bonuses],
    }

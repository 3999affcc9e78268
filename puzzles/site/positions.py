"""Positions as the page's rules take them: the components, and the state that play changes."""

from typing import Any

from kibitz.games.core.position import Problem
from kibitz.games.rajas import choices
from kibitz.games.rajas.combo import Combo
from kibitz.games.rajas.edition import Track
from kibitz.games.rajas.grid import Cell
from kibitz.games.rajas.names import GOODS, PERSONS
from kibitz.games.rajas.province import Building, Market, Province
from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.games.rajas.roads import Roads
from kibitz.games.rajas.tasks import CHOICE_PRIZES, OFFERS, Task
from kibitz.games.touria import names as touria
from kibitz.games.touria.edition_text import say_item
from kibitz.games.touria.pictures.layout import spots
from kibitz.games.touria.race import Race

Table = dict[str, Any]


def for_page(position: Problem) -> Table:
    """The state is under `start`."""
    match position:
        case Race():
            return _race(position)
        case RoadProblem(free_order=False, targets=()):
            return _roads(position)
        case Combo():
            return _combo(position)
    raise AssertionError(f"the page has no rules for this {position.game}")


def _race(race: Race) -> Table:
    edition, board = race.edition, race.board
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
            "free_steps": edition.free_steps,
            "refill_below": edition.refill_below,
            "mines": edition.mines,
            "roads": edition.roads,
            "towers": dict(zip(touria.TOWERS, edition.towers, strict=True)),
            "stacks": [stack.gold for stack in edition.stacks],
            "items": items,
            "spots": spots(edition),
        },
        "start": {
            **board._asdict(),
            "towers": dict(zip(touria.TOWERS, board.towers, strict=True)),
            "mines": dict(zip(edition.mines, board.mines, strict=True)),
            "hand": {name: race.hand.amount(name) for name in touria.GOODS},
            "items": race.hand.items,
            "future": race.future._asdict(),
        },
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
    province = problem.province
    return {
        "province": _province(province),
        "weights": problem.weights._asdict(),
        "stock": _by_good(problem.stock),
        "start": {
            "roads": _arms(province, problem.roads),
            "pieces": problem.pieces,
            "selling": [_number(province, cell) for cell in problem.selling],
        },
    }


def _by_good(values: tuple[object, ...]) -> Table:
    return dict(zip(GOODS, values, strict=True))


def _track(track: Track) -> Table:
    return {"widths": track.widths, "prizes": track.prizes}


def _task(task: Task) -> tuple[str, int, str]:
    return task.kind, task.most, task.goods


def _combo(combo: Combo) -> Table:
    edition, sheet = combo.edition, combo.sheet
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
        "start": {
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
        },
    }

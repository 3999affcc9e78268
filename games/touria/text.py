"""Touria positions as text."""

from kibitz.games.core.words import labelled
from kibitz.games.touria.board import Board
from kibitz.games.touria.edition import Door, Edition
from kibitz.games.touria.hand import Gems, say_good
from kibitz.games.touria.names import FACES, TOWERS
from kibitz.games.touria.race_state import RaceState


def tile_name(tile: Gems) -> str:
    return "+".join(tile)


def door_name(door: Door) -> str:
    parts = [say_good(*good) for good in (*door.demand, ("elixirs", door.elixirs)) if good[1]]
    parts += [f"item {door.item}"] * bool(door.item)
    return "royal" if door.royal else " + ".join(parts) or "empty"


def board_rows(edition: Edition, board: Board) -> list[tuple[str, list[str]]]:
    towers = [
        f"{tower} {faces[at]:<12}then " + ", ".join(faces[(at + n) % FACES] for n in (1, 2, 3))
        for tower, faces, at in zip(TOWERS, edition.towers, board.towers, strict=True)
    ]
    mines = zip(edition.mines, board.mines, strict=True)
    orders = zip(edition.stacks, board.orders, strict=True)
    return [
        ("Pawn", [board.pawn]),
        ("Towers", towers),
        ("Mines", [f"{mine} {', '.join(gems) or 'empty'}" for mine, gems in mines]),
        ("Orders", [f"{stack.gold} gold: {', '.join(tile) or 'none'}" for stack, tile in orders]),
        ("Offer", [", ".join(board.offer) or "nothing"]),
        ("Die", [board.die]),
    ]


def race_text(race: RaceState) -> str:
    future = race.future
    lists = {"draws": future.draws, "rolls": future.rolls, "items": future.items}
    for stack, tiles in zip(race.edition.stacks, future.orders, strict=True):
        lists[f"orders for {stack.gold}"] = tuple("+".join(tile) for tile in tiles)
    coming = [f"{name}: {', '.join(things)}" for name, things in lists.items() if things]
    rows = [
        *board_rows(race.edition, race.board),
        ("Hand", [str(race.hand)]),
        ("Future", coming or ["nothing"]),
    ]
    return f"{race.question}\n\n{labelled(rows)}"

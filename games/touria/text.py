"""Touria positions as text."""

from functools import lru_cache

from kibitz.games.core.language import ENGLISH, language, tr, trc
from kibitz.games.core.words import labelled
from kibitz.games.touria.board import Board
from kibitz.games.touria.edition import Door, Edition
from kibitz.games.touria.hand import Gems, say_good
from kibitz.games.touria.labels import (
    say_item_name,
    say_items,
    say_place,
    say_places,
    say_tile,
    say_word,
    say_words,
)
from kibitz.games.touria.names import ACTION_PLACES, FACES, TOWERS
from kibitz.games.touria.race_state import RaceState


def tile_name(tile: Gems) -> str:
    return "+".join(tile)


@lru_cache(maxsize=1024)
def door_name(door: Door) -> str:
    """The stored notation, in any language."""
    with language(ENGLISH):
        return say_door(door)


def say_door(door: Door) -> str:
    if door.royal:
        return trc("door", "royal")
    parts = [say_good(*good) for good in door.price]
    parts += [trc("door", "item {item}", item=say_item_name(door.item))] if door.item else []
    return " + ".join(parts) or trc("door", "empty")


def board_rows(edition: Edition, board: Board) -> list[tuple[str, list[str]]]:
    width = max(len(say_place(place)) for place in ACTION_PLACES) + 1
    towers = [
        f"{say_word(tower)} {say_place(faces[at]):<{width}}"
        + tr("then {faces}", faces=say_places(faces[(at + n) % FACES] for n in (1, 2, 3)))
        for tower, faces, at in zip(TOWERS, edition.towers, board.towers, strict=True)
    ]
    mines = [
        f"{mine} " + (say_words(gems) or trc("mine", "empty"))
        for mine, gems in zip(edition.mines, board.mines, strict=True)
    ]
    orders = [
        f"{say_good('gold', stack.gold)}: " + (say_words(tile) or trc("order", "none"))
        for stack, tile in zip(edition.stacks, board.orders, strict=True)
    ]
    return [
        (trc("touria", "Pawn"), [say_place(board.pawn)]),
        (trc("touria", "Towers"), towers),
        (trc("touria", "Mines"), mines),
        (trc("touria", "Orders"), orders),
        (trc("touria", "Offer"), [say_items(board.offer) or tr("nothing")]),
        (trc("touria", "Die"), [say_word(board.die)]),
    ]


def race_text(race: RaceState) -> str:
    future = race.future
    lists = {
        trc("future", "draws"): say_words(future.draws),
        trc("future", "rolls"): say_words(future.rolls),
        trc("future", "items"): say_items(future.items),
    }
    for stack, tiles in zip(race.edition.stacks, future.orders, strict=True):
        lists[trc("future", "orders for {gold}", gold=stack.gold)] = ", ".join(map(say_tile, tiles))
    coming = [f"{name}: {things}" for name, things in lists.items() if things]
    rows = [
        *board_rows(race.edition, race.board),
        (trc("touria", "Hand"), [str(race.hand)]),
        (trc("touria", "Future"), coming or [tr("nothing")]),
    ]
    return f"{race.question}\n\n{labelled(rows)}"

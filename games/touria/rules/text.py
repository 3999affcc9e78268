"""Touria positions as text."""

from functools import lru_cache

from kibitz.games.core.language import ENGLISH, language, tr, trc
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Door, Edition
from kibitz.games.touria.rules.hand import Gems, say_good
from kibitz.games.touria.rules.names import (
    ACTION_PLACES,
    FACES,
    TOWERS,
    say_item_name,
    say_items,
    say_place,
    say_places,
    say_word,
    say_words,
)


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

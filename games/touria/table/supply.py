"""What is face down follows from the edition and from what can be seen."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar

from kibitz.games.touria.board import Board
from kibitz.games.touria.edition import Door, Edition
from kibitz.games.touria.hand import Gems
from kibitz.games.touria.names import COLOURS
from kibitz.games.touria.table.state import Player, Supply

T = TypeVar("T", bound=str | tuple[Any, ...])


def supply_of(
    edition: Edition,
    board: Board,
    players: tuple[Player, ...],
    *,
    drawn: Gems = (),
    gone: int = 0,
    used: Iterable[str] = (),
    under: tuple[tuple[Gems, ...], ...] = (),
    opened: Iterable[Door] = (),
) -> Supply:
    """Where more is seen than the box holds, none is left; the audit names the surplus."""
    used, opened = tuple(sorted(used)), tuple(sorted(opened))
    under = under or ((),) * len(edition.stacks)
    bag = Counter(dict(edition.bag)) - Counter(black=gone)
    for gems in (drawn, *board.mines, *(player.hand.gems for player in players)):
        bag -= Counter(gems)
    items = [item.name for item in edition.items for _ in range(item.copies)]
    held = [name for player in players for name in player.hand.items]
    stacks = zip(edition.stacks, board.orders, under, strict=True)
    return Supply(
        bag=tuple(bag[colour] for colour in COLOURS),
        gone=gone,
        items=_rest(items, [*board.offer, *held, *used]),
        used=used,
        orders=tuple(_rest(stack.tiles, [tile, *below]) for stack, tile, below in stacks),
        under=under,
        closed=_rest(edition.doors, opened),
        opened=opened,
    )


def _rest(box: Iterable[T], seen: Iterable[T]) -> tuple[T, ...]:
    return tuple(sorted((Counter(box) - Counter(seen)).elements()))

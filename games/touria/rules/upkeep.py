"""Steps 6 and 7 of a turn: handing in items, and refilling the mines."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import reduce
from itertools import islice

from kibitz.games.core.errors import IllegalMoveError, TooManyMovesError
from kibitz.games.core.events import Log
from kibitz.games.core.language import marktr, tr
from kibitz.games.touria.rules.board import Board, replaced
from kibitz.games.touria.rules.edition import Edition, Item, variant_parts
from kibitz.games.touria.rules.hand import Hand, sort_gems, without
from kibitz.games.touria.rules.names import say_item_name
from kibitz.games.touria.rules.writers import TRANSLATED

FULL_MINE = 2
MAX_ITEM_USES = 20_000


def usable_items(edition: Edition, hand: Hand) -> list[str]:
    """The notation of each variant that the hand can pay for."""
    held = (edition.variants[name] for name in dict.fromkeys(hand.items))
    return [use for some in held for use, it in some.items() if it.trades and hand.has(it.pay)]


def variant_of(edition: Edition, hand: Hand, use: str) -> Item:
    """An item's colours may be left unsaid where there is no choice."""
    if use in edition.variant:
        return edition.variant[use]
    name = variant_parts(use)[0]
    able = [use for use, item in edition.variants[name].items() if hand.has(item.pay)]
    if use != name or len(able) != 1:
        example = next(iter(able or edition.variants[name]))
        raise IllegalMoveError(
            tr(
                "say which colours the {item} trades, as in '{move}'",
                item=say_item_name(name),
                move=TRANSLATED.use([example]),
            )
        )
    return edition.variant[able[0]]


def use_item(edition: Edition, hand: Hand, use: str, log: Log | None = None) -> Hand:
    item = variant_of(edition, hand, use)
    hand = hand.hand_in(item.name)
    if not item.trades:
        raise IllegalMoveError(tr(_other_use(item), item=say_item_name(item.name)))
    if log:
        log.pay(((item.name, 1), *item.pay), "item", item.name)
        log.gain(item.gain, "item", item.name)
    return hand.pay(item.pay, marktr("the {item} costs {price}"), item.name).gain(item.gain)


def _other_use(item: Item) -> str:
    if item.walks:
        return marktr("the {item} pays and gains nothing; it is handed in before the walk")
    if item.rerolls:
        return marktr("the {item} pays and gains nothing; it is handed in at the dragon")
    if item.repeats:
        return marktr("the {item} pays and gains nothing; it is handed in to do an action again")
    return marktr("the {item} pays and gains nothing; it is handed in at a castle door")


def item_uses(edition: Edition, hand: Hand) -> Iterator[tuple[Hand, tuple[str, ...]]]:
    """Each hand that handing in items can leave, with the first order that leads to it."""
    found: dict[Hand, tuple[str, ...]] = {hand: ()}
    waiting = [hand]
    for before in waiting:
        yield before, found[before]
        for name in usable_items(edition, before):
            if (after := use_item(edition, before, name)) not in found:
                found[after] = (*found[before], name)
                waiting.append(after)
        if len(found) > MAX_ITEM_USES:
            raise TooManyMovesError(
                tr(
                    "these items can be handed in in over {most:,} ways, which is the limit",
                    most=MAX_ITEM_USES,
                )
            )


def orders_to(
    edition: Edition, hand: Hand, names: tuple[str, ...], ends: Collection[Hand]
) -> Iterator[tuple[str, ...]]:
    """For each of the `ends` that handing in just these items can leave, the first way to it."""
    if not names:
        yield from [()] * (hand in ends)
        return
    plain = all(name in edition.variant for name in names)
    if plain:  # with no colours to choose, they leave one hand in any order
        change = Counter[str]()
        for name in names:
            change.update(dict(edition.item[name].gain))
            change.subtract(dict(edition.item[name].pay))
        if not hand.has(paid := tuple((-change).items())):
            return
        if reduce(Hand.hand_in, names, hand).pay(paid).gain(tuple((+change).items())) not in ends:
            return
    seen: set[Hand] = set()

    def search(before: Hand, left: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        if not left and before in ends:
            yield ()
        for use in usable_items(edition, before):
            name = edition.variant[use].name
            if name in left and (after := use_item(edition, before, use)) not in seen:
                seen.add(after)
                yield from ((use, *rest) for rest in search(after, without(left, name)))

    yield from islice(search(hand, names), 1 if plain else None)


def short_mines(edition: Edition, board: Board) -> list[int]:
    """The mines that are due to be filled up, in order."""
    return [at for at, gems in enumerate(board.mines) if len(gems) < edition.refill_below]


def fits(board: Board, mine: int, gem: str) -> bool:
    """A second black for one mine goes back."""
    return gem != "black" or "black" not in board.mines[mine]


def put_gem(board: Board, mine: int, gem: str) -> Board:
    return board._replace(mines=replaced(board.mines, mine, sort_gems((*board.mines[mine], gem))))

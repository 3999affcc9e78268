"""Steps 6 and 7 of a turn: handing in items, and refilling the mines."""

from collections.abc import Iterator

from kibitz.games.core.errors import IllegalMoveError, TooManyMovesError
from kibitz.games.touria.board import Board, replaced
from kibitz.games.touria.edition import Edition
from kibitz.games.touria.hand import Hand, sort_gems, without

FULL_MINE = 2
MAX_ITEM_USES = 20_000


def usable_items(edition: Edition, hand: Hand) -> list[str]:
    items = (edition.item[name] for name in dict.fromkeys(hand.items))
    return [item.name for item in items if item.trades and hand.has(item.pay)]


def use_item(edition: Edition, hand: Hand, name: str) -> Hand:
    hand, item = hand.hand_in(name), edition.item[name]
    if not item.trades:
        when = "before the walk" if item.steps else "at a castle door"
        raise IllegalMoveError(f"the {name} pays and gains nothing; it is handed in {when}")
    return hand.pay(item.pay, f"the {name}").gain(item.gain)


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
                f"these items can be handed in in over {MAX_ITEM_USES:,} ways, which is the limit"
            )


def hand_after(edition: Edition, hand: Hand, names: tuple[str, ...]) -> Hand | None:
    """What these items leave, if some order of them can be paid for. None proves that none can."""
    for name in names:
        hand = hand.gain(edition.item[name].gain)
    for name in names:
        if not (edition.item[name].trades and hand.has(edition.item[name].pay)):
            return None
        hand = hand.hand_in(name).pay(edition.item[name].pay, f"the {name}")
    return hand


def first_order(edition: Edition, hand: Hand, names: tuple[str, ...]) -> tuple[str, ...] | None:
    """The order in which `item_uses` hands in just these items; None if there is none."""
    dead: set[Hand] = set()

    def search(before: Hand, left: tuple[str, ...]) -> tuple[str, ...] | None:
        if not left:
            return ()
        for name in usable_items(edition, before):
            if name in left and (after := use_item(edition, before, name)) not in dead:
                if (rest := search(after, without(left, name))) is not None:
                    return name, *rest
                dead.add(after)
        return None

    return search(hand, names)


def short_mines(edition: Edition, board: Board) -> list[int]:
    """The mines that are due to be filled up, in order."""
    return [at for at, gems in enumerate(board.mines) if len(gems) < edition.refill_below]


def fits(board: Board, mine: int, gem: str) -> bool:
    """A second black for one mine goes back."""
    return gem != "black" or "black" not in board.mines[mine]


def put_gem(board: Board, mine: int, gem: str) -> Board:
    return board._replace(mines=replaced(board.mines, mine, sort_gems((*board.mines[mine], gem))))

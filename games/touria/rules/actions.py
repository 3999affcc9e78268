"""Step 5 of a turn: what each place takes and gives.

Luck is the caller's part: what the thief draws, what the die shows, and what replaces an order
or an item. The race reads it from its future; at the table it is chance.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Log
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.words import listing
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.events import Flew
from kibitz.games.touria.rules.hand import Gems, Goods, Hand, as_goods, without
from kibitz.games.touria.rules.names import (
    COLOURED,
    FLIGHTS,
    TOURNAMENT,
    say_item_name,
    say_place,
    say_word,
)
from kibitz.games.touria.rules.walking import coloured

SWORDS_TAKEN = 2
THIEF_DRAWS = 3
PAIR_HEARTS = 2
DIE_PAIR_HEARTS = 3
TOURNAMENT_GOLD = 3

ONE_SWORD = (("swords", 1),)
ONE_GOLD = (("gold", 1),)
ONE_HEART = (("hearts", 1),)
ONE_PURPLE = (("purple", 1),)


class Action(NamedTuple):
    """One action. The fields that its place has no use for are left empty."""

    place: str
    gem: str | None = None  # kept at the thief; paid at the goldsmith or the dragon
    prize: str | None = None  # "hearts" or "gold", at the goldsmith and the tournament
    order: int | None = None  # the gold of the order filled at the trader
    item: str | None = None  # taken at the fairy
    rerolls: int = 0  # at the dragon; swords pay for those that the `items` do not
    items: tuple[str, ...] = ()
    gems: Gems = ()  # paid to the trader for an order's `any`
    repeat: str | None = None  # the item that pays for a repeat, in place of a purple gem


def fly(board: Board, hand: Hand, to: str, log: Log | None = None) -> tuple[Board, Hand]:
    """The observatory's action."""
    if board.pawn != "observatory":
        raise IllegalMoveError(
            tr("only the observatory lets you fly, not the {place}", place=say_place(board.pawn))
        )
    if to not in FLIGHTS:
        raise IllegalMoveError(
            tr("the observatory leads to another action place or the tournament")
        )
    hand = hand.pay(ONE_GOLD, marktr("the observatory costs {price}"))
    if log:
        log.pay(ONE_GOLD, "observatory")
        log.add(Flew, to)
    return board if to == TOURNAMENT else board._replace(pawn=to), hand


def check_place(action: Action, place: str) -> None:
    if action.place == place:
        return
    message = (
        marktr("that is the {place}'s action; you are at the {here}; first 'fly to {place}'")
        if place == "observatory"
        else marktr("that is the {place}'s action; you are at the {here}")
    )
    raise IllegalMoveError(tr(message, place=say_place(action.place), here=say_place(place)))


def repeat_payments(edition: Edition, hand: Hand) -> list[str | None]:
    """What can pay for doing an action again: None for a purple gem, or an item."""
    items = (name for name in dict.fromkeys(hand.items) if edition.item[name].repeats)
    return [*[None] * ("purple" in hand.gems), *items]


def pay_repeat(edition: Edition, hand: Hand, item: str | None, log: Log | None = None) -> Hand:
    if log:
        log.pay(((item or "purple", 1),), "repeat")
    if item is None:
        return hand.pay(ONE_PURPLE, marktr("doing the action again costs {price}"))
    if not edition.item[item].repeats:
        raise IllegalMoveError(tr("the {item} repeats no action", item=say_item_name(item)))
    return hand.hand_in(item)


def pay_rerolls(
    edition: Edition, hand: Hand, rerolls: int, items: tuple[str, ...] = (), log: Log | None = None
) -> Hand:
    """Swords pay for the rolls that the items do not."""
    for name in items:
        if not edition.item[name].rerolls:
            raise IllegalMoveError(
                tr(
                    "the {item} gives no rolls, so it has no use at the dragon",
                    item=say_item_name(name),
                )
            )
        hand, rerolls = hand.hand_in(name), rerolls - edition.item[name].rerolls
    if log:
        log.pay([*((name, 1) for name in items), ("swords", max(rerolls, 0))], "reroll")
    return (
        hand.pay((("swords", rerolls),), marktr("rolling again costs {price}"))
        if rerolls > 0
        else hand
    )


def dragon_takes(edition: Edition, colour: str) -> bool:
    return colour != "black" or edition.dragon_takes_black


def thief_is_done(drawn: Gems) -> bool:
    """He draws three gems, and goes on while all are black."""
    return len(drawn) >= THIEF_DRAWS and bool(coloured(drawn))


def stack_of(edition: Edition, gold: int | None) -> int:
    return [stack.gold for stack in edition.stacks].index(gold or 0)


def choices(edition: Edition, board: Board, hand: Hand, place: str, drawn: Gems) -> list[Action]:
    """What a player can do at a place, once the thief has `drawn` or the die has been rolled."""
    return list(_choices(edition, board, hand, place, drawn))


def _choices(
    edition: Edition, board: Board, hand: Hand, place: str, drawn: Gems
) -> Iterator[Action]:
    match place:
        case "swordmaster":
            yield Action(place)
        case "trader":
            for stack, tile in zip(edition.stacks, board.orders, strict=True):
                for gems in hand.payments(as_goods(tile)) if tile else ():
                    yield Action(place, order=stack.gold, gems=gems)
        case "fairy":
            yield from (Action(place, item=item) for item in dict.fromkeys(board.offer))
        case "fountain" if "black" in hand.gems:
            yield Action(place)
        case "thief":
            yield from (Action(place, gem) for gem in coloured(drawn))
        case "goldsmith":
            for gem in coloured(hand.gems):
                yield Action(place, gem, "gold")
                if hand.gems.count(gem) >= 2:
                    yield Action(place, gem, "hearts")
        case "dragon":
            yield Action(place)
            if board.die in hand.gems and dragon_takes(edition, board.die):
                yield Action(place, board.die)
        case "tournament" if hand.swords:
            yield Action(place, prize="hearts")
            yield Action(place, prize="gold")


def act(
    edition: Edition, board: Board, hand: Hand, action: Action, drawn: Gems, log: Log | None = None
) -> tuple[Board, Hand]:
    """Do an action, once the thief has `drawn` or the die has been rolled.

    A filled order's place and a taken item's place are left empty.
    """
    place = action.place
    if place == "fairy":
        return _take_item(board, hand, action.item, log)
    price, prize = _trade(edition, board, hand, action, drawn)
    if price:
        hand = hand.pay(price, _COSTS.get(place, ""))
    if log:
        log.pay(price, place, action.order)
        log.gain(prize, place, action.order)
    if place == "trader":
        board = board.with_order(stack_of(edition, action.order), ())
    return board, hand.gain(prize) if prize else hand


_COSTS = {
    "fountain": marktr("the fountain costs {price}"),
    "goldsmith": marktr("at the goldsmith that costs {price}"),
    "dragon": marktr("the dragon's heart costs {price}"),
    "tournament": marktr("the tournament costs {price}"),
}


def _trade(
    edition: Edition, board: Board, hand: Hand, action: Action, drawn: Gems
) -> tuple[Goods, Goods]:
    """What an action takes, and what it gives."""
    gem = action.gem
    match action.place:
        case "swordmaster":
            return (), (("swords", SWORDS_TAKEN),)
        case "trader":
            stack = stack_of(edition, action.order)
            gold, tile = edition.stacks[stack].gold, board.orders[stack]
            if not tile:
                raise IllegalMoveError(tr("no order for {gold} gold is open", gold=gold))
            cost = marktr("the order for {gold} gold costs {price}")
            return hand.price(as_goods(tile), action.gems, cost, gold=gold), (("gold", gold),)
        case "fountain":
            return (("black", 1),), ()
        case "thief":
            if gem is None or gem not in coloured(drawn):
                raise IllegalMoveError(
                    tr(
                        "the thief draws {gems}, and you keep a coloured one of those",
                        gems=listing(map(say_word, drawn)),
                    )
                )
            return (), ((gem, 1),)
        case "goldsmith":
            if gem is None or gem not in COLOURED:
                raise IllegalMoveError(tr("the goldsmith takes no black gem"))
            if action.prize == "gold":
                return ((gem, 1),), ONE_GOLD
            return ((gem, 2),), (("hearts", DIE_PAIR_HEARTS if gem == board.die else PAIR_HEARTS),)
        case "dragon":
            return ((), ()) if gem is None else (_dragon_price(edition, board, gem), ONE_HEART)
        case _:
            return ONE_SWORD, ONE_HEART if action.prize == "hearts" else (
                ("gold", TOURNAMENT_GOLD),
            )


def _take_item(board: Board, hand: Hand, item: str | None, log: Log | None) -> tuple[Board, Hand]:
    if item is None or item not in board.offer:
        offered = listing(map(say_item_name, board.offer)) or tr("nothing")
        raise IllegalMoveError(
            tr(
                "the fairy offers {offered}, not {item}",
                offered=offered,
                item=say_item_name(str(item)),
            )
        )
    if log:
        log.gain(((item, 1),), "fairy")
    return board._replace(offer=without(board.offer, item)), hand.take(item)


def _dragon_price(edition: Edition, board: Board, gem: str) -> Goods:
    if gem != board.die:
        raise IllegalMoveError(
            tr(
                "the dragon takes the colour rolled, {die}, not {gem}",
                die=say_word(board.die),
                gem=say_word(gem),
            )
        )
    if not dragon_takes(edition, gem):
        raise IllegalMoveError(tr("in this edition the dragon takes no black gem"))
    return ((gem, 1),)

"""An upper bound on what one place and the items can add to a hand of Touria."""

from collections.abc import Iterator
from typing import NamedTuple

from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Hand, as_goods
from kibitz.games.touria.rules.names import COLOURED, FLIGHTS

KNOWN_EFFECTS = "steps turns flight rerolls repeats door pay gain elixirs manual"


class _Gain(NamedTuple):
    hearts: int = 0
    gold: int = 0
    blacks: int = 0  # got rid of
    swords: int = 0
    items: tuple[str, ...] = ()


def in_reach(edition: Edition, goal: int, board: Board, hand: Hand, place: str | None) -> bool:
    """False only if the turn cannot end with the goal. With no place, only items are left."""
    if place == "observatory" and hand.gold:
        paid = hand._replace(gold=hand.gold - 1)
        if any(in_reach(edition, goal, board, paid, to) for to in FLIGHTS):
            return True
    gains = _gains(edition, board, hand, place)
    return any(_is_enough(edition, goal, hand, gain) for gain in (_Gain(), *gains))


def _gains(edition: Edition, board: Board, hand: Hand, place: str | None) -> Iterator[_Gain]:
    """The gems that pay for one action may pay for its repeat too: that only overestimates.

    No gain needs a black gem, so a hand without those that a walk would bring stands for one with.
    """
    times = 1 + bool(actions.repeat_payments(edition, hand))
    match place:
        case "swordmaster":
            yield _Gain(swords=times * actions.SWORDS_TAKEN)
        case "fountain":
            yield _Gain(blacks=times)
        case "dragon":
            yield _Gain(hearts=min(times, len(hand.gems)), blacks=times)
        case "trader":
            most = max((stack.gold for stack in edition.stacks), default=0)
            blacks = (tile.count("black") for stack in edition.stacks for tile in stack.tiles)
            taken = times * max(blacks, default=0)
            for stack, tile in zip(edition.stacks, board.orders, strict=True):
                if tile and hand.payments(as_goods(tuple(g for g in tile if g != "black"))):
                    yield _Gain(gold=stack.gold + most * (times - 1), blacks=taken)
        case "goldsmith":
            pairs = (gem for gem in COLOURED for _ in range(hand.amount(gem) // 2))
            hearts = [
                actions.DIE_PAIR_HEARTS if gem == board.die else actions.PAIR_HEARTS
                for gem in pairs
            ]
            for count in range(min(times, len(hearts)) + 1):
                yield _Gain(sum(sorted(hearts, reverse=True)[:count]), times - count)
        case "tournament":
            for spent in range(1, min(times, hand.swords) + 1):
                for won in range(spent + 1):
                    yield _Gain(won, (spent - won) * actions.TOURNAMENT_GOLD, swords=-spent)
        case "fairy":
            for name in board.offer:
                yield _Gain(items=(name,))
                if times > 1 or edition.item[name].repeats:
                    yield from (_Gain(items=(name, other.name)) for other in edition.items)


def _is_enough(edition: Edition, goal: int, hand: Hand, gain: _Gain) -> bool:
    """Of what an item costs, only swords count."""
    hearts, gold, blacks = hand.hearts + gain.hearts, hand.gold + gain.gold, gain.blacks
    items = [edition.item[name] for name in hand.items + gain.items]
    trades = [(dict(item.pay), dict(item.gain)) for item in items]
    swords = hand.swords + gain.swords + sum(got.get("swords", 0) for _, got in trades)
    for paid, got in trades:
        if paid.get("swords", 0) <= swords:
            hearts, gold = hearts + got.get("hearts", 0), gold + got.get("gold", 0)
            blacks += paid.get("black", 0)
    return min(hearts, gold) >= goal and hand.amount("black") <= blacks

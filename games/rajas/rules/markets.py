"""The most money that some markets can make from one stock."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, combinations, product
from operator import add

from kibitz.games.rajas.rules.names import ALIKE, ANY, DIFFERENT, GOODS
from kibitz.games.rajas.rules.province import Market

Stock = tuple[tuple[int, ...], ...]  # for each of GOODS, its prices in the order of selling
Sale = tuple[tuple[str, int], ...]  # (kind, price) of each good sold


def takes(kind: str, goods: tuple[str, ...]) -> bool:
    """Whether a market of this kind buys these goods together, if it takes as many."""
    kinds = {ANY: len(set(goods)), ALIKE: 1, DIFFERENT: len(goods)}
    return len(set(goods)) == kinds[kind] if kind in kinds else set(goods) == {kind}


def shares(market: Market) -> list[tuple[int, ...]]:
    """The ways for a market that buys alike or different goods to make room for each of GOODS."""
    if market.goods == ALIKE:
        return [tuple(market.sells * (good == one) for good in GOODS) for one in GOODS]
    kinds = combinations(GOODS, min(market.sells, len(GOODS)))
    return [tuple(int(good in some) for good in GOODS) for some in kinds]


def capacities(markets: Iterable[Market]) -> tuple[int, ...]:
    """How many goods these markets take: of each of GOODS, and then of any."""
    totals = dict.fromkeys((*GOODS, ANY), 0)
    for market in markets:
        if market.goods in totals:
            totals[market.goods] += market.sells
    return tuple(totals.values())


@lru_cache(maxsize=4096)
def _fixed(stock: Stock, markets: tuple[Market, ...]) -> list[list[Market]]:
    """Each market as some for single kinds, or for any, in the way that makes the most money.

    It is dynamic programming over the room that the markets so far make for each kind. Which
    of several best ways it takes does not depend on the markets' order.
    """
    ways: dict[tuple[int, ...], list[list[Market]]] = {capacities(markets): []}
    for market in markets:
        if market.goods not in (ALIKE, DIFFERENT):
            ways = {room: [*parts, [market]] for room, parts in ways.items()}
            continue
        ways = {
            (*map(min, map(add, room, share), map(len, stock)), room[-1]): [
                *parts,
                list(map(Market, GOODS, share)),
            ]
            for room, parts in ways.items()
            for share in shares(market)
        }
    return ways[max(sorted(ways), key=lambda room: money_for(stock, best_counts(stock, room)))]


@lru_cache(maxsize=4096)
def best_counts(stock: Stock, room: tuple[int, ...]) -> tuple[int, ...]:
    """How many of each kind to sell. Prices rise along a row, so a greedy choice can miss."""
    *own, spare = room
    least = [min(len(prices), most) for prices, most in zip(stock, own, strict=True)]
    ranges = (
        range(n, min(len(prices), n + spare) + 1) for prices, n in zip(stock, least, strict=True)
    )
    possible = (counts for counts in product(*ranges) if sum(counts) - sum(least) <= spare)
    return max(possible, key=lambda counts: money_for(stock, counts))


def money_for(stock: Stock, counts: tuple[int, ...]) -> int:
    return sum(sum(prices[:count]) for prices, count in zip(stock, counts, strict=True))


def best_money(stock: Stock, markets: Iterable[Market]) -> int:
    parts = tuple(markets)
    if any(market.goods in (ALIKE, DIFFERENT) for market in parts):
        parts = tuple(chain.from_iterable(_fixed(stock, parts)))
    room = capacities(parts)
    return money_for(stock, best_counts(stock, room))


def best_sales(stock: Stock, markets: list[Market]) -> list[Sale]:
    """What each market sells, where they are reached in this order."""
    parts = [(at, part) for at, some in enumerate(_fixed(stock, tuple(markets))) for part in some]
    room = capacities(part for _, part in parts)
    counts = dict(zip(GOODS, best_counts(stock, room), strict=True))
    kinds: list[list[str]] = [[] for _ in markets]
    for at, (kind, sells) in sorted(parts, key=lambda part: part[1].goods == ANY):
        for good in GOODS if kind == ANY else [kind]:
            sold = min(counts[good], sells)
            kinds[at] += [good] * sold
            counts[good], sells = counts[good] - sold, sells - sold
    prices = {good: iter(row) for good, row in zip(GOODS, stock, strict=True)}
    return [tuple((good, next(prices[good])) for good in sold) for sold in kinds]

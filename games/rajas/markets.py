"""The most money that some markets can make from one stock."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from kibitz.games.rajas.names import ANY, GOODS
from kibitz.games.rajas.province import Market

Stock = tuple[tuple[int, ...], ...]  # for each of GOODS, its prices in the order of selling
Sale = tuple[tuple[str, int], ...]  # (kind, price) of each good sold


def capacities(markets: Iterable[Market]) -> tuple[int, ...]:
    """How many goods the markets take: of each of GOODS, and then of any."""
    totals = dict.fromkeys((*GOODS, ANY), 0)
    for market in markets:
        totals[market.goods] += market.sells
    return tuple(totals.values())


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


def best_money(stock: Stock, room: tuple[int, ...]) -> int:
    return money_for(stock, best_counts(stock, room))


def best_sales(stock: Stock, markets: list[Market]) -> list[Sale]:
    """What each market sells, where they are reached in this order."""
    counts = dict(zip(GOODS, best_counts(stock, capacities(markets)), strict=True))
    kinds: list[list[str]] = [[] for _ in markets]
    for at in sorted(range(len(markets)), key=lambda at: markets[at].goods == ANY):
        for good in GOODS if markets[at].goods == ANY else [markets[at].goods]:
            sold = min(counts[good], markets[at].sells - len(kinds[at]))
            kinds[at] += [good] * sold
            counts[good] -= sold
    prices = {good: iter(row) for good, row in zip(GOODS, stock, strict=True)}
    return [tuple((good, next(prices[good])) for good in sold) for sold in kinds]

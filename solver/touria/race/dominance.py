"""Dominance rules that both engines use. docs/race-search.md gives the reasons."""

from kibitz.games.touria.rules.edition import Edition, Item
from kibitz.games.touria.rules.names import ANY
from kibitz.games.touria.rules.routes import Route


def shortest_routes(edition: Edition, start: str, end: str) -> list[Route]:
    """Only the shortest over given mines: more gold is never worse."""
    shortest = {frozenset(route.mines): route for route in reversed(edition.map.routes(start, end))}
    return sorted(shortest.values(), key=lambda route: len(route.path))


def is_used_at_once(item: Item) -> bool:
    """A pure gain is never better later."""
    has_other_use = item.walks or item.rerolls or item.repeats
    leaves_choice = not dict(item.gain).keys().isdisjoint({"black", ANY})
    return item.trades and not (item.pay or has_other_use or leaves_choice)


def waits_for_goal(edition: Edition, item: Item) -> bool:
    """What it gives counts only at the goal."""
    hearts_are_paid = any("hearts" in dict(other.pay) for other in edition.items)
    useful_sooner = dict(item.gain).keys() - ({"hearts"} if not hearts_are_paid else set())
    return item.trades and not is_used_at_once(item) and not useful_sooner

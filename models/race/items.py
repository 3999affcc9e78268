"""Handing in items at the end of a turn, in an order in which each can be paid for."""

from collections import Counter
from itertools import pairwise

import networkx as nx
from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.edition import Item
from kibitz.models.naming import named
from kibitz.models.race.choice import Choice
from kibitz.models.race.holdings import Holdings, Trade, held

Use = tuple[str, IntVar]  # an item, and how many of it are handed in


def _feeds(giver: Item, taker: Item) -> bool:
    return not dict(giver.gain).keys().isdisjoint(dict(taker.pay))


def _components(items: list[Item]) -> list[list[Item]]:
    """The strongly connected components of items that pay for one another, suppliers first.

    It never hurts to hand in a supplier earlier, so only the order within a group is a decision.
    """
    graph: nx.DiGraph[Item] = nx.DiGraph()
    graph.add_nodes_from(items)
    graph.add_edges_from((one, other) for one in items for other in items if _feeds(one, other))
    groups = nx.condensation(graph)
    return [sorted(groups.nodes[group]["members"]) for group in nx.topological_sort(groups)]


def _trade_of(item: Item, times: IntVar) -> Trade:
    return Trade(times, ((held(item.name), 1), *item.pay), item.gain, "item", item.name)


class Items:
    def __init__(self, cp: CpModel, race: Race, holdings: Holdings) -> None:
        self._cp = cp
        self._holdings = holdings
        self._copies = Counter(race.hand.items + race.board.offer + race.future.items)
        self._counted: Counter[str] = Counter()
        self._items = [item for item in race.edition.items if item.trades]
        self._notation = {item: use for use, item in race.edition.variant.items()}
        self._components = _components([item for item in self._notation if item.trades])

    def hand_in(self) -> list[Use]:
        """The uses of items in one turn, in the order of play."""
        self._raise_bounds()
        uses = []
        for group in self._components:
            if items := [item for item in group if self._counted[item.name]]:
                in_a_cycle = len(items) > 1 or _feeds(items[0], items[0])
                uses += self._one_by_one(items) if in_a_cycle else self._all_at_once(items[0])
        return uses

    def _raise_bounds(self) -> None:
        """A copy gains once in the whole race, so it counts in the first turn that may hold it."""
        most = self._holdings.most
        for name, copies in self._copies.items():
            most[held(name)] = min(most[held(name)], copies)
        for item in self._items:
            new = most[held(item.name)] - self._counted[item.name]
            self._counted[item.name] += new
            most.update({good: new * amount for good, amount in item.most_gained})

    def _all_at_once(self, item: Item) -> list[Use]:
        count = self._cp.new_int_var(
            0, self._counted[item.name], named("use", self._notation[item])
        )
        self._holdings.apply([_trade_of(item, count)])
        return [(self._notation[item], count)]

    def _one_by_one(self, items: list[Item]) -> list[Use]:
        slots: list[Choice[str | None]] = []
        uses = {self._notation[item]: item for item in items}
        for n in range(sum(self._counted[name] for name in {item.name for item in items})):
            slots.append(Choice.among(self._cp, [None, *uses], f"use{n + 1}"))
            self._holdings.apply(_trade_of(item, slots[-1][use]) for use, item in uses.items())
            self._holdings.materialise()
        for slot, following in pairwise(slots):
            self._cp.add_implication(slot[None], following[None])
        return [(use, slot[use]) for slot in slots for use in uses]

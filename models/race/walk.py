"""The pawn: its route, what the steps cost, and the observatory's flight."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.touria.actions import ONE_GOLD
from kibitz.games.touria.names import FLIGHTS, TOURNAMENT
from kibitz.games.touria.race import Race
from kibitz.games.touria.routes import Route
from kibitz.models.race.choice import Choice, any_of, partition, total
from kibitz.models.race.holdings import Holdings, Trade, held

Leg = tuple[str, str | None]  # from where to where; None in the stuck turn

_STAY = Route((), ())


class Movement(NamedTuple):
    """Where one turn takes the pawn."""

    route: Choice[tuple[Leg, Route]]
    passes: dict[str, IntVar]  # whether each mine is on the route
    items: dict[str, IntVar]  # how many of each are handed in for steps
    toll: IntVar  # the gold paid for steps
    flight: Choice[str | None]
    acts_at: dict[str, IntVar]  # whether each place's action may be done


class Pawn:
    def __init__(self, cp: CpModel, race: Race, checkpoint: Callable[[], None]) -> None:
        self._cp = cp
        self._edition = race.edition
        self._checkpoint = checkpoint
        self.place = Choice.among(cp, [race.board.pawn])

    def walk(self, to: Choice[str | None], holdings: Holdings) -> Movement:
        legs = self.place.join(to)
        route = self._choose_route(legs, holdings)
        items = self._hand_in_items(to[None], holdings)
        toll = self._pay_steps(route, items, holdings)
        flight = self._fly(to, holdings)
        self._move_pawn(legs, flight)
        acts_at = {
            place: flight[place]
            if place == TOURNAMENT
            else any_of(self._cp, [to[place], flight[place]])
            for place in FLIGHTS
        }
        return Movement(route, self._mines_passed(route), items, toll, flight, acts_at)

    def _choose_route(self, legs: Choice[Leg], holdings: Holdings) -> Choice[tuple[Leg, Route]]:
        longest = self._edition.free_steps + holdings.most["gold"]
        longest += sum(item.steps * holdings.most[held(item.name)] for item in self._edition.items)

        def affordable(leg: Leg) -> list[Route]:
            self._checkpoint()
            start, end = leg
            routes = self._edition.map.routes(start, end) if end else [_STAY]
            return [route for route in routes if len(route.path) <= longest]

        return legs.split(affordable)

    def _mines_passed(self, routes: Choice[tuple[Leg, Route]]) -> dict[str, IntVar]:
        over: dict[str, list[IntVar]] = defaultdict(list)
        for (_, route), taken in routes.literals.items():
            for mine in route.mines:
                over[mine].append(taken)
        passes = {}
        for mine in self._edition.mines:
            self._checkpoint()
            passes[mine] = any_of(self._cp, over[mine])
        return passes

    def _hand_in_items(self, stuck: IntVar, holdings: Holdings) -> dict[str, IntVar]:
        items = {}
        for item in self._edition.items:
            if item.steps and (most := holdings.most[held(item.name)]):
                items[item.name] = self._cp.new_int_var(0, most, item.name)
                self._cp.add(items[item.name] == 0).only_enforce_if(stuck)
        holdings.apply(Trade(count, ((held(name), 1),)) for name, count in items.items())
        return items

    def _pay_steps(
        self, routes: Choice[tuple[Leg, Route]], items: dict[str, IntVar], holdings: Holdings
    ) -> IntVar:
        extra = routes.map(lambda taken: max(0, len(taken[1].path) - self._edition.free_steps))
        owed = total(steps * holds for steps, holds in extra.literals.items())
        most = min(max(extra.literals, default=0), holdings.most["gold"])
        toll = self._cp.new_int_var(0, most, "toll")
        if items:
            waived = total(self._edition.item[name].steps * n for name, n in items.items())
            self._cp.add_max_equality(toll, [0, owed - waived])
        else:
            self._cp.add(toll == owed)
        holdings.apply([Trade(toll, ONE_GOLD)])
        return toll

    def _fly(self, to: Choice[str | None], holdings: Holdings) -> Choice[str | None]:
        flight = Choice.among(self._cp, [None, *FLIGHTS])
        flies = flight.where(bool)
        self._cp.add_implication(flies, to["observatory"])
        holdings.apply([Trade(flies, ONE_GOLD)])
        return flight

    def _move_pawn(self, legs: Choice[Leg], flight: Choice[str | None]) -> None:
        """After the tournament the pawn stands at the observatory, as if it had not flown."""
        ways: dict[str, list[IntVar]] = defaultdict(list)
        flown = {place: flight[place] for place in FLIGHTS if place != TOURNAMENT}
        stays, arrivals = self._cp.new_bool_var(""), list[IntVar]()
        for (start, end), holds in legs.literals.items():
            (arrivals if end == "observatory" else ways[end or start]).append(holds)
        partition(self._cp, any_of(self._cp, arrivals), [stays, *flown.values()])
        for place, holds in (flown | {"observatory": stays}).items():
            ways[place].append(holds)
        self.place = Choice(self._cp, {place: any_of(self._cp, ways[place]) for place in ways})

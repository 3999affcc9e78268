"""The pawn: its route, what the steps cost, and the observatory's flight."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.actions import ONE_GOLD
from kibitz.games.touria.rules.names import FLIGHTS, TOURNAMENT
from kibitz.games.touria.rules.routes import Route
from kibitz.models.base import total
from kibitz.models.naming import named
from kibitz.models.race.choice import Choice, any_of, partition
from kibitz.models.race.holdings import Holdings, Trade, held
from kibitz.models.race.towers import TowerChoice

Leg = tuple[str, str | None]  # from where to where; None in the stuck turn

_STAY = Route((), ())
FLIGHT = Route(("by item",), ())  # by an item; its one step costs nothing


class Movement(NamedTuple):
    """Where one turn takes the pawn."""

    route: Choice[tuple[Leg, Route]]
    passes: dict[str, IntVar]  # whether each mine is on the route
    items: dict[str, IntVar]  # how many of each are handed in before the walk
    toll: IntVar  # the gold paid for steps
    flight: Choice[str | None]
    acts_at: dict[str, IntVar]  # whether each place's action may be done


class Pawn:
    def __init__(self, cp: CpModel, race: Race, checkpoint: Callable[[], None]) -> None:
        self._cp = cp
        self._edition, self._tolls = race.edition, race.tolls
        self._checkpoint = checkpoint
        self.place = Choice.among(cp, [race.board.pawn])

    def walk(self, tower_choice: TowerChoice, holdings: Holdings) -> Movement:
        legs = self.place.join(to := tower_choice.to, name="leg")
        route = self._choose_route(legs, holdings)
        items = self._hand_in_items(to[None], holdings)
        self._pay_turns(tower_choice, items)
        self._pay_flight(route, items)
        toll = self._pay_steps(route, items, holdings)
        flight = self._fly(to, holdings)
        self._move_pawn(legs, flight)
        acts_at = {
            place: flight[place]
            if place == TOURNAMENT
            else any_of(self._cp, [to[place], flight[place]], named("visits", place))
            for place in FLIGHTS
        }
        return Movement(route, self._mines_passed(route), items, toll, flight, acts_at)

    def _choose_route(self, legs: Choice[Leg], holdings: Holdings) -> Choice[tuple[Leg, Route]]:
        longest = self._edition.free_steps + holdings.most["gold"]
        longest += sum(item.steps * holdings.most[held(item.name)] for item in self._edition.items)

        may_fly = any(i.flight and holdings.most[held(i.name)] for i in self._edition.items)

        def affordable(leg: Leg) -> list[Route]:
            self._checkpoint()
            start, end = leg
            routes = self._edition.map.routes(start, end) if end else [_STAY]
            flights = [FLIGHT] if end and may_fly else []
            return [route for route in routes if len(route.path) <= longest] + flights

        return legs.split(affordable, "route")

    def _mines_passed(self, routes: Choice[tuple[Leg, Route]]) -> dict[str, IntVar]:
        over: dict[str, list[IntVar]] = defaultdict(list)
        for (_, route), taken in routes.literals.items():
            for mine in route.mines:
                over[mine].append(taken)
        passes = {}
        for mine in self._edition.mines:
            self._checkpoint()
            passes[mine] = any_of(self._cp, over[mine], named("passes", mine))
        return passes

    def _hand_in_items(self, stuck: IntVar, holdings: Holdings) -> dict[str, IntVar]:
        items = {}
        for item in self._edition.items:
            if item.walks and (most := holdings.most[held(item.name)]):
                items[item.name] = self._cp.new_int_var(0, most, named("walk_with", item.name))
                self._cp.add(items[item.name] == 0).only_enforce_if(stuck)
        holdings.apply(
            Trade(count, ((held(name), 1),), (), "walk") for name, count in items.items()
        )
        return items

    def _pay_turns(self, tower_choice: TowerChoice, items: dict[str, IntVar]) -> None:
        if choices := tower_choice.free_turns.values():
            made = total(n * holds for turns in choices for n, holds in turns.literals.items())
            self._cp.add(made <= total(self._edition.item[i].turns * n for i, n in items.items()))

    def _pay_flight(self, routes: Choice[tuple[Leg, Route]], items: dict[str, IntVar]) -> None:
        if counts := [count for name, count in items.items() if self._edition.item[name].flight]:
            flies = routes.where(lambda taken: taken[1] == FLIGHT, "item_flight")
            self._cp.add(total(counts) >= 1).only_enforce_if(flies)
            self._cp.add(total(counts) == 0).only_enforce_if(~flies)

    def _pay_steps(
        self, routes: Choice[tuple[Leg, Route]], items: dict[str, IntVar], holdings: Holdings
    ) -> IntVar:
        free = self._edition.free_steps
        extra = routes.map(
            lambda t: 0 if t[1] == FLIGHT else max(0, len(t[1].path) - free), "extra_steps"
        )
        owed = total(steps * holds for steps, holds in extra.literals.items())
        most = min(max(extra.literals, default=0), holdings.most["gold"])
        toll = self._cp.new_int_var(0, most * self._tolls, "toll")
        if items:
            waived = total(self._edition.item[name].steps * n for name, n in items.items())
            self._cp.add_max_equality(toll, [0, owed - waived])
        else:
            self._cp.add(toll == owed)
        holdings.apply([Trade(toll, ONE_GOLD, (), "toll")])
        return toll

    def _fly(self, to: Choice[str | None], holdings: Holdings) -> Choice[str | None]:
        flight = Choice.among(self._cp, [None, *FLIGHTS], "flight")
        flies = flight.where(bool, "flies")
        self._cp.add_implication(flies, to["observatory"])
        holdings.apply([Trade(flies, ONE_GOLD, (), "observatory")])
        return flight

    def _move_pawn(self, legs: Choice[Leg], flight: Choice[str | None]) -> None:
        """After the tournament the pawn stands at the observatory, as if it had not flown."""
        ways: dict[str, list[IntVar]] = defaultdict(list)
        flown = {place: flight[place] for place in FLIGHTS if place != TOURNAMENT}
        stays, arrivals = self._cp.new_bool_var("stays_at_observatory"), list[IntVar]()
        for (start, end), holds in legs.literals.items():
            (arrivals if end == "observatory" else ways[end or start]).append(holds)
        partition(
            self._cp, any_of(self._cp, arrivals, "arrives_at_observatory"), [stays, *flown.values()]
        )
        for place, holds in (flown | {"observatory": stays}).items():
            ways[place].append(holds)
        self.place = Choice(
            self._cp, {place: any_of(self._cp, ways[place], named("pawn", place)) for place in ways}
        )

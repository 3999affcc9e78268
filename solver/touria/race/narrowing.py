"""How the search narrows down a model that has constraints.

Unit propagation turns the constraints into a domain for each variable. What those rule out in
every turn becomes the search's target, so it can refute a horizon alone. It then lists the turns
that keep to the domains and can still win, layer by layer, and the model is cut down to those.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from ortools.sat.python.cp_model import CpModel, Domain, IntVar

from kibitz.games.touria.edition.board_file import MAX_GOAL
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.names import ACTION_PLACES, GOODS, STANDS, TOWERS
from kibitz.models.race.choice import Choice
from kibitz.models.race.holdings import held
from kibitz.models.race.model import RaceModel
from kibitz.models.race.walk import FLIGHT
from kibitz.models.running import Domains, propagate
from kibitz.solver.core.budget import Budget
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race import cpsat_bounds
from kibitz.solver.touria.race.beam import beam_search
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError, concatenate
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.lines import turns_of
from kibitz.solver.touria.race.rules import UNLIMITED, Target, route_table
from kibitz.solver.touria.race.search import AnytimeSearch, warm_up
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, PLACES, POSITION, STATE, STUCK

# The parts that are tried first: the positions after each turn, and whether they are sieved.
# The first is the search's own line.
_GUESSES = (1, False), (60, False), (8, True)
_WIDEST = 20_000
_SLACK_COST = 100  # with a turn to spare, a position takes far longer to sieve
_BEAM_WIDTHS = 30, 300, 3000
_SHORT = 4  # turns; more repay a finer pattern database
_KEPT_SEARCHES = 3  # each has a transposition table
_PARENTS = 64  # expanded at once
_MOST_TURNS = 400_000  # listed in one layer


class Narrowed(NamedTuple):
    cp: CpModel
    whole: bool  # it has every solution of the model
    loose: bool = False  # its later turns are not cut down


def target_of(model: RaceModel, domains: Domains) -> Target:
    """One that every solution meets."""
    turns, end = model.sequence.turns, model.sequence.states[-1].hand

    def never(names: Iterable[str], literals: Iterable[dict[str, IntVar]]) -> int:
        possible = {n for some in literals for n, it in some.items() if domains.most(it)}
        return sum((name not in possible) << at for at, name in enumerate(names))

    places = [
        turn.movement.acts_at | {"observatory": turn.tower_choice.to["observatory"]}
        for turn in turns
    ]
    goal = model.position.goal
    toll = max(domains.most(turn.movement.toll) for turn in turns)
    return Target(
        hearts=max(goal, min(domains.least(end["hearts"]), MAX_GOAL)),
        gold=max(goal, min(domains.least(end["gold"]), MAX_GOAL)),
        swords=domains.least(end["swords"]),
        toll=toll if toll < max(t.movement.toll.domain.max() for t in turns) else UNLIMITED,
        avoided_places=never(PLACES, places) & ~(1 << PLACES.index("castle")),
        avoided_mines=never(model.position.edition.mines, (t.movement.passes for t in turns)),
        avoided_towers=never(TOWERS, (t.tower_choice.tower.literals for t in turns)),
    )


class Narrowing:
    """For one race. It keeps what its searches have proved."""

    def __init__(self, race: Race, budget: Budget) -> None:
        self._race, self._budget = race, budget
        goal = Target(race.goal, race.goal)
        self._free = self._latest = _TargetSearch(race, budget, goal)
        self._searches = {goal: self._free}

    @property
    def lower(self) -> int:
        """No line has fewer turns, whatever the constraints."""
        return self._free.search.lower

    def solve(self, most: int) -> None:
        """Raise `lower` to the optimum with no constraints, or beyond `most`."""
        self._free.refutes(most)

    def suggest(self, most: int) -> int | None:
        """The turns of a line that beams find for the latest target."""
        return self._latest.beam(most)

    def parts(
        self, model: RaceModel, guesses: bool, proves: bool
    ) -> Iterator[tuple[CpModel, bool]]:
        """Ever larger parts of the model, up to a whole one, unless the search refutes it.

        The caller may add to the model between them.
        """
        size = wanted = domains = None
        for width, sieved in *_GUESSES * guesses, (None, True):
            if size != (size := len(model.cp.proto.constraints)):
                domains = propagate(model.cp)
            if domains is None:
                return
            search = self._latest = self._search_for(target_of(model, domains))
            if proves and search.refutes(model.turns):
                return
            if width == 1:
                part = search.along_its_line(model)
            elif width:
                wanted = _wanted(model) if wanted is None else wanted
                part = search.narrowed(model, domains, width, sieved and proves, wanted)
            else:
                # With no turn to spare, few positions can win, and the search soon says which.
                widest = _WIDEST if search.search.lower == model.turns else _WIDEST // _SLACK_COST
                part = search.narrowed(model, domains, widest * proves, proves, None)
                if part.loose:
                    cpsat_bounds.add_bounds(model, self._race, part.cp)
            if part:
                yield part.cp, part.whole
                if part.whole:
                    return

    def _search_for(self, target: Target) -> "_TargetSearch":
        if target not in self._searches:
            if len(self._searches) > _KEPT_SEARCHES:
                del self._searches[list(self._searches)[1]]
            self._searches[target] = _TargetSearch(self._race, self._budget, target, self.lower)
        return self._searches[target]


class _TargetSearch:
    def __init__(self, race: Race, budget: Budget, target: Target, lower: int = 1) -> None:
        self._race = race
        self._judge = SearchContext(race, budget, target=target)
        self._lister = SearchContext(race, budget, dominance=False, target=target)
        self._ida = IdaStar(self._judge)
        self.search = AnytimeSearch(self._judge, self._ida, self._judge.start, lower)
        warm_up(self._judge)

    def refutes(self, turns: int) -> bool:
        """Whether it is proved that no line of up to so many turns meets the target."""
        search = self.search
        if search.lower <= turns and search.lower != search.upper:
            search.most = turns
            with suppress(TooManySuccessorsError):
                search.run()
        return search.lower > turns

    def beam(self, most: int) -> int | None:
        search = self.search
        with suppress(TooManySuccessorsError):
            for width in _BEAM_WIDTHS:
                turns = most if search.upper is None else search.upper - 1
                line = beam_search(self._judge, self._judge.start, width, turns)
                search.best = search.best if line is None else line
        return search.upper

    def along_its_line(self, model: RaceModel) -> Narrowed | None:
        if self.search.best is None or self.search.upper != model.turns:
            return None
        cp = model.cp.clone()
        # A line to a target above the goal may pass the goal on the way, and the referee ends it.
        endless = replace(self._race, goal=UNLIMITED)
        (context := copy(self._judge)).race = endless
        line = turns_of(context, endless, self.search.best)
        for variable, value in cpsat_bounds.outline(model, endless, line):
            cp.add(variable == value)
        return Narrowed(cp, whole=False)

    def narrowed(
        self, model: RaceModel, domains: Domains, width: int, sieved: bool, wanted: int | None
    ) -> Narrowed:
        """The model, cut down to up to `width` positions after each turn.

        If they are `sieved`, each can win in time. With `wanted`, the best of a wider layer are
        kept, as in a beam search. Without it the cutting ends there, and no solution is lost.
        """
        cp, whole, parents = model.cp.clone(), True, self._lister.start
        seen = np.zeros(1, np.int64)  # by position, the wanted points on the way to it
        for context in self._judge, self._lister:
            context.prepare_bounds(model.turns - 1, detail=int(model.turns > _SHORT))
        try:
            for turn in range(1, model.turns + 1):
                columns, left = _Columns(model, turn), model.turns - turn
                turns = self._turns_from(parents, columns, domains, left)
                positions, which = _distinct(turns)
                met = self._points[turns["route"]] | 1 << turns["pawn"].astype(np.int64)
                met = seen[turns["parent"]] | met & (wanted or 0)
                np.maximum.at(seen := np.zeros(len(positions), np.int64), which, met)
                kept = _varied(positions, seen)
                if sieved and left:
                    kept = self._survivors(positions, kept, width, left)
                if len(kept) > width and left:
                    if wanted is None:
                        return Narrowed(cp, whole, loose=True)
                    whole, kept = False, kept[:width]
                columns.restrict(cp, turns[np.isin(which, kept)])
                parents, seen = positions[kept], seen[kept]
                if not len(kept):
                    break
        except TooManySuccessorsError:
            return Narrowed(cp, whole, loose=True)
        return Narrowed(cp, whole)

    @cached_property
    def _points(self) -> Array:
        """By route, a bit set: the place where it ends, and then its mines. The last is `STUCK`."""
        routes = self._lister.routes
        ends = [1 << PLACES.index(route.path[-1]) if route.path else 0 for route in routes.listed]
        return np.append(routes.packed["mines"].astype(np.int64) << len(PLACES) | ends, 0)

    def _turns_from(
        self, parents: Array, columns: "_Columns", domains: Domains, left: int
    ) -> Array:
        found: list[Array] = []
        for first in range(0, len(parents), _PARENTS):
            states = self._lister.successors(parents[first : first + _PARENTS], left + 1)
            states["parent"] += first
            allowed, goods = columns.allowed(states, domains), states["goods"]
            if left:  # the race would be over
                is_short = goods[:, HEARTS : GOLD + 1].min(axis=1) < self._race.goal
                allowed &= is_short | (goods[:, BLACK] > 0)
            found.append(states[allowed])
            if sum(map(len, found)) > _MOST_TURNS:
                raise TooManySuccessorsError
        return concatenate(found)

    def _survivors(self, positions: Array, order: Array, width: int, left: int) -> Array:
        """Those that can win in time, in that order: all, or more than `width`."""
        kept, done = order[:0], 0
        while len(kept) <= width and done < len(order):
            batch = order[done : done + max(done, width + 1)]
            kept = np.append(kept, batch[self._ida.survivors(positions[batch], left)])
            done += len(batch)
        return kept


def _wanted(model: RaceModel) -> int:
    """The places and mines that the constraints cannot do without, as a bit set."""
    points = {PLACES.index(place): model.visits(place) for place in ACTION_PLACES}
    mines = enumerate(model.position.edition.mines, len(PLACES))
    wanted = 0
    for bit, count in (points | {bit: model.passes(mine) for bit, mine in mines}).items():
        (without := model.cp.clone()).add(count == 0)
        wanted |= (propagate(without) is None) << bit
    return wanted


def _varied(positions: Array, seen: Array) -> Array:
    """An order, best first, in which those alike in `seen`, or else in the pawn, take turns."""
    groups = seen if seen.any() else positions["pawn"]
    order = np.lexsort((-positions["score"], -groups.astype(np.int64)))
    sorted_groups = -groups[order].astype(np.int64)
    ranks = np.arange(len(order)) - np.searchsorted(sorted_groups, sorted_groups)
    return order[np.argsort(ranks, kind="stable")]


def _distinct(turns: Array) -> tuple[Array, Array]:
    """The positions that they lead to, and which of those each leads to."""
    raw = turns.view(np.uint8).reshape(len(turns), STATE.itemsize)[:, : POSITION.itemsize]
    keys = np.ascontiguousarray(raw).view(f"V{POSITION.itemsize}").ravel()
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return turns[first], which


class _Columns:
    """What the search's states and the model's variables both say about one turn."""

    def __init__(self, model: RaceModel, turn: int) -> None:
        self._decisions, self._after = model.sequence.turns[turn - 1], model.sequence.states[turn]
        self._edition = model.position.edition

    def _choices(self, states: Array) -> Iterator[tuple[Array, dict[int, IntVar]]]:
        def by_index(choice: Choice[Any], values: tuple[Any, ...]) -> dict[int, IntVar]:
            return {values.index(value): literal for value, literal in choice.literals.items()}

        chosen, after = self._decisions.tower_choice, self._after
        numbers, routes = _route_numbers(self._edition), self._decisions.movement.route.literals
        walks = {numbers[way]: literal for way, literal in routes.items() if way[0][1]}
        yield states["route"], walks | {STUCK: chosen.to[None]}
        yield states["sword"], by_index(chosen.sword, (*TOWERS, None))
        yield states["tower"], by_index(chosen.tower, TOWERS)
        yield states["pawn"], by_index(after.pawn, PLACES)
        for at, tower in enumerate(TOWERS):
            yield states["towers"] >> 2 * at & 3, after.faces[tower].literals

    def _amounts(self, states: Array) -> Iterator[tuple[Array, IntVar]]:
        hand = self._after.hand
        yield from ((states["goods"][:, at], hand[good]) for at, good in enumerate(GOODS))
        for at, name in enumerate(map(held, self._edition.item)):
            if name in hand:
                yield states["items"][:, at], hand[name]

    def allowed(self, states: Array, domains: Domains) -> Array:
        fits = np.ones(len(states), bool)
        for values, literals in self._choices(states):
            fits &= np.isin(values, [value for value, it in literals.items() if domains.most(it)])
        for values, variable in self._amounts(states):
            fits &= (values >= domains.least(variable)) & (values <= domains.most(variable))
        return fits

    def restrict(self, cp: CpModel, states: Array) -> None:
        for values, literals in self._choices(states):
            present = set(np.unique(values).tolist())
            cp.add_bool_and(~literal for value, literal in literals.items() if value not in present)
        for values, variable in self._amounts(states):
            cp.add_linear_expression_in_domain(
                variable, Domain.from_values(np.unique(values).tolist())
            )


@lru_cache(maxsize=64)
def _route_numbers(edition: Any) -> dict[Any, int]:
    table, numbers = route_table(edition, dominance=False), dict[Any, int]()
    for start, end in np.ndindex(len(STANDS), len(ACTION_PLACES)):
        leg = PLACES[start], PLACES[end]
        numbers |= {(leg, table.listed[n]): n for n in range(*table.ranges[start, end])}
        numbers[leg, FLIGHT] = int(table.flights[start, end])
    return numbers

"""How the search narrows down a model that has constraints.

Unit propagation turns the constraints into a domain for each variable. What those rule out in
every turn becomes the search's target, so it can refute a horizon alone. It then lists the turns
that keep to the domains and can still win, layer by layer, and the model is cut down to those.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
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
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError, concatenate
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.rules import UNLIMITED, Target, route_table
from kibitz.solver.touria.race.search import AnytimeSearch, warm_up
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, PLACES, POSITION, STATE, STUCK

_WIDTHS = 8, 100  # positions after each turn, in the parts that are tried first
_WIDEST = 20_000
_KEPT_SEARCHES = 3  # each has a transposition table
_PARENTS = 64  # expanded at once
_MOST_TURNS = 400_000  # listed in one layer


class Narrowed(NamedTuple):
    cp: CpModel
    whole: bool  # it has every solution of the model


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
        self._free = _TargetSearch(race, budget, goal)
        self._searches = {goal: self._free}

    @property
    def lower(self) -> int:
        """No line has fewer turns, whatever the constraints."""
        return self._free.search.lower

    def solve(self, most: int) -> None:
        """Raise `lower` to the optimum with no constraints, or beyond `most`."""
        self._free.refutes(most)

    def parts(self, model: RaceModel, guesses: bool, proves: bool) -> Iterator[Narrowed]:
        """Ever larger parts of the model, up to a whole one, unless the search refutes it.

        The caller may add to the model between them.
        """
        for attempt in range(0 if guesses else len(_WIDTHS), len(_WIDTHS) + 1):
            if (domains := propagate(model.cp)) is None:
                return
            search = self._search_for(target_of(model, domains))
            if proves and search.refutes(model.turns):
                return
            # With no turn to spare, few positions can win, and the search soon says which.
            tight = proves and search.search.lower == model.turns
            if attempt < len(_WIDTHS):
                part = search.narrowed(model, domains, _WIDTHS[attempt], tight, True)
            else:
                cpsat_bounds.add_bounds(model, self._race)
                part = search.narrowed(model, domains, _WIDEST * tight, tight, False)
            yield part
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

    def narrowed(
        self, model: RaceModel, domains: Domains, width: int, exact: bool, guesses: bool
    ) -> Narrowed:
        """The model, cut down to up to `width` positions after each turn.

        With `exact`, each is one that can win in time. Of a wider layer, the best positions are
        kept if it `guesses`; otherwise the cutting ends there.
        """
        cp, whole, parents = model.cp.clone(), True, self._lister.start
        for context in self._judge, self._lister:
            context.use_large_database(nodes=0)
            context.prepare_bounds(model.turns - 1)
        with suppress(TooManySuccessorsError):
            for turn in range(1, model.turns + 1):
                columns = _Columns(model, turn)
                turns = self._turns_from(parents, columns, domains, model.turns - turn)
                positions, which = _distinct(turns)
                kept = self._best(positions, width, model.turns - turn, exact)
                if len(kept) > width and turn < model.turns:
                    if not guesses:
                        break
                    whole, kept = False, kept[:width]
                columns.restrict(cp, turns[np.isin(which, kept)])
                if not len(parents := positions[kept]):
                    break
        return Narrowed(cp, whole)

    def _turns_from(
        self, parents: Array, columns: "_Columns", domains: Domains, left: int
    ) -> Array:
        found: list[Array] = []
        for first in range(0, len(parents), _PARENTS):
            states = self._lister.successors(parents[first : first + _PARENTS], left + 1)
            allowed, goods = columns.allowed(states, domains), states["goods"]
            if left:  # the race would be over
                allowed &= (goods[:, HEARTS : GOLD + 1].min(axis=1) < self._race.goal) | (
                    goods[:, BLACK] > 0
                )
            found.append(states[allowed])
            if sum(map(len, found)) > _MOST_TURNS:
                raise TooManySuccessorsError
        return concatenate(found)

    def _best(self, positions: Array, width: int, left: int, exact: bool) -> Array:
        """Their indices: all, or more than `width`. The pawn's places take turns, for variety."""
        order = np.lexsort((-positions["score"], positions["pawn"]))
        pawns = positions["pawn"][order]
        order = order[
            np.argsort(np.arange(len(order)) - np.searchsorted(pawns, pawns), kind="stable")
        ]
        if not (exact and left):
            return order
        kept, done = order[:0], 0
        while len(kept) <= width and done < len(order):
            batch = order[done : done + max(done, width + 1)]
            kept = np.append(kept, batch[self._ida.survivors(positions[batch], left)])
            done += len(batch)
        return kept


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
    table, numbers = route_table(edition, dominance=False), {}
    for start, end in np.ndindex(len(STANDS), len(ACTION_PLACES)):
        leg = PLACES[start], PLACES[end]
        numbers |= {(leg, table.listed[n]): n for n in range(*table.ranges[start, end])}
        numbers[leg, FLIGHT] = int(table.flights[start, end])
    return numbers

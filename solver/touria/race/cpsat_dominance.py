"""Dominance rules as clauses. Some best line keeps them all, unless constraints are added."""

from functools import cache, partial
from itertools import zip_longest

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.names import TOURNAMENT, TOWERS
from kibitz.models.race.holdings import held
from kibitz.models.race.model import RaceModel
from kibitz.models.race.walk import FLIGHT
from kibitz.solver.touria.race.dominance import is_used_at_once, shortest_routes, waits_for_goal


def forbid_waste(model: RaceModel, race: Race) -> None:
    _forbid_detours(model, race)
    _forbid_idle_swords(model)
    _time_items(model, race)
    for turn in model.sequence.turns:
        for place in "swordmaster", TOURNAMENT:
            acts = [trade.times for action, trade in turn.acting.first if action.place == place]
            model.cp.add_bool_or(~turn.movement.acts_at[place], *acts)


def _forbid_detours(model: RaceModel, race: Race) -> None:
    shortest = cache(partial(shortest_routes, race.edition))
    for turn in model.sequence.turns:
        model.cp.add_bool_and(
            ~taken
            for ((start, end), route), taken in turn.movement.route.literals.items()
            if end and route != FLIGHT and route not in shortest(start, end)
        )


def _forbid_idle_swords(model: RaceModel) -> None:
    """A sword on a tower that is not used can wait, unless the next turn has one or is stuck."""
    choices = [turn.tower_choice for turn in model.sequence.turns]
    for now, later in zip_longest(choices, choices[1:]):
        needed = [~later.sword[None], later.to[None]] if later else []
        for tower in TOWERS:
            model.cp.add_bool_or(~now.sword[tower], now.tower[tower], *needed)


def _time_items(model: RaceModel, race: Race) -> None:
    edition, sequence = race.edition, model.sequence
    for item in filter(is_used_at_once, edition.items):
        for hand, *_ in sequence.states[1:]:
            model.cp.add(hand.get(held(item.name), 0) == 0)
    for turn in sequence.turns[:-1]:
        for name, count in turn.items:
            if name in edition.item and waits_for_goal(edition, edition.item[name]):
                model.cp.add(count == 0)

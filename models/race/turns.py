"""The time-indexed model: legal turns, one after another, with no goal."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import IntVar

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import Gems
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.routes import Route
from kibitz.games.touria.rules.walking import Stuck, Walk, coloured
from kibitz.models.base import Reader
from kibitz.models.naming import NamingModel
from kibitz.models.race.actions import Acting, Places
from kibitz.models.race.choice import Choice
from kibitz.models.race.draws import Draws
from kibitz.models.race.holdings import Entry, Holdings
from kibitz.models.race.items import Items, Use
from kibitz.models.race.mines import Mines
from kibitz.models.race.towers import TowerChoice, Towers
from kibitz.models.race.walk import Leg, Movement, Pawn


class State(NamedTuple):
    """The position between turns, before the refill."""

    hand: dict[str, IntVar]
    pawn: Choice[str]
    faces: dict[str, Choice[int]]
    mines: list[Choice[Gems]]
    lists: list[Choice[Any]]  # how far the draws, rolls, items and orders are used up


class Decisions(NamedTuple):
    """The variables of one turn."""

    tower_choice: TowerChoice
    movement: Movement
    hauls: dict[str, Choice[Gems]]
    acting: Acting
    items: list[Use]
    ledger: list[Entry]
    way: Choice[tuple[Leg, Route]] | None = None  # the route, where its points are told apart

    def read(self, value_of: Reader) -> Turn:
        options = self.acting.first + self.acting.second
        done = [action for action, trade in options if value_of(trade.times)]
        for name in _names(self.acting.items.items(), value_of):
            done[1] = done[1]._replace(repeat=name)
        flight = self.movement.flight.read(value_of)
        return Turn(self._read_walk(value_of), flight, tuple(done), _names(self.items, value_of))

    def _read_walk(self, value_of: Reader) -> Walk | Stuck:
        tower = self.tower_choice.tower.read(value_of)
        (_, to), route = (self.way or self.movement.route).read(value_of)
        if to is None:
            return Stuck(tower)
        gems = ((m, gem) for m in route.mines for gem in coloured(self.hauls[m].read(value_of)))
        items = _names(self.movement.items.items(), value_of)
        free, sword = self.tower_choice.free_turns.items(), self.tower_choice.sword.read(value_of)
        turns = (each for each, times in free for _ in range(times.read(value_of)))
        return Walk(tower, to, route.path[:-1], tuple(gems), sword, items, tuple(turns))


def _names(uses: Iterable[Use], value_of: Reader) -> tuple[str, ...]:
    return tuple(name for name, count in uses for _ in range(value_of(count)))


class TurnSequence:
    """Each part holds its piece of the position as it is after the steps added so far."""

    def __init__(
        self, cp: NamingModel, race: Race, checkpoint: Callable[[], None] = lambda: None
    ) -> None:
        self._cp = cp
        self.holdings = Holdings(cp, race.hand)
        self.towers = Towers(cp, race)
        self.pawn = Pawn(cp, race, checkpoint)
        self.mines = Mines(cp, race, checkpoint)
        self.draws = Draws(cp, race.future.draws)
        self.places = Places(cp, race, self.draws, self.holdings, checkpoint)
        self.items = Items(cp, race, self.holdings)
        self.turns: list[Decisions] = []
        self.states = [self._state()]  # at the start, and after each turn

    def add_turn(self) -> None:
        """Steps 1 to 6."""
        self._cp.scope, ledger = f"t{len(self.turns) + 1}.", list[Entry]()
        self.holdings.ledger = ledger
        tower_choice = self.towers.choose(self.pawn.place, self.holdings)
        movement = self.pawn.walk(tower_choice, self.holdings)
        hauls = self.mines.take_gems(movement.passes, self.holdings)
        acting = self.places.act(movement.acts_at)
        items = self.items.hand_in()
        self.turns.append(Decisions(tower_choice, movement, hauls, acting, items, ledger))
        self.states.append(self._state())

    def _state(self) -> State:
        places = self.places
        lists: list[Any] = [self.draws.used, places.rolled, places.offer, *places.sold.values()]
        hand, faces = self.holdings.materialise(), dict(self.towers.faces)
        return State(hand, self.pawn.place, faces, list(self.mines.gems.values()), lists)

    def refill(self) -> None:
        """Step 7. It decides nothing, so the last turn can do without it."""
        self.mines.refill(self.draws)

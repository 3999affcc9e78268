"""The time-indexed model: legal turns, one after another, with no goal."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import Gems
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Stuck, Walk, coloured
from kibitz.models.race.actions import Option, Places
from kibitz.models.race.choice import Choice, Reader
from kibitz.models.race.draws import Draws
from kibitz.models.race.holdings import Holdings
from kibitz.models.race.items import Items, Use
from kibitz.models.race.mines import Mines
from kibitz.models.race.towers import TowerChoice, Towers
from kibitz.models.race.walk import Movement, Pawn


class Decisions(NamedTuple):
    """The variables of one turn."""

    tower_choice: TowerChoice
    movement: Movement
    hauls: dict[str, Choice[Gems]]
    actions: tuple[list[Option], list[Option]]
    repeat_items: dict[str, IntVar]  # whether each pays for the repeat
    items: list[Use]

    def read(self, value_of: Reader) -> Turn:
        done = [act for options in self.actions for act, trade in options if value_of(trade.times)]
        for name in _names(self.repeat_items.items(), value_of):
            done[1] = done[1]._replace(repeat=name)
        flight = self.movement.flight.read(value_of)
        return Turn(self._read_walk(value_of), flight, tuple(done), _names(self.items, value_of))

    def _read_walk(self, value_of: Reader) -> Walk | Stuck:
        tower = self.tower_choice.tower.read(value_of)
        (_, to), route = self.movement.route.read(value_of)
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
        self, cp: CpModel, race: Race, checkpoint: Callable[[], None] = lambda: None
    ) -> None:
        self.holdings = Holdings(cp, race.hand)
        self.towers = Towers(cp, race)
        self.pawn = Pawn(cp, race, checkpoint)
        self.mines = Mines(cp, race, checkpoint)
        self.draws = Draws(cp, race.future.draws)
        self.places = Places(cp, race, self.draws, self.holdings, checkpoint)
        self.items = Items(cp, race, self.holdings)
        self.turns: list[Decisions] = []
        # These three are as at the start, and after each turn.
        self.hands = [self.holdings.materialise()]
        self.faces, self.mine_gems = [dict(self.towers.faces)], [list(self.mines.gems.values())]

    def add_turn(self) -> None:
        """Steps 1 to 6."""
        tower_choice = self.towers.choose(self.pawn.place, self.holdings)
        movement = self.pawn.walk(tower_choice, self.holdings)
        hauls = self.mines.take_gems(movement.passes, self.holdings)
        first, second, repeat_items = self.places.act(movement.acts_at)
        items = self.items.hand_in()
        self.turns.append(
            Decisions(tower_choice, movement, hauls, (first, second), repeat_items, items)
        )
        self.hands.append(self.holdings.materialise())
        self.faces.append(dict(self.towers.faces))
        self.mine_gems.append(list(self.mines.gems.values()))

    def refill(self) -> None:
        """Step 7. It decides nothing, so the last turn can do without it."""
        self.mines.refill(self.draws)

"""The four towers: which one a sword turns, which one is used, and what it shows."""

from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.actions import ONE_SWORD
from kibitz.games.touria.rules.names import ACTION_PLACES, FACES, TOWERS
from kibitz.models.race.choice import Choice, partition
from kibitz.models.race.holdings import Holdings, Trade, held


class TowerChoice(NamedTuple):
    """What one turn does with the towers."""

    sword: Choice[str | None]
    tower: Choice[str]
    to: Choice[str | None]  # None in the stuck turn
    free_turns: dict[str, Choice[int]]  # of each tower, by items


class _Rotation(NamedTuple):
    """What one turn does with one tower."""

    sword: bool = False
    walk: bool = False
    stuck: bool = False
    free_turns: int = 0


class Towers:
    def __init__(self, cp: CpModel, race: Race) -> None:
        self._cp = cp
        self._edition, self._sword_turns = race.edition, race.sword_turns
        self._places = dict(zip(TOWERS, race.edition.towers, strict=True))
        self.faces = {
            tower: Choice.among(cp, [face])
            for tower, face in zip(TOWERS, race.board.towers, strict=True)
        }

    def choose(self, pawn: Choice[str], holdings: Holdings) -> TowerChoice:
        swords = [None, *TOWERS] if self._sword_turns and holdings.may_pay(ONE_SWORD) else [None]
        free = sum(item.turns * holdings.most[held(item.name)] for item in self._edition.items)
        tower_choice = TowerChoice(
            Choice.among(self._cp, swords, "sword"),
            Choice.among(self._cp, TOWERS, "tower"),
            Choice.among(self._cp, [*ACTION_PLACES, None], "to"),
            {
                tower: Choice.among(self._cp, range(min(free + 1, FACES)), f"{tower}.free_turns")
                for tower in TOWERS
                if free
            },
        )
        holdings.apply(
            Trade(tower_choice.sword[tower], ONE_SWORD, (), "tower", tower)
            for tower in swords
            if tower
        )
        self._stuck_only_out_of_reach(tower_choice, pawn)
        leads: dict[str | None, list[IntVar]] = {place: [] for place in tower_choice.to.literals}
        for tower in TOWERS:
            for place, holds in self._rotate(tower, tower_choice):
                leads[place].append(holds)
        for place, literals in leads.items():
            partition(self._cp, tower_choice.to[place], literals)
        return tower_choice

    def _stuck_only_out_of_reach(self, tower_choice: TowerChoice, pawn: Choice[str]) -> None:
        stuck = tower_choice.to[None]
        self._cp.add_implication(stuck, tower_choice.sword[None])
        for start, here in pawn.literals.items():
            distance = self._edition.map.distance[start]
            near = [
                ~shown
                for tower, places in self._places.items()
                for face, shown in self.faces[tower].literals.items()
                if distance[places[face]] <= self._edition.free_steps
            ]
            self._cp.add_bool_and(near).only_enforce_if([stuck, here])

    def _rotate(self, tower: str, tower_choice: TowerChoice) -> list[tuple[str | None, IntVar]]:
        """Turn a tower a quarter for the sword and one for its use. Gives where it may lead."""
        options = [_Rotation(), _Rotation(walk=True), _Rotation(stuck=True)]
        if tower in tower_choice.sword.literals:
            options += [_Rotation(sword=True), _Rotation(sword=True, walk=True)]
        free = tower_choice.free_turns.get(tower)
        options = [
            o._replace(free_turns=n) for o in options for n in (free.literals if free else [0])
        ]
        rotations = self.faces[tower].split(lambda _: options, f"{tower}.turns")
        for turns, chosen in free.literals.items() if free else ():
            alike = [holds for (_, r), holds in rotations.literals.items() if r.free_turns == turns]
            partition(self._cp, chosen, alike)
        self.faces[tower] = rotations.map(
            lambda pair: (pair[0] + sum(pair[1])) % FACES, f"{tower}.face"
        )
        by_sword = [holds for (_, rotation), holds in rotations.literals.items() if rotation.sword]
        leads = [
            (
                self._places[tower][(face + r.sword + r.free_turns) % FACES] if r.walk else None,
                holds,
            )
            for (face, r), holds in rotations.literals.items()
            if r.walk or r.stuck
        ]
        partition(self._cp, tower_choice.sword[tower], by_sword)
        partition(self._cp, tower_choice.tower[tower], [holds for _, holds in leads])
        return leads

"""The four towers: which one a sword turns, which one is used, and what it shows."""

from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.touria.actions import ONE_SWORD
from kibitz.games.touria.names import ACTION_PLACES, FACES, TOWERS
from kibitz.games.touria.race import Race
from kibitz.models.race.choice import Choice, share
from kibitz.models.race.holdings import Holdings, Trade


class Aim(NamedTuple):
    """What one turn does with the towers."""

    sword: Choice[str | None]
    tower: Choice[str]
    to: Choice[str | None]  # None in the stuck turn


class _Spin(NamedTuple):
    """What one turn does with one tower."""

    sword: bool = False
    walk: bool = False
    stuck: bool = False


class Towers:
    def __init__(self, cp: CpModel, race: Race) -> None:
        self._cp = cp
        self._edition = race.edition
        self._places = dict(zip(TOWERS, race.edition.towers, strict=True))
        self.faces = {
            tower: Choice.among(cp, [face])
            for tower, face in zip(TOWERS, race.board.towers, strict=True)
        }

    def aim(self, pawn: Choice[str], holdings: Holdings) -> Aim:
        swords = [None, *TOWERS] if holdings.may_pay(ONE_SWORD) else [None]
        aim = Aim(
            Choice.among(self._cp, swords),
            Choice.among(self._cp, TOWERS),
            Choice.among(self._cp, [*ACTION_PLACES, None]),
        )
        holdings.trade(Trade(aim.sword[tower], ONE_SWORD) for tower in swords if tower)
        self._stuck_only_out_of_reach(aim, pawn)
        leads: dict[str | None, list[IntVar]] = {place: [] for place in aim.to.literals}
        for tower in TOWERS:
            for place, holds in self._rotate(tower, aim):
                leads[place].append(holds)
        for place, literals in leads.items():
            share(self._cp, aim.to[place], literals)
        return aim

    def _stuck_only_out_of_reach(self, aim: Aim, pawn: Choice[str]) -> None:
        stuck = aim.to[None]
        self._cp.add_implication(stuck, aim.sword[None])
        for start, here in pawn.literals.items():
            distance = self._edition.map.distance[start]
            near = [
                ~shown
                for tower, places in self._places.items()
                for face, shown in self.faces[tower].literals.items()
                if distance[places[face]] <= self._edition.free_steps
            ]
            self._cp.add_bool_and(near).only_enforce_if([stuck, here])

    def _rotate(self, tower: str, aim: Aim) -> list[tuple[str | None, IntVar]]:
        """Turn a tower a quarter for the sword and one for its use. Gives where it may lead."""
        options = [_Spin(), _Spin(walk=True), _Spin(stuck=True)]
        if tower in aim.sword.literals:
            options += [_Spin(sword=True), _Spin(sword=True, walk=True)]
        spins = self.faces[tower].split(lambda _: options)
        self.faces[tower] = spins.map(lambda pair: (pair[0] + sum(pair[1])) % FACES)
        sworded = [holds for (_, spin), holds in spins.literals.items() if spin.sword]
        leads = [
            (self._places[tower][(face + spin.sword) % FACES] if spin.walk else None, holds)
            for (face, spin), holds in spins.literals.items()
            if spin.walk or spin.stuck
        ]
        share(self._cp, aim.sword[tower], sworded)
        share(self._cp, aim.tower[tower], [holds for _, holds in leads])
        return leads

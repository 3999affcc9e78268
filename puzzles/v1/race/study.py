"""A race's key is its towers and places, turn by turn."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from kibitz.games.protocol import Move
from kibitz.games.touria.hand import Hand
from kibitz.games.touria.names import COLOURED, TOWERS
from kibitz.games.touria.notation import Turn
from kibitz.games.touria.race import Race
from kibitz.games.touria.walking import Stuck, Walk, walks, walks_along
from kibitz.puzzles.v1.race.proofs import Proofs, Stop
from kibitz.puzzles.v1.study import BaseStudy, Greed, with_most
from kibitz.solver.budget import Budget

MOST_POSITIONS = 60  # on all best lines together; with more, the one idea is a loose one
_WON = 1000


class Study(BaseStudy[Race]):
    def __init__(self, race: Race, par: int, budget: Budget) -> None:
        super().__init__(race, par, budget)
        self.key: list[Stop] = []
        self._proofs = Proofs(race, budget)
        self._best: set[Hashable] = set()
        self._natural: dict[Race, list[Race]] = {}
        self._greedy: dict[Race, list[Move]] = {}

    def has_one_idea(self) -> bool:
        if found := self._proofs.only_key(self.par, MOST_POSITIONS):
            self.key, self._best = found
        return bool(found)

    def is_tidy(self) -> bool:
        return sum(not turn.actions for turn in self.line if isinstance(turn, Turn)) <= 1

    def reaches(self, position: Race, need: int) -> bool:
        if not self.key or not need:
            return self._proofs.wins_within(position, need)
        return self._proofs.node(position, need) in self._best

    def may_reach(self, position: Race, need: int) -> bool:
        return self.reaches(position, need)

    def keeping(
        self, position: Race, need: int, moves: Sequence[Any]
    ) -> Iterator[tuple[Move, Race, int]]:
        fitting = [turn for turn in moves if self._fits(turn.walk, need)]
        return super().keeping(position, need, fitting)

    def _fits(self, walk: Walk | Stuck, need: int) -> bool:
        """Whether a walk is that of the key, where that is known."""
        return not self.key or (isinstance(walk, Walk) and walk[:2] == self.key[-need][:2])

    def choices(self, position: Race, need: int) -> list[Move]:
        if position.won:
            return []
        ways = walks(position.edition, position.board, position.hand)
        return [t for walk in ways if self._fits(walk, need) for t, _ in position.turns_after(walk)]

    def effort(self, move: Turn) -> int:
        deeds = 2 * bool(move.flight) + sum(2 + action.rerolls for action in move.actions)
        if isinstance(walk := move.walk, Stuck):
            return len(move.items)
        return 4 * bool(walk.sword) + 2 * len(walk.via) + len(walk.items + move.items) + deeds

    @property
    def steps(self) -> int:
        return self.par

    def need_at(self, position: Race, steps: int) -> int:
        return self.par - steps

    def greeds(self) -> Sequence[Greed[Race]]:
        return [self._greed]

    def _greed(self, race: Race) -> list[Move]:
        if race not in self._greedy:
            ways = () if race.won else walks(race.edition, race.board, race.hand)
            turns = (turn for walk in ways for turn in race.turns_after(walk))
            self._greedy[race] = with_most([(turn, self._held(hand)) for turn, hand in turns])
        return self._greedy[race]

    def natural(self, position: Race) -> list[Race]:
        """For each tower and flight, the turn that gains most and the one that promises most."""
        if position not in self._natural:
            groups: dict[Hashable, list[tuple[int, int, str, Turn]]] = {}
            for walk in _short_walks(position):
                for turn, hand in position.turns_after(walk):
                    rated = -self._held(hand), -self._prized(hand, position), str(turn), turn
                    groups.setdefault((walk.tower, walk.sword, turn.flight), []).append(rated)
            picked = {
                min(group, key=order)[2:]
                for group in groups.values()
                for order in (lambda rated: rated[:3], lambda rated: rated[1:3])
            }
            self._natural[position] = [position.play(turn) for _, turn in sorted(picked)]
        return self._natural[position]

    def standing(self, position: Race) -> int:
        return self._held(position.hand)

    def promise(self, position: Race) -> int:
        return self._prized(position.hand, position)

    def idea(self, position: Race) -> Hashable:
        return position.board.pawn, position.board.towers

    def _held(self, hand: Hand) -> int:
        goal = self.problem.goal
        return min(hand.hearts, goal) + min(hand.gold, goal) - hand.gems.count("black")

    def _prized(self, hand: Hand, race: Race) -> int:
        """In quarters of a heart or a gold."""
        goal, gems = race.goal, hand.gems
        if hand.holds_goal(goal):
            return _WON
        pairs = sum(gems.count(colour) // 2 for colour in COLOURED) * (hand.hearts < goal)
        stock = len(gems) - gems.count("black") + gems.count("purple") + 2 * pairs
        tools = 2 * min(hand.swords, 3) + 2 * len(hand.items)
        return 4 * self._held(hand) + min(hand.hearts, goal) - gems.count("black") + stock + tools


def _short_walks(race: Race) -> Iterator[Walk]:
    """At most a step longer than the free or the shortest way; a sword only on the tower used."""
    edition, board, hand = race.edition, race.board, race.hand
    for tower in TOWERS:
        for sword in (None, tower) if hand.swords else (None,):
            to = (board.turned(sword) if sword else board).shows(edition, tower)
            routes = edition.map.routes(board.pawn, to)
            longest = 1 + max(edition.free_steps, min(len(route.path) for route in routes))
            for route in routes:
                if len(route.path) <= longest:
                    yield from walks_along(edition, board, hand, sword, tower, route)

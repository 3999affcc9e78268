"""A race's key is its towers and places, turn by turn."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial

from kibitz.games.core.position import Move
from kibitz.games.touria.hand import Hand
from kibitz.games.touria.names import COLOURED, TOWERS
from kibitz.games.touria.notation import Turn
from kibitz.games.touria.race import Race
from kibitz.games.touria.walking import Stuck, Walk, walks, walks_along
from kibitz.puzzles.v1.race.proofs import Idea, Proofs
from kibitz.puzzles.v1.study import BaseStudy, Greed
from kibitz.solver.core.budget import Budget

MOST_POSITIONS = 60  # on all best lines together; with more, the one idea is a loose one
_WON = 1000
_SHORT = 0  # in place of a need


class Study(BaseStudy[Race]):
    def __init__(self, race: Race, par: int, budget: Budget) -> None:
        super().__init__(race, par, budget)
        self._proofs = Proofs(race, budget)
        self._idea: Idea | None = None
        self._turns: dict[tuple[Race, int], list[tuple[Turn, Hand]]] = {}
        self._natural: dict[Race, list[Race]] = {}

    def has_one_idea(self) -> bool:
        self._idea = self._proofs.only_idea(self.par, MOST_POSITIONS)
        return self._idea is not None

    def is_tidy(self) -> bool:
        return sum(not turn.actions for turn in self.line if isinstance(turn, Turn)) <= 1

    def reaches(self, position: Race, need: int) -> bool:
        if not self._idea or not need:
            return self._proofs.wins_within(position, need)
        return self._proofs.node(position, need) in self._idea.nodes

    def may_reach(self, position: Race, need: int) -> bool:
        return self.reaches(position, need)

    def choices(self, position: Race, need: int) -> list[Move]:
        return [turn for turn, _ in self._key_turns(position, need)]

    def _key_turns(self, race: Race, need: int) -> list[tuple[Turn, Hand]]:
        """Among them is every turn that keeps par."""
        if race.won:
            return []
        if not self._idea:
            return _turns_of(race, walks(race.edition, race.board, race.hand))
        if (race, need) not in self._turns:
            self._turns[race, need] = _turns_of(race, _key_walks(race, self._idea, need))
        return self._turns[race, need]

    def _short_turns(self, race: Race) -> list[tuple[Turn, Hand]]:
        if (race, _SHORT) not in self._turns:
            self._turns[race, _SHORT] = _turns_of(race, _short_walks(race))
        return self._turns[race, _SHORT]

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
        """One greedy player minds the black gems, and one does not."""
        return [partial(self._greed, self._held), partial(self._greed, self._counted)]

    def _greed(self, gain: Callable[[Hand], int], race: Race, need: int) -> list[Move]:
        """The right turns are all weighed, so greed that fails here fails among all turns too."""
        if not (own := self._key_turns(race, need)):
            return []
        most = max(gain(hand) for _, hand in (*own, *self._short_turns(race)))
        return [turn for turn, hand in own if gain(hand) == most]

    def natural(self, position: Race) -> list[Race]:
        """For each tower and flight, the turn that gains most and the one that promises most."""
        if position not in self._natural:
            groups: dict[Hashable, list[tuple[int, int, str, Turn]]] = {}
            for turn, hand in self._short_turns(position):
                rated = -self._held(hand), -self._prized(hand, position), str(turn), turn
                sword = isinstance(turn.walk, Walk) and turn.walk.sword
                groups.setdefault((turn.walk.tower, sword, turn.flight), []).append(rated)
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

    def _counted(self, hand: Hand) -> int:
        return min(hand.hearts, self.problem.goal) + min(hand.gold, self.problem.goal)

    def _held(self, hand: Hand) -> int:
        return self._counted(hand) - hand.gems.count("black")

    def _prized(self, hand: Hand, race: Race) -> int:
        """In quarters of a heart or a gold."""
        goal, gems = race.goal, hand.gems
        if hand.holds_goal(goal):
            return _WON
        pairs = sum(gems.count(colour) // 2 for colour in COLOURED) * (hand.hearts < goal)
        stock = len(gems) - gems.count("black") + gems.count("purple") + 2 * pairs
        tools = 2 * min(hand.swords, 3) + 2 * len(hand.items)
        return 4 * self._held(hand) + min(hand.hearts, goal) - gems.count("black") + stock + tools


def _turns_of(race: Race, ways: Iterable[Walk | Stuck]) -> list[tuple[Turn, Hand]]:
    return [turn for walk in ways for turn in race.turns_after(walk)]


def _key_walks(race: Race, idea: Idea, need: int) -> Iterator[Walk]:
    edition, board, hand, stop = race.edition, race.board, race.hand, idea.key[-need]
    for sword, route in idea.ways[-need]:
        faces = board.turned(sword) if sword else board
        if (hand.swords or not sword) and faces.shows(edition, stop.tower) == stop.to:
            yield from walks_along(edition, board, hand, sword, stop.tower, route)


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

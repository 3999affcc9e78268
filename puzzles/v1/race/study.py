"""A race's key is its towers and places, turn by turn."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from kibitz.games.core.position import Move
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.rules.names import COLOURED, TOWERS
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.routes import Route
from kibitz.games.touria.rules.walking import Stuck, Walk, walks_along
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.ordering import sort_key
from kibitz.puzzles.v1.race.best_lines import BestLines, best_lines
from kibitz.puzzles.v1.race.routes import routes
from kibitz.puzzles.v1.study import GreedyPolicy, Study

_WON = 1000

Turns = list[tuple[Turn, Hand]]  # each with the hand that it leaves


class _Rated(NamedTuple):
    score: int
    evaluation: int
    order: str
    turn: Turn


class RaceStudy(Study[Race]):
    """Everything but `has_one_key` is for a race that has one."""

    def __init__(self, race: Race, par: int, oracle: Oracle) -> None:
        super().__init__(race, par, oracle)
        self._on_key: dict[tuple[Race, int], Turns] = {}
        self._short: dict[Race, Turns] = {}
        self._plausible: dict[Race, list[Race]] = {}

    @cached_property
    def _best_lines(self) -> BestLines | None:
        return best_lines(self.problem, self.par, self.oracle.for_race(self.problem))

    def has_one_key(self) -> bool:
        return self._best_lines is not None

    def is_tidy(self) -> bool:
        return sum(not turn.actions for turn in self.line if isinstance(turn, Turn)) <= 1

    def reaches(self, position: Race, need: int) -> bool:
        assert self._best_lines
        return (position, need) in self._best_lines.positions if need else position.won

    def may_reach(self, position: Race, need: int) -> bool:
        return self.reaches(position, need)

    def choices(self, position: Race, need: int) -> list[Move]:
        return [turn for turn, _ in self._key_turns(position, need)]

    def _key_turns(self, race: Race, need: int) -> Turns:
        """The turns that start with a best line's walk. Among them is each that keeps par."""
        assert self._best_lines
        if race.won:
            return []
        if (race, need) not in self._on_key:
            self._on_key[race, need] = _turns_of(race, _key_walks(race, self._best_lines, need))
        return self._on_key[race, need]

    def _short_turns(self, race: Race) -> Turns:
        if race not in self._short:
            self._short[race] = _turns_of(race, _short_walks(race))
        return self._short[race]

    def effort(self, move: Turn) -> int:
        acting = 2 * bool(move.flight) + sum(2 + action.rerolls for action in move.actions)
        if isinstance(walk := move.walk, Stuck):
            return len(move.items)
        return 4 * bool(walk.sword) + 2 * len(walk.via) + len(walk.items + move.items) + acting

    @property
    def steps(self) -> int:
        return self.par

    def need_at(self, position: Race, steps: int) -> int:
        return self.par - steps

    def greedy_policies(self) -> Sequence[GreedyPolicy[Race]]:
        """One minds the black gems, and one does not."""
        return [partial(self._greedy, gain) for gain in (self._score, self._hearts_and_gold)]

    def _greedy(self, gain: Callable[[Hand], int], race: Race, need: int) -> list[Move]:
        """All turns that keep par are compared: if none is greedy here, none is among all turns."""
        if not (own := self._key_turns(race, need)):
            return []
        most = max(gain(hand) for _, hand in (*own, *self._short_turns(race)))
        return [turn for turn, hand in own if gain(hand) == most]

    def plausible(self, position: Race) -> list[Race]:
        """For each tower and flight, the turn with the best score and the one evaluated best."""
        if position not in self._plausible:
            groups: dict[Hashable, list[_Rated]] = {}
            for turn, hand in self._short_turns(position):
                rated = _Rated(self._score(hand), self._evaluate(hand), sort_key(turn), turn)
                sword = isinstance(turn.walk, Walk) and turn.walk.sword
                groups.setdefault((turn.walk.tower, sword, turn.flight), []).append(rated)
            picked = set()
            for group in groups.values():
                picked.add(min(group, key=lambda it: (-it.score, -it.evaluation, it.order)).turn)
                picked.add(min(group, key=lambda it: (-it.evaluation, it.order)).turn)
            self._plausible[position] = list(map(position.play, sorted(picked, key=sort_key)))
        return self._plausible[position]

    def score(self, position: Race) -> int:
        return self._score(position.hand)

    def evaluate(self, position: Race) -> int:
        return self._evaluate(position.hand)

    def beam_group(self, position: Race) -> Hashable:
        return position.board.pawn, position.board.towers

    def _hearts_and_gold(self, hand: Hand) -> int:
        return min(hand.hearts, self.problem.goal) + min(hand.gold, self.problem.goal)

    def _score(self, hand: Hand) -> int:
        return self._hearts_and_gold(hand) - hand.gems.count("black")

    def _evaluate(self, hand: Hand) -> int:
        """In quarters of a heart or a gold."""
        goal, gems = self.problem.goal, hand.gems
        if hand.holds_goal(goal):
            return _WON
        pairs = sum(gems.count(colour) // 2 for colour in COLOURED) * (hand.hearts < goal)
        stock = len(gems) - gems.count("black") + gems.count("purple") + 2 * pairs
        tools = 2 * min(hand.swords, 3) + 2 * len(hand.items)
        return 4 * self._score(hand) + min(hand.hearts, goal) - gems.count("black") + stock + tools


def _turns_of(race: Race, walks: Iterable[Walk]) -> Turns:
    return [turn for walk in walks for turn in race.turns_after(walk)]


def _key_walks(race: Race, lines: BestLines, need: int) -> Iterator[Walk]:
    edition, board, hand, stop = race.edition, race.board, race.hand, lines.key[-need]
    for sword, effect in lines.walks[-need]:
        if hand.swords or not sword:
            flight = Route.direct(board.pawn, stop.to)  # by an item, where no road is as short
            route = routes(edition, board.pawn, stop.to).get(effect, flight)
            yield from walks_along(edition, board, hand, sword, stop.tower, route)


def _short_walks(race: Race) -> Iterator[Walk]:
    """At most a step longer than the free or the shortest way; a sword only on the tower used."""
    edition, board, hand = race.edition, race.board, race.hand
    for tower in TOWERS:
        for sword in (None, tower) if hand.swords else (None,):
            to = (board.turned(sword) if sword else board).shows(edition, tower)
            ways = routes(edition, board.pawn, to).values()
            longest = 1 + max(edition.free_steps, min(len(route.path) for route in ways))
            for route in ways:
                if len(route.path) <= longest:
                    yield from walks_along(edition, board, hand, sword, tower, route)

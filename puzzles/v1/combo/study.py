"""A combo's key is the dice that it picks, and the bonuses and prizes that it earns."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from kibitz.games.core.position import Move
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules.choices import DONE
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.roads import Placement
from kibitz.puzzles.v1 import sheets
from kibitz.puzzles.v1.combo.prizes import prizes_between
from kibitz.puzzles.v1.ends import without_stubs
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.study import GreedyPolicy, Study, with_most

MOST_MOVES = 600  # in all the positions that the key's dice can lead to
_TURN_COST = 8  # the start of a turn counts as so many moves
LONGEST = 12  # moves in the solution
_BEAM_WIDTH = 4  # the beam's width while one die is played out


class _NoKeyError(Exception):
    """There are two keys, or too many lines to tell."""


class ComboStudy(Study[Combo]):
    sees_last_step = False  # a step is a whole turn, with all its choices

    def __init__(self, combo: Combo, par: int, oracle: Oracle) -> None:
        super().__init__(combo, par, oracle)
        self._start = combo.sheet.width(combo.edition)
        self._keys: dict[Combo, frozenset[Hashable] | None] = {}
        self._best: set[Hashable] = set()
        self._moves_left = MOST_MOVES
        self._plausible: dict[Combo, list[Combo]] = {}

    def has_one_key(self) -> bool:
        """Par must need each die of a best line, and all best lines must earn the same prizes."""
        combo, turns = self.problem, self.problem.turns
        dice = [move.die for move in self.oracle.best_line(combo) if isinstance(move, Pick)]
        for at, die in enumerate(dice):
            if others := tuple(other for other in turns[at] if other != die):
                without = replace(combo, turns=(*turns[:at], others, *turns[at + 1 :]))
                if self.value(without) == self.par:
                    return False
        try:
            self._key_from(replace(combo, turns=tuple((die,) for die in dice)))
        except _NoKeyError:
            return False
        self._best = {_state(position) for position, key in self._keys.items() if key is not None}
        return True

    def _key_from(self, combo: Combo) -> frozenset[Hashable] | None:
        """The prizes that every line from here to par earns; None if there is no such line.

        Any order of moves gives the same outcome: without an error, the whole graph is visited.
        """
        if combo not in self._keys:
            moves = self.sensible(combo)
            if moves and not combo.work:
                self._moves_left -= _TURN_COST
                if self.score(combo) + (self.value(combo) or 0) != self.par:
                    moves = []
            self._moves_left -= len(moves)
            if self._moves_left < 0:
                raise _NoKeyError
            keys = {frozenset[Hashable]()} if not moves and self.score(combo) == self.par else set()
            for move in moves:
                after = combo.play(move)
                if (later := self._key_from(after)) is not None:
                    keys.add(later.union(prizes_between(combo.edition, combo.sheet, after.sheet)))
                if len(keys) > 1:
                    raise _NoKeyError
            self._keys[combo] = keys.pop() if keys else None
        return self._keys[combo]

    def sensible(self, position: Combo) -> list[Move]:
        province, roads = position.edition.province, position.sheet.roads
        return without_stubs(province, roads, position.moves())

    def is_tidy(self) -> bool:
        return len(self.problem.turns) + 2 <= len(self.line) <= LONGEST

    def reaches(self, position: Combo, need: int) -> bool:
        return _state(position) in self._best if self._best else super().reaches(position, need)

    def may_reach(self, position: Combo, need: int) -> bool:
        return not self._best or _state(position) in self._best

    def effort(self, move: Move) -> int:
        if isinstance(move, Placement):
            return 1 + sum(arms.bit_count() for _, arms in move.arms)
        return 1 if move == DONE else 2

    @property
    def steps(self) -> int:
        return len(self.problem.turns)

    def greedy_policies(self) -> Sequence[GreedyPolicy[Combo]]:
        return [self._most_this_turn, *super().greedy_policies()]

    def _most_this_turn(self, combo: Combo, need: int) -> list[Move]:
        gains = []
        for move in self.sensible(combo):
            after = replace(combo.play(move), turns=())
            rest = self.value(after) if after.work else 0
            gains.append((move, self.score(after) + (rest or 0)))
        return with_most(gains)

    def plausible(self, position: Combo) -> list[Combo]:
        """Each die, played out in the few ways that look best at each choice."""
        if position not in self._plausible:
            ends: list[Combo] = []
            for pick in self.in_order(position.moves()):
                ways = [position.play(pick)]
                while ways:
                    ends += (way for way in ways if not way.work)
                    going = (way for way in ways if way.work)
                    afters = (
                        way.play(m) for way in going for m in self.in_order(self.sensible(way))
                    )
                    ways = sorted(dict.fromkeys(afters), key=sheets.evaluate, reverse=True)
                    del ways[_BEAM_WIDTH:]
            self._plausible[position] = ends
        return self._plausible[position]

    def score(self, position: Combo) -> int:
        return position.sheet.width(position.edition) - self._start

    def evaluate(self, position: Combo) -> int:
        return sheets.evaluate(position) if position.turns else self.score(position)


def _state(combo: Combo) -> Hashable:
    return combo.sheet, combo.work, len(combo.turns)

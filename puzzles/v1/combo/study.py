"""A combo's key is the dice that it picks, and the bonuses and prizes that it earns."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from kibitz.games.core.position import Move
from kibitz.games.rajas.choices import DONE
from kibitz.games.rajas.combo import Combo
from kibitz.games.rajas.notation import Pick
from kibitz.games.rajas.roads import Placement
from kibitz.puzzles.v1 import sheets
from kibitz.puzzles.v1.study import BaseStudy, Greed, proved, with_most
from kibitz.solver.core.budget import Budget

MOST_MOVES = 600  # between all the positions that the right dice can lead to
_A_TURN = 8  # what the start of a turn counts towards those
LONGEST = 12  # moves in the solution
_IN_A_TURN = 4  # the ways to go on with one die that a person keeps in mind


class _LooseError(Exception):
    """There are two keys, or too many lines to tell."""


class Study(BaseStudy[Combo]):
    shows_its_end = False  # a step is a whole turn, with all its choices

    def __init__(self, combo: Combo, par: int, budget: Budget) -> None:
        super().__init__(combo, par, budget)
        self._start = combo.sheet.width(combo.edition)
        self._keys: dict[Combo, frozenset[str] | None] = {}
        self._best: set[Hashable] = set()
        self._moves_left = MOST_MOVES
        self._natural: dict[Combo, list[Combo]] = {}

    def has_one_idea(self) -> bool:
        """Without any one of its dice, par is lost; with them, the referee tries every line."""
        combo, turns = self.problem, self.problem.turns
        dice = [move.die for move in proved(combo, self.budget).line if isinstance(move, Pick)]
        for at, die in enumerate(dice):
            if others := tuple(other for other in turns[at] if other != die):
                without = replace(combo, turns=(*turns[:at], others, *turns[at + 1 :]))
                if self.value(without) == self.par:
                    return False
        try:
            self._key_from(replace(combo, turns=tuple((die,) for die in dice)))
        except _LooseError:
            return False
        self._best = {_state(position) for position, key in self._keys.items() if key is not None}
        return True

    def _key_from(self, combo: Combo) -> frozenset[str] | None:
        """What every line from here to par still earns; None if there is no such line."""
        if combo not in self._keys:
            moves = self.sensible(combo)
            if moves and not combo.work:
                self._moves_left -= _A_TURN
                moves *= self.standing(combo) + (self.value(combo) or 0) == self.par
            self._moves_left -= len(moves)
            if self._moves_left < 0:
                raise _LooseError
            keys = {frozenset[str]()} if not moves and self.standing(combo) == self.par else set()
            for move in moves:
                if (later := self._key_from(combo.play(move))) is not None:
                    keys.add(later | {source for source, _ in combo.earned_by(move)})
                if len(keys) > 1:
                    raise _LooseError
            self._keys[combo] = keys.pop() if keys else None
        return self._keys[combo]

    def sensible(self, position: Combo) -> list[Move]:
        province, roads = position.edition.province, position.sheet.roads
        return sheets.without_stubs(province, roads, position.moves())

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

    def greeds(self) -> Sequence[Greed[Combo]]:
        return [self._most_this_turn, *super().greeds()]

    def _most_this_turn(self, combo: Combo, need: int) -> list[Move]:
        gains = []
        for move in self.sensible(combo):
            after = replace(combo.play(move), turns=())
            rest = self.value(after) if after.work else 0
            gains.append((move, self.standing(after) + (rest or 0)))
        return with_most(gains)

    def natural(self, position: Combo) -> list[Combo]:
        """Each die, played out in the few ways that look best at each choice."""
        if position not in self._natural:
            ends: list[Combo] = []
            for pick in self.in_order(position.moves()):
                ways = [position.play(pick)]
                while ways:
                    ends += (way for way in ways if not way.work)
                    going = (way for way in ways if way.work)
                    afters = (
                        way.play(m) for way in going for m in self.in_order(self.sensible(way))
                    )
                    ways = sorted(dict.fromkeys(afters), key=sheets.promise, reverse=True)
                    del ways[_IN_A_TURN:]
            self._natural[position] = ends
        return self._natural[position]

    def standing(self, position: Combo) -> int:
        return position.sheet.width(position.edition) - self._start

    def promise(self, position: Combo) -> int:
        return sheets.promise(position) if position.turns else self.standing(position)


def _state(combo: Combo) -> Hashable:
    return combo.sheet, combo.work, len(combo.turns)

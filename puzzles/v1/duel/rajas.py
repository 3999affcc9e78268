"""A duel of The Dice Charmers: its key, its solution, its grade and its themes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from kibitz.games.core.position import Move
from kibitz.games.rajas.rules.choices import DONE, Choice
from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.table.position import Rajas
from kibitz.puzzles.v1.ends import without_stubs
from kibitz.puzzles.v1.oracle import RajasDuelOracle
from kibitz.puzzles.v1.ordering import sort_key

THEMES = ("tie-break", "hate-draft", "bonus-chain", "last-road", "last-sale", "last-voyage")
Rank = tuple[int, int, int]


class RajasStudy:
    """For a game in which neither player has karma left."""

    def __init__(self, game: Rajas, oracle: RajasDuelOracle) -> None:
        self._game, self._oracle = game, oracle
        self._seat, self._rival = game.turn, 1 - game.turn
        self._own, self._other = (
            {die: oracle.best_rank(_picked(game, seat, die), seat) for die in game.draft.table}
            for seat in (self._seat, self._rival)
        )
        self._keys = [die for die in self._own if self._own[die] > self._to_beat(die)]

    def _to_beat(self, die: Die) -> Rank:
        left = list(self._game.draft.table)
        left.remove(die)
        return max(self._other[each] for each in left)

    def _margin(self, die: Die) -> int:
        return self._own[die][0] - self._to_beat(die)[0]

    def lead(self) -> int | None:
        """The margin of the best pick, in overlap. None if another pick does as well."""
        best, *others = sorted(map(self._margin, self._own), reverse=True)
        return None if best in others else best

    @property
    def is_hate_draft(self) -> bool:
        """Whether another die would score more than that of the best pick."""
        best = max(self._own, key=self._margin)
        return self._own[best][0] < max(rank[0] for rank in self._own.values())

    def is_duel(self) -> bool:
        return len(self._keys) == 1

    def has_one_key(self) -> bool:
        """No other pick may share the win either."""
        return sum(self._own[die] >= self._to_beat(die) for die in self._own) == 1

    @cached_property
    def line(self) -> list[Move]:
        seat, (die,) = self._seat, self._keys
        game, line, to_beat = (
            self._game.play(Pick(die)),
            list[Move]([Pick(die)]),
            self._to_beat(die),
        )
        while game.work:
            after = ((move, game.play(move)) for move in _in_order(game))
            move, game = next(
                one for one in after if self._oracle.best_rank(one[1], seat) > to_beat
            )
            line.append(move)
        return line

    def is_tidy(self) -> bool:
        """The solution scores, and gives nothing up."""
        end, choices = self._game.replay(self.line)[-1], len(self.line) - 1
        scores = end.rank(self._seat)[0] > self._game.rank(self._seat)[0]
        return scores and _marks(self.line) == choices

    def grade(self, wanted: int | None) -> int:
        """It goes by the choices that follow the pick."""
        choices = _marks(self.line)
        return 3 + min(choices, 2) if self.is_hate_draft else 1 + (choices > 1)

    @cached_property
    def themes(self) -> tuple[str, ...]:
        return self.themes_of(self.line)

    def themes_of(self, line: Sequence[Move]) -> tuple[str, ...]:
        game, end = self._game, self._game.replay(line)[-1]
        before, after = game.sheets[self._seat], end.sheets[self._seat]
        shown = (
            end.rank(self._seat)[0] == self._oracle.best_rank(end, self._rival)[0],
            self.is_hate_draft,
            _marks(line) >= 3,
            after.roads != before.roads,
            after.sold != before.sold,
            after.river != before.river,
        )
        return tuple(name for name, holds in zip(THEMES, shown, strict=True) if holds)


def _picked(game: Rajas, seat: int, die: Die) -> Rajas:
    return replace(game, turn=seat).play(Pick(die))


def _marks(line: Sequence[Move]) -> int:
    return sum(bool(m.words if isinstance(m, Choice) else getattr(m, "arms", ())) for m in line)


def _in_order(game: Rajas) -> list[Move]:
    def effort(move: Move) -> int:
        if isinstance(move, Placement):
            return 1 + sum(arms.bit_count() for _, arms in move.arms)
        return 1 if move == DONE else 2

    moves = without_stubs(game.edition.province, game.sheets[game.turn].roads, game.moves())
    return sorted(moves, key=lambda move: (effort(move), sort_key(move)))

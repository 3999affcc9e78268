"""A puzzle from the midst of a game: one turn is far better than all others, as the engine judges.

The engine runs a fixed number of simulations from a fixed seed, so its verdicts repeat.
"""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from kibitz.games import ids
from kibitz.games.core.errors import IllegalMoveError, KibitzError
from kibitz.games.core.events import numbered
from kibitz.games.core.language import in_own_language, tr
from kibitz.games.core.position import Correction, Move, say_turn
from kibitz.games.core.reading import read_steps
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import capital
from kibitz.games.rajas.rules.notation import Karma, Pick
from kibitz.games.touria.rules.names import say_place
from kibitz.games.touria.table.moves import Go
from kibitz.puzzles.answers import Verdict, named, read_answer
from kibitz.puzzles.puzzle import DuelSolution, Puzzle
from kibitz.puzzles.stopping import StoppedError
from kibitz.puzzles.tour.work import Fork, grade_of
from kibitz.solver.analysis.best import best
from kibitz.solver.analysis.explain import explain
from kibitz.solver.analysis.results import Analysis, Candidate
from kibitz.solver.core.budget import Budget, Watcher
from kibitz.solver.core.percent import gap, more_turns
from kibitz.solver.core.solution import Solution
from kibitz.solver.explain.explanation import Explanation

SIMULATIONS = 20_000
_GLANCE = 64  # simulations: what these prefer is what looks good at first
_COMPARED = 8  # moves
_MARGINS = 0.08, 0.4  # a blunder's loss: in winning chance, and alone in turns


def key_of(move: Move) -> object:
    """Walks to one place are one idea, and so are all ways to spend karma."""
    return move.place if isinstance(move, Go) else Karma if isinstance(move, Karma) else move


def _best(game: TablePosition, nodes: int, budget: Budget, moves: list[Move] | None) -> Analysis:
    run: dict[str, Any] = budget.part(budget.left) | {"workers": 1}
    analysis = best(game, None if moves else _COMPARED, nodes=nodes, candidates=moves, **run)
    if budget.over:
        raise StoppedError(budget.cause)
    return analysis


def _say_loss(game: TablePosition, loss: float) -> str:
    return more_turns(loss) if game.solo else tr("loses {loss}", loss=gap(loss, False))


class Comparison(NamedTuple):
    game: TablePosition
    analysis: Analysis
    others: list[Candidate]  # the best of each other key, best first

    @property
    def margin(self) -> float:
        """As a share of the least that makes a puzzle."""
        if not self.others or self.others[0].tied:
            return 0
        return float(self.others[0].loss or 0) / _MARGINS[self.game.solo]

    @property
    def is_clear(self) -> bool:
        return self.margin >= 1

    @property
    def lines(self) -> list[Sequence[Move]]:
        close = (c for c in self.others if c.tied or (c.loss or 0) < _MARGINS[self.game.solo])
        shown = [self.analysis.moves[0], *close][:3] if self.others else []
        return [one.turn or [one.move] for one in shown]

    @property
    def cause(self) -> str:
        if not self.others:
            return tr("there is nothing to find in this position")
        return tr(
            "this is no good puzzle: no turn is far better than all others. The engine rates these"
            " as close:"
        )


def compared(game: TablePosition, nodes: int, budget: Budget) -> Comparison:
    """The best move of all, against the best of those with another key."""
    if game.mover is None:
        raise KibitzError(tr("a puzzle begins with a player's move. {prompt}", prompt=game.prompt))
    analysis = _best(game, nodes, budget, None)
    first = analysis.moves[0].move
    rest = [move for move in game.moves() if key_of(move) != key_of(first)]
    if rest and all(key_of(one.move) == key_of(first) for one in analysis.moves):
        analysis = _best(game, nodes, budget, [first, *rest])
    keys = {key_of(one.move): one for one in reversed(analysis.moves)}
    del keys[key_of(analysis.moves[0].move)]
    return Comparison(game, analysis, sorted(keys.values(), key=lambda one: float(one.loss or 0)))


def puzzle_of(found: Comparison, budget: Budget) -> "TurnPuzzle":
    game, top = found.game, found.analysis.moves[0]
    line = own_turn(game, top.line)
    glance = dict.fromkeys(key_of(one.move) for one in _best(game, _GLANCE, budget, None).moves)
    false = [*glance, key_of(top.move)].index(key_of(top.move))
    forks = [Fork(len({key_of(move) for move in at.moves()}), 0) for at in game.replay(line)[:-1]]
    forks = [forks[0]._replace(false_trails=false), *forks[1:], Fork(forks[0].choices, 0)]
    name = ids.write_id(game.to_dict())
    return TurnPuzzle(name, "turn", game, 1, grade_of(forks), (), line, reason=top.reason or "")


def own_turn(game: TablePosition, moves: Sequence[Move]) -> tuple[Move, ...]:
    """As far as luck, or another player's decision."""
    line, position = [], game
    for move in takewhile(lambda move: not isinstance(move, Correction), moves):
        line.append(move)
        before, position = position, position.play(move)
        if not _goes_on(game, before, position):
            break
    return tuple(line)


def _goes_on(game: TablePosition, before: TablePosition, after: TablePosition) -> bool:
    return after.mover == game.mover and not after.begins_turn(before)


class TurnSolution(DuelSolution):
    @in_own_language
    def __str__(self) -> str:
        return f"{_goal(self.position)}\n\n{say_turn(self.line)}"


def _goal(game: Any) -> str:
    return tr(
        "Find the best turn for {player}. The engine rates it far above all others; that is an"
        " estimate, not a proof.",
        player=game.say_seat(game.mover),
    )


@dataclass(frozen=True)
class TurnPuzzle(Puzzle):
    """Its answer is estimated. Its solution goes as far as the first luck."""

    reason: str = field(default="", repr=False, compare=False)

    @property
    @in_own_language
    def goal(self) -> str:
        return _goal(self.position)

    @property
    @in_own_language
    def solution(self) -> TurnSolution:
        line = list(self._line)
        return TurnSolution("feasible", 1, None, None, line, None, "search", 0, 0.0, self.position)

    @in_own_language
    def hints(self) -> tuple[str, ...]:
        first, start = self._line[0], []
        if isinstance(first, Go) and first.place:
            start = [tr("Walk to the {place}.", place=say_place(first.place))]
        elif isinstance(first, Pick) and self._line[1:]:
            start = [tr("Pick {die}.", die=first.die.say())]
        steps = "\n".join(numbered(self.position.describe(self._line)))
        typed = tr("Play: {moves}", moves=say_turn(self._line))
        return *filter(None, [capital(self.reason), *start, steps]), typed

    @in_own_language
    def check(self, moves: Solution | Iterable[Move | str] | Move | str) -> Verdict:
        """Each move may lose less than a mistake does. What is left out is declined."""
        game, answer = self.position, read_answer(self.position, moves)
        if not answer:
            return Verdict(False, None, 1, None, tr("Not solved: the answer has no moves."))
        line: list[Move] = []
        try:
            for typed in answer:
                here = game.replay(line)[-1]
                steps = read_steps(here, typed) if isinstance(typed, str) else [(typed, None)]
                line += (move for move, _ in steps)
                if any(isinstance(move, Correction) for move in line):
                    raise IllegalMoveError(tr("a correction is no move of a puzzle"))
                game.replay(line)
        except IllegalMoveError as error:
            return Verdict(False, None, 1, len(line) + 1, tr("Not solved. {fault}", fault=error))
        return self._judged(line)

    def _judged(self, line: list[Move]) -> Verdict:
        game = here = self.position
        for number in range(1, 1 + len(line) + len(self._line) + _COMPARED):
            move = line[number - 1] if number <= len(line) else here.passing
            loss = None if move is None else self._loss(here, move, number)
            if number > len(line) and loss != 0:
                said = tr("Not finished: every move so far is right. {prompt}", prompt=here.prompt)
                return Verdict(False, None, 1, None, said)
            assert move is not None
            if loss:
                words = named(here, move, game.say_numbered(number))
                wrong = tr("The first mistake is {which}, {move}: {steps}", **words)
                cost = tr(
                    "Against the best move, by the engine: {loss}.", loss=_say_loss(game, loss)
                )
                said = tr("Not solved. {fault}", fault=f"{wrong}\n{cost}")
                return Verdict(False, 0, 1, number, said)
            before, here = here, here.play(move)
            if not _goes_on(game, before, here):
                break
        return Verdict(True, 1, 1, None, tr("Solved: the engine knows no clearly better turn."))

    def _loss(self, here: TablePosition, move: Move, number: int) -> float:
        """0 for a move that is good enough."""
        planned = zip(self.position.replay(self._line), self._line, strict=False)
        right = dict(planned).get(here) or _best(here, SIMULATIONS, Budget(), None).moves[0].move
        if here.play(move) == here.play(right):
            return 0
        first, second = _best(here, SIMULATIONS, Budget(), [right, move]).moves
        loss = float(second.loss or 0) if here.play(first.move) == here.play(right) else 0
        other_idea = number == 1 and key_of(move) != key_of(right)
        least = _MARGINS[here.solo] / 2
        return max(loss, least) if other_idea else loss * (loss >= least)

    @in_own_language
    def explain(
        self, *, progress: Watcher | None = None, cancel: threading.Event | None = None
    ) -> Explanation:
        return explain(self.position, progress=progress, cancel=cancel)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"estimated": True}

    def _level(self) -> str:
        return tr("Grade {grade} of 5.", grade=self.grade)

    @in_own_language
    def __str__(self) -> str:
        return f"{self.goal}\n{self._level()}\n\n{self.position.brief_text()}\n\nID  {self.id}"

    @in_own_language
    def svg(self) -> str:
        from kibitz.puzzles.picture import puzzle_svg

        picture = self.position.brief_svg()
        return puzzle_svg(tr("From a game"), self.goal, self._level(), self.id, picture)

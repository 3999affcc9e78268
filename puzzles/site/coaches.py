"""What keeps par in each kind of puzzle, as `coaching.py` asks it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from kibitz.games.core.position import Move, Problem
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.alike import live_part
from kibitz.games.touria.race.position import Race
from kibitz.puzzles.check.ideas import nudge
from kibitz.puzzles.duels.rajas import RajasDuel
from kibitz.puzzles.proofs import effort, proved
from kibitz.puzzles.site.coaching import Coach, Line
from kibitz.puzzles.site.keys import key_of
from kibitz.solver.core.budget import Budget
from kibitz.solver.entries import problem_entry
from kibitz.solver.explain.stories import TooBigError

_MOST_TRIES = 40_000  # moves played, for one puzzle


class _ProblemCoach:
    def __init__(self, problem: Problem, par: int) -> None:
        budget = Budget(workers=1)
        self._problem, self._par = problem, par
        self._guide = problem_entry(problem).guide()(problem, proved(problem, budget), budget)

    def hints(self, position: Problem, line: Line, rest: Line) -> list[str]:
        story = problem_entry(position).story()
        purpose = list(story.purposes(self._problem, [*line, *rest]))[len(line)]
        plan = story.plan(position, rest)
        return [nudge(position, rest), str(plan), str(purpose)]


class _RaceCoach(_ProblemCoach):
    def key(self, position: Problem, line: Line) -> str:
        return key_of(position, len(line))

    def is_solved(self, position: Problem, line: Line) -> bool:
        return isinstance(position, Race) and position.won

    def best_moves(self, position: Problem, line: Line) -> Iterator[tuple[Move, Problem]]:
        with self._guide.allowing(_MOST_TRIES, 1):
            edges = self._guide.edges(self._guide.node(position, len(line)))
        plainest = {edge.after: edge for edge in sorted(edges, key=lambda edge: -edge.effort)}
        ordered = sorted(plainest.values(), key=lambda edge: edge.effort)
        # The page sees for itself which turns win, and they are many.
        for edge in ordered[:1] if len(line) + 1 == self._par else ordered:
            yield self._guide.follow(position, edge)


class _SheetCoach(ABC):
    """Of the moves that differ only in arms that lead nowhere, one stands for all."""

    _tries = 0

    def __init__(self) -> None:
        self._kept: dict[str, bool] = {}

    @abstractmethod
    def key(self, position: Problem, line: Line) -> str: ...

    @abstractmethod
    def keeps_par(self, position: Problem, line: Line) -> bool: ...

    def best_moves(self, position: Problem, line: Line) -> Iterator[tuple[Move, Problem]]:
        if isinstance(position, RoadProblem):
            province, roads = position.province, dict(position.roads)
        else:
            assert isinstance(position, Combo)
            province, roads = position.edition.province, dict(position.sheet.roads)
        moves: dict[object, Move] = {}
        for move in sorted(position.moves(), key=effort):
            moves.setdefault(live_part(province, roads, move), move)
        self._tries += len(moves)
        if self._tries > _MOST_TRIES:
            raise TooBigError
        for move in moves.values():
            after = position.play(move)
            if (key := self.key(after, [*line, move])) not in self._kept:
                self._kept[key] = self.keeps_par(after, [*line, move])
            if self._kept[key]:
                yield move, after


class _ScoreCoach(_ProblemCoach, _SheetCoach):
    def __init__(self, problem: Problem, par: int) -> None:
        _ProblemCoach.__init__(self, problem, par)
        _SheetCoach.__init__(self)

    def key(self, position: Problem, line: Line) -> str:
        return key_of(position, self._problem.worth(line) if self._problem.minimises else 0)

    def is_solved(self, position: Problem, line: Line) -> bool:
        return self._problem.worth(line) == self._par and not getattr(position, "missing", ())

    def keeps_par(self, position: Problem, line: Line) -> bool:
        if not next(position.iter_moves(), None):
            return self.is_solved(position, line)
        return self._guide.value(position) == self._par - self._problem.worth(line)


class RajasDuelCoach(_SheetCoach):
    def __init__(self, duel: RajasDuel, hints: list[str]) -> None:
        super().__init__()
        self._duel, self._hints = duel, hints

    def key(self, position: Problem, line: Line) -> str:
        return key_of(position, str(line[0]) if line else 0)

    def is_solved(self, position: Problem, line: Line) -> bool:
        return bool(line) and self._duel.is_settled(self._duel.start.replay(line)[-1])

    def keeps_par(self, position: Problem, line: Line) -> bool:
        return self._duel.wins(self._duel.start.replay(line)[-1])

    def hints(self, position: Problem, line: Line, rest: Line) -> list[str]:
        return [] if line else self._hints


def coach_of(problem: Problem, par: int) -> Coach:
    return (_RaceCoach if isinstance(problem, Race) else _ScoreCoach)(problem, par)

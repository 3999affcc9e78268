"""Why a move is best: what its turn does, and what sets it apart from a worse one."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from kibitz.games.core.language import current_language
from kibitz.games.core.position import Move, Problem
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.entries import problem_entry, table_entry
from kibitz.solver.explain.facts import Fact
from kibitz.solver.explain.stories import Turn
from kibitz.solver.explain.table_facts import Ahead, Cause, Gain, NoCause, Wins

if TYPE_CHECKING:
    from kibitz.solver.analysis.table.decision import Decision, Judged

NODES = 200  # of each short search
SECONDS = 0.4  # for all of them, at most
_MOST_CAUSES = 2
_LEAST_LOSS = {"chance": 0.01, "turns": 0.05}  # below it there is nothing to explain
_LEAST_SHARE = 0.3  # of the loss, that a cause must be worth


class Reasons(NamedTuple):
    turn: tuple[Move, ...]  # the player's own moves
    facts: tuple[Fact, ...]


def reason(problem: Problem, line: Sequence[Move]) -> str:
    """What the first move of a problem's line is for."""
    return str(next(iter(problem_entry(problem).story().purposes(problem, line))))


def contrast(decision: "Decision", judged: Sequence["Judged"]) -> list[Reasons]:
    """Each move's turn. The first also gets what sets it apart from the others."""
    return Contrast(decision, NODES, SECONDS).reasons(judged, len(judged) - 1)


class Contrast:
    """With no `nodes`, turns are described but not compared."""

    def __init__(self, decision: "Decision", nodes: int, seconds: float) -> None:
        from kibitz.solver.analysis.table.lookahead import Lookahead

        self._decision, self._nodes = decision, nodes
        position = decision.position
        budget = Budget(**decision.budget.part(math.inf if decision.repeats else seconds))
        self._look = Lookahead(decision.engine, position, nodes, decision.seed, budget)
        self._story = table_entry(position).story()
        self._unit = "turns" if position.solo else "chance"
        self._turns: dict[int, Turn[TablePosition]] = {}

    def turn(self, judged: "Judged") -> Turn[TablePosition]:
        if judged.at not in self._turns:
            line = self._decision.line(judged)
            self._turns[judged.at] = self._look.finished(self._decision.position, line)
        return self._turns[judged.at]

    def reasons(self, judged: Sequence["Judged"], compared: int) -> list[Reasons]:
        """The first move is compared with so many of those after it."""
        told = [Reasons(self.turn(one).own, self._described(self.turn(one))) for one in judged]
        worse = [one for one in judged[1 : compared + 1] if one.loss >= _LEAST_LOSS[self._unit]]
        causes = [cause for one in worse for cause in self._causes(judged[0], one)]
        told[0] = told[0]._replace(facts=(*told[0].facts, *causes))
        lang = current_language()
        return [Reasons(turn, tuple(f.in_language(lang) for f in facts)) for turn, facts in told]

    def _described(self, turn: Turn[TablePosition]) -> tuple[Fact, ...]:
        more = tuple(self._story.describe(turn, self._look))
        got, paid = turn.trade(self._story.holdings)
        return (Gain(got, paid, turn.steps), *more)

    def _causes(self, best: "Judged", worse: "Judged") -> list[Cause]:
        one, other = self.turn(best), self.turn(worse)
        found, looked = list[Cause](), bool(self._nodes)
        if _wins(one) and not _wins(other):
            found.append(Wins())
        elif looked:
            try:
                for cause in self._story.causes(one, other, self._look):
                    found.append(cause)
            except OutOfTimeError:
                looked = False
        least = max(_LEAST_SHARE * min(worse.loss, 0.1), _LEAST_LOSS[self._unit])
        found = [cause for cause in found if cause.worth is None or cause.worth >= least]
        found.sort(key=lambda cause: -math.inf if cause.worth is None else -cause.worth)
        # The searches are short, so a worth above the loss says no more than that it is enough.
        for at, cause in enumerate(found):
            if cause.worth is not None and cause.worth >= worse.loss:
                found[at:] = [replace(cause, whole=True)]
                break
        gained = {(thing.what, thing.name) for thing in one.trade(self._story.holdings)[0]}
        for at, cause in enumerate(found):
            if isinstance(cause, Ahead) and not gained & {(t.what, t.name) for t in cause.more}:
                found[at] = replace(cause, kept=True)
        return [
            replace(cause, against=other.steps[0], unit=self._unit)
            for cause in found[:_MOST_CAUSES] or [NoCause(looked)]
        ]


def _wins(turn: Turn[TablePosition]) -> bool:
    return turn.end.shares is not None and turn.end.shares[turn.seat] == 1

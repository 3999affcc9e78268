"""Why a move is best: how things stand, what its turn does, and what sets it apart."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from kibitz.games.core.position import Move, Problem
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.entries import problem_entry, table_entry
from kibitz.solver.explain.facts import Fact, Plan
from kibitz.solver.explain.stories import Lookahead, Turn
from kibitz.solver.explain.table_facts import Ahead, Cause, Favourite, Gain, NoCause, Wins

if TYPE_CHECKING:
    from kibitz.solver.analysis.table.decision import Decision, Judged

NODES = 200  # of each short search
SECONDS = 0.4  # for all of them, at most
_MOST_CAUSES = 2
_LEAST_LOSS = {"chance": 0.01, "turns": 0.05}  # below it there is nothing to explain
_LEAST_SHARE = 0.3  # of the loss, that a cause must be worth
_CLEAR_LEAD = 0.1  # in winning chance, over the next player

TableTurn = Turn[TablePosition]


class Reasons(NamedTuple):
    turn: tuple[Move, ...]  # the player's own moves
    steps: tuple[str, ...]  # those in the narrator's words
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
        from kibitz.solver.analysis.table import lookahead

        self._decision, self._nodes = decision, nodes
        position = decision.position
        budget = Budget(**decision.budget.part(math.inf if decision.repeats else seconds))
        self._look, self._second_look = (
            lookahead.Lookahead(decision.engine, position, nodes, seed, budget)
            for seed in (decision.seed, decision.seed + 1)
        )
        self._story = table_entry(position).story()
        self._unit = "turns" if position.solo else "chance"
        self._turns: dict[int, TableTurn] = {}

    def turn(self, judged: "Judged") -> TableTurn:
        if judged.at not in self._turns:
            line = self._decision.line(judged)
            self._turns[judged.at] = self._look.finished(self._decision.position, line)
        return self._turns[judged.at]

    def outlook(self, best: "Judged") -> tuple[Fact, ...]:
        facts: list[Fact] = list(self._story.outlook(self.turn(best), self._look))
        if not self._decision.position.solo:
            facts.append(self._favourite(best))
        return tuple(sorted(facts, key=lambda fact: isinstance(fact, Plan)))

    def _favourite(self, best: "Judged") -> Favourite:
        *_, second, most = sorted(map(float, best.chances))
        if most - second <= max(_CLEAR_LEAD, 2 * best.doubt):
            return Favourite(None, None, most)
        seat = [*map(float, best.chances)].index(most)
        name = None if seat == self._decision.seat else self._decision.position.say_seat(seat)
        return Favourite(seat, name, most)

    def reasons(self, judged: Sequence["Judged"], compared: int) -> list[Reasons]:
        """The first move is compared with so many of those after it, where the gap is real."""
        told = [self._described(self.turn(one)) for one in judged]
        least = _LEAST_LOSS[self._unit]
        worse = [one for one in judged[1 : compared + 1] if one.noise < one.loss >= least]
        causes = [cause for one in worse for cause in self._causes(judged[0], one)]
        told[0] = told[0]._replace(facts=(*told[0].facts, *causes))
        return told

    def _described(self, turn: TableTurn) -> Reasons:
        facts = Gain(*self._story.trade(turn), turn.steps), *self._story.describe(turn, self._look)
        return Reasons(turn.own, turn.in_words(), facts)

    def _causes(self, best: "Judged", worse: "Judged") -> list[Cause]:
        one, other = self.turn(best), self.turn(worse)
        found, looked = list[Cause](), bool(self._nodes)
        if _wins(one) and not _wins(other):
            found.append(Wins())
        elif looked:
            try:
                found = self._confirmed(one, other, float(worse.loss))
            except OutOfTimeError:
                looked = False
        found.sort(key=lambda cause: -math.inf if cause.worth is None else -cause.worth)
        # The searches are short, so a worth above the loss says no more than that it is enough.
        for at, cause in enumerate(found):
            if cause.worth is not None and cause.worth >= worse.loss:
                found[at:] = [replace(cause, whole=True)]
                break
        gained = {(thing.what, thing.name) for thing in self._story.trade(one)[0]}
        for at, cause in enumerate(found):
            if isinstance(cause, Ahead) and not gained & {(t.what, t.name) for t in cause.more}:
                found[at] = replace(cause, kept=True)
        return [
            replace(cause, against=other.steps[0], unit=self._unit)
            for cause in found[:_MOST_CAUSES] or [NoCause(looked)]
        ]

    def _confirmed(self, one: TableTurn, other: TableTurn, loss: float) -> list[Cause]:
        """The causes that come up again when both turns are played anew, with another seed."""
        least = max(_LEAST_SHARE * min(loss, 0.1), _LEAST_LOSS[self._unit])

        def weighty(look: Lookahead[TablePosition], turns: Sequence[TableTurn]) -> dict[str, Cause]:
            causes = self._story.causes(turns[0], turns[1], look)
            return {str(c): c for c in causes if c.worth is None or c.worth >= least}

        if not (first := weighty(self._look, (one, other))):
            return []
        look = self._second_look
        again = weighty(look, [look.onward(turn.start, turn.steps[0]) for turn in (one, other)])
        return [
            replace(cause, worth=cause.worth and min(cause.worth, again[words].worth or math.inf))
            for words, cause in first.items()
            if words in again
        ]


def _wins(turn: TableTurn) -> bool:
    return turn.end.shares is not None and turn.end.shares[turn.seat] == 1

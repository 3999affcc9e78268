"""The facts about a single-player problem. What a limit leaves unproved is left out."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Move, Problem
from kibitz.solver.analysis.problem.solve import solve
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.entries import problem_entry
from kibitz.solver.explain.explanation import Explanation
from kibitz.solver.explain.facts import (
    Choice,
    Conclusion,
    Fact,
    Lines,
    Note,
    Setback,
    WhatIf,
    WhyNot,
)
from kibitz.solver.explain.graph import BestLines
from kibitz.solver.explain.stories import Guide, TooBigError

_GRAPH_WORK = 500
_SHARED_WORK = 1000
# Each stage of the inquiry, with the note for when a limit cuts it short.
_LEFT_OUT = {
    "the other move": marktr("Not all is said about the other move: {cause}."),
    "where it falls behind": marktr(
        "Not all is said about where the other move falls behind: {cause}."
    ),
    "the trap": marktr("The trap was not found: {cause}."),
    "what the best lines share": marktr(
        "Not all is said about what the best lines share: {cause}."
    ),
    "why no line is better": marktr("Not all is said about why no line is better: {cause}."),
    "what would help": marktr("Not all is said about what would help: {cause}."),
    "the choices on the way": marktr("Not all is said about the choices on the way: {cause}."),
}


def explain_problem(
    problem: Problem,
    assumptions: tuple[str, ...],
    why_not: Move | None,
    budget: Budget,
    by_time: bool,
    along: Sequence[Move] = (),
) -> Explanation:
    """With `by_time`, only the time limits the questions. Without it, counts of work do too.

    `along` is the best line to tell, in place of the simplest.
    """
    with budget.paused():
        solve(problem, **budget.part(0))  # compiles the engine
        entry = problem_entry(problem)
        story, new_guide = entry.story(), entry.guide()
    budget.report("solving")
    solution = solve(problem, **budget.part(budget.left))
    proved = solution.status in ("optimal", "infeasible")
    inquiry = _Inquiry(new_guide(problem, solution, budget), by_time)
    line, facts = solution.line, inquiry.facts
    if solution.status == "optimal" and next(problem.iter_moves(), None) is not None:
        line = inquiry.about_best_lines(why_not, along)
    elif solution.status == "optimal":
        facts.append(Note(tr("No move is left to make.")))
    elif proved:
        with inquiry.asking("what would help"):
            facts.extend(inquiry.what_ifs())
    else:
        facts.append(Note(tr("With no proof, nothing is said about other lines.")))
    story_facts = [story.plan(problem, line), *story.purposes(problem, line)] if line else []
    reason = budget.cause if budget.over and not proved else solution.reason
    facts = [Conclusion(solution.value, problem.unit, proved, reason), *story_facts, *facts]
    facts += [
        Note(tr("Assumed: {assumption}", assumption=assumption)) for assumption in assumptions
    ]
    status = "proved" if proved and inquiry.complete else "bounded"
    return Explanation(status, line, facts, budget.spent, problem, inquiry.lines)


class _Inquiry:
    def __init__(self, guide: Guide, by_time: bool) -> None:
        self.facts: list[Fact] = []
        self.lines: BestLines | None = None
        self.complete = True
        self._guide, self._by_time = guide, by_time
        self._problem: Problem = guide.problem

    @contextmanager
    def asking(self, topic: str, work: float = math.inf, share: float = 1) -> Iterator[None]:
        budget = self._guide.budget
        budget.report(f"asking {topic}")
        try:
            with self._guide.allowing(math.inf if self._by_time else work, share):
                yield
        except (OutOfTimeError, TooBigError):
            cause = budget.cause if budget.over else tr("it needs more time")
            self.facts.append(Note(tr(_LEFT_OUT[topic], cause=cause)))
            self.complete = False

    def about_best_lines(self, why_not: Move | None, along: Sequence[Move]) -> list[Move]:
        guide, asked = self._guide, None
        if why_not is not None:
            with self.asking("the other move"):
                asked = self._why_not(why_not)
        self._build_graph()
        line = list(along) or self._simplest_line()
        if self._problem.value(line) != guide.solution.value:
            raise AssertionError("the simplest line is not a best one")
        if asked:
            fact, dead_end = asked
            self.facts.append(fact)
            if dead_end:
                self.facts.append(Setback(1, dead_end))
            elif fact.value != fact.best:
                with self.asking("where it falls behind", share=1 / 3):
                    self.facts += guide.setback(line, fact.moves)
        with self.asking("what the best lines share", _SHARED_WORK, 1 / 2):
            self.facts.extend(guide.shared(line))
        with self.asking("what would help", share=1 / 2):
            self.facts.extend(self.what_ifs())
        with self.asking("the choices on the way", _SHARED_WORK):
            self.facts.extend(self._choices(line))
        if not asked:
            with self.asking("the trap", _SHARED_WORK):
                self.facts.extend(filter(None, [guide.trap(line)]))
        with self.asking("why no line is better", share=1 / 2):
            self.facts.extend(guide.limits(line))
        return line

    def _build_graph(self) -> None:
        guide = self._guide
        guide.budget.report("building the graph of best lines")
        work = math.inf if self._by_time else _GRAPH_WORK
        with suppress(OutOfTimeError, TooBigError), guide.allowing(work, 1 / 3):
            self.lines = BestLines(guide)
        lines = self.lines
        self.facts.append(Lines(lines.count, lines.positions) if lines else Lines(None, None))

    def _simplest_line(self) -> list[Move]:
        guide = self._guide
        if self.lines:
            return self.lines.simplest()
        with suppress(OutOfTimeError, TooBigError), guide.allowing(math.inf, 1 / 3):
            return guide.plain_line()
        return guide.solution.line

    def _why_not(self, move: Move) -> tuple[WhyNot, str | None]:
        """With the reason why no line goes on after the move, if that is so."""
        problem = self._problem
        rest = self._guide.solved(problem.play(move))
        line = [move, *rest.line]
        value = None if rest.value is None else problem.value(line)
        best = self._guide.solution.value or 0
        return WhyNot(tuple(line), value, best, problem.unit), rest.reason

    def _choices(self, line: Sequence[Move]) -> Iterator[Choice]:
        for played, position in enumerate(self._problem.replay(line)[:-1]):
            edges = self._guide.edges(self._guide.node(position, played))
            yield Choice(played + 1, len({edge.after for edge in edges}))

    def what_ifs(self) -> Iterator[WhatIf]:
        best, sign = self._guide.solution.value, -1 if self._problem.minimises else 1
        for change, eased in self._guide.changes():
            value = self._guide.value(eased)
            helps = value is not None and (best is None or sign * value > sign * best)
            yield WhatIf(change, value, self._problem.unit, helps)

"""Playing the candidates of a decision out, on the same luck and with the luck taken out."""

import math
from collections.abc import Sequence
from dataclasses import replace

from kibitz.games.core.language import tr, trn
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.results import Analysis, Candidate, Question, verdict_of
from kibitz.solver.analysis.table.advice import analysis_of, stopped
from kibitz.solver.analysis.table.decision import Decision, Judged
from kibitz.solver.analysis.table.playouts import ROLLOUT, Playouts, Tally
from kibitz.solver.analysis.table.solo import decision_at
from kibitz.solver.core.budget import Budget, OutOfTimeError, TopMove
from kibitz.solver.search.compiled import TURN_COST

_NODES, _PROOF_STEPS = 4000, 5_000_000  # of the searches that come first
_NODES_UNTIL_LUCK = 1500
_SEARCH_SHARE = 0.25  # of the time, at most
_REPORT_SECONDS = 0.1
_SETTLED = {"chance": 0.005, "turns": 0.02}  # a rollout with no number of games ends at this margin


def roll_out(
    position: TablePosition, question: Question, games: int | None, level: int, budget: Budget
) -> Analysis:
    """`level` is the number of simulations for a decision within the games."""
    seconds = _SEARCH_SHARE * budget.left
    try:
        with budget.paused():  # it may have to compile
            decision = decision_at(position, question.candidates, Budget(**budget.part(seconds)))
    except OutOfTimeError:
        return stopped(position, budget)
    kept = range(len(decision.choices) if question.candidates else 0)
    decision.proof_steps = _PROOF_STEPS
    judged = decision.judge(question.top, kept, _NODES, question.seed)
    shown = judged if kept else [one for one in judged if one.twin is None][: question.top]
    if not decision.proved and not budget.over:
        games_out = _Rollout(decision, shown, level)
        games_out.play(games, budget)
        if games_out.tally.games:
            return games_out.analysis(question, budget)
    answer = analysis_of(decision, judged, shown, question, budget)
    if decision.proved:
        note = tr("The end is near enough to be worked out exactly, so no games were needed.")
    else:
        note = tr(
            "It was stopped before any game was played out. These are a short search's figures."
        )
    return replace(answer, notes=(note, *answer.notes), seconds=budget.spent)


class _Rollout:
    def __init__(self, decision: Decision, shown: Sequence[Judged], level: int) -> None:
        self._decision, self._shown, self._level = decision, shown, level
        self._playouts = Playouts(decision, shown)
        self._rows = [self._playouts.rows[one.at] for one in shown]
        self._solo, self.tally = decision.position.solo, Tally(len(self._playouts.turns))
        self._reported = -math.inf

    def play(self, games: int | None, budget: Budget) -> None:
        settled = _SETTLED["turns" if self._solo else "chance"]
        plan = ROLLOUT._replace(simulations=self._level)
        for found in self._playouts.batches(plan, _NODES_UNTIL_LUCK, games, budget):
            # Alone, the turns count below 0, so that more is better there too.
            self.tally.add(found["margin"] / TURN_COST - 1 if self._solo else found["chance"])
            if budget.watched and budget.spent >= self._reported + _REPORT_SECONDS:
                budget.moves, self._reported = (
                    tuple(map(self._figures, self._ranked())),
                    budget.spent,
                )
                budget.report(f"rolling out: {self.tally.games:,} games")
            if games is None and self._widest() <= settled:
                return

    def _widest(self) -> float:
        best, rows = int(self.tally.means.argmax()), set(self._rows)
        return max(self.tally.margin(row, best) for row in rows) or self.tally.margin(best)

    def _ranked(self) -> list[int]:
        return sorted(range(len(self._shown)), key=lambda n: -self.tally.means[self._rows[n]])

    def _figures(self, n: int) -> TopMove:
        row, means = self._rows[n], self.tally.means
        best = self._rows[self._ranked()[0]]
        mean, doubt = float(means[row]), self.tally.margin(row)
        if self._solo:
            values = [max(turns, 1.0) for turns in (-mean, -mean - doubt, doubt - mean)]
        else:  # with the luck taken out, a mean can stray past 0 or 1
            values = [min(max(chance, 0.0), 1.0) for chance in (mean, mean - doubt, mean + doubt)]
        loss, noise = float(means[best]) - mean, self.tally.margin(row, best)
        move = self._decision.choices.option(self._shown[n].at).move
        return TopMove(move, values[0], values[1], values[2], loss, loss - noise, loss + noise)

    def analysis(self, question: Question, budget: Budget) -> Analysis:
        decision, ranked = self._decision, self._ranked()[: question.top]
        shown = [self._shown[n] for n in ranked]
        told = analysis_of(decision, shown, shown, question, budget)
        moves: list[Candidate] = []
        for n, candidate in zip(ranked, told.moves, strict=True):
            found = self._figures(n)
            assert found.loss is not None and found.loss_upper is not None
            alike = self._rows[n] == self._rows[ranked[0]]
            verdict = verdict_of(found.loss, found.loss_upper - found.loss, self._solo)
            moves.append(
                replace(
                    candidate,
                    **found._asdict(),
                    exact=False,
                    tied=verdict != "worse",
                    verdict="best" if not moves else "equal" if alike else verdict,
                )
            )
        notes, games = tuple(self._notes(moves)), self.tally.games
        return replace(
            told, moves=moves, notes=notes, games=games, seconds=budget.spent, outlook=()
        )

    def _notes(self, moves: Sequence[Candidate]) -> list[str]:
        notes = [
            trn(
                "Each turn was played out {n:,} time, on the same luck.",
                "Each turn was played out {n:,} times, on the same luck.",
                self.tally.games,
            ),
            tr(
                "The figures assume the rollout's own level of play: after the first turns,"
                " it looks one move ahead."
            )
            if self._level == 1
            else tr(
                "The figures assume the rollout's own level of play: {n:,} simulations a decision.",
                n=self._level,
            ),
        ]
        if any(move.verdict == "not known" for move in moves):
            notes.append(tr("Four times as many games would halve the ranges."))
        return notes

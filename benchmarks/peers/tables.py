"""The results of one problem, and their tables in Markdown."""

from collections.abc import Iterable, Sequence
from statistics import fmean, geometric_mean
from typing import NamedTuple

from peers.answer import Answer
from peers.running import Limits
from peers.solvers import Solver

TITLES = {"race": "The race", "roads": "Roads"}
GROUPED_BY = {"race": "turns", "roads": "cells"}


class Entry(NamedTuple):
    solver: Solver
    answers: dict[str, Answer]  # by the name of the case
    peak_mib: float


class Contest(NamedTuple):
    problem: str
    limits: Limits
    groups: dict[str, list[str]]  # the names of their cases
    entries: list[Entry]  # Kibitz first

    def time(self, entry: Entry, names: Iterable[str] = ()) -> float:
        """The geometric mean over these cases, or over all."""
        limit = self.limits.seconds
        return geometric_mean(entry.answers[name].charge(limit) for name in names or entry.answers)

    def proved(self, entry: Entry) -> set[str]:
        return {name for name, a in entry.answers.items() if a.proved_in(self.limits.seconds)}


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def tables(contest: Contest) -> str:
    seconds, workers, mib = contest.limits
    setting = (
        f"Cases: {len(contest.entries[0].answers)}. Threads: {workers}. Limits: {seconds:g} s a"
        f" case, and {mib} MiB. Times are geometric means, and a case with no proof counts as"
        f" {seconds:g} s, which flatters the solver that missed it. The gap is the mean of"
        " (upper - lower) / upper, and 100% where either is missing."
    )
    parts = [setting, _overall(contest), _growth(contest), _against_outside_peers(contest)]
    return "\n\n".join([f"### {TITLES[contest.problem]}", *filter(None, parts)]) + "\n"


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


def _overall(contest: Contest) -> str:
    def cells(entry: Entry) -> list[str]:
        answers = entry.answers.values()
        killed = sum(answer.stopped is not None for answer in answers)
        return [
            entry.solver.name,
            f"{len(contest.proved(entry))} of {len(answers)}"
            + (f" ({killed} killed at a limit)" if killed else ""),
            duration(contest.time(entry)),
            f"{contest.time(entry) / contest.time(contest.entries[0]):.1f}",
            f"{fmean(answer.gap for answer in answers):.1%}",
            f"{entry.peak_mib:.0f} MiB",
        ]

    heads = "Solver", "Proved", "Time", "Over Kibitz's", "Gap", "Peak memory"
    return _table(heads, map(cells, contest.entries))


def _growth(contest: Contest) -> str:
    def cell(entry: Entry, names: list[str]) -> str:
        proved = len(contest.proved(entry) & set(names))
        return f"{duration(contest.time(entry, names))} ({proved}/{len(names)})"

    return _table(
        [f"Time (proved), by {GROUPED_BY[contest.problem]}", *contest.groups],
        (
            [entry.solver.name, *(cell(entry, names) for names in contest.groups.values())]
            for entry in contest.entries
        ),
    )


def _against_outside_peers(contest: Contest) -> str:
    ours, limit = contest.entries[0], contest.limits.seconds
    outside = [entry for entry in contest.entries if entry.solver.outside]
    if not outside:
        return ""
    rival = min(outside, key=contest.time)
    gain = contest.time(rival) / contest.time(ours)

    def solving(entry: Entry) -> float:
        return geometric_mean(
            answer.charge(limit) - (answer.building if answer.proved_in(limit) else 0)
            for answer in entry.answers.values()
        )

    quickest = min(outside, key=solving)
    lost = sorted(set().union(*map(contest.proved, outside)) - contest.proved(ours))
    rows = [
        (f"Speed against the fastest outside peer, {rival.solver.name}", f"{gain:.1f} times"),
        (
            f"With the building of models off the clock, against {quickest.solver.name}",
            f"{solving(quickest) / contest.time(ours):.1f} times",
        ),
        ("Cases that an outside peer proves and Kibitz does not", ", ".join(lost) or "none"),
    ]
    return _table(("Measure", "Result"), rows)

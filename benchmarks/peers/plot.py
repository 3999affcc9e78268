"""The plot: for each problem, how the time grows, and how many cases are proved by when."""

from collections.abc import Sequence
from math import floor, log10

from markupsafe import Markup

from kibitz.games.drawing.figure import Figure, column, row
from kibitz.games.drawing.page import document, key, section
from kibitz.games.drawing.palette import ACCENT, CARD, HUES, MUTED, RULE
from kibitz.games.drawing.svg import Point, box, disc, path, through
from kibitz.games.drawing.text import centred
from peers.tables import GROUPED_BY, TITLES, Contest, duration

_WIDTH, _HEIGHT, _LEFT, _TOP, _BELOW = 380, 220, 52, 8, 38
_COLOURS = [ACCENT, *(HUES[name] for name in ("black", "blue", "green", "purple"))]
_DASHES = [None, "7 5", "1 5", "12 4 2 4", "3 4", "14 6"]  # so that colour is not the only cue

Marks = dict[str, float]  # labels, and where they stand on an axis that runs from 0 to 1


def plot(contests: Sequence[Contest]) -> str:
    told = " ".join(
        f"{TITLES[c.problem]}: {e.solver.name} proved {len(c.proved(e))} of {len(e.answers)} cases,"
        f" in {duration(c.time(e))} on average."
        for c in contests
        for e in c.entries
    )
    caption = "Times are geometric means. A case with no proof counts as the limit."
    return document("Kibitz and its peers", caption, told, *map(_charts, contests))


def _charts(contest: Contest) -> Figure:
    limit, count = contest.limits.seconds, len(contest.entries[0].answers)
    quickest = min(a.charge(limit) for entry in contest.entries for a in entry.answers.values())
    low, high = floor(log10(quickest)), log10(limit * 1.3)

    def scaled(seconds: float) -> float:
        return (log10(seconds) - low) / (high - low)

    decades = [10.0**power for power in range(low, floor(log10(limit / 2)) + 1)]
    times = {duration(seconds): scaled(seconds) for seconds in (*decades, limit)}
    groups = {label: (at + 0.5) / len(contest.groups) for at, label in enumerate(contest.groups)}
    counts = {str(n): n / count for n in range(0, count + 1, count // 7 + 1)}
    growth, proofs, names = [], [], []
    for at, entry in enumerate(contest.entries):
        means = (contest.time(entry, group) for group in contest.groups.values())
        growth.append(list(zip(groups.values(), map(scaled, means), strict=True)))
        proved = sorted(scaled(entry.answers[name].seconds) for name in contest.proved(entry))
        stairs = [(x, (n + up) / count) for n, x in enumerate(proved) for up in (0, 1)]
        proofs.append([(0.0, 0.0), *stairs, (scaled(limit), len(proved) / count)])
        names.append((Figure(34, 10, _line(at, [(0, 5), (34, 5)])), entry.solver.name))
    title, by = TITLES[contest.problem], GROUPED_BY[contest.problem]
    charts = [
        section(f"{title}: time to a proof", _chart(by, groups, times, growth, dotted=True)),
        section(f"{title}: cases proved, of {count}", _chart("time", times, counts, proofs)),
    ]
    both = row(charts, 16)
    return column([both, key(names, both.width)])


def _line(solver: int, points: Sequence[Point], dotted: bool = False) -> Markup:
    colour, dashes = _COLOURS[solver % len(_COLOURS)], _DASHES[solver % len(_DASHES)]
    line = path(through(*points), stroke=colour, width=2.2, stroke_dasharray=dashes)
    return line + Markup().join(disc(x, y, 3, colour) for x, y in points if dotted)


def _chart(
    axis: str, across: Marks, up: Marks, lines: list[list[Point]], dotted: bool = False
) -> Figure:
    def spot(x: float, y: float) -> Point:
        return _LEFT + _WIDTH * x, _TOP + _HEIGHT * (1 - y)

    foot = _TOP + _HEIGHT
    parts = [box(_LEFT, _TOP, _WIDTH, _HEIGHT, CARD, RULE)]
    for label, y in up.items():
        parts.append(path(through(spot(0, y), spot(1, y)), stroke=RULE, width=1))
        parts.append(centred(label, _LEFT / 2 - 2, spot(0, y)[1], 11, MUTED, bold=False))
    for label, x in across.items():
        parts.append(centred(label, spot(x, 0)[0], foot + 12, 11, MUTED, bold=False))
    parts.append(centred(axis, _LEFT + _WIDTH / 2, foot + 29, 11, MUTED))
    parts += [_line(at, [spot(*p) for p in points], dotted) for at, points in enumerate(lines)]
    return Figure(_LEFT + _WIDTH + 10, foot + _BELOW, Markup().join(parts))

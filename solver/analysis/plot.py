"""A review's plot of the winning chances, or of a solo game's turns."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from kibitz.games.drawing.figure import Figure
from kibitz.games.drawing.page import document, key
from kibitz.games.drawing.palette import CARD, HUES, MUTED, RULE
from kibitz.games.drawing.svg import box, disc, group, path, tag, through
from kibitz.games.drawing.text import centred, label
from kibitz.solver.analysis.review_rows import ReviewedMove, Tally

_WIDTH, _HEIGHT, _LEFT, _TOP, _BELOW = 760, 300, 44, 12, 34
_COLOURS = [HUES[name] for name in ("blue", "orange", "green", "purple", "black")]
_DASHES = [None, "7 5", "1 5", "12 4 2 4", "3 4"]  # so that colour is not the only cue
_SIGNS = {"doubtful": "?!", "mistake": "?", "blunder": "??"}


def _line(seat: int, *points: tuple[float, float]) -> Markup:
    outline = through(*points)
    return path(outline, stroke=_COLOURS[seat], width=2.2, stroke_dasharray=_DASHES[seat])


def plot(
    seats: Sequence[str],
    moves: Sequence[ReviewedMove],
    result: tuple[float, ...] | None,
    players: Sequence[Tally],
) -> str:
    points = [(move.number, move.after) for move in moves]
    last = max((number for number, _ in points), default=0) + 1
    points += [(last, result)] if result else []

    solo, ticks = len(seats) == 1, {n / 4: f"{n / 4:.0%}" for n in range(5)}
    if solo:
        turns = [values[0] for _, values in points] or [1]
        low, high = math.ceil(min(turns)) - 1, math.floor(max(turns)) + 1
        gap = (high - low) // 10 + 1
        ticks = {n: str(n) for n in range(low, high + gap, gap)}

    def spot(step: int, value: float) -> tuple[float, float]:
        share = (value - min(ticks)) / (max(ticks) - min(ticks))
        return _LEFT + _WIDTH * step / last, _TOP + _HEIGHT * (1 - share)

    parts = [box(_LEFT, _TOP, _WIDTH, _HEIGHT, CARD, RULE)]
    for value, text in ticks.items():
        parts.append(tag("path", d=through(spot(0, value), spot(last, value)), stroke=RULE))
        parts.append(centred(text, _LEFT / 2 - 2, spot(0, value)[1], 11, MUTED))
    for step in range(0, last + 1, 10 * (last // 100 + 1)):
        parts.append(centred(step, spot(step, 0)[0], _TOP + _HEIGHT + 12, 11, MUTED))
    parts.append(centred("step of the record", _LEFT + _WIDTH / 2, _TOP + _HEIGHT + 28, 11, MUTED))
    for seat in range(len(seats) if points else 0):
        parts.append(_line(seat, *(spot(step, chances[seat]) for step, chances in points)))
    for move in moves:
        if move.mark:
            seat = seats.index(move.player)
            x, y = spot(move.number, move.after[seat])
            told = tag("title", f"{move.number}. {move.move}: {move.mark}")
            ring, sign = disc(x, y, 8, CARD, _COLOURS[seat]), centred(_SIGNS[move.mark], x, y, 10)
            parts.append(group(told, ring, sign))
    chart = Figure(_LEFT + _WIDTH + 10, _TOP + _HEIGHT + _BELOW, Markup().join(parts))
    entries = [
        (Figure(34, 10, _line(seat, (0, 5), (34, 5))), name) for seat, name in enumerate(seats)
    ]
    entries += [(label(sign, 12, bold=True), mark) for mark, sign in _SIGNS.items()]
    told_in_words = " ".join(
        f"{t.player} lost {t.loss:.1f} turns, and luck added {t.luck:+.1f}."
        if solo
        else f"{t.player} lost {100 * t.loss:.0f} points, with luck of {100 * t.luck:+.0f}."
        for t in players
    )
    caption = "Estimated, after each decision."
    title = "Turns for the whole game" if solo else "Winning chances"
    return document(title, caption, told_in_words, chart, key(entries, chart.width))

"""A review's plot of the winning chances, or of a solo game's turns."""

import math
from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup

from kibitz.games.core.language import number, tr, trc
from kibitz.games.core.position import say_move
from kibitz.games.drawing.figure import Figure, column
from kibitz.games.drawing.page import document, key
from kibitz.games.drawing.palette import CARD, HUES, MUTED, RULE
from kibitz.games.drawing.svg import box, disc, group, path, tag, through
from kibitz.games.drawing.text import centred, label
from kibitz.solver.analysis.review.findings import Findings
from kibitz.solver.analysis.review.summary import say_mark, say_player, summary

_WIDTH, _LEFT, _TOP, _BELOW, _RIGHT = 760, 44, 12, 34, 10
_TICK_ROOM = 45  # between two numbers on the axis of turns
_COLOURS = [HUES[name] for name in ("blue", "orange", "green", "purple", "black")]
_DASHES = [None, "7 5", "1 5", "12 4 2 4", "3 4"]  # so that colour is not the only cue
_SIGNS = {"doubtful": "?!", "mistake": "?", "blunder": "??"}


def plot_title(review: Findings) -> str:
    return tr("Turns for the whole game") if review.solo else tr("Winning chances")


def plot(review: Findings) -> str:
    """With a sign on every marked move."""
    shown = (move for move in review.moves if review.player in (None, move.player))
    signs = {move.number: _SIGNS[move.mark] for move in shown if move.mark}
    chart = _chart(review, _WIDTH, 300, signs)
    entries = [(label(sign, 12, bold=True), say_mark(mark)) for mark, sign in _SIGNS.items()]
    return document(
        plot_title(review),
        tr("Estimated, after each decision."),
        " ".join(summary(review)),
        chart,
        key([*_players(review), *entries], chart.width),
    )


def page_plot(review: Findings, width: int) -> Markup:
    """With no heading, and the key moments by their letters."""
    letters = {one.number: letter(at) for at, one in enumerate(review.moments)}
    chart = _chart(review, width - _LEFT - _RIGHT, 150 + width // 8, letters)
    whole = column([chart, key(_players(review), chart.width)])
    return tag(
        "svg",
        tag("title", plot_title(review)),
        whole.body,
        viewBox=f"0 0 {width} {math.ceil(whole.height) + 2}",
        role="img",
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def letter(moment: int) -> str:
    """Numbers would be taken for turns."""
    return chr(ord("A") + moment)


def _line(seat: int, *points: tuple[float, float]) -> Markup:
    outline = through(*points)
    return path(outline, stroke=_COLOURS[seat], width=2.2, stroke_dasharray=_DASHES[seat])


def _players(review: Findings) -> list[tuple[Figure, str]]:
    return [
        (Figure(34, 10, _line(seat, (0, 5), (34, 5))), say_player(review, name))
        for seat, name in enumerate(review.seats)
        if not review.solo
    ]


def _times(review: Findings) -> Iterator[float]:
    """A turn's decisions are spread out, so that its last stands at the turn's number."""
    for turn, moves in groupby(review.moves, key=lambda move: move.turn):
        count = len(list(moves))
        yield from (turn - 1 + done / count for done in range(1, count + 1))


def _chart(review: Findings, width: int, height: int, signs: dict[int, str]) -> Figure:
    timed = list(zip(_times(review), review.moves, strict=True))
    points = [(0.0, move.before) for move in review.moves[:1]]
    points += [(time, move.after) for time, move in timed]
    points += [(review.turns, review.result)] if review.result else []
    last = max(1, round(points[-1][0])) if points else 1

    ticks = {n / 4: number(n / 4, ".0%") for n in range(5)}
    if review.solo:
        turns = [values[0] for _, values in points] or [1]
        low, high = math.ceil(min(turns)) - 1, math.floor(max(turns)) + 1
        gap = (high - low) // 10 + 1
        ticks = {n: str(n) for n in range(low, high + gap, gap)}

    def spot(time: float, value: float) -> tuple[float, float]:
        share = (value - min(ticks)) / (max(ticks) - min(ticks))
        return _LEFT + width * time / last, _TOP + height * (1 - share)

    parts = [box(_LEFT, _TOP, width, height, CARD, RULE)]
    for value, text in ticks.items():
        parts.append(tag("path", d=through(spot(0, value), spot(last, value)), stroke=RULE))
        parts.append(centred(text, _LEFT / 2 - 2, spot(0, value)[1], 11, MUTED))
    gaps = (digit * 10**power for power in range(5) for digit in (1, 2, 5))
    every = next(gap for gap in gaps if width * gap / last >= _TICK_ROOM)
    for turn in range(every, last + 1, every):
        parts.append(centred(turn, spot(turn, 0)[0], _TOP + height + 12, 11, MUTED))
    parts.append(centred(trc("review", "Turn"), _LEFT + width / 2, _TOP + height + 28, 11, MUTED))
    for seat in range(len(review.seats) if points else 0):
        parts.append(_line(seat, *(spot(time, values[seat]) for time, values in points)))
    for time, move in timed:
        if move.mark and (sign := signs.get(move.number)):
            seat = review.seats.index(move.player)
            x, y = spot(time, move.after[seat])
            told = tr("Turn {n}: {mark}", n=move.turn, mark=say_mark(move.mark))
            tip = tag("title", f"{told} ({say_move(move.move)})")
            parts.append(group(tip, disc(x, y, 8, CARD, _COLOURS[seat]), centred(sign, x, y, 10)))
    return Figure(_LEFT + width + _RIGHT, _TOP + height + _BELOW, Markup().join(parts))

"""The boxes and tracks of a sheet: free, marked, or marked by the line that is shown."""

from enum import IntEnum

from kibitz.games.core.language import tr, trc, trn
from kibitz.games.drawing.figure import NOTHING, Figure, column, flow, framed, row
from kibitz.games.drawing.page import section
from kibitz.games.drawing.palette import ACCENT, CARD, GLOW, GOLD, HUES, INK, MUTED, ROAD, RULE
from kibitz.games.drawing.svg import box, group, path, through
from kibitz.games.drawing.text import label
from kibitz.games.rajas.pictures import icons
from kibitz.games.rajas.rules.edition import Edition, Track
from kibitz.games.rajas.rules.province import Prize
from kibitz.games.rajas.rules.sheet import Sheet

SIZE = 26


class Mark(IntEnum):
    FREE = 0
    NEW = 1
    OLD = 2


def mark(before: bool, after: bool) -> Mark:
    return Mark.OLD if before else Mark.NEW if after else Mark.FREE


def nth(count: int, before: int, after: int) -> Mark:
    """The mark of a box in a row that is filled from the left."""
    return mark(count <= before, count <= after)


def marked_box(inside: Figure, state: Mark, width: float = SIZE, height: float = SIZE) -> Figure:
    """An old mark is one stroke, and a new one is a cross."""
    width, height = max(width, inside.width + 2), max(height, inside.height)
    fill, edge, weight = {
        Mark.FREE: (CARD, ROAD, 1),
        Mark.NEW: (GLOW, ACCENT, 2),
        Mark.OLD: (RULE, MUTED, 1),
    }[state]
    parts = [box(0, 0, width, height, fill, edge, rx=4, stroke_width=weight)]
    if state:
        strokes = through((3, height - 3), (width - 3, 3))
        strokes += through((3, 3), (width - 3, height - 3)) if state == Mark.NEW else ""
        parts.append(path(strokes, "none", edge, 1.5, opacity=0.5))
    body = group(*parts, inside.around(width / 2, height / 2), data_mark=state.name.lower())
    return Figure(width, height, body)


def numeral(count: int, size: float = 12) -> Figure:
    return label(count, size, INK, middle=True)


def ringed(inside: Figure, new: bool) -> Figure:
    """A good in stock."""
    middle = SIZE / 2
    fill, edge, weight = (GLOW, ACCENT, 3.2) if new else (CARD, INK, 1.6)
    ring = box(1.5, 1.5, SIZE - 3, SIZE - 3, fill, edge, rx=middle, stroke_width=weight)
    return Figure(SIZE, SIZE, ring + inside.around(middle, middle))


def bonus(prize: Prize, state: Mark, most: float = 120) -> Figure:
    """A prize; in a marked box once it is earned."""
    inside = icons.rewards(prize).within(most - 6, SIZE) if prize else NOTHING
    if state:
        return marked_box(inside, state, inside.width + 6, SIZE + 2)
    return framed(inside.slot(inside.width + 6, SIZE + 2), 0, CARD, None)


def box_key(new: bool) -> list[tuple[Figure, str]]:
    entries = [
        (marked_box(NOTHING, Mark.OLD), trc("picture", "marked")),
        (ringed(NOTHING, False), trc("picture", "in stock")),
    ]
    entries += [(marked_box(NOTHING, Mark.NEW), trc("picture", "marked by this line"))] * new
    return [(figure.scaled(0.75), meaning) for figure, meaning in entries]


_LANE = 11


def say_gap(edition: Edition, sheet: Sheet) -> str:
    overlap = sheet.overlap(edition)
    return tr("overlap by {n}", n=overlap) if overlap > 0 else tr("{n} apart", n=-overlap)


def gauge(edition: Edition, sheet: Sheet, width: float) -> Figure:
    """Both tracks as one bar: fame comes from the left, and money from the right."""
    length = width - 260
    fame, money = (
        length * min(1, reach / edition.way_round)
        for reach in (edition.fame.reach[sheet.fame], edition.money.reach[sheet.money])
    )
    lanes = group(
        box(0, 0, length, 2 * _LANE, CARD),
        box(0, 0, fame, _LANE, HUES["blue"]),
        box(length - money, _LANE, money, _LANE, GOLD),
        box(0, 0, length, 2 * _LANE, "none", MUTED),
    )
    crossed = sheet.overlap(edition) > 0
    gap = label(say_gap(edition, sheet), 14, ACCENT if crossed else MUTED, bold=True)
    parts = [
        icons.reward("fame", sheet.fame).slot(52, SIZE, 1),
        Figure(length, 2 * _LANE, lanes),
        icons.reward("money", sheet.money).slot(52, SIZE, 0),
        gap.slot(130, SIZE, 0),
    ]
    return row(parts)


def tracks(edition: Edition, before: Sheet, after: Sheet, width: float) -> Figure:
    parts = [
        _track(trc("sheet", "Fame"), edition.fame, before.fame, after.fame, width).grouped(
            data_track="fame"
        ),
        _track(trc("sheet", "Money"), edition.money, before.money, after.money, width).grouped(
            data_track="money"
        ),
    ]
    return column(parts, 12)


def _track(name: str, track: Track, before: int, after: int, width: float) -> Figure:
    prizes, even = dict(track.prizes), len(set(track.widths)) == 1
    spaces = []
    for count, wide in enumerate(track.widths, 1):
        number = f"{count}" if even else f"{count} ({wide})"
        prize = icons.rewards(prizes.get(count, ())).scaled(0.85)
        inside = row([label(number + ":" * bool(prize.width), 11, middle=True), prize], 5)
        room = inside.width + 8 if prize.width or not even else SIZE
        spaces.append(marked_box(inside, nth(count, before, after), room))
    if even:
        title = trn(
            "{track}: each space is worth {n} point",
            "{track}: each space is worth {n} points",
            track.widths[0],
            track=name,
        )
    else:
        title = tr("{track}: each space's points are in brackets", track=name)
    return section(title, flow(spaces, width, 3))

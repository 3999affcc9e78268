"""The two tracks of a sheet, and how far apart their marks are."""

from kibitz.games.core.language import tr, trc, trn
from kibitz.games.drawing.figure import Figure, column, flow, row
from kibitz.games.drawing.page import section
from kibitz.games.drawing.palette import ACCENT, CARD, GOLD, HUES, MUTED
from kibitz.games.drawing.svg import box, group
from kibitz.games.drawing.text import label
from kibitz.games.rajas.edition import Edition, Track
from kibitz.games.rajas.pictures import icons
from kibitz.games.rajas.pictures.boxes import SIZE, marked_box, nth
from kibitz.games.rajas.sheet import Sheet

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

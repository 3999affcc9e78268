"""The pictures of the whole table, and of a blank edition."""

from kibitz.games.core.words import listing
from kibitz.games.drawing.figure import Figure, column, flow, row
from kibitz.games.drawing.page import document, panel, section
from kibitz.games.drawing.text import label, note
from kibitz.games.rajas.edition import Die, Edition
from kibitz.games.rajas.game_state import RajasState
from kibitz.games.rajas.names import COLOURS
from kibitz.games.rajas.pictures import icons, tracks
from kibitz.games.rajas.pictures.sheet import INNER, WIDTH, say_sheet, sheet_key, sheet_panel
from kibitz.games.rajas.sheet import blank_sheet


def table_svg(position: RajasState) -> str:
    edition, draft = position.edition, position.draft
    seats = list(zip(position.names, position.sheets, strict=True))
    sheets = [
        sheet_panel(
            name, edition, sheet, sheet, lit=n == position.turn and not position.over
        ).grouped(data_seat=n)
        for n, (name, sheet) in enumerate(seats)
    ]
    words = [
        position.prompt,
        f"On the table: {listing(draft.table) or 'nothing'}.",
        f"On the elephant: {draft.elephant or 'nothing'}.",
        *([f"Rerolled: {listing(draft.rerolled)}."] if draft.rerolled else []),
        *(f"{name}: {say_sheet(edition, sheet)}" for name, sheet in seats),
    ]
    round_ = "the last round" if position.last_round else "this round"
    return document(
        position.prompt,
        f"The Dice Charmers: {position.names[position.start_player]} started {round_}",
        " ".join(words),
        panel(WIDTH, _draft(position), _standings(position)),
        *sheets,
        sheet_key(),
    )


def _draft(position: RajasState) -> Figure:
    draft = position.draft
    carried = icons.die(draft.elephant) if draft.elephant else note("empty")
    parts = [
        section("On the table", row(map(icons.die, draft.table), 8)),
        section("On the elephant", row([icons.elephant(64), carried], 8)),
    ]
    if draft.rerolled:
        parts.append(section("Rerolled", row(map(icons.die, draft.rerolled), 8)))
    return flow(parts, INNER, 36, 0)


def _standings(position: RajasState) -> Figure:
    rows = [
        row(
            [
                label(name, 14, most=200).slot(200, align=0),
                tracks.gauge(position.edition, sheet, INNER - 206),
            ]
        )
        for name, sheet in zip(position.names, position.sheets, strict=True)
    ]
    return section("Fame and money, running towards each other", column(rows, 4))


def edition_svg(edition: Edition) -> str:
    sheet = blank_sheet(edition)
    dice = [[Die(colour, face) for face in edition.faces(colour)] for colour in COLOURS]
    faces = flow((row(map(icons.die, some), 8) for some in dice), INNER, 40)
    return document(
        f"The Dice Charmers: {edition.name}",
        "The blank sheet and the dice",
        f"{say_sheet(edition, sheet)} Dice: {'; '.join(map(listing, dice))}.",
        sheet_panel("Sheet", edition, sheet, sheet),
        panel(WIDTH, section("The faces of the dice", faces)),
        sheet_key(),
    )

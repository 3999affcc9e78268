"""The pictures of the whole table, and of a blank edition."""

from kibitz.games.core.language import tr, trc
from kibitz.games.drawing.figure import Figure, column, flow, row
from kibitz.games.drawing.page import document, panel, section
from kibitz.games.drawing.text import label, note
from kibitz.games.rajas.pictures import icons, tracks
from kibitz.games.rajas.pictures.sheet import INNER, WIDTH, say_sheet, sheet_key, sheet_panel
from kibitz.games.rajas.rules.edition import Die, Edition, say_dice
from kibitz.games.rajas.rules.names import COLOURS
from kibitz.games.rajas.rules.sheet import blank_sheet
from kibitz.games.rajas.table.state import RajasState


def table_svg(position: RajasState, brief: bool = False) -> str:
    """`brief` draws only the sheet of the player on turn."""
    edition, draft = position.edition, position.draft
    seats = [(position.say_seat(seat), sheet) for seat, sheet in enumerate(position.sheets)]
    sheets = [
        sheet_panel(
            name, edition, sheet, sheet, lit=n == position.turn and not position.over
        ).grouped(data_seat=n)
        for n, (name, sheet) in enumerate(seats)
        if n == position.turn or not brief
    ]
    words = [
        position.prompt,
        tr("On the table: {dice}.", dice=say_dice(draft.table) or tr("nothing")),
        tr(
            "On the elephant: {die}.", die=draft.elephant.say() if draft.elephant else tr("nothing")
        ),
        *([tr("Rerolled: {dice}.", dice=say_dice(draft.rerolled))] if draft.rerolled else []),
        *(f"{name}: {say_sheet(edition, sheet)}" for name, sheet in seats),
    ]
    first = position.say_seat(position.start_player)
    if position.last_round:
        caption = tr("The Dice Charmers: {player} started the last round", player=first)
    else:
        caption = tr("The Dice Charmers: {player} started this round", player=first)
    return document(
        position.prompt,
        caption,
        " ".join(words),
        panel(WIDTH, _draft(position), _standings(position)),
        *sheets,
        sheet_key(),
    )


def _draft(position: RajasState) -> Figure:
    draft = position.draft
    carried = icons.die(draft.elephant) if draft.elephant else note(trc("picture", "empty"))
    parts = [
        section(tr("On the table"), row(map(icons.die, draft.table), 8)),
        section(tr("On the elephant"), row([icons.elephant(64), carried], 8)),
    ]
    if draft.rerolled:
        parts.append(section(trc("sheet", "Rerolled"), row(map(icons.die, draft.rerolled), 8)))
    return flow(parts, INNER, 36, 0)


def _standings(position: RajasState) -> Figure:
    rows = [
        row(
            [
                label(position.say_seat(seat), 14, most=200).slot(200, align=0),
                tracks.gauge(position.edition, sheet, INNER - 206),
            ]
        )
        for seat, sheet in enumerate(position.sheets)
    ]
    return section(tr("Fame and money, running towards each other"), column(rows, 4))


def edition_svg(edition: Edition) -> str:
    sheet = blank_sheet(edition)
    dice = [[Die(colour, face) for face in edition.faces(colour)] for colour in COLOURS]
    faces = flow((row(map(icons.die, some), 8) for some in dice), INNER, 40)
    return document(
        f"The Dice Charmers: {edition.name}",
        tr("The blank sheet and the dice"),
        say_sheet(edition, sheet) + " " + tr("Dice: {dice}.", dice="; ".join(map(say_dice, dice))),
        sheet_panel(trc("sheet", "Sheet"), edition, sheet, sheet),
        panel(WIDTH, section(tr("The faces of the dice"), faces)),
        sheet_key(),
    )

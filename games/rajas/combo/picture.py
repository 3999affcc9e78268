"""The picture of a combo, and of a line in it."""

from collections.abc import Sequence

from kibitz.games.core.events import numbered
from kibitz.games.core.language import tr, trc, trn
from kibitz.games.core.position import Move, say_move
from kibitz.games.drawing.figure import NOTHING, Figure, flow, row
from kibitz.games.drawing.page import PAD, document, panels, section, share, step, told
from kibitz.games.drawing.text import paragraph
from kibitz.games.rajas.combo.state import ComboState
from kibitz.games.rajas.pictures import icons
from kibitz.games.rajas.pictures.sheet import WIDTH, say_sheet, sheet_key, sheet_panel
from kibitz.games.rajas.rules import choices
from kibitz.games.rajas.rules.edition import say_dice
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.roads import Placement

_MOST_ACROSS = 4


def combo_svg(combo: ComboState, line: Sequence[Move] = ()) -> str:
    """Each turn's dice and moves, above the sheet with the line's marks."""
    positions = combo.replay(line)
    drawn = [(n, move.arms) for n, move in enumerate(line, 1) if isinstance(move, Placement)]
    words = [tr("Now: {task}.", task=choices.prompt(combo.work))] if combo.work else []
    words += [
        tr("Turn {n}: {dice}.", n=n, dice=say_dice(dice, "or"))
        for n, dice in enumerate(combo.turns, 1)
    ]
    words += numbered(combo.describe(line))
    heading = tr("Your sheet")
    if line:
        heading = trn(
            "Your sheet: {n} point more", "Your sheet: {n} points more", combo.worth(line)
        )
    return document(
        combo.question,
        tr("The Dice Charmers, the combo"),
        " ".join([*words, say_sheet(combo.edition, combo.sheet)]),
        _turns(positions, line),
        sheet_panel(heading, combo.edition, combo.sheet, positions[-1].sheet, drawn),
        sheet_key(bool(line)),
    )


def _turns(positions: Sequence[ComboState], line: Sequence[Move]) -> Figure:
    combo = positions[0]
    across = min(len(combo.turns) + bool(combo.work), _MOST_ACROSS)
    if not across:
        return NOTHING
    width = share(WIDTH, across) - 2 * PAD
    # Turn 0 is the one under way.
    moves: list[list[Figure]] = [[] for _ in range(len(combo.turns) + 1)]
    for count, (move, text) in enumerate(zip(line, combo.describe(line), strict=True), 1):
        turn = len(combo.turns) - len(positions[count].turns)
        words = told([text], say_move(move), width - 30)
        moves[turn].append(row([step(count), words], 8, 0).grouped(data_step=count))
    picked = dict(enumerate((move.die for move in line if isinstance(move, Pick)), 1))
    insides = []
    if combo.work:
        insides.append(
            section(trc("sheet", "Now"), paragraph(choices.prompt(combo.work), width), *moves[0])
        )
    for turn, dice in enumerate(combo.turns, 1):
        offer = flow((icons.die(die, die == picked.get(turn)).scaled(0.95) for die in dice), width)
        insides.append(section(trc("sheet", "Turn {n}", n=turn), offer, *moves[turn]))
    return panels(insides, WIDTH, across)

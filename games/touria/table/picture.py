"""The picture of the whole table."""

from kibitz.games.core.language import tr, trc, trn
from kibitz.games.drawing.figure import NOTHING, Figure, column, flow, row
from kibitz.games.drawing.page import GAP, PAD, document, panel, panels, section, share
from kibitz.games.drawing.palette import ACCENT
from kibitz.games.drawing.text import label, measure, note
from kibitz.games.touria.pictures import board, icons
from kibitz.games.touria.pictures.board import SIDE_WIDTH, WIDTH
from kibitz.games.touria.rules.hand import as_goods
from kibitz.games.touria.rules.names import ACTION_PLACES, TOWERS, say_place, say_word
from kibitz.games.touria.table.state import TouriaState
from kibitz.games.touria.table.text import title


def table_svg(position: TouriaState) -> str:
    edition, seats, solo = position.edition, position.seats, position.solo
    main = board.board_figure(edition, position.board)
    inner = SIDE_WIDTH - 2 * PAD
    side = [*board.open_things(edition, position.board, inner), *_supply(position, inner)]
    each = share(WIDTH, len(seats)) - 2 * PAD
    players = [_player(position, at, each) for at in range(len(seats))]
    doors = [
        *map(icons.door, position.supply.opened),
        *(icons.door(None) for _ in position.supply.closed),
    ]
    return document(
        position.prompt,
        tr(
            "{title}. The towers are as {player} sees them.",
            title=title(position),
            player=position.say_seat(position.turn),
        ),
        str(position),
        row([main, panel(SIDE_WIDTH, *side, height=main.height)], GAP, 0),
        *[panel(WIDTH, section(tr("Castle doors"), flow(doors, WIDTH - 2 * PAD)))] * (not solo),
        panels(players, WIDTH, len(seats), lit=position.turn),
        icons.gem_key(
            WIDTH,
            [(icons.good("elixirs", 18), say_word("elixirs"))] * (not solo)
            + [(icons.pawn(20), trc("touria", "pawn"))],
        ),
    )


def _supply(position: TouriaState, width: float) -> list[Figure]:
    supply, drawn = position.supply, position.step.drawn
    bag = flow((icons.amount(*good) for good in as_goods(supply.gems)), width, 10)
    gone = note(tr("{count} black out of the game", count=supply.gone)) if supply.gone else NOTHING
    used = (
        flow([note(trc("item", "used")), *board.chips(supply.used)], width)
        if supply.used
        else NOTHING
    )
    under = [
        flow([icons.amount("gold", stack.gold), *map(icons.tile, tiles)], width)
        for stack, tiles in zip(position.edition.stacks, supply.under, strict=True)
        if tiles
    ]
    return [
        section(tr("Drawn at the thief"), flow(icons.gems(drawn), width)) if drawn else NOTHING,
        section(trc("touria", "Bag"), bag, gone),
        section(tr("Item stack"), label(trn("{n} item", "{n} items", len(supply.items))), used),
        section(tr("Under the orders, next first"), *under) if under else NOTHING,
    ]


def _player(position: TouriaState, at: int, width: float) -> Figure:
    edition, (seat, hand, elixirs, in_castle, name) = position.edition, position.players[at]
    role = tr("on turn") if position.shares is None else tr("has won")
    heading = [
        label(position.say_seat(at), 16, bold=True, most=width),
        note(say_word(seat)) if name else NOTHING,
        label(role, 12, ACCENT, bold=True) if at == position.turn else NOTHING,
        note(tr("in the castle")) if in_castle else NOTHING,
    ]
    faces = [(tower, position.view(at).shows(edition, tower)) for tower in TOWERS]
    widest = max(82, *(measure(say_place(place), 12) for place in ACTION_PLACES))
    view = (_face(tower, face).slot(48 + widest, align=0) for tower, face in faces)
    goal = None if in_castle else position.goal
    more = [] if position.solo else [icons.amount("elixirs", elixirs)]
    parts = [
        flow(heading, width, 8, 0.8),
        board.holdings(edition, hand, goal, width, *more),
        section(trc("touria", "Sees"), flow(view, width, 3)),
    ]
    return column(parts, 12).grouped(data_seat=at)


def _face(tower: str, place: str) -> Figure:
    name = note(say_word(tower)).slot(20, align=0)
    return row([name, icons.place(place, 18), label(say_place(place), 12)], 5)

"""The picture of a race, and of a line in it."""

from collections.abc import Sequence
from typing import cast

from kibitz.games.core.language import tr, trc, trn
from kibitz.games.core.position import Move, say_move
from kibitz.games.drawing.figure import NOTHING, Figure, column, flow, row
from kibitz.games.drawing.page import GAP, PAD, document, panel, panels, section, share, step, told
from kibitz.games.drawing.palette import ACCENT
from kibitz.games.drawing.svg import path
from kibitz.games.drawing.text import label
from kibitz.games.touria.pictures import board, icons
from kibitz.games.touria.pictures.board import SIDE_WIDTH, WIDTH
from kibitz.games.touria.pictures.road_map import MapDrawing, taken_gem
from kibitz.games.touria.race.state import RaceState
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Walk

_ACROSS = 3  # the panels of a long line


def race_svg(race: RaceState, line: Sequence[Move] = ()) -> str:
    """One move is drawn on the board. A longer line has a panel for each turn."""
    positions = race.replay(line)
    turns = cast(Sequence[Turn], line)
    only = turns[0] if len(turns) == 1 else None
    main = board.board_figure(
        race.edition, race.board, only.walk if only else None, only.flight if only else None
    )
    inner = SIDE_WIDTH - 2 * PAD
    side = [
        section(tr("You hold"), board.holdings(race.edition, race.hand, race.goal, inner)),
        *board.open_things(race.edition, race.board, inner),
    ]
    future = _future(race, inner)
    if column([*side, future], GAP).height + 2 * PAD <= main.height:
        side, below = [*side, future], NOTHING
    else:
        below = panel(WIDTH, _future(race, WIDTH - 2 * PAD))
    return document(
        race.question,
        trn(
            "Touria, the race: a line of {n} turn",
            "Touria, the race: a line of {n} turns",
            len(turns),
        )
        if len(turns) > 1
        else tr("Touria, the race"),
        f"{race} {race.report(line) if line else ''}",
        _only_turn(race, only, positions[1]) if only else NOTHING,
        row([main, panel(SIDE_WIDTH, *side, height=main.height)], GAP, 0),
        below,
        _turn_panels(turns, positions) if len(turns) > 1 else NOTHING,
        icons.gem_key(WIDTH, [(icons.pawn(20), trc("touria", "pawn")), *_walk_key(turns)]),
    )


def _future(race: RaceState, width: float) -> Figure:
    future = race.future
    lists = {
        trc("future", "draws"): [icons.gem(colour) for colour in future.draws],
        trc("future", "rolls"): [icons.die(colour) for colour in future.rolls],
        trc("future", "items"): [board.chip(name) for name in future.items],
    }
    for stack, tiles in zip(race.edition.stacks, future.orders, strict=True):
        name = trc("future", "orders for {gold}", gold=stack.gold)
        lists[name] = [icons.tile(tile) for tile in tiles]
    rows = [flow([label(name, 12), *things], width, 5) for name, things in lists.items() if things]
    return section(tr("To come, next first"), *rows)


def _only_turn(race: RaceState, turn: Turn, after: RaceState) -> Figure:
    inner = WIDTH - 2 * PAD
    lead = label(trc("touria", "leaves"))
    leaves = row([lead, board.brief_holdings(after.hand, inner - lead.width - 20)], 10)
    words = told(race.describe([turn]), say_move(turn), inner)
    return panel(WIDTH, column([words, leaves]), lit=True).grouped(data_move=1)


def _turn_panels(turns: Sequence[Turn], positions: Sequence[RaceState]) -> Figure:
    inner = share(WIDTH, _ACROSS) - 2 * PAD
    insides = []
    for count, turn in enumerate(turns, 1):
        before, after = positions[count - 1 : count + 1]
        drawing = MapDrawing(before.edition, before.board, inner / 0.52, 480, small=True)
        land = drawing.figure(turn.walk if isinstance(turn.walk, Walk) else None, turn.flight)
        words = row([step(count), told(before.describe([turn]), say_move(turn), inner - 30)], 8, 0)
        parts = [land.scaled(0.52), words, board.brief_holdings(after.hand, inner)]
        insides.append(column(parts, 10).grouped(data_move=count))
    return panels(insides, WIDTH, _ACROSS)


def _walk_key(turns: Sequence[Turn]) -> list[tuple[Figure, str]]:
    entries = []
    if turns:
        entries += [
            (icons.pawn(20, arriving=True), trc("touria", "pawn after")),
            (taken_gem("blue").scaled(0.7), trc("touria", "taken")),
        ]
    if any(turn.flight for turn in turns):
        dots = path("M2 5H30", "none", ACCENT, 4, stroke_dasharray="1 8")
        entries.append((Figure(32, 10, dots), trc("touria", "flight")))
    return entries

"""The board with its four towers, what lies open beside it, and a player's holdings."""

from kibitz.games.core.language import tr, trc
from kibitz.games.core.words import capital
from kibitz.games.drawing.figure import NOTHING, Figure, column, flow, framed, row
from kibitz.games.drawing.page import GAP, section
from kibitz.games.drawing.palette import ACCENT, CARD, GLOW, INK, MUTED, PAPER, RULE
from kibitz.games.drawing.svg import disc, group
from kibitz.games.drawing.text import label, note, paragraph
from kibitz.games.touria.edition.text import say_item
from kibitz.games.touria.pictures import icons
from kibitz.games.touria.pictures.road_map import MapDrawing
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.rules.names import FACES, TOWERS, say_item_name, say_place, say_word
from kibitz.games.touria.rules.narrator import say_tower
from kibitz.games.touria.rules.walking import Stuck, Walk

BOARD_WIDTH, MAP_HEIGHT = 720, 540
SIDE_WIDTH = 284
WIDTH = BOARD_WIDTH + GAP + SIDE_WIDTH
_TOWER_WIDTH, _FACE_WIDTH = 354, 77


def board_figure(
    edition: Edition,
    board: Board | None,
    walk: Walk | Stuck | None = None,
    flight: str | None = None,
) -> Figure:
    nw, ne, se, sw = (_tower(edition, board, tower, walk) for tower in TOWERS)
    drawing = MapDrawing(edition, board, BOARD_WIDTH, MAP_HEIGHT)
    land = drawing.figure(walk if isinstance(walk, Walk) else None, flight)
    gap = BOARD_WIDTH - 2 * _TOWER_WIDTH
    return column([row([nw, ne], gap), land, row([sw, se], gap)], gap)


def _tower(edition: Edition, board: Board | None, tower: str, walk: Walk | Stuck | None) -> Figure:
    """The face shown, and the three that follow it."""
    at = TOWERS.index(tower)
    first = board.towers[at] if board else 0
    sword = isinstance(walk, Walk) and walk.sword == tower
    chosen = walk is not None and walk.tower == tower
    free = walk.turns.count(tower) if isinstance(walk, Walk) else 0
    used = (sword + free) % FACES if chosen and isinstance(walk, Walk) else None
    faces = [
        _face(edition.towers[at][(first + n) % FACES], bool(board) and not n, n == used)
        for n in range(FACES)
    ]
    deeds = _deeds(sword, bool(free), walk if chosen else None)
    name = label(capital(say_tower(tower)), 13, bold=True)
    usual = tr("now, and the next three faces") if board else tr("faces, in turning order")
    remark = label(deeds, 12, ACCENT, bold=True, most=WIDTH) if deeds else note(usual)
    heading = [
        name,
        remark.within(_TOWER_WIDTH - name.width - 26, 16),
    ]
    inside = column([row(heading, 8, 0.8), row(faces, 2)], 4)
    edge, weight = (ACCENT, 2.5) if deeds else (RULE, 1)
    return framed(inside, 8, CARD, edge, weight, _TOWER_WIDTH).grouped(data_tower=tower)


def _deeds(sword: bool, item: bool, walk: Walk | Stuck | None) -> str:
    """What a move does with a tower. `walk` is given if it is the chosen one."""
    turned = {
        (True, True): tr("turned by a sword and an item"),
        (True, False): tr("turned by a sword"),
        (False, True): tr("turned by an item"),
    }.get((sword, item), "")
    if walk is None:
        return turned
    chosen = trc("tower", "turned") if isinstance(walk, Stuck) else trc("tower", "used")
    return tr("{first}, then {then}", first=turned, then=chosen) if turned else chosen


def _face(place: str, shown: bool, used: bool) -> Figure:
    name = label(say_place(place), 11, INK if shown or used else MUTED, middle=True)
    name = name.slot(_FACE_WIDTH)
    inside = column([icons.place(place, 28 if shown else 22).slot(28, 28), name], 1, 0.5)
    if used:
        return framed(inside, 3, GLOW, ACCENT, 2)
    return framed(inside, 3, PAPER, INK, 1.5) if shown else framed(inside, 3, CARD, None)


def chip(name: str, count: int = 1) -> Figure:
    words = say_item_name(name) if count == 1 else f"{count} x {say_item_name(name)}"
    return framed(label(words, 12, most=150, middle=True), 5, PAPER)


def chips(names: tuple[str, ...]) -> list[Figure]:
    return [chip(name, names.count(name)) for name in dict.fromkeys(names)]


def item_rows(edition: Edition, names: tuple[str, ...], width: float) -> list[Figure]:
    """Each kind of item, with what it does."""
    return [
        flow([figure, paragraph(say_item(edition.item[name]), width, 12, MUTED)], width)
        for name, figure in zip(dict.fromkeys(names), chips(names), strict=True)
    ]


def open_things(edition: Edition, board: Board, width: float) -> list[Figure]:
    orders = [
        flow([icons.amount("gold", stack.gold), note(trc("order", "for")), icons.tile(tile)], width)
        for stack, tile in zip(edition.stacks, board.orders, strict=True)
        if tile
    ]
    return [
        section(tr("Trader's orders"), *orders),
        section(tr("Fairy's offer"), *item_rows(edition, board.offer, width)),
        section(trc("touria", "Die"), row([icons.die(board.die), note(say_word(board.die))])),
    ]


def holdings(
    edition: Edition, hand: Hand, goal: int | None, width: float, more: Figure = NOTHING
) -> Figure:
    """Hearts and gold against the goal, unless it is handed over, and then the rest."""
    rest = [icons.amount("swords", hand.swords), more, *icons.gems(hand.gems)]
    return column(
        [
            *(_progress(name, hand.amount(name), goal, width) for name in ("hearts", "gold")),
            flow(rest, width, 8),
            *item_rows(edition, hand.items, width),
        ]
    )


def _progress(name: str, held: int, goal: int | None, width: float) -> Figure:
    if goal is None:
        return icons.amount(name, held)
    pips = (disc(8 + 18 * n, 8, 6.5, INK if n < held else CARD, INK) for n in range(goal))
    count = label(tr("{held} of {goal}", held=held, goal=goal), 14, bold=True).slot(76, align=0)
    return row(
        [icons.good(name), count, Figure(18 * goal, 16, group(*pips)).within(width - 110, 16)]
    )


def brief_holdings(hand: Hand, width: float) -> Figure:
    counts = [icons.amount(name, hand.amount(name)) for name in ("hearts", "gold", "swords")]
    return flow([*counts, *icons.gems(hand.gems), *chips(hand.items)], width, 11)

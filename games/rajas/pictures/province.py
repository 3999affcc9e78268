"""A province: its cells, the prizes at its edge, and old and new roads."""

from collections.abc import Collection, Iterator, Sequence

from markupsafe import Markup

from kibitz.games.core.language import marktrc, tr, trc
from kibitz.games.drawing.figure import Figure, column, framed, row
from kibitz.games.drawing.page import step
from kibitz.games.drawing.palette import ACCENT, CARD, GLOW, LAND, MUTED, ROAD, RULE
from kibitz.games.drawing.svg import Point, box, group, moved, path, tag, through
from kibitz.games.drawing.text import centred, label
from kibitz.games.rajas.pictures import icons
from kibitz.games.rajas.rules.grid import Cell, E, N, S, W, sides_of, write_arms
from kibitz.games.rajas.rules.names import ALIKE, ANY, DIFFERENT, GOODS, say_name
from kibitz.games.rajas.rules.province import CLOSED, Building, Edge, Market, Province
from kibitz.games.rajas.rules.roads import Roads, say_roads
from kibitz.games.rajas.rules.text import say_edge, say_prize, say_site

CELL = 100
_HALF = CELL / 2
_CORNER = 28  # from a cell's middle to the middle of a quarter
_COORDINATES = 22
_HATCH = "".join(f"M{n} -50L-50 {n}M{n} 50L50 {n}" for n in range(-30, 51, 20))
_BUYS = {
    ANY: marktrc("market", "any"),
    ALIKE: marktrc("market", "alike"),
    DIFFERENT: marktrc("market", "different"),
}

Drawn = Sequence[tuple[int, Roads]]  # the number of each move, with the arms that it draws


def province_figure(
    province: Province, roads: Roads, drawn: Drawn = (), targets: Collection[Cell] = ()
) -> Figure:
    old = dict(roads)
    new = {(cell, side) for _, arms in drawn for cell, some in arms for side in sides_of(some)}
    prizes = {
        edge: _prize(edge, bool(old.get(edge.cell, 0) & edge.side), (edge.cell, edge.side) in new)
        for edge in province.edges
    }
    rim = dict.fromkeys((N, E, S, W), 0.0)
    for edge, prize in prizes.items():
        rim[edge.side] = max(
            rim[edge.side], 8 + (prize.height if edge.side & (N | S) else prize.width)
        )
    left, top = rim[W] + _COORDINATES, rim[N] + _COORDINATES
    across, down = CELL * province.width, CELL * province.height
    reached = {cell for cell, _ in new} - old.keys()
    parts = [
        *(
            centred(str(Cell(0, n))[0], CELL * n + _HALF, 8 - top, 14, MUTED)
            for n in range(province.width)
        ),
        *(centred(n + 1, 8 - left, CELL * n + _HALF, 14, MUTED) for n in range(province.height)),
        *(_cell(province, cell, cell in reached, cell in targets) for cell in province),
        box(0, 0, across, down, "none", MUTED, stroke_width=1.5),
        *(_placed_prize(edge, prize) for edge, prize in prizes.items()),
        group(*_roads(province, roads, drawn), pointer_events="none"),  # taps reach the cells
    ]
    return Figure(left + across + rim[E], top + down + rim[S], moved(left, top, *parts))


def _point(cell: Cell, side: int = 0, reach: float = _HALF) -> Point:
    """A cell's middle, or a point on the way from there to one side."""
    down, right = Cell(0, 0).beside(side) if side else (0, 0)
    return CELL * cell.column + _HALF + right * reach, CELL * cell.row + _HALF + down * reach


def _cell(province: Province, cell: Cell, reached: bool, target: bool) -> Markup:
    site, closed = province.sites.get(cell), province.mark(cell) == CLOSED
    parts = [box(-_HALF, -_HALF, CELL, CELL, RULE if closed else GLOW if reached else LAND, RULE)]
    words = tr("residence") if cell == province.residence else trc("picture", "open")
    if closed:
        words = trc("picture", "closed")
        parts.append(path(_HATCH, "none", ROAD, 1))
    if site:
        words = say_site(site)
        parts += _site(site)
    if target:
        words = tr("{what}, a target", what=words)
        parts.append(icons.target().around(_CORNER, _CORNER))
    title = tag("title", f"{cell}: {words}")
    return group(title, moved(*_point(cell), *parts), data_cell=str(cell))


def _site(site: Building | Market) -> list[Markup]:
    """The roads run between the quarters of a cell, so each icon stays within a quarter."""
    if isinstance(site, Building):
        sign = icons.building(site.kind)
        worth, name = icons.fame(site.fame, 30), str(say_name(site.kind))
    else:
        sign = icons.market()
        name = trc("market", _BUYS[site.goods]) if site.goods in _BUYS else say_name(site.goods)
        kind = [icons.good(site.goods, 20)] if site.goods in GOODS else []
        worth = row([label(site.sells, 15, bold=True, middle=True), *kind], 1)
    return [
        sign.around(-_CORNER, -_CORNER),
        worth.around(_CORNER, -_CORNER),
        label(name, 11, most=60, middle=True).within(39, 20).around(-_CORNER, _CORNER + 8),
    ]


def _prize(edge: Edge, gone: bool, won: bool) -> Figure:
    rewards = [icons.reward(*one) for one in edge.prize if one[1]] or [label("0")]
    inside = row(rewards, 2) if edge.side & (N | S) else column(rewards, 2, 0.5)
    inside = inside.within(CELL - 14, CELL - 14)
    figure = framed(inside, 3, GLOW, ACCENT, 2.5) if won else framed(inside, 3)
    figure = crossed(figure) if gone else figure
    words = f"{say_edge(edge)}: {say_prize(edge.prize)}"
    return figure.titled(tr("{prize}, taken", prize=words) if gone or won else words)


def crossed(figure: Figure) -> Figure:
    """Faded and struck through, as what is used up."""
    stroke = path(through((3, figure.height - 3), (figure.width - 3, 3)), width=1.8)
    return figure._replace(body=group(figure.body, opacity=0.45) + stroke)


def _placed_prize(edge: Edge, prize: Figure) -> Markup:
    depth = prize.height if edge.side & (N | S) else prize.width
    stalk = through(_point(edge.cell, edge.side), _point(edge.cell, edge.side, _HALF + 8))
    middle = _point(edge.cell, edge.side, _HALF + 7 + depth / 2)
    where = f"{edge.cell} {write_arms(edge.side)}"
    return group(path(stalk, "none", MUTED, 2), prize.around(*middle), data_edge=where)


def _outline(roads: Roads) -> str:
    """Arms are drawn in pairs through the middle, so that a curve has a round corner."""
    strokes = []
    for cell, arms in roads:
        ends = [_point(cell, side) for side in sides_of(arms)]
        strokes += [through(ends[0], _point(cell), end) for end in ends[1:] or ends]
    return "".join(strokes)


def old_road(outline: str) -> Markup:
    return path(outline, "none", MUTED, 11, stroke_linecap="butt")


def new_road(outline: str) -> Markup:
    dashes = path(outline, "none", CARD, 2, stroke_dasharray="5 5", stroke_linecap="butt")
    return path(outline, "none", ACCENT, 11, stroke_linecap="butt") + dashes


def _roads(province: Province, roads: Roads, drawn: Drawn) -> Iterator[Markup]:
    yield from (new_road(_outline(arms)) for _, arms in reversed(drawn) if arms)
    yield old_road(_outline(roads))
    yield icons.residence(56).around(*_point(province.residence))
    started = {cell for cell, _ in roads}
    for count, arms in drawn:
        for cell, some in arms:
            # A piece that starts a cell has its number in the middle; an added arm, on the arm.
            for part in sides_of(some) if cell in started else [some]:
                at = _point(cell, part, 32) if cell in started else _point(cell)
                badge = step(count, 22 if cell in started else 28).around(*at)
                yield group(badge, data_move=count, data_arms=f"{cell} {write_arms(part)}")
            started.add(cell)


def province_key(new: bool) -> list[tuple[Figure, str]]:
    entries = [
        (icons.residence(22), tr("residence")),
        (icons.fame(size=20), trc("picture", "fame")),
        (icons.money(size=20), trc("picture", "money")),
        (icons.market(20), trc("picture", "market, with how many it sells")),
        (Figure(26, 12, old_road("M0 6H26")), trc("picture", "road")),
    ]
    return entries + [(Figure(26, 12, new_road("M0 6H26")), trc("picture", "new road"))] * new


def say_province(province: Province, roads: Roads) -> str:
    """For a screen reader, which can make nothing of a diagram."""
    closed = trc("picture", "closed")
    facts = [
        tr("A province of {width} by {height} cells", width=province.width, height=province.height),
        f"{province.residence}: {tr('residence')}",
        *(f"{cell}: {say_site(site)}" for cell, site in province.sites.items()),
        *(f"{cell}: {closed}" for cell in province if province.mark(cell) == CLOSED),
        *(f"{say_edge(edge)}: {say_prize(edge.prize)}" for edge in province.edges),
        tr("roads: {roads}", roads=say_roads(roads)),
    ]
    return "; ".join(facts) + "."

"""The parts of a sheet that can matter, in text."""

from kibitz.games.core.language import tr, trc
from kibitz.games.core.words import labelled
from kibitz.games.rajas.edition import PALACE_BOXES, Track
from kibitz.games.rajas.names import GOODS, PERSONS, say_name
from kibitz.games.rajas.parts import Parts
from kibitz.games.rajas.province import Building
from kibitz.games.rajas.province_text import diagram, say_amount, say_edge, say_prize, say_site
from kibitz.games.rajas.sheet_text import Rows, filled


def parts_text(parts: Parts) -> str:
    """Goods are shown from the next that sells, and those in stock in brackets."""
    edition, start, end = parts.edition, parts.start, parts.furthest
    rows: Rows = [
        (trc("sheet", "Marks"), filled(_sites(parts))),
        (
            trc("sheet", "Edges"),
            filled([f"* {say_edge(e)}: {say_prize(e.prize)}" for e in parts.edges]),
        ),
        (trc("sheet", "Fame"), _track(edition.fame, start.fame, end.fame)),
        (trc("sheet", "Money"), _track(edition.money, start.money, end.money)),
        (trc("sheet", "Karma"), _karma(parts)),
        (trc("sheet", "Levels"), filled(_levels(parts))),
        (trc("sheet", "Goods"), filled(_goods(parts))),
        (trc("sheet", "Tents"), filled(_tents(parts))),
        (trc("sheet", "Palace"), [*filled(_visits(parts)), *filled(_palace_rows(parts))]),
        (trc("sheet", "River"), filled(_river(parts))),
    ]
    window = parts.window
    province = [diagram(edition.province, start.roads, window=window)] if window else []
    return "\n".join([*province, labelled(rows)])


def _sites(parts: Parts) -> list[str]:
    province = parts.edition.province
    sites = {province.mark(c): province.sites[c] for c in parts.new_cells if c in province.sites}
    return [
        f"{mark} {say_name(site.kind) if isinstance(site, Building) else say_site(site)}"
        for mark, site in sites.items()
    ]


def _ahead(now: object, prizes: list[str]) -> list[str]:
    return (
        filled([str(now), tr("ahead at {prizes}", prizes=prizes[0]), *prizes[1:]]) if prizes else []
    )


def _track(track: Track, marked: int, most: int) -> list[str]:
    prizes = (f"{at}: {say_prize(prize)}" for at, prize in track.prizes if marked < at <= most)
    return _ahead(marked, list(prizes))


def _karma(parts: Parts) -> list[str]:
    boxes = list(enumerate(parts.edition.karma, 1))[parts.start.karma : parts.furthest.karma]
    return _ahead(parts.start.karma, [f"{n}: {say_amount('fame', f)}" for n, f in boxes if f])


def _levels(parts: Parts) -> list[str]:
    edition = parts.edition
    levels = zip(edition.buildings, parts.start.levels, strict=True)
    return [", ".join(f"{say_name(kind)} {level}" for kind, level in levels)] * parts.levels + [
        tr("all at {level}: {prize}", level=n, prize=say_prize(edition.upgrade_prizes[n - 2]))
        for n in parts.upgrades
    ]


def _goods(parts: Parts) -> list[str]:
    rows = []
    for good, last in parts.goods.items():
        at = GOODS.index(good)
        boxes = list(enumerate(parts.edition.prices[at]))[parts.start.sold[at] : last]
        prices = (f"({price})" if n < parts.start.goods[at] else str(price) for n, price in boxes)
        rows.append(" ".join([say_name(good), *prices]))
    return [*rows, tr("a price in brackets is in stock")] if rows else []


def _tents(parts: Parts) -> list[str]:
    def lacking(ends: tuple[int, ...]) -> str:
        left = zip(GOODS, map(int.__sub__, ends, parts.start.sold), strict=True)
        return ", ".join(say_amount(good, count) for good, count in left if count > 0)

    return [
        tr(
            "sell {goods} more: {prize}",
            goods=lacking(parts.edition.tent_ends[at]),
            prize=say_prize(parts.edition.tents[at].prize),
        )
        for at in parts.tents
    ]


def _visits(parts: Parts) -> list[str]:
    visits = dict(zip(PERSONS, parts.start.palace, strict=True))
    return [f"{'x' * visits[name]:.<{PALACE_BOXES}} {say_name(name)}" for name in parts.persons]


def _palace_rows(parts: Parts) -> list[str]:
    groups = ((parts.edition.palace[at], times) for at, times in parts.rows)
    return [
        f"{times}x {'+'.join(map(say_name, group.persons))}: {say_prize(group.prizes[times - 1])}"
        for group, times in groups
    ]


def _river(parts: Parts) -> list[str]:
    """The spaces in between show too, as the maharani and the portuguese count them."""
    river, start = parts.edition.river, parts.start
    if not parts.river:
        return []
    between = range(min(start.ship + 1, *parts.river), max(start.ship, *parts.river) + 1)
    spaces = [
        f"{n} {say_name(river[n - 1].symbol)}: {say_prize(river[n - 1].prize)}"
        if n in parts.river
        else f"{n} {say_name(river[n - 1].symbol)}"
        for n in between
        if n not in start.river
    ]
    return [tr("the ship is at {space}", space=start.ship), *spaces]

"""One whole sheet. What `after` has marked and `before` has not is shown as new."""

from dataclasses import replace

from kibitz.games.core.language import marktrc, tr, trc
from kibitz.games.core.words import listing
from kibitz.games.drawing.figure import NOTHING, Figure, column, flow, framed, row
from kibitz.games.drawing.page import GAP, PAD, key, panel, section
from kibitz.games.drawing.palette import CARD, MUTED, WATER
from kibitz.games.drawing.text import label, note, paragraph
from kibitz.games.rajas.pictures import icons, tracks
from kibitz.games.rajas.pictures.province import Drawn, province_figure, province_key, say_province
from kibitz.games.rajas.pictures.tracks import (
    SIZE,
    Mark,
    bonus,
    box_key,
    mark,
    marked_box,
    nth,
    numeral,
    ringed,
)
from kibitz.games.rajas.rules.edition import PALACE_BOXES, TOP_LEVEL, Edition
from kibitz.games.rajas.rules.names import GOODS, PERSONS, PIECES, say_name
from kibitz.games.rajas.rules.province import Building, Province
from kibitz.games.rajas.rules.sheet import Sheet

WIDTH = 1180
INNER = WIDTH - 2 * PAD
_SIDE = 450
_RIVER_ACROSS = 12
_MEANINGS = {
    "karma": marktrc("picture", "karma"),
    "upgrade": marktrc("picture", "upgrade"),
    "goods": marktrc("picture", "any good"),
    "sell": marktrc("picture", "a sale"),
    "palace": marktrc("picture", "any person"),
}


def sheet_panel(
    heading: str,
    edition: Edition,
    before: Sheet,
    after: Sheet,
    drawn: Drawn = (),
    lit: bool = False,
) -> Figure:
    land = province_figure(_levelled(edition, before), before.roads, drawn)
    land = land.within(INNER - _SIDE - 24, land.height)
    side = [
        _goods(edition, before, after),
        row([_buildings(edition, before, after), _karma(edition, before, after)], 24, 0),
        _palace(edition, before, after),
    ]
    return panel(
        WIDTH,
        row(
            [
                label(heading, 17, bold=True, most=400).slot(300, align=0),
                tracks.gauge(edition, after, INNER - 306),
            ]
        ),
        tracks.tracks(edition, before, after, INNER),
        row([land.slot(INNER - _SIDE - 24), column(side, GAP)], 24, 0),
        _river(edition, before, after),
        lit=lit,
    )


def _levelled(edition: Edition, sheet: Sheet) -> Province:
    """The province, with each building worth its kind's level."""
    levels = dict(zip(edition.buildings, sheet.levels, strict=True))
    legend = tuple(
        (name, Building(site.kind, levels[site.kind]) if isinstance(site, Building) else site)
        for name, site in edition.province.legend
    )
    return replace(edition.province, legend=legend)


def _goods(edition: Edition, before: Sheet, after: Sheet) -> Figure:
    def price(kind: int, at: int) -> Figure:
        inside, sold = (
            numeral(edition.prices[kind][at]),
            nth(at + 1, before.sold[kind], after.sold[kind]),
        )
        got = nth(at + 1, before.goods[kind], after.goods[kind])
        return ringed(inside, got == Mark.NEW) if got and not sold else marked_box(inside, sold)

    def tent(starts: list[int], stops: list[int], prize: Figure) -> Figure:
        rows = [
            row([icons.good(good, 18), flow((price(kind, at) for at in boxes), _SIDE - 40, 2)], 3)
            for kind, good in enumerate(GOODS)
            if (boxes := range(starts[kind], stops[kind]))
        ]
        return framed(column([column(rows, 2), prize], 4, 0.5)) if rows else NOTHING

    cards, starts = [], [0] * len(GOODS)
    for (boxes, prize), ends in zip(edition.tents, edition.tent_ends, strict=True):
        stops = [start + count for start, count in zip(starts, boxes, strict=True)]
        was, now = (all(map(int.__ge__, sheet.sold, ends)) for sheet in (before, after))
        cards.append(tent(starts, stops, bonus(prize, mark(was, now), 80)))
        starts = stops
    cards.append(tent(starts, [len(prices) for prices in edition.prices], NOTHING))
    return section(tr("Goods at their prices, and each tent's bonus"), flow(cards, _SIDE, 8, 0))


def _buildings(edition: Edition, before: Sheet, after: Sheet) -> Figure:
    rows = []
    for kind, old, new in zip(edition.buildings, before.levels, after.levels, strict=True):
        boxes = (marked_box(numeral(n), nth(n, old, new)) for n in range(1, TOP_LEVEL + 1))
        name = label(say_name(kind), most=80).slot(80, align=0)
        rows.append(row([icons.building(kind, 22), name, *boxes], 3))
    for level, prize in enumerate(edition.upgrade_prizes, 2):
        earned = nth(level, min(before.levels), min(after.levels))
        rows.append(
            row(
                [
                    note(tr("all at level {level}", level=level)).slot(105, align=0),
                    bonus(prize, earned, 84),
                ],
                3,
            )
        )
    return section(tr("Levels of buildings"), column(rows, 3))


def _karma(edition: Edition, before: Sheet, after: Sheet) -> Figure:
    boxes = [
        marked_box(icons.fame(fame, 24) if fame else NOTHING, nth(n, before.karma, after.karma))
        for n, fame in enumerate(edition.karma, 1)
    ]
    left = note(tr("{spent} spent, {left} left", spent=after.karma_spent, left=after.karma_left))
    return section(tr("Karma collected"), flow(boxes, 232, 3), row([icons.sign("karma"), left]))


def _palace(edition: Edition, before: Sheet, after: Sheet) -> Figure:
    times = range(1, PALACE_BOXES + 1)
    persons = [
        row(
            [
                label(say_name(person)).slot(84, align=0),
                *(marked_box(NOTHING, nth(n, old, new)) for n in times),
            ],
            3,
        ).slot(210, align=0)
        for person, old, new in zip(PERSONS, before.palace, after.palace, strict=True)
    ]
    groups = []
    for names, prizes in edition.palace:
        old, new = (min(s.palace[PERSONS.index(name)] for name in names) for s in (before, after))
        cells = [
            row([note(f"{n}:"), bonus(prize, nth(n, old, new), 60)], 1).slot(76, align=0)
            for n, prize in zip(times, prizes, strict=True)
        ]
        words = paragraph(", ".join(map(say_name, names)), 200, 12, MUTED).slot(200, align=0)
        groups.append(row([words, *cells]))
    return section(
        tr("Palace, and the bonuses for all of a group used 1, 2 and 3 times"),
        row([column(persons[:3], 3), column(persons[3:], 3)]),
        column(groups, 3),
    )


def _river(edition: Edition, before: Sheet, after: Sheet) -> Figure:
    width, spaces = (INNER + 4) / _RIVER_ACROSS - 4, []
    for count, (symbol, prize) in enumerate(edition.river, 1):
        state = mark(count in before.river, count in after.river)
        name = label(f"{count} {say_name(symbol)}", 12, most=width, middle=True).slot(width - 6, 16)
        ship = icons.ship().titled(tr("the ship")) if count == after.ship else NOTHING
        inside = column([name, row([ship, icons.rewards(prize)], 4).slot(width - 6, SIZE)], 2)
        free = framed(inside, 3, WATER, CARD)
        space = marked_box(inside, state, free.width, free.height) if state else free
        spaces.append(space.grouped(data_river=count))
    return section(trc("sheet", "River"), flow(spaces, INNER + 1, 4))


def sheet_key(new: bool = False) -> Figure:
    meanings = {what: str(say_name(what)) for what in (*GOODS, *PIECES)}
    meanings |= {what: trc("picture", meaning) for what, meaning in _MEANINGS.items()}
    signs = [(icons.sign(what, 20), meaning) for what, meaning in meanings.items()]
    ship = icons.ship(20), trc("picture", "ship")
    return key([*province_key(new), *box_key(new), ship, *signs], WIDTH)


def say_sheet(edition: Edition, sheet: Sheet) -> str:
    """For a screen reader."""

    def counts(names: tuple[str, ...], amounts: tuple[int, ...]) -> str:
        return ", ".join(f"{say_name(name)} {n}" for name, n in zip(names, amounts, strict=True))

    marks = tr(
        "{fame} fame and {money} money, {gap}; {karma} karma left; stock: {stock};"
        " levels: {levels}; palace: {palace}; river: {river}.",
        fame=sheet.fame,
        money=sheet.money,
        gap=tracks.say_gap(edition, sheet),
        karma=sheet.karma_left,
        stock=counts(GOODS, sheet.stock),
        levels=counts(edition.buildings, sheet.levels),
        palace=counts(PERSONS, sheet.palace),
        river=listing(sheet.river) or trc("sheet", "none"),
    )
    return f"{marks} {say_province(_levelled(edition, sheet), sheet.roads)}"

"""An edition, and one player's sheet, in text."""

from kibitz.games.core.language import tr, trc, trn
from kibitz.games.core.words import capital, labelled
from kibitz.games.rajas.rules.edition import PALACE_BOXES, Edition, Track
from kibitz.games.rajas.rules.names import COLOURS, GOODS, PERSONS, say_colour, say_face, say_name
from kibitz.games.rajas.rules.province import Building
from kibitz.games.rajas.rules.sheet import Sheet, blank_sheet
from kibitz.games.rajas.rules.text import diagram, open_edges, say_amount, say_prize, say_site

Rows = list[tuple[str, list[str]]]
_ROOM = 91  # beside the labels, in lines of 100 characters


def _key() -> str:
    return tr("Goods: x sold, (2) in stock at that price. River: x marked, > the ship.")


def _columns(entries: list[str], most: int) -> list[str]:
    width = max(map(len, entries), default=0) + 2
    across = max(1, min(most, (_ROOM + 2) // width))
    lines = (entries[at : at + across] for at in range(0, len(entries), across))
    return ["".join(entry.ljust(width) for entry in line).rstrip() for line in lines]


def filled(entries: list[str]) -> list[str]:
    """As many on each line as fit."""
    lines: list[str] = []
    for entry in entries:
        if lines and len(lines[-1]) + 2 + len(entry) <= _ROOM:
            lines[-1] += f"; {entry}"
        else:
            lines.append(entry)
    return lines


def _with_ahead(state: str, prizes: list[str]) -> list[str]:
    if not prizes:
        return [state]
    ahead = tr("bonus at {prizes}", prizes=", ".join(prizes))
    return [line] if len(line := f"{state}; {ahead}") <= _ROOM else [state, ahead]


def _track(track: Track, marked: int) -> list[str]:
    ahead = [f"{space}: {say_prize(prize)}" for space, prize in track.prizes if space > marked]
    state = trn(
        "{marked}, worth {n} point",
        "{marked}, worth {n} points",
        track.reach[marked],
        marked=marked,
    )
    return _with_ahead(state, ahead)


def _goods(edition: Edition, sheet: Sheet) -> list[str]:
    names = [str(say_name(good)) for good in GOODS]
    return [
        name.ljust(max(map(len, names)) + 1)
        + "".join(
            " x " if n < sold else f"({p})" if n < got else f" {p} " for n, p in enumerate(row)
        )
        for name, row, got, sold in zip(names, edition.prices, sheet.goods, sheet.sold, strict=True)
    ]


def _tents(edition: Edition, sheet: Sheet) -> list[str]:
    return [
        tr(
            "sell {goods} in all: {prize}",
            goods=", ".join(say_amount(g, end) for g, end in zip(GOODS, ends, strict=True) if end),
            prize=say_prize(tent.prize),
        )
        for tent, ends in zip(edition.tents, edition.tent_ends, strict=True)
        if any(map(int.__lt__, sheet.sold, ends))
    ]


def _palace(edition: Edition, sheet: Sheet) -> list[str]:
    used = dict(zip(PERSONS, sheet.palace, strict=True))
    lines = _columns([f"{'x' * n:.<{PALACE_BOXES}} {say_name(p)}" for p, n in used.items()], 3)
    for persons, prizes in edition.palace:
        done = min(used[person] for person in persons)
        if ahead := [f"{n}x {say_prize(prize)}" for n, prize in enumerate(prizes, 1) if n > done]:
            lines.append(f"{'+'.join(map(say_name, persons))}: {', '.join(ahead)}")
    return lines


def _river(edition: Edition, sheet: Sheet) -> list[str]:
    marks = dict.fromkeys(sheet.river, "x") | {sheet.ship: ">"}
    spaces = [
        f"{marks.get(n, ' ')}{n:>2} {say_name(symbol)}: {say_prize(prize)}"
        for n, (symbol, prize) in enumerate(edition.river, 1)
    ]
    return _columns(spaces, 2)


def _sheet_rows(edition: Edition, sheet: Sheet) -> Rows:
    levels = zip(edition.buildings, sheet.levels, strict=True)
    upgrades = list(enumerate(edition.upgrade_prizes, 2))[min(sheet.levels) - 1 :]
    boxes = [
        f"{n}: {say_amount('fame', fame)}"
        for n, fame in enumerate(edition.karma, 1)
        if fame and n > sheet.karma
    ]
    karma = tr(
        "{collected} of {boxes} collected, {left} left",
        collected=sheet.karma,
        boxes=len(edition.karma),
        left=sheet.karma_left,
    )
    return [
        (trc("sheet", "Edges"), _columns(open_edges(edition.province, sheet.roads), 2)),
        (trc("sheet", "Fame"), _track(edition.fame, sheet.fame)),
        (trc("sheet", "Money"), _track(edition.money, sheet.money)),
        (trc("sheet", "Karma"), _with_ahead(karma, boxes)),
        (
            trc("sheet", "Levels"),
            [", ".join(f"{say_name(kind)} {level}" for kind, level in levels)]
            + [tr("all at {level}: {prize}", level=n, prize=say_prize(p)) for n, p in upgrades],
        ),
        (trc("sheet", "Goods"), _goods(edition, sheet)),
        (trc("sheet", "Tents"), _tents(edition, sheet)),
        (trc("sheet", "Palace"), _palace(edition, sheet)),
    ]


def _marks(edition: Edition) -> list[str]:
    sites = edition.province.legend
    marks = [
        f"{m} {say_name(site.kind) if isinstance(site, Building) else say_site(site)}"
        for m, site in sites
    ]
    return _columns(["R " + tr("residence"), *marks], 3)


def _whole_sheet(edition: Edition, sheet: Sheet) -> str:
    rows = [
        (trc("sheet", "Marks"), _marks(edition)),
        *_sheet_rows(edition, sheet),
        (trc("sheet", "River"), _river(edition, sheet)),
    ]
    return f"{diagram(edition.province, sheet.roads)}\n\n{labelled(rows)}\n\n{_key()}"


def edition_text(edition: Edition) -> str:
    rows = [
        (capital(say_colour(colour)), [", ".join(map(say_face, edition.faces(colour)))])
        for colour in COLOURS
    ]
    fame, money = edition.fame, edition.money
    tracks = [
        trn(
            "{n} fame space, {width} wide",
            "{n} fame spaces, {width} wide",
            len(fame.widths),
            width=fame.reach[-1],
        ),
        trn(
            "{n} money space, {width} wide",
            "{n} money spaces, {width} wide",
            len(money.widths),
            width=money.reach[-1],
        ),
        tr("their starts are {n} apart", n=edition.way_round),
    ]
    rows.append((trc("sheet", "Tracks"), tracks))
    sheet = _whole_sheet(edition, blank_sheet(edition))
    return f"The Dice Charmers: {edition.name}\n\n{sheet}\n\n{labelled(rows)}"

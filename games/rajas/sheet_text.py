"""A sheet, a combo and the whole table, in text."""

from kibitz.games.core.language import tr, trc, trn
from kibitz.games.core.words import capital, labelled
from kibitz.games.rajas import choices
from kibitz.games.rajas.combo_state import ComboState
from kibitz.games.rajas.edition import PALACE_BOXES, Die, Edition, Track
from kibitz.games.rajas.game_state import RajasState
from kibitz.games.rajas.names import COLOURS, GOODS, PERSONS, say_colour, say_face, say_name
from kibitz.games.rajas.province import Building
from kibitz.games.rajas.province_text import diagram, open_edges, say_amount, say_prize, say_site
from kibitz.games.rajas.sheet import Sheet, blank_sheet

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
    ahead = tr("ahead at {prizes}", prizes=", ".join(prizes))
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


def combo_text(combo: ComboState) -> str:
    rows: Rows = [(trc("sheet", "Now"), [choices.prompt(combo.work)] if combo.work else [])]
    rows += [
        (trc("sheet", "Turn {n}", n=n), [", ".join(map(Die.say, dice))])
        for n, dice in enumerate(combo.turns, 1)
    ]
    return "\n\n".join([combo.question, _whole_sheet(combo.edition, combo.sheet), labelled(rows)])


def table_text(game: RajasState, brief: bool = False) -> str:
    """`brief` shows only the sheet of the player on turn, and not what every sheet has printed."""
    edition, draft, parts, rivals = game.edition, game.draft, [], []
    for seat, sheet in enumerate(game.sheets):
        name, overlap = game.say_seat(seat), sheet.overlap(edition)
        if overlap > 0:
            state = tr("the tracks overlap by {n}", n=overlap)
        else:
            state = tr("the tracks are {n} apart", n=-overlap)
        if brief and seat != game.turn:
            rivals.append(f"{name}: {state}")
            continue
        sailed = ", ".join(map(str, sheet.river))
        river = tr("marked: {spaces}", spaces=sailed) if sailed else tr("marked: none")
        edges, *held, tents, palace = _sheet_rows(edition, sheet)
        rows = [*held, palace] if brief else [edges, *held, tents, palace]
        rows.append((trc("sheet", "River"), [river]))
        parts += [f"== {name}: {state} ==", diagram(edition.province, sheet.roads), labelled(rows)]
    printed = [
        (trc("sheet", "Marks"), _marks(edition)),
        (trc("sheet", "River"), _river(edition, blank_sheet(edition))),
    ]
    dice = {
        trc("sheet", "Table"): draft.table,
        trc("sheet", "Elephant"): (draft.elephant,) if draft.elephant else (),
        trc("sheet", "Rerolled"): draft.rerolled or (),
    }
    rows = [(label, _columns([die.say() for die in some], 4)) for label, some in dice.items()]
    first = game.say_seat(game.start_player)
    if game.last_round:
        started = tr("{player} started it; it is the last", player=first)
    else:
        started = tr("{player} started it", player=first)
    rows.append((trc("sheet", "Round"), [started]))
    if brief:
        return "\n\n".join([*parts, "\n".join([labelled(rows), *rivals]), game.prompt])
    parts += [
        "== " + tr("On every sheet") + " ==",
        labelled(printed),
        _key(),
        labelled(rows),
        game.prompt,
    ]
    return "\n\n".join(parts)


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

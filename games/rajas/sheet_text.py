"""A sheet, a combo and the whole table, in text."""

from kibitz.games.core.words import labelled
from kibitz.games.rajas import choices
from kibitz.games.rajas.combo_state import ComboState
from kibitz.games.rajas.edition import PALACE_BOXES, Edition, Track
from kibitz.games.rajas.game_state import RajasState
from kibitz.games.rajas.names import COLOURS, GOODS, PERSONS
from kibitz.games.rajas.province import Building
from kibitz.games.rajas.province_text import diagram, open_edges, say_prize, say_site
from kibitz.games.rajas.sheet import Sheet, blank_sheet

Rows = list[tuple[str, list[str]]]
_KEY = "Goods: x sold, (2) in stock at that price. River: x marked, > the ship."


def _columns(entries: list[str], across: int) -> list[str]:
    width = max(map(len, entries), default=0) + 2
    lines = (entries[at : at + across] for at in range(0, len(entries), across))
    return ["".join(entry.ljust(width) for entry in line).rstrip() for line in lines]


def _track(track: Track, marked: int) -> list[str]:
    ahead = [f"{space}: {say_prize(prize)}" for space, prize in track.prizes if space > marked]
    return [
        f"{marked}, {track.reach[marked]} wide"
        + (f"; ahead at {', '.join(ahead)}" if ahead else "")
    ]


def _goods(edition: Edition, sheet: Sheet) -> list[str]:
    return [
        f"{good:<6}"
        + "".join(
            " x " if n < sold else f"({p})" if n < got else f" {p} " for n, p in enumerate(row)
        )
        for good, row, got, sold in zip(GOODS, edition.prices, sheet.goods, sheet.sold, strict=True)
    ]


def _tents(edition: Edition, sheet: Sheet) -> list[str]:
    return [
        f"sell {', '.join(f'{end} {good}' for good, end in zip(GOODS, ends, strict=True) if end)}"
        f" in all: {say_prize(tent.prize)}"
        for tent, ends in zip(edition.tents, edition.tent_ends, strict=True)
        if any(map(int.__lt__, sheet.sold, ends))
    ]


def _palace(edition: Edition, sheet: Sheet) -> list[str]:
    used = dict(zip(PERSONS, sheet.palace, strict=True))
    lines = _columns([f"{'x' * n:.<{PALACE_BOXES}} {person}" for person, n in used.items()], 3)
    for persons, prizes in edition.palace:
        done = min(used[person] for person in persons)
        if ahead := [f"{n}x {say_prize(prize)}" for n, prize in enumerate(prizes, 1) if n > done]:
            lines.append(f"{'+'.join(persons)}: {', '.join(ahead)}")
    return lines


def _river(edition: Edition, sheet: Sheet) -> list[str]:
    marks = dict.fromkeys(sheet.river, "x") | {sheet.ship: ">"}
    spaces = [
        f"{marks.get(n, ' ')}{n:>2} {symbol}: {say_prize(prize)}"
        for n, (symbol, prize) in enumerate(edition.river, 1)
    ]
    return _columns(spaces, 2)


def _sheet_rows(edition: Edition, sheet: Sheet) -> Rows:
    levels = zip(edition.buildings, sheet.levels, strict=True)
    upgrades = list(enumerate(edition.upgrade_prizes, 2))[min(sheet.levels) - 1 :]
    boxes = [
        f"{n}: {fame} fame" for n, fame in enumerate(edition.karma, 1) if fame and n > sheet.karma
    ]
    karma = f"{sheet.karma} of {len(edition.karma)} collected, {sheet.karma_left} left"
    return [
        ("Edges", _columns(open_edges(edition.province, sheet.roads), 2)),
        ("Fame", _track(edition.fame, sheet.fame)),
        ("Money", _track(edition.money, sheet.money)),
        ("Karma", [karma + (f"; ahead at {', '.join(boxes)}" if boxes else "")]),
        (
            "Levels",
            [", ".join(f"{kind} {level}" for kind, level in levels)]
            + [f"all at {level}: {say_prize(prize)}" for level, prize in upgrades],
        ),
        ("Goods", _goods(edition, sheet)),
        ("Tents", _tents(edition, sheet)),
        ("Palace", _palace(edition, sheet)),
    ]


def _marks(edition: Edition) -> list[str]:
    sites = edition.province.legend
    marks = [
        f"{m} {site.kind if isinstance(site, Building) else say_site(site)}" for m, site in sites
    ]
    return _columns(["R residence", *marks], 3)


def _whole_sheet(edition: Edition, sheet: Sheet) -> str:
    rows = [
        ("Marks", _marks(edition)),
        *_sheet_rows(edition, sheet),
        ("River", _river(edition, sheet)),
    ]
    return f"{diagram(edition.province, sheet.roads)}\n\n{labelled(rows)}\n\n{_KEY}"


def combo_text(combo: ComboState) -> str:
    rows: Rows = [("Now", [choices.prompt(combo.work)] if combo.work else [])]
    rows += [(f"Turn {n}", [", ".join(map(str, dice))]) for n, dice in enumerate(combo.turns, 1)]
    return "\n\n".join([combo.question, _whole_sheet(combo.edition, combo.sheet), labelled(rows)])


def table_text(game: RajasState) -> str:
    edition, draft, parts = game.edition, game.draft, []
    for name, sheet in zip(game.names, game.sheets, strict=True):
        overlap = sheet.overlap(edition)
        state = (
            f"the tracks overlap by {overlap}"
            if overlap > 0
            else f"the tracks are {-overlap} apart"
        )
        sailed = ", ".join(map(str, sheet.river)) or "none"
        rows = [*_sheet_rows(edition, sheet), ("River", [f"marked: {sailed}"])]
        parts += [f"== {name}: {state} ==", diagram(edition.province, sheet.roads), labelled(rows)]
    printed = [("Marks", _marks(edition)), ("River", _river(edition, blank_sheet(edition)))]
    dice = {
        "Table": draft.table,
        "Elephant": [draft.elephant] * bool(draft.elephant),
        "Rerolled": draft.rerolled or (),
    }
    rows = [(label, _columns([str(die) for die in some], 4)) for label, some in dice.items()]
    rows.append(
        (
            "Round",
            [f"{game.names[game.start_player]} started it" + "; it is the last" * game.last_round],
        )
    )
    parts += ["== On every sheet ==", labelled(printed), _KEY, labelled(rows), game.prompt]
    return "\n\n".join(parts)


def edition_text(edition: Edition) -> str:
    rows = [(c.title(), [", ".join(faces)]) for c, faces in zip(COLOURS, edition.dice, strict=True)]
    tracks = (
        f"{len(t.widths)} {name} spaces, {t.reach[-1]} wide"
        for name, t in (("fame", edition.fame), ("money", edition.money))
    )
    rows.append(("Tracks", [*tracks, f"their starts are {edition.way_round} apart"]))
    sheet = _whole_sheet(edition, blank_sheet(edition))
    return f"The Dice Charmers: {edition.name}\n\n{sheet}\n\n{labelled(rows)}"

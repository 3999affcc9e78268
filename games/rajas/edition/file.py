"""Reading, checking and writing an edition of The Dice Charmers."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from importlib import resources
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model, model_validator

from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.words import Vocabulary, fold
from kibitz.games.io.checking import MAX_LIST, Table, check, gathered
from kibitz.games.io.editions import check_is_edition, extended, find_edition
from kibitz.games.io.files import parse_table
from kibitz.games.io.schema import (
    FORMAT,
    Format,
    Listed,
    Name,
    Title,
    at_most,
    keyed_by,
    one_of,
    read_whole,
    whole,
)
from kibitz.games.rajas.edition import province_file
from kibitz.games.rajas.edition.province_file import Legend, Rows, SideTable, write_prize
from kibitz.games.rajas.rules import grid, names
from kibitz.games.rajas.rules.edition import (
    PALACE_BOXES,
    TENT,
    TOP_LEVEL,
    Edition,
    PalaceGroup,
    RiverSpace,
    Tent,
    Track,
)
from kibitz.games.rajas.rules.notation import COLOUR_WORDS, PERSON_WORDS, read_goods
from kibitz.games.rajas.rules.province import COUNTS, ONE_OF, PER, Building, Edge, Per, Prize
from kibitz.games.rajas.rules.tasks import CHOICE_PRIZES, PRIZES

HOUSE_SHEETS = ("house", "house-night")
MAX_SIDE = 8
MAX_BUILDINGS = 8
MAX_FACES = 12
MAX_ROW = 24
MAX_RIVER = 60
MAX_KARMA = 30
MAX_GROUPS = 12
MAX_PRIZE = 20
MAX_CHOICES = 3  # of one kind in one prize, and the most that a market sells
MAX_SAIL = 6
MAX_OPTIONS = 6
MAX_CHOICE_BONUSES = 47  # different ones with `one_of` or `per`; the kernels have 64 kinds of bonus

_COUNTED = Vocabulary(
    marktr("something to count"),
    COUNTS,
    names.OTHER_NAMES | {"Aufwertung": "upgrades", "Markt": "markets"},
    names.say_value,
)
_Amount = Annotated[int, whole(0, MAX_PRIZE)]
_read_space = partial(read_whole, least=1, most=MAX_LIST)
_Space = Annotated[int, whole(1, MAX_LIST)]


class _Words(Table):
    other_names = names.OTHER_NAMES


def _check_per(table: Any) -> Any:
    if not table.unread and table.per and not (table.fame or table.money):
        raise ValueError(tr("`per` multiplies fame and money, but this bonus has neither"))
    return table


_CHECKS: Any = {"per_has_use": model_validator(mode="after")(_check_per)}


_PRIZE_KEYS: dict[str, Any] = {
    what: (Annotated[int, whole(0, MAX_CHOICES)] if what in CHOICE_PRIZES else _Amount, 0)
    for what in PRIZES
} | {
    "sail": (Annotated[int, whole(0, MAX_SAIL)], 0),
    PER: (Annotated[str, one_of(_COUNTED)] | None, None),
}
_OptionTable: Any = create_model(
    "_OptionTable", __base__=_Words, __validators__=_CHECKS, **_PRIZE_KEYS
)
_PRIZE_KEYS[ONE_OF] = Annotated[Listed[_OptionTable], at_most(MAX_OPTIONS)], ()
_PrizeTable: Any = create_model(
    "_PrizeTable", __base__=_Words, __validators__=_CHECKS, **_PRIZE_KEYS
)
_EdgeTable: Any = create_model(
    "_EdgeTable", __base__=SideTable, __validators__=_CHECKS, **_PRIZE_KEYS
)
_RiverTable: Any = create_model(
    "_RiverTable", __base__=_Words, symbol=(Name, ...), __validators__=_CHECKS, **_PRIZE_KEYS
)


class _TentTable(_Words):
    tea: _Amount = 0
    silk: _Amount = 0
    spice: _Amount = 0
    bonus: _PrizeTable


class _GroupTable(_Words):
    persons: Listed[Annotated[str, one_of(PERSON_WORDS)]]
    bonuses: Listed[_PrizeTable]


class _TrackTable(_Words):
    spaces: _Space
    width: Listed[Annotated[int, whole(1, MAX_PRIZE)]]
    bonuses: Annotated[dict[_Space, _PrizeTable], keyed_by(_read_space)] = Field(
        default_factory=dict
    )


class _EditionTable(_Words):
    format: Format = FORMAT
    game: Any = None
    name: Title = "unnamed"
    way_round: Annotated[int, whole(1, 2 * MAX_LIST * MAX_PRIZE)]
    karma: Annotated[Listed[_Amount], at_most(MAX_KARMA)]
    start_karma: _Amount = 0
    province: Rows
    residence: Annotated[int, BeforeValidator(grid.read_arms)]
    edges: Listed[_EdgeTable] = Field(default_factory=list)
    upgrades: Listed[_PrizeTable]
    tents: Listed[_TentTable]
    palace: Annotated[Listed[_GroupTable], at_most(MAX_GROUPS)]
    river: Annotated[Listed[_RiverTable], at_most(MAX_RIVER)]
    legend: Legend
    dice: Annotated[
        dict[Annotated[str, one_of(COLOUR_WORDS)], Listed[Name]], keyed_by(COLOUR_WORDS)
    ]
    goods: Annotated[
        dict[
            Annotated[str, one_of(names.GOOD_WORDS)], Annotated[Listed[_Amount], at_most(MAX_ROW)]
        ],
        keyed_by(names.GOOD_WORDS),
    ]
    fame: _TrackTable
    money: _TrackTable


def house_text(name: str) -> str:
    return resources.files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8")


@cache
def house(name: str) -> Edition:
    return read_edition(parse_table(house_text(name)))


def edition_of(typed: object, folder: Path) -> Edition:
    """The edition that a position's `edition` key means."""
    built_in = {name: partial(house, name) for name in HOUSE_SHEETS}
    return find_edition(typed, folder, built_in, read_edition)


def _prize(table: Any) -> Prize:
    amounts = {what: getattr(table, what) for what in PRIZES}
    if table.per and (table.fame or table.money):
        amounts[PER] = Per(table.per, amounts.pop("fame"), amounts.pop("money"))
    amounts[ONE_OF] = tuple(dict.fromkeys(map(_prize, getattr(table, ONE_OF, ()))))
    return tuple(part for part in amounts.items() if part[1])


def read_edition(typed: Mapping[str, Any], folder: Path = Path()) -> Edition:
    check_is_edition(typed, "rajas")
    typed = extended(typed, folder, lambda *base: edition_table(edition_of(*base)))
    table = check(_EditionTable, typed, _faults)
    edges = [Edge(edge.cell, edge.side, _prize(edge)) for edge in table.edges]
    province = province_file.read_province(table.province, table.legend, edges)
    symbols = _symbols(table)
    buildings = [site.kind for _, site in province.legend if isinstance(site, Building)]
    edition = Edition(
        name=table.name,
        dice=_read_dice(table)[0],
        province=province,
        residence=((province.residence, table.residence),),
        buildings=tuple(buildings),
        upgrade_prizes=tuple(map(_prize, table.upgrades)),
        prices=tuple(tuple(table.goods.get(good, ())) for good in names.GOODS),
        tents=tuple(Tent((t.tea, t.silk, t.spice), _prize(t.bonus)) for t in table.tents),
        river=tuple(RiverSpace(symbols.read(space.symbol), _prize(space)) for space in table.river),
        palace=tuple(
            PalaceGroup(tuple(g.persons), tuple(map(_prize, g.bonuses))) for g in table.palace
        ),
        karma=tuple(table.karma),
        start_karma=table.start_karma,
        fame=_track(table.fame),
        money=_track(table.money),
        way_round=table.way_round,
    )
    if (count := len(edition.choices)) > MAX_CHOICE_BONUSES:
        cause = tr(
            "{count} different bonuses have one_of or per; the limit is {most}",
            count=count,
            most=MAX_CHOICE_BONUSES,
        )
        raise BadFileError([Fault("", cause)])
    return edition


def _track(table: _TrackTable) -> Track:
    widths = table.width * table.spaces if len(table.width) == 1 else table.width
    return Track(tuple(widths), tuple((n, _prize(p)) for n, p in sorted(table.bonuses.items())))


def _read_pair(face: str) -> str:
    if len(goods := read_goods(face)) != 2:
        raise ValueError(
            tr("a purple face is two goods, as in 'tea+silk', not {typed}", typed=repr(face))
        )
    return "+".join(goods)


def _symbols(table: _EditionTable) -> Vocabulary:
    symbols = {fold(space.symbol): space.symbol for space in table.river}
    return Vocabulary(marktr("a symbol of the river"), symbols.values(), names.OTHER_NAMES)


def _read_dice(table: _EditionTable) -> tuple[tuple[tuple[str, ...], ...], list[Fault]]:
    readers = _read_pair, names.PIECE_WORDS.read, _symbols(table).read, PERSON_WORDS.read
    dice, faults = [], []
    for colour, read in zip(names.COLOURS, readers, strict=True):
        faces = []
        if not 1 <= len(table.dice.get(colour, ())) <= MAX_FACES:
            faults.append(
                Fault(f"dice.{colour}", tr("a die has 1 to {most} faces", most=MAX_FACES))
            )
        for number, face in enumerate(table.dice.get(colour, ()), 1):
            try:
                faces.append(read(face))
            except ValueError as error:
                faults.append(Fault(f"dice.{colour}[{number}]", str(error)))
        dice.append(tuple(faces))
    return tuple(dice), faults


def _faults(table: _EditionTable) -> Iterator[Fault]:
    return gathered(
        _dice_faults(table),
        _province_faults(table),
        _legend_faults(table),
        _box_faults(table),
        _tent_faults(table),
        _track_faults(table),
    )


def _dice_faults(table: _EditionTable) -> Iterator[Fault]:
    yield from _read_dice(table)[1]


def _province_faults(table: _EditionTable) -> Iterator[Fault]:
    province = province_file.bare(table.province)
    if max(province.width, province.height) > MAX_SIDE:
        yield Fault("province", tr("the limit on a sheet is {most} by {most} cells", most=MAX_SIDE))
    yield from province_file.edge_faults(province, table.edges)
    if not table.residence:
        yield Fault("residence", tr("the residence needs at least one arm"))


def _legend_faults(table: _EditionTable) -> Iterator[Fault]:
    rows = table.patched(province=[]).province
    yield from province_file.legend_faults(rows, table.legend, fame=False)
    kinds = [fold(site.building) for site in table.legend.values() if site.building]
    if not 1 <= len(kinds) <= MAX_BUILDINGS or len(set(kinds)) < len(kinds):
        yield Fault(
            "legend",
            tr("a sheet has 1 to {most} kinds of building, with one mark each", most=MAX_BUILDINGS),
        )
    for mark, site in table.legend.items():
        if site.sells and site.sells > MAX_CHOICES:
            yield Fault(f"legend.{mark}", tr("a market sells 1 to {most} goods", most=MAX_CHOICES))


def _box_faults(table: _EditionTable) -> Iterator[Fault]:
    for number, group in enumerate(table.patched(palace=[]).palace, 1):
        if not group.unread and (not group.persons or len(group.bonuses) != PALACE_BOXES):
            yield Fault(
                f"palace[{number}]",
                tr("needs persons and three bonuses; {empty} is an empty one", empty="{}"),
            )
    if "upgrades" not in table.unread and len(table.upgrades) != TOP_LEVEL - 1:
        yield Fault("upgrades", tr("needs two bonuses: for all kinds upgraded once, and twice"))
    if table.start_karma > len(table.karma):
        yield Fault(
            "start_karma", tr("the sheet has only {most} karma boxes", most=len(table.karma))
        )


def _tent_faults(table: _EditionTable) -> Iterator[Fault]:
    for number, tent in enumerate(table.tents, 1):
        if tent.tea + tent.silk + tent.spice != TENT:
            yield Fault(f"tents[{number}]", tr("a tent covers six boxes"))
    for good in names.GOODS:
        covered, boxes = sum(getattr(t, good) for t in table.tents), len(table.goods.get(good, ()))
        if covered > boxes:
            yield Fault(
                "tents",
                tr(
                    "they cover {covered} boxes of {good}, whose row has {boxes}",
                    covered=covered,
                    good=names.say_name(good),
                    boxes=boxes,
                ),
            )


def _track_faults(table: _EditionTable) -> Iterator[Fault]:
    for key, track in (("fame", table.fame), ("money", table.money)):
        if len(track.width) not in (1, track.spaces):
            yield Fault(
                f"{key}.width",
                tr("is one width for all spaces, or {count} widths", count=track.spaces),
            )
        if max(track.bonuses, default=0) > track.spaces:
            yield Fault(f"{key}.bonuses", tr("the track has only {most} spaces", most=track.spaces))
    if _track(table.fame).reach[-1] + _track(table.money).reach[-1] <= table.way_round:
        yield Fault("way_round", tr("the two tracks are too short ever to overlap"))


def write_edition(edition: Edition) -> str | dict[str, Any]:
    """The `edition` key of a stored position. Only the house sheets, which are fixed, are named."""
    if edition.name in HOUSE_SHEETS and edition == house(edition.name):
        return edition.name
    return edition_table(edition)


def edition_table(edition: Edition) -> dict[str, Any]:
    def track(track: Track) -> dict[str, Any]:
        width = list(track.widths) if len(set(track.widths)) > 1 else track.widths[0]
        bonuses = {str(space): write_prize(prize) for space, prize in track.prizes}
        return {"spaces": len(track.widths), "width": width, "bonuses": bonuses}

    return {
        "format": FORMAT,
        "game": "rajas",
        "name": edition.name,
        "way_round": edition.way_round,
        "karma": list(edition.karma),
        "start_karma": edition.start_karma,
        "residence": grid.write_arms(edition.residence[0][1]),
        "upgrades": [write_prize(prize) for prize in edition.upgrade_prizes],
        "tents": [
            dict(zip(names.GOODS, boxes, strict=True)) | {"bonus": write_prize(prize)}
            for boxes, prize in edition.tents
        ],
        "palace": [
            {"persons": list(persons), "bonuses": [write_prize(prize) for prize in prizes]}
            for persons, prizes in edition.palace
        ],
        "river": [{"symbol": symbol, **write_prize(prize)} for symbol, prize in edition.river],
        **province_file.write_province(edition.province, fame=False),
        "dice": {c: list(faces) for c, faces in zip(names.COLOURS, edition.dice, strict=True)},
        "goods": {good: list(row) for good, row in zip(names.GOODS, edition.prices, strict=True)},
        "fame": track(edition.fame),
        "money": track(edition.money),
    }

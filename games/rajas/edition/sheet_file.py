"""The keys that the table game and the combo share: one player's sheet, and an unfinished turn."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo

from kibitz.games.core.faults import Fault
from kibitz.games.core.language import language, marktr, tr
from kibitz.games.core.words import Vocabulary, fold
from kibitz.games.io.checking import Table
from kibitz.games.io.schema import FORMAT, Count, Format, Listed, at_most, keyed_by, one_of, whole
from kibitz.games.rajas.edition import province_file
from kibitz.games.rajas.edition.file import MAX_CHOICES, MAX_SAIL
from kibitz.games.rajas.edition.province_file import RoadsTable
from kibitz.games.rajas.rules import choices, names
from kibitz.games.rajas.rules.edition import PALACE_BOXES, TOP_LEVEL, Edition
from kibitz.games.rajas.rules.marking import SheetMarker
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from kibitz.games.rajas.rules.notation import PERSON_WORDS, VERBS
from kibitz.games.rajas.rules.province import ONE_OF
from kibitz.games.rajas.rules.sheet import Sheet, blank_sheet
from kibitz.games.rajas.rules.tasks import CHOICE_PRIZES, OFFERS, Task, Work
from kibitz.games.rajas.rules.text import say_amount

MAX_BONUSES = 40

_TASKS = Vocabulary(
    marktr("something to be done"), (*CHOICE_PRIZES, *OFFERS), names.OTHER_NAMES, names.say_value
)
_PARTS = {"goods": "sold", "karma": "karma_spent"}
_Marks = Annotated[int, whole(0, 999)]
_ByGood = Annotated[
    dict[Annotated[str, one_of(names.GOOD_WORDS)], Count], keyed_by(names.GOOD_WORDS)
]


def _read_task(typed: object, info: ValidationInfo) -> Task:
    """One of the edition's choices is given its options by `read_work`."""
    if choice := (info.context or {})["choice"].find(typed):
        return Task(ONE_OF, goods=choice)
    first, _, rest = fold(typed if isinstance(typed, str) else "").partition(" ")
    if VERBS.find(first) == "sail":
        if not re.fullmatch(rf"[1-{MAX_SAIL}]", rest):
            raise ValueError(tr("a voyage is of 1 to {most} spaces, as in 'sail 2'", most=MAX_SAIL))
        return Task("sail", int(rest))
    if VERBS.find(first) == "sell":
        if not (found := re.fullmatch(rf"([1-{MAX_CHOICES}])(?: (\S+))?", rest)):
            raise ValueError(
                tr(
                    "a sale is of 1 to {most} goods, as in 'sell 2' or 'sell 2 tea'",
                    most=MAX_CHOICES,
                )
            )
        return Task("sell", int(found[1]), names.MARKET_WORDS.read(found[2] or names.ANY))
    return Task(_TASKS.read(typed))


_Task = Annotated[Task, BeforeValidator(_read_task)]


class SheetTable(Table):
    fame: _Marks = 0
    money: _Marks = 0
    karma: Count | None = None
    karma_spent: Count = 0
    goods: _ByGood = Field(default_factory=dict)
    sold: _ByGood = Field(default_factory=dict)
    levels: Annotated[
        dict[Annotated[str, one_of("building")], Annotated[int, whole(1, TOP_LEVEL)]],
        keyed_by("building"),
    ] = Field(default_factory=dict)
    palace: Annotated[
        dict[Annotated[str, one_of(PERSON_WORDS)], Annotated[int, whole(0, PALACE_BOXES)]],
        keyed_by(PERSON_WORDS),
    ] = Field(default_factory=dict)
    river: Listed[Annotated[int, whole(1, 999)]] = Field(default_factory=list)
    roads: RoadsTable = Field(default_factory=dict)

    other_names = names.OTHER_NAMES


class TurnTable(Table):
    format: Format = FORMAT
    game: Any
    edition: Any = None
    now: _Task | None = None
    bonuses: Annotated[Listed[_Task], at_most(MAX_BONUSES)] = Field(default_factory=list)

    other_names = names.OTHER_NAMES


def words_of(edition: Edition) -> dict[str, Vocabulary]:
    with language("de"):
        german = {f"nimm {say_amount(ONE_OF, t.options)}": _written(t) for t in edition.choices}
    return {
        "building": Vocabulary(
            marktr("a building of this edition"), edition.buildings, names.OTHER_NAMES
        ),
        "choice": Vocabulary("", map(_written, edition.choices), german),
    }


def _written(task: Task) -> str:
    """The prefix keeps a choice of one apart from the plain bonus of that name."""
    return f"take {task}" if task.options else str(task)


def _said(task: Task) -> str:
    """As it can be typed. It is none of the edition's choices."""
    words = [task.kind, *[str(task.most)] * bool(task.most), *{task.goods} - {names.ANY}]
    return " ".join(map(names.say_value, words))


def read_sheet(edition: Edition, table: SheetTable) -> Sheet:
    return Sheet(
        fame=table.fame,
        money=table.money,
        karma=edition.start_karma if table.karma is None else table.karma,
        karma_spent=table.karma_spent,
        goods=tuple(table.goods.get(good, 0) for good in GOODS),
        sold=tuple(table.sold.get(good, 0) for good in GOODS),
        levels=tuple(table.levels.get(kind, 1) for kind in edition.buildings),
        palace=tuple(table.palace.get(person, 0) for person in PERSONS),
        river=tuple(sorted(table.river)),
        roads=province_file.read_roads(edition.province, dict(edition.residence) | table.roads),
    )


def sheet_faults(
    edition: Edition, table: SheetTable, key: str, now: Task | None
) -> Iterator[Fault]:
    """`now` is what the player on turn is doing."""
    # A faulty key counts as blank, and so does a key whose limit depends on it.
    blank = table.unread | {_PARTS[name] for name in table.unread & _PARTS.keys()}
    sound = {name: value for name, value in vars(table).items() if name not in blank}
    sheet = read_sheet(edition, SheetTable.model_construct(**sound))
    choosing = now == Task("mogul")
    rows = [
        ("fame", sheet.fame, len(edition.fame.widths), marktr("the track has {most} spaces")),
        ("money", sheet.money, len(edition.money.widths), marktr("the track has {most} spaces")),
        ("karma", sheet.karma, len(edition.karma), marktr("the sheet has {most} karma boxes")),
        (
            "karma_spent",
            sheet.karma_spent,
            sheet.karma,
            marktr("only {most} karma has been collected"),
        ),
        ("river", sheet.ship, len(edition.river), marktr("the river has {most} spaces")),
    ]
    for good, got, sold, prices in zip(GOODS, sheet.goods, sheet.sold, edition.prices, strict=True):
        rows.append((f"goods.{good}", got, len(prices), marktr("the row has {most} boxes")))
        rows.append(
            (
                f"sold.{good}",
                sold,
                got,
                marktr("`goods`, which counts the sold ones too, has {most}"),
            )
        )
    for name, marked, most, cause in rows:
        if marked > most:
            limit = tr(cause, most=most)
            yield Fault(
                f"{key}.{name}", tr("{count} is too many: {cause}", count=marked, cause=limit)
            )
    if sheet.karma < edition.start_karma:
        yield Fault(
            f"{key}.karma",
            tr("counts all that was collected, so at least {least}", least=edition.start_karma),
        )
    if (sheet.palace[PERSONS.index("mogul")] - choosing) * 2 > sum(sheet.palace) - choosing:
        yield Fault(f"{key}.palace", tr("each visit to the mogul marks another person too"))
    if len(set(sheet.river)) < len(sheet.river):
        yield Fault(f"{key}.river", tr("a space is listed twice"))
    if edition.residence[0] not in sheet.roads:
        yield Fault(
            f"{key}.roads.{edition.province.residence}",
            tr("the residence has only its printed arms"),
        )
    yield from province_file.road_faults(edition.province, dict(sheet.roads), f"{key}.roads")


def read_work(edition: Edition, table: TurnTable) -> Work:
    choices = {Task(ONE_OF, goods=_written(task)): task for task in edition.choices}
    return Work(table.now, tuple(sorted(choices.get(task, task) for task in table.bonuses)))


def work_faults(
    edition: Edition, sheet: Sheet, work: Work, pair_halves: bool = True
) -> Iterator[Fault]:
    """For a sheet with no faults of its own."""
    for task in work.bonuses:
        if task.kind in OFFERS or task.goods != names.ANY:
            yield Fault(
                "bonuses",
                tr("'{task}' is no bonus; it can only be what is done `now`", task=_said(task)),
            )
        elif task.kind == "sail" and task.most not in edition.voyages:
            yield Fault("bonuses", tr("this edition has no bonus '{task}'", task=_said(task)))
    if work.now and work.now.kind in (ONE_OF, "sail"):
        yield Fault("now", tr("this is a bonus, so list it under `bonuses`"))
        return
    marker = SheetMarker(edition, sheet, work, pair_halves)
    choices.settle(marker)
    if marker.work != work:
        yield Fault(
            "now" if work.now else "bonuses",
            tr("this leaves the player no choice, so mark the sheet with it"),
        )


def _marked(keys: tuple[str, ...], counts: tuple[int, ...], usual: int = 0) -> dict[str, int]:
    return {key: count for key, count in zip(keys, counts, strict=True) if count != usual}


def write_sheet(edition: Edition, sheet: Sheet) -> dict[str, Any]:
    """Only what differs from a blank sheet."""

    def in_full(sheet: Sheet) -> Mapping[str, Any]:
        return sheet._asdict() | {
            "goods": _marked(GOODS, sheet.goods),
            "sold": _marked(GOODS, sheet.sold),
            "levels": _marked(edition.buildings, sheet.levels, usual=1),
            "palace": _marked(PERSONS, sheet.palace),
            "river": list(sheet.river),
            "roads": province_file.write_roads(
                tuple(r for r in sheet.roads if r not in edition.residence)
            ),
        }

    blank = in_full(blank_sheet(edition))
    return {key: value for key, value in in_full(sheet).items() if value != blank[key]}


def write_work(work: Work) -> dict[str, Any]:
    keys = {"now": work.now and str(work.now), "bonuses": [_written(task) for task in work.bonuses]}
    return {key: value for key, value in keys.items() if value}

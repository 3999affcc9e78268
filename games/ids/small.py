"""Version 2 of what an ID holds: a position with the small board that it is played on.

The parts that such a board may have are listed here, so that no other change moves them.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from itertools import combinations
from typing import Any

from kibitz.games.ids import forms
from kibitz.games.ids.digits import Form, Keys, Many, OneOf, Reader, Writer
from kibitz.games.ids.forms import Table, below, each, words

NAME = "tour"  # of every such edition

# Touria. The places lie on a triangular lattice, and a road joins neighbours, so none cross.
SPOTS = [(8 + 24 * x + 12 * (y % 2), 9 + 27 * y) for y in range(4) for x in range(4)]
NEIGHBOURS = [
    (a, b) for a, b in combinations(SPOTS, 2) if abs(a[0] - b[0]) <= 24 and b[1] - a[1] <= 27
]
MINE, CROSSROADS = "m", "x"
ACTIONS = "swordmaster trader fairy fountain thief goldsmith dragon observatory"
COLOURS = "red green blue yellow purple black"
BAG = {"red": 10, "green": 10, "blue": 10, "yellow": 10, "purple": 5, "black": 20}
ITEMS: dict[str, dict[str, Any]] = {
    "banner": {"copies": 1, "pay": {"swords": 1}, "gain": {"hearts": 2}},
    "boots": {"copies": 1, "steps": 2},
    "charm": {"copies": 1, "pay": {"black": 1}},
    "locket": {"copies": 1, "gain": {"hearts": 1}},
    "purse": {"copies": 1, "gain": {"gold": 2}},
}

# The Dice Charmers.
BUILDINGS = {"1": ("mill", 1), "2": ("fort", 2), "3": ("temple", 3)}  # of a road problem
SHEET_BUILDINGS = {"F": "fort", "T": "temple"}
MARKETS = {"a": ("any", 1), "A": ("any", 2), "t": ("tea", 2), "s": ("silk", 2), "c": ("spice", 2)}
SYMBOLS = ("lotus", "fish", "crane", "shell", "reed", "turtle")
PRICES = ((1, 2, 3, 4), (2, 2, 3, 3), (2, 3, 4, 5), (3, 3, 4, 4), (1, 3, 5, 5), (2, 4, 4, 6))
POINTS: list[dict[str, int]] = [
    *({"money": money} for money in range(1, 7)),
    *({"fame": fame} for fame in range(1, 4)),
]
BONUSES: list[dict[str, int]] = [
    *({what: 1} for what in ("goods", "straight", "curve", "half", "upgrade", "palace", "sell")),
    {"sell": 2},
    {"money": 1, "goods": 1},
    {"money": 1, "upgrade": 1},
    {"money": 1, "half": 1},
]
FAME_SPACES, MONEY_SPACES, WAY_ROUND, KARMA_BOXES = 16, 36, 10, 3


def map_of(places: Mapping[tuple[int, int], str], roads: Iterable[Any]) -> dict[str, Any]:
    """The keys of an edition, from what lies on each spot and the pairs of spots with a road."""
    names, numbered = {}, {MINE: list[str](), CROSSROADS: list[str]()}
    for spot in filter(places.get, SPOTS):
        names[spot] = name = places[spot]
        if name in numbered:
            names[spot] = f"{name}{len(numbered[name]) + 1}"
            numbered[name].append(names[spot])
    joined = set(roads)
    return {
        "mines": numbered[MINE],
        **({"crossroads": numbered[CROSSROADS]} if numbered[CROSSROADS] else {}),
        "roads": [[names[a], names[b]] for a, b in NEIGHBOURS if (a, b) in joined],
        "layout": {name: list(spot) for spot, name in names.items()},
    }


class _Map:
    _PLACE = OneOf(["", MINE, CROSSROADS, "castle", "tournament", *ACTIONS.split()])

    def write(self, writer: Writer, value: Any) -> None:
        names = {tuple(spot): name for name, spot in value.get("layout", {}).items()}
        for spot in SPOTS:
            self._PLACE.write(writer, names.get(spot, "").rstrip("123456789"))
        for a, b in NEIGHBOURS:
            if a in names and b in names:
                writer.put([names[a], names[b]] in value["roads"], 2)

    def read(self, reader: Reader) -> dict[str, Any]:
        places = {spot: self._PLACE.read(reader) for spot in SPOTS}
        roads = [(a, b) for a, b in NEIGHBOURS if places[a] and places[b] and reader.take(2)]
        return map_of(places, roads)


class _Joined:
    """A table with these keys, whose other keys have the form `rest`."""

    def __init__(self, keys: Mapping[str, Form], rest: Form) -> None:
        self._names, self._keys, self._rest = keys.keys(), Keys(keys), rest

    def write(self, writer: Writer, value: Any) -> None:
        self._keys.write(writer, {key: value[key] for key in self._names if key in value})
        self._rest.write(writer, {key: value[key] for key in value if key not in self._names})

    def read(self, reader: Reader) -> dict[str, Any]:
        return self._keys.read(reader) | dict(self._rest.read(reader))


class _Row:
    """A list with one value of each form."""

    def __init__(self, *parts: Form) -> None:
        self._parts = parts

    def write(self, writer: Writer, value: Any) -> None:
        for form, part in zip(self._parts, value, strict=True):
            form.write(writer, part)

    def read(self, reader: Reader) -> list[Any]:
        return [form.read(reader) for form in self._parts]


class _Province:
    _SIDE, _MARK = OneOf(range(1, 6)), OneOf("R.#123FTaAtsc")

    def write(self, writer: Writer, value: Any) -> None:
        self._SIDE.write(writer, len(value))
        self._SIDE.write(writer, len(value[0].split()))
        for mark in " ".join(value).split():
            self._MARK.write(writer, mark)

    def read(self, reader: Reader) -> list[str]:
        rows, columns = self._SIDE.read(reader), self._SIDE.read(reader)
        return [" ".join(self._MARK.read(reader) for _ in range(columns)) for _ in range(rows)]


class _Some:
    """A table with a few of many keys."""

    def __init__(self, keys: Sequence[str], form: Form) -> None:
        self._pairs = Many(_Row(OneOf(keys), form))

    def write(self, writer: Writer, value: Any) -> None:
        self._pairs.write(writer, value.items())

    def read(self, reader: Reader) -> dict[str, Any]:
        return dict(self._pairs.read(reader))


def _fixed(**values: Any) -> dict[str, Form]:
    """A digit in base 1 takes no room."""
    return {key: OneOf([value]) for key, value in values.items()}


def _some_of(tables: Mapping[str, Any]) -> Keys:
    return Keys(_fixed(**tables), sparse=True)


_FACE, _COLOUR, _ITEMS = words(ACTIONS), words(COLOURS), Many(OneOf(list(ITEMS)))
_GEMS, _TILE = Many(_COLOUR), Many(words("red green blue yellow"))
_TOWERS = "nw", "ne", "se", "sw"
_BOX = _Joined(
    {
        **_fixed(format=1, game="touria", name=NAME, refill_below=0, die=COLOURS.split()),
        **_fixed(doors=[{"royal": True}], start={}, bag=BAG, free_steps=3),
        "towers": each(_TOWERS, _Row(*[_FACE] * 4), sparse=False),
        "orders": each("246", _Row(_TILE)),
        "items": _some_of(ITEMS),
    },
    _Map(),
)
_HAND: dict[str, Form] = {
    "hearts": below(6),
    "gold": below(9),
    "swords": below(3),
    "gems": _GEMS,
    "items": _ITEMS,
}
_BOARD: dict[str, Form] = {
    **_fixed(format=1, goal=5),
    "edition": _BOX,
    "pawn": words(f"castle {ACTIONS}"),
    "die": _COLOUR,
    "offer": _ITEMS,
    "towers": each(_TOWERS, _FACE, sparse=False),
    "mines": each(("m1", "m2", "m3", "m4"), _GEMS),
    "orders": each("246", _TILE),
}
_RACE = _Joined(
    {
        **_BOARD,
        **_fixed(game="touria-race"),
        "hand": Keys(_HAND),
        "future": Keys({"rolls": _GEMS, **_fixed(draws=[], items=[], orders={})}),
    },
    _some_of({"tolls": False, "sword_turns": False}),
)
_PLAYERS = (Keys({**_fixed(seat=seat, elixirs=0), **_HAND}) for seat in ("south", "north"))
_TOURIA = Keys({**_BOARD, **_fixed(game="touria", turn="south"), "players": _Row(*_PLAYERS)})

_CELLS = [f"{column}{row}" for row in "12345" for column in "abcde"]
_ARMS = words("N E NE S NS ES NES W NW EW NEW SW NSW ESW NESW")
_PRIZE = OneOf([{}, *POINTS, *BONUSES])
_PLACED: dict[str, Form] = {"cell": OneOf(_CELLS), "side": OneOf("NESW")}
_MARKETS = {mark: {"market": goods, "sells": most} for mark, (goods, most) in MARKETS.items()}
_ROADS = _Joined(
    {
        **_fixed(format=1, game="rajas-roads", weights={"fame": 2, "money": 1}),
        "pieces": Many(OneOf(forms.PIECES)),
        "order": words("fixed free"),
        "roads": _Some(_CELLS, _ARMS),
        "province": _Province(),
        "edges": Many(_Joined(_PLACED, OneOf(POINTS))),
        "legend": _some_of(
            {mark: {"building": kind, "fame": n} for mark, (kind, n) in BUILDINGS.items()}
            | _MARKETS
        ),
        "goods": each(forms.GOODS, Many(OneOf(range(1, 7))), sparse=False),
    },
    each(["targets"], Many(OneOf(_CELLS))),
)


def _track(spaces: int, width: int) -> Keys:
    bonuses = _Some([str(space) for space in range(1, spaces + 1)], _PRIZE)
    return Keys({**_fixed(spaces=spaces, width=width), "bonuses": bonuses})


_EDITION = Keys(
    {
        **_fixed(format=1, game="rajas", name=NAME, way_round=WAY_ROUND),
        **_fixed(karma=[0] * KARMA_BOXES, start_karma=0),
        "residence": _ARMS,
        "upgrades": _Row(_PRIZE, OneOf([{}])),
        "tents": Many(Keys({**_fixed(tea=2, silk=2, spice=2), "bonus": _PRIZE})),
        "palace": Many(
            Keys(
                {
                    "persons": Many(OneOf(forms.PERSONS)),
                    "bonuses": _Row(_PRIZE, OneOf([{}]), OneOf([{}])),
                }
            )
        ),
        "river": Many(_Joined({"symbol": OneOf(SYMBOLS)}, _PRIZE)),
        "province": _Province(),
        "edges": Many(_Joined(_PLACED, _PRIZE)),
        "legend": _some_of(
            {mark: {"building": kind} for mark, kind in SHEET_BUILDINGS.items()} | _MARKETS
        ),
        "dice": Keys(
            {
                **_fixed(purple=list(forms.FACES["purple"]), orange=list(forms.PERSONS)),
                **_fixed(green=list(forms.FACES["green"])),
                "blue": OneOf([list(SYMBOLS[:count]) for count in range(1, 7)]),
            }
        ),
        "goods": each(forms.GOODS, OneOf([list(row) for row in PRICES]), sparse=False),
        "fame": _track(FAME_SPACES, 2),
        "money": _track(MONEY_SPACES, 1),
    }
)
_SHEET = Keys(
    {
        "fame": below(6),
        "money": below(20),
        "karma": below(KARMA_BOXES + 1),
        "karma_spent": below(KARMA_BOXES + 1),
        "goods": each(forms.GOODS, OneOf(range(1, 5))),
        "sold": each(forms.GOODS, OneOf((1, 2))),
        "levels": each(list(SHEET_BUILDINGS.values()), OneOf((2, 3))),
        "palace": _Some(forms.PERSONS, OneOf([1])),
        "river": Many(OneOf(range(1, 7))),
        "roads": _Some(_CELLS, _ARMS),
    },
    sparse=True,
)
_COMBO = Keys(
    {
        **_fixed(format=1, game="rajas-combo", pair_halves=True),
        "edition": _EDITION,
        "turns": Many(Many(forms.DIE)),
        "sheet": _SHEET,
    }
)
_RAJAS = Keys(
    {
        **_fixed(format=1, game="rajas", turn=1),
        "edition": _EDITION,
        "dice": _Row(*[forms.DIE] * 5),
        "elephant": forms.DIE,
        "players": _Row(*(_Joined(_fixed(name=f"player {n}"), _SHEET) for n in (1, 2))),
    }
)

# For each kind, its games with their forms.
_FORMS: dict[str, dict[str, Form]] = {
    "race": {"touria-race": _RACE},
    "roads": {"rajas-roads": _ROADS},
    "combo": {"rajas-combo": _COMBO},
    "duel": {"touria": _TOURIA, "rajas": _RAJAS},
}


def number_of(kind: str, table: Table) -> int | None:
    """None if the position has no such form."""
    if kind == "roads" and not ("targets" in table or table["legend"].keys() & BUILDINGS):
        return None  # such a problem may have been published, and keeps its ID
    writer = Writer()
    try:
        OneOf(list(_FORMS[kind])).write(writer, table["game"])
        _FORMS[kind][table["game"]].write(writer, table)
        return writer.number() if read(Reader(writer.number()), kind) == table else None
    except (ValueError, AttributeError, TypeError):  # an edition's name, where its table belongs
        return None


def read(reader: Reader, kind: str) -> dict[str, Any]:
    table: dict[str, Any] = OneOf(list(_FORMS[kind].values())).read(reader).read(reader)
    reader.finish()
    return deepcopy(table)

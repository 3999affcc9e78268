"""Version 1 of what an ID holds. Its words are listed here, so that no other change moves them."""

from collections.abc import Mapping, Sequence
from typing import Any

from kibitz.games.ids.digits import Form, Keys, Many, OneOf, Reader, Tree, Writer

Table = Mapping[str, Any]


def words(text: str) -> OneOf:
    return OneOf(text.split())


def each(keys: Sequence[str], form: Form, sparse: bool = True) -> Keys:
    return Keys(dict.fromkeys(keys, form), sparse)


def below(count: int) -> OneOf:
    return OneOf(range(count))


_PLACE = words("swordmaster trader fairy fountain thief goldsmith dragon observatory")
_COLOUR = words("red green blue yellow purple black")
_GEMS, _ITEMS = Many(_COLOUR), Many(words("boots key purse locket charm banner"))
_HAND: dict[str, Form] = {
    "hearts": below(10),
    "gold": below(16),
    "swords": below(6),
    "gems": _GEMS,
    "items": _ITEMS,
}
_RACE: dict[str, Form] = {
    "edition": words("house"),
    "goal": OneOf((5, 7)),
    "pawn": _PLACE,
    "die": _COLOUR,
    "offer": _ITEMS,
    "towers": each(("nw", "ne", "se", "sw"), _PLACE, sparse=False),
    "mines": each([f"m{number}" for number in range(1, 7)], _GEMS),
    "orders": each("246", Many(words("red green blue yellow"))),
    "hand": Keys(_HAND),
    "future": Keys(
        {"draws": _GEMS, "rolls": _GEMS, "items": _ITEMS, "orders": each("246", Many(_GEMS))}
    ),
}

GOODS, _BUILDINGS = ("tea", "silk", "spice"), ("temple", "fort", "mill", "palace")
PERSONS = ("mogul", "maharani", "merchant", "raja", "builder", "portuguese")
PIECES = ("straight", "curve", "halves", "half")
_DRAWN = each(
    [f"{column}{row}" for row in "12345" for column in "abcdef"],
    words("N E NE S NS ES NES W NW EW NEW SW NSW ESW NESW"),
)
_ROADS: dict[str, Form] = {
    "pieces": Many(OneOf(PIECES)),
    "order": words("fixed free"),
    "roads": _DRAWN,
    "goods": each(GOODS, Many(OneOf(range(2, 7))), sparse=False),
    "levels": each(_BUILDINGS, OneOf((1, 2, 3)), sparse=False),
}

FACES = {
    "purple": ("tea+tea", "silk+silk", "spice+spice", "tea+silk", "tea+spice", "silk+spice"),
    "green": PIECES[:3],
    "blue": ("lotus", "fish", "crane", "shell", "reed", "turtle"),
    "orange": PERSONS,
}
DIE = OneOf([f"{colour} {face}" for colour, faces in FACES.items() for face in faces])
_SHEET: dict[str, Form] = {
    "fame": below(61),
    "money": below(121),
    "karma": below(9),
    "karma_spent": below(9),
    "goods": each(GOODS, below(9)),
    "sold": each(GOODS, below(9)),
    "levels": each(_BUILDINGS, OneOf((2, 3))),
    "palace": each(PERSONS, OneOf((1, 2, 3))),
    "river": Many(OneOf(range(1, 37))),
    "roads": _DRAWN,
}
_COMBO: dict[str, Form] = {
    "edition": words("house house-night"),
    "turns": Many(Many(DIE)),
    "sheet": Keys(_SHEET, sparse=True),
}

_SEAT = words("south west north east")
_TOURIA: dict[str, Form] = {
    **{key: form for key, form in _RACE.items() if key not in ("hand", "future")},
    "turn": _SEAT,
    "gone": below(21),
    "players": Many(Keys({"seat": _SEAT, **_HAND, "elixirs": below(3)})),
}
_RAJAS: dict[str, Form] = {
    "edition": words("house house-night"),
    "turn": OneOf((1, 2)),
    "dice": Many(DIE),
    "elephant": DIE,
    "players": Many(Keys({"name": OneOf(("player 1", "player 2")), **_SHEET}, sparse=True)),
}

# For each kind, its games with their forms.
_SHORT = {
    "race": {"touria-race": _RACE},
    "roads": {"rajas-roads": _ROADS},
    "combo": {"rajas-combo": _COMBO},
    "duel": {"touria": _TOURIA, "rajas": _RAJAS},
}


def write(writer: Writer, kind: str, table: Table) -> None:
    """The short form, if that gives the same table back; otherwise all of it."""
    try:
        trial = Writer()
        _write_short(trial, kind, table)
        fits = read(Reader(trial.number()), kind) == table
    except ValueError:
        fits = False
    if fits:
        _write_short(writer, kind, table)
    else:
        writer.put(1, 2)
        Tree().write(writer, dict(table))


def _write_short(writer: Writer, kind: str, table: Table) -> None:
    forms = _SHORT[kind][table["game"]]
    if kind == "roads":
        sites = [site for site in table["legend"].values() if "building" in site]
        table = {**table, "levels": {site["building"]: site["fame"] for site in sites}}
    writer.put(0, 2)
    OneOf(list(_SHORT[kind])).write(writer, table["game"])  # a digit in base 1 takes no room
    Keys(forms, kind == "duel").write(writer, {key: table[key] for key in forms if key in table})


def read(reader: Reader, kind: str) -> dict[str, Any]:
    if reader.take(2):
        table: dict[str, Any] = Tree().read(reader)
        if not isinstance(table, dict):
            raise ValueError("it is no table")
    else:
        game = OneOf(list(_SHORT[kind])).read(reader)
        table = {"format": 1, "game": game, **Keys(_SHORT[kind][game], kind == "duel").read(reader)}
        if kind == "roads":
            table |= _house_province(table.pop("levels"))
    reader.finish()
    return table


def _house_province(levels: Mapping[str, int]) -> dict[str, Any]:
    """The keys of a road problem that the house sheet settles."""
    from kibitz.games.rajas.edition.file import house
    from kibitz.games.rajas.edition.province_file import write_province

    keys = write_province(house("house").province, fame=False)
    for site in keys["legend"].values():
        site |= {"fame": levels[site["building"]]} if "building" in site else {}
    kept = ("cell", "side", "fame", "money")
    edges = [{key: edge[key] for key in kept if key in edge} for edge in keys["edges"]]
    return keys | {"edges": edges, "weights": {"fame": 2, "money": 1}}

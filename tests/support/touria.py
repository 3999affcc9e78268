"""Positions of Touria at the table, for tests."""

from pathlib import Path

import pytest

from kibitz import KibitzError
from kibitz.games.touria.rules.names import TOWERS
from kibitz.games.touria.table import file
from kibitz.games.touria.table import file as audit
from support.races import house_table

ORDERS = {"2": ["red"], "4": ["red", "blue"], "6": ["red", "green", "blue"]}


def table_dict(place="swordmaster", south=(), west=(), north=None, **changes):
    """South to move, with the pawn at `place`, which one tower shows. No mine needs a refill."""
    faces = house_table()["towers"]
    tower = next(tower for tower in TOWERS if place in faces[tower])
    towers = {t: next(face for face in faces[t] if face != place) for t in TOWERS}
    hands = {"south": south, "west": west} | ({} if north is None else {"north": north})
    return {
        "game": "touria",
        "pawn": place,
        "die": "blue",
        "offer": ["boots", "purse"],
        "towers": towers | {tower: place},
        "mines": {f"m{n}": ["yellow"] for n in range(1, 7)},
        "orders": ORDERS,
        "players": [{"seat": seat, **dict(hand)} for seat, hand in hands.items()],
    } | changes


def read(table):
    return file.read(table, Path())


def table(place="swordmaster", **changes):
    return read(table_dict(place, **changes))


def alone(place="swordmaster", south=(), **changes):
    """As `table`, but south holds both elixirs, so that nobody follows an action."""
    return table(place, south={"elixirs": 2, **dict(south)}, west={"elixirs": 0}, **changes)


def play(position, *moves):
    for move in moves:
        position = position.play(move)
        assert audit.faults(position) == []
        assert read(position.to_dict()) == position
    return position


def listed(position):
    return [str(move) for move in position.moves()]


def chances(position):
    return {outcome.result: outcome.probability for outcome in position.moves()}


def refused(position, move, rule):
    with pytest.raises(KibitzError, match=rule):
        position.play(move)

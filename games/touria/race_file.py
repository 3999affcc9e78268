"""Reading, checking and writing a `touria-race` position."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from kibitz.games.errors import Fault, refuse
from kibitz.games.schema import FORMAT, Listed, Table, check, keyed_by, peek
from kibitz.games.touria import board_file
from kibitz.games.touria.board_file import BoardTable, HandTable, ItemName, StackName
from kibitz.games.touria.edition import Edition
from kibitz.games.touria.edition_file import Colour, edition_of, write_edition
from kibitz.games.touria.future import Future
from kibitz.games.touria.hand import sort_gems
from kibitz.games.touria.race import Race


class _FutureTable(Table):
    draws: Listed[Colour] = Field(default_factory=list)
    rolls: Listed[Colour] = Field(default_factory=list)
    items: Listed[ItemName] = Field(default_factory=list)
    orders: Annotated[dict[StackName, Listed[Listed[Colour]]], keyed_by("stack")] = Field(
        default_factory=dict
    )


class _RaceTable(BoardTable):
    hand: HandTable = Field(default_factory=HandTable)
    future: _FutureTable = Field(default_factory=_FutureTable)


def read(typed: Mapping[str, Any], folder: Path) -> Race:
    edition = edition_of(peek(typed, "edition"), folder)
    table = check(_RaceTable, typed, **edition.words)
    refuse(_faults(edition, table))
    future = Future(
        draws=tuple(table.future.draws),
        rolls=tuple(table.future.rolls),
        items=tuple(table.future.items),
        orders=tuple(
            tuple(map(sort_gems, table.future.orders.get(str(stack.gold), ())))
            for stack in edition.stacks
        ),
    )
    board, hand = board_file.read_board(edition, table), board_file.read_hand(table.hand)
    return Race(edition, table.goal, board, hand, future)


def _faults(edition: Edition, table: _RaceTable) -> Iterator[Fault]:
    yield from board_file.board_faults(edition, table)
    # The future is not counted: a gem that is put back may be listed again.
    gems = [*table.hand.gems, *(gem for gems in table.mines.values() for gem in gems)]
    yield from board_file.surplus_faults(edition, gems, [*table.hand.items, *table.offer])
    for number, roll in enumerate(table.future.rolls, 1):
        yield from board_file.die_faults(edition, f"future.rolls[{number}]", roll)
    if table.future.items and not table.offer:
        yield Fault("future.items", "items are listed to follow an empty offer")
    for gold, tiles in table.future.orders.items():
        if tiles and not table.orders.get(gold):
            yield Fault(f"future.orders.{gold}", f"no order for {gold} gold is open to be followed")
        for number, tile in enumerate(tiles, 1):
            where = f"future.orders.{gold}[{number}]"
            yield from board_file.tile_faults(edition, where, gold, sort_gems(tile))


def write(race: Race) -> dict[str, Any]:
    orders = zip(race.edition.stacks, race.future.orders, strict=True)
    return {
        "format": FORMAT,
        "game": race.game,
        "edition": write_edition(race.edition),
        "goal": race.goal,
        **board_file.write_board(race.edition, race.board),
        "hand": board_file.write_hand(race.hand),
        "future": {
            "draws": list(race.future.draws),
            "rolls": list(race.future.rolls),
            "items": list(race.future.items),
            "orders": {str(s.gold): [list(tile) for tile in tiles] for s, tiles in orders if tiles},
        },
    }

"""Reading and checking a `touria-race` position."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from kibitz.games.core.faults import Fault
from kibitz.games.core.language import tr
from kibitz.games.io.checking import check, gathered
from kibitz.games.io.schema import Flag, Listed, keyed_by, peek
from kibitz.games.touria.edition import board_file
from kibitz.games.touria.edition.board_file import BoardTable, HandTable, ItemName, StackName
from kibitz.games.touria.edition.file import edition_of
from kibitz.games.touria.edition.keys import KEY_NAMES, Colours, Tile
from kibitz.games.touria.edition.tables import TouriaTable
from kibitz.games.touria.race.future import Future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.names import say_item_name, say_word


class _FutureTable(TouriaTable):
    draws: Colours = Field(default_factory=list)
    rolls: Colours = Field(default_factory=list)
    items: Listed[ItemName] = Field(default_factory=list)
    orders: Annotated[dict[StackName, Listed[Tile]], keyed_by("stack")] = Field(
        default_factory=dict
    )

    other_names = KEY_NAMES | {"Edelsteine": "draws"}


class _RaceTable(BoardTable):
    tolls: Flag = True
    sword_turns: Flag = True
    hand: HandTable = Field(default_factory=HandTable)
    future: _FutureTable = Field(default_factory=_FutureTable)


def read(typed: Mapping[str, Any], folder: Path) -> Race:
    edition = edition_of(peek(typed, "edition"), folder)
    table = check(_RaceTable, typed, partial(_faults, edition), **edition.words)
    future = Future(
        draws=tuple(table.future.draws),
        rolls=tuple(table.future.rolls),
        items=tuple(table.future.items),
        orders=board_file.read_piles(edition, table.future.orders),
    )
    board, hand = board_file.read_board(edition, table), board_file.read_hand(table.hand)
    return Race(edition, table.goal, board, hand, future, table.tolls, table.sword_turns)


def _faults(edition: Edition, table: _RaceTable) -> Iterator[Fault]:
    searches = board_file.board_faults, _gem_faults, _item_faults, _roll_faults, _order_faults
    return gathered(*(search(edition, table) for search in searches))


def _gem_faults(edition: Edition, table: _RaceTable) -> Iterator[Fault]:
    """The future is not counted: a gem that is put back may be listed again."""
    gems = Counter([*table.hand.gems, *(gem for gems in table.mines.values() for gem in gems)])
    for colour, count in gems.items():
        if count > (in_box := dict(edition.bag).get(colour, 0)):
            yield Fault(
                "gems",
                tr(
                    "{count} are {colour} in hand and mines, but the box has {in_box}",
                    count=count,
                    colour=say_word(colour),
                    in_box=in_box,
                ),
            )


def _item_faults(edition: Edition, table: _RaceTable) -> Iterator[Fault]:
    for name, count in Counter([*table.hand.items, *table.offer]).items():
        if count > (in_box := edition.item[name].copies):
            yield Fault(
                "items",
                tr(
                    "{count} are {item} in hand and offer, but the box has {in_box}",
                    count=count,
                    item=say_item_name(name),
                    in_box=in_box,
                ),
            )
    if table.future.items and not table.offer:
        yield Fault("future.items", tr("items are listed to follow an empty offer"))


def _roll_faults(edition: Edition, table: _RaceTable) -> Iterator[Fault]:
    for number, roll in enumerate(table.future.rolls, 1):
        yield from board_file.die_faults(edition, f"future.rolls[{number}]", roll)


def _order_faults(edition: Edition, table: _RaceTable) -> Iterator[Fault]:
    piles = board_file.read_piles(edition, table.future.orders)
    for stack, tiles in zip(edition.stacks, piles, strict=True):
        gold = str(stack.gold)
        for number, tile in enumerate(tiles, 1):
            yield from board_file.tile_faults(
                edition, f"future.orders.{gold}[{number}]", gold, tile
            )
        if tiles and not table.orders.get(gold):
            yield Fault(
                f"future.orders.{gold}",
                tr("no order for {gold} gold is open to be followed", gold=gold),
            )

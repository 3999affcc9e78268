"""The keys that the race and the table share: the board, and a player's holdings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from pydantic import Field

from kibitz.games.errors import Fault
from kibitz.games.schema import FORMAT, Format, Listed, Table, keyed_by, one_of, whole
from kibitz.games.touria import names
from kibitz.games.touria.board import Board
from kibitz.games.touria.edition import Edition
from kibitz.games.touria.edition_file import Colour, Face, Tower
from kibitz.games.touria.hand import Gems, Hand, sort_gems
from kibitz.games.touria.upkeep import FULL_MINE
from kibitz.games.words import listing

MAX_GOAL = 20
MAX_HELD = 9999
OFFER = 2

ItemName = Annotated[str, one_of("item")]
StackName = Annotated[str, one_of("stack")]
Held = Annotated[int, whole(0, MAX_HELD)]


class HandTable(Table):
    hearts: Held = 0
    gold: Held = 0
    swords: Held = 0
    gems: Listed[Colour] = Field(default_factory=list)
    items: Listed[ItemName] = Field(default_factory=list)

    other_names = names.OTHER_NAMES


class BoardTable(Table):
    format: Format = FORMAT
    game: Any
    edition: Any = None
    goal: Annotated[int, whole(1, MAX_GOAL)] = 7
    pawn: Annotated[str, one_of(names.STAND_WORDS)]
    die: Colour
    offer: Listed[ItemName] = Field(default_factory=list)
    towers: Annotated[dict[Tower, Face], keyed_by(names.TOWER_WORDS)]
    mines: Annotated[dict[Annotated[str, one_of("mine")], Listed[Colour]], keyed_by("mine")] = (
        Field(default_factory=dict)
    )
    orders: Annotated[dict[StackName, Listed[Colour]], keyed_by("stack")] = Field(
        default_factory=dict
    )


def board_faults(edition: Edition, table: BoardTable) -> Iterator[Fault]:
    for tower, faces in zip(names.TOWERS, edition.towers, strict=True):
        if table.towers.get(tower) not in faces:
            fault = f"has no {table.towers[tower]}" if tower in table.towers else "is missing"
            yield Fault(f"towers.{tower}", f"this tower {fault}; it shows {listing(faces, 'or')}")
    yield from die_faults(edition, "die", table.die)
    for mine, gems in table.mines.items():
        if len(gems) > FULL_MINE:
            yield Fault(f"mines.{mine}", f"a mine holds at most two gems, not {len(gems)}")
        elif gems.count("black") > 1:
            yield Fault(f"mines.{mine}", "a mine never holds two black gems")
    if len(table.offer) > OFFER:
        yield Fault("offer", f"the fairy offers at most two items, not {len(table.offer)}")
    for gold, tile in table.orders.items():
        if tile:
            yield from tile_faults(edition, f"orders.{gold}", gold, sort_gems(tile))


def die_faults(edition: Edition, where: str, colour: str) -> Iterator[Fault]:
    if colour not in edition.die:
        yield Fault(where, f"this edition's die has no {colour} face")


def tile_faults(edition: Edition, where: str, gold: str, tile: Gems) -> Iterator[Fault]:
    tiles = next(stack.tiles for stack in edition.stacks if str(stack.gold) == gold)
    if tile not in tiles:
        known = listing(("+".join(known) for known in dict.fromkeys(tiles)), "or") or "none"
        asked = "+".join(tile) or "nothing"
        yield Fault(where, f"no order for {gold} gold asks for {asked}; the edition has {known}")


def surplus_faults(edition: Edition, gems: Iterable[str], items: Iterable[str]) -> Iterator[Fault]:
    """More of something than the box holds."""
    box = dict(edition.bag)
    for colour, count in Counter(gems).items():
        if count > box.get(colour, 0):
            yield Fault("gems", f"{count} are {colour}, but the box has {box.get(colour, 0)}")
    for name, count in Counter(items).items():
        if count > edition.item[name].copies:
            yield Fault("items", f"{count} are {name}, but the box has {edition.item[name].copies}")


def read_board(edition: Edition, table: BoardTable) -> Board:
    return Board(
        pawn=table.pawn,
        towers=tuple(
            faces.index(table.towers[tower])
            for tower, faces in zip(names.TOWERS, edition.towers, strict=True)
        ),
        die=table.die,
        mines=tuple(sort_gems(table.mines.get(mine, ())) for mine in edition.mines),
        offer=tuple(sorted(table.offer)),
        orders=tuple(sort_gems(table.orders.get(str(stack.gold), ())) for stack in edition.stacks),
    )


def read_hand(table: HandTable) -> Hand:
    gems, items = sort_gems(table.gems), tuple(sorted(table.items))
    return Hand(table.hearts, table.gold, table.swords, gems, items)


def write_board(edition: Edition, board: Board) -> dict[str, Any]:
    mines = zip(edition.mines, board.mines, strict=True)
    orders = zip(edition.stacks, board.orders, strict=True)
    return {
        "pawn": board.pawn,
        "die": board.die,
        "offer": list(board.offer),
        "towers": {tower: board.shows(edition, tower) for tower in names.TOWERS},
        "mines": {mine: list(gems) for mine, gems in mines if gems},
        "orders": {str(stack.gold): list(tile) for stack, tile in orders if tile},
    }


def write_hand(hand: Hand) -> dict[str, Any]:
    return hand._asdict() | {"gems": list(hand.gems), "items": list(hand.items)}

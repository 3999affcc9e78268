"""The keys that the race and the table share: the board, and a player's holdings."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from kibitz.games.core.faults import Fault
from kibitz.games.core.language import marktr, tr, trc
from kibitz.games.core.words import listing
from kibitz.games.io.checking import gathered
from kibitz.games.io.schema import FORMAT, Format, Listed, keyed_by, one_of, whole
from kibitz.games.touria.edition.keys import Colour, Colours, Tile
from kibitz.games.touria.edition.tables import Face, TouriaTable, Tower
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.board import OFFER, Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Gems, Hand, sort_gems
from kibitz.games.touria.rules.names import say_place, say_tile, say_word
from kibitz.games.touria.rules.upkeep import FULL_MINE

MAX_GOAL = 20
MAX_HELD = 9999

ItemName = Annotated[str, one_of("item")]
StackName = Annotated[str, one_of("stack")]
Held = Annotated[int, whole(0, MAX_HELD)]


class HandTable(TouriaTable):
    hearts: Held = 0
    gold: Held = 0
    swords: Held = 0
    gems: Colours = Field(default_factory=list)
    items: Listed[ItemName] = Field(default_factory=list)


class BoardTable(TouriaTable):
    format: Format = FORMAT
    game: Any
    edition: Any = None
    goal: Annotated[int, whole(1, MAX_GOAL)] = 7
    pawn: Annotated[str, one_of(names.STAND_WORDS)]
    die: Colour
    offer: Listed[ItemName] = Field(default_factory=list)
    towers: Annotated[dict[Tower, Face], keyed_by(names.TOWER_WORDS, apart=True)]
    mines: Annotated[
        dict[Annotated[str, one_of("mine")], Colours], keyed_by("mine", apart=True)
    ] = Field(default_factory=dict)
    orders: Annotated[dict[StackName, Tile], keyed_by("stack")] = Field(default_factory=dict)


def board_faults(edition: Edition, table: BoardTable) -> Iterator[Fault]:
    searches = _tower_faults, _shown_die_faults, _mine_faults, _offer_faults, order_faults
    return gathered(*(search(edition, table) for search in searches))


def _tower_faults(edition: Edition, table: BoardTable) -> Iterator[Fault]:
    for tower, faces in zip(names.TOWERS, edition.towers, strict=True):
        if (face := table.towers.get(tower)) not in faces:
            message = (
                marktr("this tower has no {place}; it shows {faces}")
                if face
                else marktr("this tower is missing; it shows {faces}")
            )
            shown = listing(map(say_place, faces), "or")
            yield Fault(f"towers.{tower}", tr(message, place=say_place(face or ""), faces=shown))


def _shown_die_faults(edition: Edition, table: BoardTable) -> Iterator[Fault]:
    yield from die_faults(edition, "die", table.die)


def _mine_faults(_: Edition, table: BoardTable) -> Iterator[Fault]:
    for mine, gems in table.mines.items():
        if len(gems) > FULL_MINE:
            yield Fault(
                f"mines.{mine}", tr("a mine holds at most two gems, not {count}", count=len(gems))
            )
        elif gems.count("black") > 1:
            yield Fault(f"mines.{mine}", tr("a mine never holds two black gems"))


def _offer_faults(_: Edition, table: BoardTable) -> Iterator[Fault]:
    if len(table.offer) > OFFER:
        yield Fault(
            "offer", tr("the fairy offers at most two items, not {count}", count=len(table.offer))
        )


def order_faults(edition: Edition, table: BoardTable) -> Iterator[Fault]:
    for gold, tile in table.orders.items():
        if tile:
            yield from tile_faults(edition, f"orders.{gold}", gold, sort_gems(tile))


def die_faults(edition: Edition, where: str, colour: str) -> Iterator[Fault]:
    if colour not in edition.die:
        yield Fault(where, tr("this edition's die has no {colour} face", colour=say_word(colour)))


def tile_faults(edition: Edition, where: str, gold: str, tile: Gems) -> Iterator[Fault]:
    tiles = next(stack.tiles for stack in edition.stacks if str(stack.gold) == gold)
    if tile not in tiles:
        known = listing(map(say_tile, dict.fromkeys(tiles)), "or") or trc("things", "none")
        asked = say_tile(tile) or tr("nothing")
        yield Fault(
            where,
            tr(
                "no order for {gold} gold asks for {asked}; the edition has {known}",
                gold=gold,
                asked=asked,
                known=known,
            ),
        )


def read_piles(
    edition: Edition, typed: Mapping[str, list[list[str]]]
) -> tuple[tuple[Gems, ...], ...]:
    """The tiles listed for each stack. ["red", "blue"] is one tile, unless each is a tile."""
    piles = []
    for gold, known in edition.stacks:
        tiles = tuple(map(sort_gems, typed.get(str(gold), ())))
        joined = sort_gems(gem for tile in tiles for gem in tile)
        as_one = joined in known and len(joined) == len(tiles) and not set(tiles) <= set(known)
        piles.append((joined,) if as_one else tiles)
    return tuple(piles)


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

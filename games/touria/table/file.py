"""Reading and checking a `touria` position. No component may appear or get lost."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field

from kibitz.games.core.faults import Fault
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.words import Vocabulary, fold
from kibitz.games.io.checking import check, gathered
from kibitz.games.io.editions import check_not_edition
from kibitz.games.io.schema import Count, Flag, Listed, Name, keyed_by, one_of, peek
from kibitz.games.touria.edition import board_file
from kibitz.games.touria.edition.board_file import BoardTable, HandTable, Held, ItemName, StackName
from kibitz.games.touria.edition.file import edition_of
from kibitz.games.touria.edition.keys import Tile, value_of
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.board import OFFER
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.names import COLOURS, say_item_name, say_tile, say_word
from kibitz.games.touria.rules.text import say_door
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import (
    OVER,
    PLAYER_COUNTS,
    SEAT_NAMES,
    SEAT_WORDS,
    SEATS,
    Player,
    TouriaState,
    starting_goods,
    supply_of,
)
from kibitz.games.touria.table.step_file import (
    DoorName,
    PlayerName,
    Seat,
    StepTable,
    read_step,
    step_faults,
)

T = TypeVar("T")


def faults(position: TouriaState) -> list[str]:
    """Each way in which the position differs from the contents of the box."""
    return [str(fault) for fault in miscounts(position)]


def miscounts(game: TouriaState) -> Iterator[Fault]:
    """Play updates the supply apart from the hands and the board, so this count checks it."""
    edition, board, supply = game.edition, game.board, game.supply
    hands = [player.hand for player in game.players]

    gems = [*supply.gems, *game.step.drawn, *["black"] * supply.gone]
    gems += [gem for heap in (*board.mines, *(hand.gems for hand in hands)) for gem in heap]
    yield from _compare("gems", gems, dict(edition.bag), say_word)
    for colour, count in zip(COLOURS, supply.bag, strict=True):
        if count < 0:
            yield Fault(
                "gems", tr("the bag holds {count} {colour}", count=count, colour=say_word(colour))
            )

    items = [*supply.items, *supply.used, *board.offer]
    items += [name for hand in hands for name in hand.items]
    yield from _compare(
        "items", items, {item.name: item.copies for item in edition.items}, say_item_name
    )

    for at, stack in enumerate(edition.stacks):
        tiles = filter(None, (board.orders[at], *supply.orders[at], *supply.under[at]))
        yield from _compare(f"orders.{stack.gold}", tiles, Counter(stack.tiles), say_tile)

    yield from _compare("doors", supply.closed + supply.opened, Counter(edition.doors), say_door)

    held = sum(player.elixirs for player in game.players)
    dealt = sum(starting_goods(edition, at, len(hands)).elixirs for at in range(len(hands)))
    if held != dealt and edition.keeps_elixirs and not game.resigned:
        yield Fault(
            "players",
            tr(
                "elixirs only change hands: {dealt} were dealt, but {held} are held",
                dealt=dealt,
                held=held,
            ),
        )
    for seat, hand, elixirs, *_ in game.players:
        if min(hand.hearts, hand.gold, hand.swords, elixirs) < 0:
            yield Fault(
                "players", tr("{player} holds less than none of something", player=say_word(seat))
            )


def _compare(
    where: str, things: Iterable[T], box: Mapping[T, int], say: Callable[[T], str]
) -> Iterator[Fault]:
    found = Counter(things)
    for name in {**box, **found}:
        if found[name] != box.get(name, 0):
            yield Fault(
                where,
                tr(
                    "{thing}: {count} counted, but the box has {in_box}",
                    thing=say(name),
                    count=found[name],
                    in_box=box.get(name, 0),
                ),
            )


class _PlayerTable(HandTable):
    seat: Seat
    name: Name | None = None
    elixirs: Held = 0
    in_castle: Flag = False


class _TouriaTable(BoardTable):
    pawn: Annotated[str, one_of(names.STAND_WORDS)] = names.CASTLE
    turn: PlayerName | None = None
    players: Listed[_PlayerTable]
    gone: Count = 0
    used: Listed[ItemName] = Field(default_factory=list)
    under: Annotated[dict[StackName, Listed[Tile]], keyed_by("stack")] = Field(default_factory=dict)
    doors: Listed[DoorName] = Field(default_factory=list)
    resigned: Listed[Seat] = Field(default_factory=list)
    step: StepTable = Field(default_factory=StepTable)


def read(typed: Mapping[str, Any], folder: Path) -> Touria:
    check_not_edition(typed)
    edition = edition_of(peek(typed, "edition"), folder)
    words = edition.words | {
        "player": Vocabulary(marktr("a seat"), SEATS, SEAT_NAMES | _named(typed), say_word)
    }
    table = check(_TouriaTable, typed, partial(_faults, edition), **words)
    return flow.settled(_position(edition, table))


def _named(typed: Mapping[str, Any]) -> dict[str, str]:
    """The seat of each name, as far as they can be read. The check of `players` does the rest."""
    players = value_of(typed, "players")
    tables = (
        [one for one in players if isinstance(one, Mapping)] if isinstance(players, list) else []
    )
    seats = ((peek(one, "name"), SEAT_WORDS.find(value_of(one, "seat"))) for one in tables)
    return {name: seat for name, seat in seats if isinstance(name, str) and seat}


def _faults(edition: Edition, table: _TouriaTable) -> Iterator[Fault]:
    return gathered(
        board_file.board_faults(edition, table),
        _seat_faults(table),
        _game_faults(edition, table),
    )


def _game_faults(edition: Edition, table: _TouriaTable) -> Iterator[Fault]:
    if not table.players:
        return
    players = [player.patched(hearts=0, gold=0, swords=0, gems=[]) for player in table.players]
    counted = table.patched(
        goal=0, pawn=names.CASTLE, die=edition.die[0], towers={}, turn=None, gone=0
    )
    game = _position(edition, counted.model_copy(update={"players": players}))
    named = {fault.where for fault in board_file.order_faults(edition, table)}
    yield from (fault for fault in miscounts(game) if fault.where not in named)
    yield from _open_faults(game)
    if not table.unread & {"pawn", "turn"}:
        yield from step_faults(game, table.step)
    if game.solo and game.step.name == OVER and not table.unread:
        won = _position(edition, table).hand.holds_goal(table.goal)
        yield from [Fault("step", tr("the solo game is over only once the goal is held"))] * (
            not won
        )


def _seat_faults(table: _TouriaTable) -> Iterator[Fault]:
    seats = [player.seat for player in table.players]
    if len(seats) not in PLAYER_COUNTS:
        yield Fault(
            "players", tr("Touria is for 2 to 4 players, or 1 alone, not {count}", count=len(seats))
        )
    for at, player in enumerate(table.players):
        if player.seat in seats[:at]:
            yield Fault(
                f"players[{at + 1}].seat",
                tr("another player already sits {seat}", seat=say_word(player.seat)),
            )
        earlier = (fold(other.name or "") for other in table.players[:at])
        if (name := player.name) and (
            fold(name) in earlier or name.isdigit() or fold(name) in SEATS
        ):
            yield Fault(
                f"players[{at + 1}].name",
                tr(
                    "type a name that no other player has,"
                    " and that is not a number or a side of the board"
                ),
            )
        if player.in_castle and len(seats) == 1:
            yield Fault("players[1].in_castle", tr("the solo game has no castle"))
        if player.in_castle and "black" in player.gems:
            yield Fault(f"players[{at + 1}].gems", tr("nobody enters the castle with a black gem"))
    for key, seat in (("turn", table.turn), ("step.actor", table.step.actor)):
        if seat and seat not in seats:
            yield Fault(key, tr("nobody sits {seat}", seat=say_word(seat)))


def _position(edition: Edition, table: _TouriaTable) -> Touria:
    """Faults that are already named are patched over, so that the others can be found too."""
    towers = {
        tower: table.towers[tower] if table.towers.get(tower) in faces else faces[0]
        for tower, faces in zip(names.TOWERS, edition.towers, strict=True)
    }
    board = board_file.read_board(edition, table.model_copy(update={"towers": towers}))
    seated = sorted(table.players, key=lambda player: SEATS.index(player.seat))
    players = tuple(_player(edition, at, player, len(seated)) for at, player in enumerate(seated))
    seats = [player.seat for player in players]
    turn = seats.index(table.turn) if table.turn in seats else 0
    step = read_step(edition, table.step, seats[turn:] + seats[:turn])
    under = tuple(tuple(filter(None, pile)) for pile in board_file.read_piles(edition, table.under))
    supply = supply_of(
        edition,
        board,
        players,
        drawn=step.drawn,
        gone=table.gone,
        used=table.used,
        under=under,
        opened=table.doors,
    )
    resigned = tuple(seat for seat in SEATS if seat in table.resigned)
    return Touria(edition, table.goal, board, players, turn, supply, step, resigned)


def _player(edition: Edition, at: int, typed: _PlayerTable, players: int) -> Player:
    start = starting_goods(edition, at, players)._asdict()
    left_out = {key: n for key, n in start.items() if key not in typed.model_fields_set}
    table = typed.model_copy(update=left_out)
    elixirs = table.elixirs if players > 1 else 0  # alone, there is nobody to give one to
    return Player(
        table.seat, board_file.read_hand(table), elixirs, table.in_castle, table.name or ""
    )


def _open_faults(game: Touria) -> Iterator[Fault]:
    """Faults in the face-up orders, items and doors."""
    board, supply, step = game.board, game.supply, game.step.name
    stacks = zip(game.edition.stacks, board.orders, strict=True)
    missing = [stack.gold for stack, tile in stacks if stack.tiles and not tile]
    for gold in missing[step == "order" :]:
        yield Fault(
            f"orders.{gold}", tr("the top order of each stack is open: say what it asks for")
        )
    # An item handed in during this turn reaches a short offer only at its end.
    waiting = supply.items or (supply.used and step == "walk" and not game.resigned)
    if len(board.offer) < OFFER and waiting and step not in ("item", "restock"):
        yield Fault(
            "offer",
            tr(
                "the fairy offers two items while any are left, not {count}", count=len(board.offer)
            ),
        )
    if supply.opened and not game.resigned and not any(p.in_castle for p in game.players):
        yield Fault("doors", tr("a door is open, but no player has in_castle = true"))

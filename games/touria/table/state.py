"""The parts of a table position that the race does not have."""

from collections.abc import Iterable
from typing import NamedTuple

from kibitz.games.core.words import Vocabulary, other_names
from kibitz.games.touria.board import Board
from kibitz.games.touria.edition import Door, Edition, Start
from kibitz.games.touria.hand import Gems, Hand
from kibitz.games.touria.names import COLOURS, FACES

SEATS = ("south", "west", "north", "east")
SEAT_WORDS = Vocabulary(
    "a seat",
    SEATS,
    other_names(
        south="s, Süd, Süden", west="w, Westen", north="n, Nord, Norden", east="e, o, Ost, Osten"
    ),
)
PLAYER_COUNTS = (2, 3, 4)
GOALS = (5, 7)

DECISIONS = ("walk", "fly", "action", "keep", "dragon", "again", "elixir", "use", "demand")
CHANCES = ("draw", "roll", "order", "item", "restock", "refill", "door")
OVER = "over"


class Player(NamedTuple):
    seat: str
    hand: Hand
    elixirs: int
    in_castle: bool = False


class Supply(NamedTuple):
    """What is neither held nor open on the board. Face-down things are sorted: no order is kept."""

    bag: tuple[int, ...]  # how many of each of COLOURS
    gone: int  # black gems that have left the game
    items: tuple[str, ...]  # face down in the stack
    used: tuple[str, ...]  # sorted
    orders: tuple[tuple[Gems, ...], ...]  # for each stack, the tiles that nobody has seen
    under: tuple[tuple[Gems, ...], ...]  # and the filled ones below them, next first
    closed: tuple[Door, ...]
    opened: tuple[Door, ...]  # sorted

    @property
    def gems(self) -> Gems:
        return tuple(gem for gem, n in zip(COLOURS, self.bag, strict=True) for _ in range(n))

    @property
    def has_coloured(self) -> bool:
        return any(self.bag[:-1])

    def exchanged(self, put: Iterable[str] = (), taken: Iterable[str] = ()) -> "Supply":
        """With gems put into the bag, and taken from it."""
        bag = list(self.bag)
        for gem in put:
            bag[COLOURS.index(gem)] += 1
        for gem in taken:
            bag[COLOURS.index(gem)] -= 1
        return Supply(tuple(bag), *self[1:])

    def with_used(self, items: Iterable[str]) -> "Supply":
        return self._replace(used=tuple(sorted((*self.used, *items))))


class Step(NamedTuple):
    """How far the turn has come. The fields that a step has no use for are left empty."""

    name: str = "walk"  # one of DECISIONS or CHANCES, or OVER
    place: str | None = None  # whose action is at hand
    follower: int = 0  # for an elixir: how many players after the one on turn
    again: bool = False  # the purple repeat is under way
    drawn: Gems = ()  # by the thief, sorted
    mine: int = 0  # the one that is being filled
    door: Door | None = None  # the one that makes its demand


def starting_goods(edition: Edition, player: int) -> Start:
    bonus = edition.seat_bonus[player] if player < len(edition.seat_bonus) else Start()
    return Start(*(base + more for base, more in zip(edition.start, bonus, strict=True)))


def seen_from(board: Board, old: str, new: str) -> Board:
    """The board that the `old` seat sees, as the `new` one sees it."""
    shift = SEATS.index(old) - SEATS.index(new)
    return board._replace(towers=tuple((face + shift) % FACES for face in board.towers))

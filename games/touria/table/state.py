"""The state of Touria at the table: what lies open, and what is face down."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from kibitz.games.core.language import marktr
from kibitz.games.core.table import TablePosition, seat_words
from kibitz.games.core.words import Vocabulary, other_names
from kibitz.games.touria.rules.board import Board, replaced
from kibitz.games.touria.rules.edition import Door, Edition, Start
from kibitz.games.touria.rules.hand import Gems, Hand, sort_gems
from kibitz.games.touria.rules.names import COLOURS, FACES, TOWERS, say_word

SEATS = ("south", "west", "north", "east")
SEAT_NAMES = other_names(
    south="s, Süd, Süden", west="w, Westen", north="n, Nord, Norden", east="e, o, Ost, Osten"
)
SEAT_WORDS = Vocabulary(marktr("a seat"), SEATS, SEAT_NAMES, say_word)
PLAYER_COUNTS = (1, 2, 3, 4)  # one alone plays the solo game
GOALS = (5, 7)

DECISIONS = ("walk", "fly", "action", "keep", "dragon", "again", "elixir", "use", "demand")
CHANCES = ("draw", "roll", "order", "item", "restock", "refill", "door")
OVER = "over"
# The steps within an action, and the place that each belongs to.
STEP_PLACES = {
    "draw": "thief",
    "keep": "thief",
    "roll": "dragon",
    "dragon": "dragon",
    "order": "trader",
    "item": "fairy",
}


class Player(NamedTuple):
    seat: str
    hand: Hand
    elixirs: int
    in_castle: bool = False
    name: str = ""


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
    rolls: int = 0  # at the dragon: those that an item has paid for, and are still to be had


def starting_goods(edition: Edition, player: int, players: int) -> Start:
    bonus = edition.seat_bonus[player] if player < len(edition.seat_bonus) else Start()
    base = edition.start
    elixirs = base.elixirs + bonus.elixirs if players > 1 else 0
    hearts, gold, swords = (one + other for one, other in zip(base[:3], bonus[:3], strict=True))
    return Start(hearts, gold, swords, elixirs, sort_gems(base.gems + bonus.gems))


def quarter_turns(edition: Edition, seat: str) -> int:
    """How many more turns a tower needs to show this seat what it shows to south."""
    return SEATS.index(seat) * (1 if edition.clockwise else -1) % FACES


def seen_from(edition: Edition, board: Board, old: str, new: str) -> Board:
    """The board that the `old` seat sees, as the `new` one sees it."""
    shift = quarter_turns(edition, old) - quarter_turns(edition, new)
    return board._replace(towers=tuple((face + shift) % FACES for face in board.towers))


@dataclass(frozen=True)
class TouriaState(TablePosition):
    """`Touria` adds the moves, the text, the picture and the file."""

    game: ClassVar[str] = "touria"

    edition: Edition
    goal: int
    board: Board  # with the towers as the player on turn sees them
    players: tuple[Player, ...]  # in the order of SEATS
    turn: int  # whose it is; once the game is over, the winner
    supply: Supply
    step: Step
    resigned: tuple[str, ...] = ()  # the sides of those who have; one who still sits there has lost

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(player.name or player.seat for player in self.players)

    def with_names(self, names: Sequence[str]) -> Self:
        players = (
            player if name == old else player._replace(name=name)
            for player, old, name in zip(self.players, self.seats, names, strict=True)
        )
        return replace(self, players=tuple(players))

    @property
    def numbers(self) -> tuple[int | None, ...]:
        taken = [side for side in SEATS if side in (*self.sides, *self.resigned)]
        return tuple(taken.index(side) + 1 for side in self.sides)

    def say_seat(self, seat: int) -> str:
        return self.players[seat].name or say_word(self.players[seat].seat)

    @property
    def sides(self) -> tuple[str, ...]:
        """Of the board, each one of SEATS."""
        return tuple(player.seat for player in self.players)

    @property
    def player_words(self) -> Vocabulary:
        sides = dict(zip(self.sides, self.seats, strict=True))
        others = {other: sides[side] for other, side in SEAT_NAMES.items() if side in sides}
        return seat_words(self.seats, others | sides, say_word)

    @property
    def caveats(self) -> tuple[str, ...]:
        return self.edition.caveats

    @property
    def actor(self) -> int:
        """Whom this step concerns: the player on turn, or one who follows with an elixir."""
        return (self.turn + self.step.follower) % len(self.players)

    @property
    def hand(self) -> Hand:
        """The actor's hand."""
        return self.players[self.actor].hand

    @property
    def mover(self) -> int | None:
        return None if self.step.name in CHANCES or self.step.name == OVER else self.actor

    @property
    def shares(self) -> tuple[Fraction, ...] | None:
        if self.step.name != OVER:
            return None
        return tuple(Fraction(at == self.turn) for at in range(len(self.players)))

    @property
    def towers(self) -> dict[str, str]:
        """The place that each tower shows the player on turn."""
        return {tower: self.board.shows(self.edition, tower) for tower in TOWERS}

    def begins_turn(self, before: Self) -> bool:
        return self.step.name == "walk" or (self.turn != before.turn and self.step.name != OVER)

    def view(self, player: int) -> Board:
        """The board with the towers as this player sees them."""
        return seen_from(self.edition, self.board, self.sides[self.turn], self.sides[player])

    def at(
        self,
        step: Step,
        *,
        board: Board | None = None,
        hand: Hand | None = None,
        supply: Supply | None = None,
    ) -> Self:
        """This position at another step, with whatever has changed. `hand` is the actor's."""
        players = self.players
        if hand is not None:
            players = replaced(players, self.actor, players[self.actor]._replace(hand=hand))
        board, supply = board or self.board, supply or self.supply
        return type(self)(
            self.edition, self.goal, board, players, self.turn, supply, step, self.resigned
        )


StateT = TypeVar("StateT", bound=TouriaState)


T = TypeVar("T", bound=str | tuple[Any, ...])


def supply_of(
    edition: Edition,
    board: Board,
    players: tuple[Player, ...],
    *,
    drawn: Gems = (),
    gone: int = 0,
    used: Iterable[str] = (),
    under: tuple[tuple[Gems, ...], ...] = (),
    opened: Iterable[Door] = (),
) -> Supply:
    """Where more is seen than the box holds, none is left; the audit names the surplus."""
    used, opened = tuple(sorted(used)), tuple(sorted(opened))
    under = under or ((),) * len(edition.stacks)
    bag = Counter(dict(edition.bag)) - Counter(black=gone)
    for gems in (drawn, *board.mines, *(player.hand.gems for player in players)):
        bag -= Counter(gems)
    items = [item.name for item in edition.items for _ in range(item.copies)]
    held = [name for player in players for name in player.hand.items]
    stacks = zip(edition.stacks, board.orders, under, strict=True)
    return Supply(
        bag=tuple(bag[colour] for colour in COLOURS),
        gone=gone,
        items=_rest(items, [*board.offer, *held, *used]),
        used=used,
        orders=tuple(_rest(stack.tiles, [tile, *below]) for stack, tile, below in stacks),
        under=under,
        closed=_rest(edition.doors, opened),
        opened=opened,
    )


def _rest(box: Iterable[T], seen: Iterable[T]) -> tuple[T, ...]:
    return tuple(sorted((Counter(box) - Counter(seen)).elements()))

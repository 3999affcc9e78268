"""What the search for any game needs from one game's compiled rules and features."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.jit.decorators import Array, Struct, jitable_inline

MAX_FEATURES = 2048  # of one game
MAX_ACTIVE = 244  # for one seat
MOVE_FEATURES, MOVE_ACTIVE = 256, 12  # the same two for the policy; every move has just so many
SUMMARY_WORDS = 144  # the room for a game's `summary`

FITTED = 0  # every game's first block: the weights are another edition's, or this one's

INPUT = np.dtype([("count", "i8"), ("features", "u2", MAX_ACTIVE), ("scales", "f4", MAX_ACTIVE)])


class Layout:
    """A game's features, in named blocks. Stored weights are found by these names."""

    def __init__(self) -> None:
        self.blocks: dict[str, range] = {}
        self.specific: list[int] = []  # the features that are on only with fitted weights
        self.size = 0
        self.block("fitted to this edition", 2)

    def block(self, name: str, size: int = 1, specific: bool = False) -> int:
        """Add a block, and give the number of its first feature."""
        self.blocks[name] = range(self.size, self.size + size)
        self.specific += self.blocks[name] if specific else ()
        self.size += size
        assert self.size <= MAX_FEATURES
        return self.size - size


@jitable_inline
def put(active: Struct, feature: int, scale: float) -> None:
    count = np.uint64(active.count)
    active.features[count], active.scales[count] = feature, scale
    active.count = count + np.uint64(scale != 0)


@jitable_inline
def clamp(number: int, least: int, most: int) -> int:
    """As a level from 0, for one-hot features."""
    return min(max(number, least), most) - least


@jitable_inline
def hash_in(digest: int, word: int) -> int:
    digest = (digest ^ word) * 0x2545F4914F6CDD1D
    return digest ^ digest >> 29 & (1 << 35) - 1


@jitable_inline
def hash_words(words: Array) -> int:
    digest = 0
    for word in words:
        digest = hash_in(digest, word)
    return digest


CHANCE, OVER = -1, -2  # in place of a seat
SAMPLED = -3  # the same in the search: a run of chance steps, whose children are samples
MAX_SEATS = 5
MAX_MOVES = 1 << 15  # the room for a list of moves
MAX_OUTCOMES = 160  # and for a list of outcomes
TURN_COST = 0.25  # in a solo game the margin counts the turns to come, at this much each, below 0
SCRATCH_WORDS = 80_000  # the room for a game's `scratch`

MOVES = np.dtype([("codes", "i8", MAX_MOVES), ("features", "u1", (MAX_MOVES, MOVE_ACTIVE))])


def _never(rules: Struct, state: Struct, scratch: Struct) -> bool:
    return False


def _no_policy(rules: Struct, state: Struct, count: int, moves: Struct) -> bool:
    return False


class Game(NamedTuple):
    """One game's functions, to be compiled. Each takes the rules, and then a state.

    The rules are a struct with the field `players`. A state holds nothing that is face down, and
    equal positions have equal bytes. Moves and outcomes are integer codes.
    """

    state: np.dtype[np.void]  # in whole 64-bit words
    discount: float  # of the margin, for each turn that the game goes on
    mover: Callable[[Struct, Struct], int]  # the seat that decides, or CHANCE, or OVER
    starts_turn: Callable[[Struct, Struct], bool]
    # (lean, most, codes): fills the codes and counts them. `lean` leaves out the moves that only
    # waste something. If others were left out, to stay near `most`, the count is negated.
    list_moves: Callable[[Struct, Struct, bool, int, Array], int]
    play: Callable[[Struct, Struct, int], None]
    # (codes, weights): the outcomes of one step of chance, with whole numbers for their odds
    list_outcomes: Callable[[Struct, Struct, Array, Array], int]
    apply_outcome: Callable[[Struct, Struct, int], None]
    # Whether this step of chance is one of a run with too many outcomes to list.
    is_sampled: Callable[[Struct, Struct], bool]
    winners: Callable[[Struct, Struct], int]  # the set of seats that share the win
    margin: Callable[[Struct, Struct, int], float]  # how far a seat is ahead, from -1 to 1
    # What the network sees from a seat comes in two parts. That of its holdings seldom changes, so
    # it is cached by a hash of all that it reads, with a summary for the other part to go on from.
    summary: np.dtype[np.void]  # in whole 64-bit words
    holdings_key: Callable[[Struct, Struct, int], int]
    # (seat, summary, active)
    holdings_features: Callable[[Struct, Struct, int, Struct, Struct], None]
    # (seat, summaries, active): `summaries.seats` has one for each seat
    table_features: Callable[[Struct, Struct, int, Struct, Struct], None]
    # (count, moves): where the policy is to choose, writes `moves.features` for `moves.codes`
    move_features: Callable[[Struct, Struct, int, Struct], bool] = _no_policy
    # (scratch): where it can, plays the mover's turn out, and the state that this leads to is
    # evaluated instead. `scratch` is one thread's own, at first all 0, and starts with that state.
    finish_turn: Callable[[Struct, Struct, Struct], bool] = _never
    scratch: np.dtype[np.void] = np.dtype([("unused", "i8")])


class CompiledGame(Protocol):
    """Made from one position, for all that share its edition and players."""

    game: Game
    layout: Layout
    name: str  # that its files of weights start with
    shipped: Path  # the folder of the weights that come with the game
    players: int
    lead_unit: str  # "points" or "turns"
    # The error in an open game's winning chance that no search removes, as half a 95% interval.
    # benchmarks/rollouts.py measures it.
    systematic_error: float
    playout_error: float  # the same for playouts, whose decisions up to the first luck are fixed

    @property
    def edition_name(self) -> str: ...

    def rules(self, fitted: bool) -> Struct:
        """`fitted` turns on the features that only weights trained on this edition can read."""

    def encode(self, position: TablePosition) -> Array:
        """An array of one state."""

    def decode(self, position: TablePosition, code: int) -> Move: ...

    @property
    def lead_step(self) -> float:
        """The least difference in the lead that is worth a word."""

    def leads(self, margins: Array) -> Array:
        """Final margins, in the `lead_unit`."""

    def is_edition(self, written: str | Mapping[str, Any]) -> bool:
        """Whether an edition, as files name or hold it, plays exactly as this one."""

    def openings(self, dice: Dice, count: int, shuffled: bool) -> list[TablePosition]:
        """Set-ups of one table to train at; if `shuffled`, with the components rearranged."""

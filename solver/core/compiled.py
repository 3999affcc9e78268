"""What the estimating search needs from a game's compiled rules."""

from typing import Any, Protocol

from kibitz.games.core.table import TablePosition
from kibitz.solver.core.jit import Array, Struct

CHANCE, OVER = -1, -2  # in place of a seat


class CompiledGame(Protocol):
    """Made from one position, for all that share its edition and players.

    States are one-dimensional arrays of records. They hold nothing that is face down, and equal
    positions have equal bytes. Several threads may call at once.
    """

    rules: Struct
    players: int

    def compile(self) -> None:
        """Compile or load the kernels that the methods below call."""

    def encode(self, position: TablePosition) -> Array:
        """One state."""

    def mover(self, state: Array) -> int:
        """The seat that decides in one state, or CHANCE, or OVER."""

    def successors(self, state: Array) -> Array:
        """The distinct states after a decision. Those that cannot be better may be left out."""

    def judge(self, states: Array) -> Array:
        """Each seat's winning chance at a glance, as `[state, seat]`. Exact once it is over."""

    def playouts(self, states: Array, seed: int, first: int, count: int) -> Array:
        """Each seat's winning chance after playing on, as `[state, playout, seat]`.

        Playout number `first + n` depends on `seed` and that number alone, and gives every state
        the same luck as far as it can. The GIL is released.
        """

    def deal(self, state: Array, seed: int) -> Array:
        """The state after chance has acted, until a seat decides or the game is over."""

    def greedy(self, state: Array) -> Array:
        """The state after the move of a sensible player who looks one move ahead."""


class Steps(Protocol):
    """A module of kernel steps: the bare rules, for code that is compiled over any game."""

    MAX_MOVES: int

    def mover(self, rules: Struct, state: Struct) -> int: ...

    def list_moves(self, rules: Struct, state: Struct, codes: Array) -> int:
        """Fill `codes` with the decisions, and return how many there are."""

    def play(self, rules: Struct, state: Struct, code: int) -> Any: ...

    def roll(self, rules: Struct, state: Struct, luck: Array) -> Any:
        """One step of chance. `luck` is the state of `kernels/luck.py`."""

    def share(self, rules: Struct, state: Struct, seat: int) -> float:
        """A seat's share of the win, once the game is over."""

"""A position of Touria at the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.position import Move
from kibitz.games.core.table import Derived, Outcome, TablePosition
from kibitz.games.touria.board import Board, replaced
from kibitz.games.touria.edition import Edition
from kibitz.games.touria.hand import Hand
from kibitz.games.touria.table import chance, decisions, text
from kibitz.games.touria.table.notation import read_move
from kibitz.games.touria.table.state import CHANCES, OVER, Player, Step, Supply, seen_from


@dataclass(frozen=True)
class Touria(TablePosition):
    game: ClassVar[str] = "touria"

    edition: Edition
    goal: int
    board: Board  # with the towers as the player on turn sees them
    players: tuple[Player, ...]  # in the order of SEATS
    turn: int  # whose it is; once the game is over, the winner
    supply: Supply
    step: Step

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(player.seat for player in self.players)

    @property
    def actor(self) -> int:
        """Whom this step concerns: the player on turn, or one who follows with an elixir."""
        return (self.turn + self.step.follower) % len(self.players)

    @property
    def hand(self) -> Hand:
        """The actor's."""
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
    def prompt(self) -> str:
        return text.prompt(self)

    def view(self, player: int) -> Board:
        """The board with the towers as this player sees them."""
        return seen_from(self.board, self.players[self.turn].seat, self.players[player].seat)

    def at(
        self,
        step: Step,
        *,
        board: Board | None = None,
        hand: Hand | None = None,
        supply: Supply | None = None,
    ) -> "Touria":
        """This position at another step, with whatever has changed. `hand` is the actor's."""
        players = self.players
        if hand is not None:
            players = replaced(players, self.actor, players[self.actor]._replace(hand=hand))
        board, supply = board or self.board, supply or self.supply
        return Touria(self.edition, self.goal, board, players, self.turn, supply, step)

    def moves(self) -> Sequence[Move]:
        """Of walks with the same effect, one is listed."""
        if self.step.name == OVER:
            return []
        return chance.listed(self) if self.step.name in CHANCES else decisions.listed(self)

    def _read(self, notation: str) -> Move:
        self._check_undecided()
        return read_move(self, notation)

    def _after(self, move: Move) -> "Touria":
        self._check_undecided()
        if self.step.name in CHANCES and isinstance(move, Outcome):
            return chance.after(self, move)
        return decisions.after(self, move)

    def _check_undecided(self) -> None:
        if self.step.name == OVER:
            raise IllegalMoveError(f"the game is over: {self.seats[self.turn]} has won")

    def derive(self, player: int, seed: int, **options: Any) -> Derived:
        from kibitz.games.touria.table.derive import race_of

        return race_of(self, player, seed, options)

    def to_dict(self) -> dict[str, Any]:
        from kibitz.games.touria.table.file import write

        return write(self)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.touria.pictures import table_svg

        return table_svg(self)

    def __str__(self) -> str:
        return text.table_text(self)

"""The rows of a review: one for each decision, and one for each player.

In a solo game, each figure is in turns, not in winning chance: the turns in all, from the start of
the record. So good luck is below 0 there, and a player's own moves add to the account.
"""

from typing import NamedTuple

from kibitz.games.core.position import Move


class ReviewedMove(NamedTuple):
    number: int  # in the record, counted from 1 with the chance steps
    player: str
    move: Move
    best: Move
    loss: float
    noise: float  # the loss's 95% margin
    mark: str | None
    exact: bool
    before: tuple[float, ...]  # each seat's winning chance with the best move
    after: tuple[float, ...]  # and with the move played


class Tally(NamedTuple):
    """One player's game, in winning chance."""

    player: str
    decisions: int
    loss: float  # by the moves whose loss is beyond the noise
    luck: float  # the change over all chance steps
    doubtful: int
    mistakes: int
    blunders: int


class Account(NamedTuple):
    """How one player's chance got from `start` to `end`: the five terms between them add up."""

    player: str
    start: float  # at the first decision
    luck: float
    own_moves: float  # this and the next count only the losses beyond the noise
    rivals_moves: float
    corrections: float  # and resigning
    rest: float  # the smaller losses, and what the engine saw only later
    end: float  # the result; in an unfinished game, the chance after the last decision

"""Whether a stop in Touria wins the game: an AND/OR search, a turn deeper than the duel's.

It is for games in which the first to hold the goal wins, with no elixir and no mine filled up.
"""

from collections.abc import Callable, Iterator, Sequence

from kibitz.games.core.position import Move
from kibitz.games.touria.table.moves import Pass
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.v1.oracle import TouriaDuelOracle


def winning_turns(
    game: Touria, seat: int, oracle: TouriaDuelOracle, in_order: Callable[[Touria], Sequence[Move]]
) -> Iterator[list[Move]]:
    """The rest of each turn that wins, and needs no luck."""
    if game.turn != seat or game.step.name == "restock":
        if is_won(game, seat, oracle):
            yield []
    elif not game.at_chance:
        for move in in_order(game):
            if oracle.wins(after := game.play(move)):
                yield from ([move, *rest] for rest in winning_turns(after, seat, oracle, in_order))


def is_won(game: Touria, seat: int, oracle: TouriaDuelOracle) -> bool:
    """Whether, after its stop, a seat is sure of the goal whatever the rival and luck do."""

    def holds(at: Touria) -> bool:
        if at.turn == seat and at.step.name == "walk":
            return oracle.finishes(at, seat, True)
        return all(holds(at.play(move)) for move in telling_moves(at))

    return game.has_goal(seat) or (oracle.finishes(game, seat, True) and holds(game))


def telling_moves(game: Touria) -> Sequence[Move]:
    """The thief's gem gives no goal in its own turn, and stops none."""
    at_thief = game.step.name == "action" and game.step.place == "thief"
    return [Pass()] if at_thief else game.moves()

"""One game of a match."""

import json
import random
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import IllegalMoveError, KibitzError
from kibitz.games.core.position import Correction, Move
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import quoted
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.matches.players import Player
from kibitz.solver.matches.results import Match

MAX_STEPS = 5000  # the rules have no cap on turns, and careless play need never end


class BotError(KibitzError):
    """A user's function has raised, or made an illegal move, in `position`."""

    position: TablePosition
    match: Match  # of the games that were finished


class Played(NamedTuple):
    number: int
    shares: tuple[float, ...]  # by seat
    finished: bool
    turns: int
    moves: list[Move]


def seated(players: Sequence[Any], number: int) -> list[Any]:
    """By seat, in the game of this number: each game moves everyone one seat on."""
    return [players[(seat - number) % len(players)] for seat in range(len(players))]


def play_game(
    start: TablePosition,
    players: Sequence[Player],
    number: int,
    deal: int,
    budget: Budget | None = None,
) -> Played:
    """Common random numbers: each kind of chance has a stream that all games of a deal share."""
    budget, seats = budget or Budget(workers=1), seated(players, number)
    position, moves, turns = start, list[Move](), 1
    streams: dict[str, Dice] = {}
    choices = Dice("choices", deal, number)
    with _seeded_random(choices.word()):
        while position.shares is None and len(moves) < MAX_STEPS:
            if position.mover is None:
                listed: Sequence[Any] = position.moves()
                event = listed[0].event
                luck = streams.get(event) or streams.setdefault(event, Dice("luck", deal, event))
                move = listed[luck.weighted([outcome.probability for outcome in listed])]
                after = position.play(move)
            else:
                move, after = _decide(seats[position.mover], position, number, choices, budget)
                if budget.cancelled:
                    raise OutOfTimeError
                budget.tick()
            turns += after.begins_turn(position)
            position = after
            moves.append(move)
    shares = position.shares or [1 / len(seats)] * len(seats)
    return Played(number, tuple(map(float, shares)), position.shares is not None, turns, moves)


def _decide(
    player: Player, position: TablePosition, number: int, dice: Dice, budget: Budget
) -> tuple[Move, TablePosition]:
    try:
        given = player.move(position, dice, budget)
    except (Exception, SystemExit) as error:
        if isinstance(player.way, str):
            raise
        at = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"raised {type(error).__name__}: {error} (in {at.name}, line {at.lineno})"
        raise _bot_error(player, position, number, fault) from error
    try:
        move = position.parse(given) if isinstance(given, str) else given
        if isinstance(move, Correction):
            raise IllegalMoveError("a correction is no move")
        return move, position.play(move)
    except (IllegalMoveError, TypeError, AttributeError) as error:  # a move that was made by hand
        fault = f"played {quoted(given)}, which is illegal: {error}"
        raise _bot_error(player, position, number, fault) from None


def _bot_error(player: Player, position: TablePosition, number: int, fault: str) -> BotError:
    error = BotError(
        f"in game {number}, {player.name} {fault}\n{position.prompt}\n"
        f"The position, as a file: {json.dumps(position.to_dict())}"
    )
    error.position = position
    return error


@contextmanager
def _seeded_random(seed: int) -> Iterator[None]:
    """So that a function which uses `random` plays the same on whichever worker it runs."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)

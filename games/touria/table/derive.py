"""One player's race, from a position at the table."""

from collections.abc import Mapping
from typing import Any

from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.table import Derived
from kibitz.games.core.words import counted, listing, quoted
from kibitz.games.io.schema import MAX_LIST
from kibitz.games.touria.future import Future
from kibitz.games.touria.race import Race
from kibitz.games.touria.table.state import OVER, TouriaState

ROLLS = 30
_BOARD_AT_REST = ("walk", "door", "demand")


def race_of(game: TouriaState, player: int, seed: int, options: Mapping[str, Any]) -> Derived:
    _check(game, player, options)
    dice, seat = Dice("touria-race", seed), game.seats[player]
    # Taken now, because a player who holds the goal hands it over as their turn begins.
    hand, dealt = game.players[player].hand, False
    while game.step.name in ("restock", "refill"):
        listed: Any = game.moves()
        game = game.play(listed[dice.weighted([outcome.probability for outcome in listed])])
        dealt = True
    if game.step.name not in _BOARD_AT_REST:
        raise KibitzError(f"a race starts between turns, so finish this one first. {game.prompt}")
    supply = game.supply
    future = Future(
        draws=tuple(dice.shuffled(supply.gems)[:MAX_LIST]),
        rolls=tuple(dice.choice(game.edition.die) for _ in range(ROLLS)),
        items=(*dice.shuffled(supply.items), *dice.shuffled(supply.used))
        if game.board.offer
        else (),
        orders=tuple(
            (*dice.shuffled(unseen), *under)
            for unseen, under in zip(supply.orders, supply.under, strict=True)
        ),
    )
    assumptions = [
        f"{seat.capitalize()} plays alone, with no elixirs and no castle:"
        " nobody else moves the pawn, turns a tower or takes anything.",
        f"The future is dealt from the unseen components with seed {seed}, and is known in advance:"
        f" {counted(len(future.draws), 'gem')} from the bag, {ROLLS} rolls, the items and"
        " the orders. Another seed can give another answer.",
        "Nothing that is paid, put back or handed in from now on comes round again.",
    ]
    if dealt:
        assumptions.append("What this turn has still to draw is dealt from the same seed.")
    if player != game.turn:
        assumptions.append(
            f"{seat.capitalize()} moves now, though it is {game.seats[game.turn]}'s turn."
        )
    race = Race(game.edition, game.goal, game.view(player), hand, future)
    return Derived(race, tuple(assumptions))


def _check(game: TouriaState, player: int, options: Mapping[str, Any]) -> None:
    if options:
        raise KibitzError(f"Touria's race has no use for {listing(map(quoted, options))}")
    if isinstance(player, bool) or not isinstance(player, int) or not 0 <= player < len(game.seats):
        raise KibitzError(f"the players are 0 to {len(game.seats) - 1}, not {quoted(player)}")
    if game.step.name == OVER:
        raise KibitzError(f"the game is over: {game.seats[game.turn]} has won")
    if game.players[player].in_castle:
        raise KibitzError(
            f"{game.seats[player]} has reached the castle, so has no race left to run"
        )

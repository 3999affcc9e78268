"""One player's race or solo game, from a position at the table."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from kibitz.games.core.arguments import as_whole
from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr, trn
from kibitz.games.core.table import Derived
from kibitz.games.core.words import capital, listing, quoted
from kibitz.games.io.checking import MAX_LIST
from kibitz.games.touria.race.future import Future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.board import OFFER
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.state import OVER, Step, TouriaState, supply_of
from kibitz.games.touria.table.text import game_over

ROLLS = 30
_BOARD_AT_REST = ("walk", "door", "demand")
_UPKEEP = ("restock", "refill")


def derive(game: TouriaState, player: int, seed: int, options: Mapping[str, Any]) -> Derived:
    if game.solo and options == {"alone": True}:
        return Derived(game, ())
    _check(game, player, options)
    return (_solo_of if options.get("alone") else _race_of)(game, player, seed)


def _solo_of(game: TouriaState, player: int, seed: int) -> Derived:
    dice, seat, own = Dice("touria-solo", seed), game.say_seat(player), game.players[player]
    assumptions = [
        tr(
            "{player} plays alone, with no elixirs and no castle. The others' gems go back"
            " into the bag, and their items count as used.",
            player=capital(seat),
        )
    ]
    if player != game.turn:
        assumptions.append(_out_of_turn(game, player))
    start = game
    while game.step.name in _UPKEEP or (
        game.step.name not in _BOARD_AT_REST and (game.turn != player or game.step.follower)
    ):
        game = _dealt(game, dice) if game.at_chance else game.play(game.moves()[-1])
    if game != start:
        assumptions.append(
            tr("The rest of this turn is passed, and its luck dealt with seed {seed}.", seed=seed)
        )
    if not game.players[player].in_castle:  # one who enters it has handed the goal over
        own = game.players[player]
    step = game.step if game.turn == player and game.step.name not in _BOARD_AT_REST else Step()
    others = (other.hand.items for other in game.players if other.seat != own.seat)
    board, players = game.view(player), (own._replace(elixirs=0),)
    supply = supply_of(
        game.edition,
        board,
        players,
        drawn=step.drawn,
        gone=game.supply.gone,
        used=chain(game.supply.used, *others),
        under=game.supply.under,
    )
    solo = replace(
        game, board=board, players=players, turn=0, supply=supply, step=step, resigned=()
    )
    if step == Step() and len(board.offer) < OFFER and supply.used:
        return Derived(flow.settled(solo.at(Step("restock"))).deal(dice)[0], tuple(assumptions))
    return Derived(flow.settled(solo), tuple(assumptions))


def _dealt(game: TouriaState, dice: Dice) -> TouriaState:
    listed: Any = game.moves()
    return game.play(listed[dice.weighted([outcome.probability for outcome in listed])])


def _out_of_turn(game: TouriaState, player: int) -> str:
    return tr(
        "{player} moves now, though it is {other}'s turn.",
        player=capital(game.say_seat(player)),
        other=game.say_seat(game.turn),
    )


def _race_of(game: TouriaState, player: int, seed: int) -> Derived:
    dice, seat = Dice("touria-race", seed), game.say_seat(player)
    # Taken now, because a player who holds the goal hands it over as their turn begins.
    hand, dealt = game.players[player].hand, False
    while game.step.name in _UPKEEP:
        game, dealt = _dealt(game, dice), True
    if game.step.name not in _BOARD_AT_REST:
        raise KibitzError(
            tr(
                "a race starts between turns, so finish this one first. {prompt}",
                prompt=game.prompt,
            )
        )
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
        tr(
            "{player} plays alone, with no elixirs and no castle:"
            " nobody else moves the pawn, turns a tower or takes anything.",
            player=capital(seat),
        ),
        tr(
            "The future is dealt from the unseen components with seed {seed}, and is known in"
            " advance: {gems} from the bag, {rolls} rolls, the items and the orders."
            " Another seed can give another answer.",
            seed=seed,
            gems=trn("{n} gem", "{n} gems", len(future.draws)),
            rolls=ROLLS,
        ),
        tr("Nothing that is paid, put back or handed in from now on comes round again."),
    ]
    if dealt:
        assumptions.append(tr("What this turn has still to draw is dealt from the same seed."))
    if player != game.turn:
        assumptions.append(_out_of_turn(game, player))
    race = Race(game.edition, game.goal, game.view(player), hand, future)
    return Derived(race, tuple(assumptions))


def _check(game: TouriaState, player: int, options: Mapping[str, Any]) -> None:
    if unused := [name for name in options if name != "alone"]:
        raise KibitzError(
            tr("Touria's race has no use for {options}", options=listing(map(quoted, unused)))
        )
    if as_whole(player) not in range(len(game.seats)):
        raise KibitzError(f"the players are 0 to {len(game.seats) - 1}, not {quoted(player)}")
    if game.step.name == OVER:
        raise KibitzError(game_over(game))
    if game.players[player].in_castle:
        raise KibitzError(
            tr(
                "{player} has reached the castle, so has no race left to run",
                player=game.say_seat(player),
            )
        )

"""Duels by brute force: every move, every reply and all luck, with the referee and no bound."""

import math
from functools import cache
from itertools import islice

from kibitz.games.core.dice import Dice
from kibitz.games.rajas.table.position import Rajas
from kibitz.puzzles.v1.duel import touria_deal
from support.trials import Allowance


def holds_goal(game, seat):
    player = game.players[seat]
    return player.in_castle or player.hand.holds_goal(game.goal)


def turn_is_over(game, seat):
    return game.turn != seat or game.step.name in ("restock", "refill")


def finisher(seat, sure, most=math.inf):
    allowed = Allowance(most)

    @cache
    def finishes(game):
        if holds_goal(game, seat) or turn_is_over(game, seat):
            return holds_goal(game, seat)
        if game.mover not in (seat, None):
            return finishes(game.play("pass"))
        results = (finishes(game.play(move)) for move in allowed.moves(game))
        return all(results) if sure and game.at_chance else any(results)

    return finishes


def winner(start, finishes=None, most=math.inf):
    """Whether the player on turn in `start` wins the duel, from a position that follows it."""
    seat, rival = start.turn, 1 - start.turn
    finishes, allowed = finishes or finisher(rival, False, most), Allowance(most)

    @cache
    def wins(game):
        if isinstance(game, Rajas):
            if game.over:
                return game.shares[seat] == 1
        elif holds_goal(game, rival):
            return False
        elif turn_is_over(game, seat) and holds_goal(game, seat):
            return True
        elif game.turn == rival:
            return not finishes(game)
        results = (wins(game.play(move)) for move in allowed.moves(game))
        return any(results) if game.mover == seat else all(results)

    return wins


def close_games(edition, seed, count):
    """Both players may be close to the goal. Not all are duels."""
    dice = Dice("close", seed)
    dealt = (touria_deal._dealt(edition, 3, bool(n % 2), dice) for n in range(50 * count))
    return list(islice(filter(None, dealt), count))

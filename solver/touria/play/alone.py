"""How long one player takes to reach the goal, alone at the board and blind to the future."""

import numpy as np

from kibitz.games.core.errors import KibitzError
from kibitz.games.touria.race import Race
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.game import Touria
from kibitz.games.touria.table.state import OVER, SEATS, Player, Step
from kibitz.games.touria.table.supply import supply_of
from kibitz.solver.core.budget import Budget, OutOfTimeError, check_whole
from kibitz.solver.core.jit import Array
from kibitz.solver.touria.play.kernels import WALKS, play_on
from kibitz.solver.touria.play.rules import pack_rules
from kibitz.solver.touria.play.state import ENDED, encode
from kibitz.solver.touria.play.worth import fitted

MAX_TURNS = 200
UNFINISHED = -1  # in place of the turns of a game that is short of the goal after MAX_TURNS
MAX_GAMES = 1_000_000
_BATCH = 128


def table_of(race: Race) -> Touria:
    """The race at a table of one, with all that it does not show in the bag and the stacks.

    Its future is forgotten. Short mines and a short offer are filled up at the end of the first
    turn, and a missing order opens with the next that is filled.
    """
    players = (Player(SEATS[0], race.hand, elixirs=0),)
    supply = supply_of(race.edition, race.board, players)
    return Touria(race.edition, race.goal, race.board, players, 0, supply, Step())


def turns_alone(position: Touria, player: int, games: int, seed: int, budget: Budget) -> Array:
    """The turns that the quick player takes to hold the goal from a seat, in each of some games.

    A turn that is under way is played out but not counted. A game that reaches MAX_TURNS short of
    the goal is UNFINISHED. Game number n has the same luck from any position. If the budget runs
    out, the result is shorter: it holds the first games.
    """
    check_whole("player", player, 0, len(position.players) - 1)
    check_whole("games", games, 1, MAX_GAMES)
    game = _seated_alone(position, player)
    rules, minds = pack_rules(game.edition, game.goal, game.seats), fitted()
    start, found = encode(game), list[Array]()

    def compile_kernel() -> None:
        play_on(rules, minds, start[:0], WALKS)

    budget.prepare(compile_kernel)
    for first in range(0, games, _BATCH):
        if budget.cancelled and not found:
            raise OutOfTimeError
        if budget.over and found:
            break
        states = start.repeat(min(_BATCH, games - first))
        turns = np.full(len(states), UNFINISHED)
        # Turn 0 makes no walk: it ends the one under way. A lone player who holds the goal goes
        # on through the castle, so such a game has ended.
        for turn in range(MAX_TURNS + 1):
            luck = turn * MAX_GAMES + first
            _, states = play_on(
                rules, minds, states, WALKS, min(turn, 1), seed=seed, first=luck, apart=True
            )
            turns[(states["step"] == ENDED) & (turns == UNFINISHED)] = turn
            if (turns != UNFINISHED).all():
                break
        found.append(turns)
        budget.report("playing alone")
    return np.concatenate(found)


def _seated_alone(position: Touria, player: int) -> Touria:
    """The others keep what they hold. If one of them is acting, only what is due is still dealt."""
    step, board, supply = position.step, position.view(player), position.supply
    if step.name == OVER:
        raise KibitzError(f"the game is over: {position.seats[position.turn]} has won")
    if player != position.turn or step.follower:
        supply = supply.exchanged(put=step.drawn)
        if step.name in ("order", "item"):
            step = Step(step.name, step.place, again=True)
        elif step.name in ("walk", "door", "demand"):
            step = Step()
        elif step.name != "refill":
            step = Step("use" if player == position.turn else "restock")
    alone = position.players[player]._replace(elixirs=0)
    return flow.settled(Touria(position.edition, position.goal, board, (alone,), 0, supply, step))

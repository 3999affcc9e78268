"""From a race to the solo game, which has real luck in place of its future."""

from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.touria.race import Race
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.game import Touria
from kibitz.games.touria.table.state import GOALS, SEATS, Player, Step
from kibitz.games.touria.table.supply import supply_of


def solo_game(race: Race, dice: Dice) -> Touria:
    if race.goal > max(GOALS):
        raise KibitzError(tr("the solo game's goal is from 1 to 7, not {goal}", goal=race.goal))
    return without_future(race, dice).deal(dice)[0]


def without_future(race: Race, dice: Dice) -> Touria:
    """All that the race does not show is in the bag and the stacks. A missing order is dealt, and
    short mines and a short offer wait to be filled."""
    board, players = race.board, (Player(SEATS[0], race.hand, elixirs=0),)
    for at, stack in enumerate(race.edition.stacks):
        if stack.tiles and not board.orders[at]:
            board = board.with_order(at, dice.choice(stack.tiles))
    supply = supply_of(race.edition, board, players)
    return flow.settled(Touria(race.edition, race.goal, board, players, 0, supply, Step("restock")))

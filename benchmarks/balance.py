"""The length and balance of the house sheets of The Dice Charmers: `python benchmarks/balance.py`.

All games have four players. The quick player of the playouts plays thousands, and the search of
`best` dozens. The numbers of games are fixed. Intervals are of 95%.
"""

import multiprocessing
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from fit_rajas import opening, self_play
from measuring import heading, rate, row

from kibitz.games.core.dice import Dice
from kibitz.games.rajas.edition_file import HOUSE_SHEETS, house
from kibitz.games.rajas.names import COLOURS
from kibitz.solver.analysis.estimate import compare
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.compiled import CHANCE, OVER
from kibitz.solver.core.jit import Array
from kibitz.solver.rajas.play.compiled import Compiled
from kibitz.solver.rajas.play.kernels import expand
from kibitz.solver.rajas.play.marking import has_work
from kibitz.solver.rajas.play.model import fitted_model
from kibitz.solver.rajas.play.policy import ANY_COLOUR
from kibitz.solver.rajas.play.state import PICK, STATE, colour_of, parts
from kibitz.solver.rajas.play.steps import MAX_MOVES

PLAYERS = 4
GAMES = 500  # for each seat
SEARCHED_GAMES, FEW_GAMES = 64, 24
NODES = 64  # playouts for a decision
MOST_PICKS = 128


def interval(samples: Array) -> tuple[float, float]:
    return samples.mean(), 1.96 * samples.std(ddof=1) / len(samples) ** 0.5


def rounds_row(measure: str, rounds: Array) -> None:
    mean, error = interval(rounds)
    measured = f"{mean:.2f} ± {error:.2f}; {rounds.min()} to {rounds.max()} in {len(rounds)} games"
    row(measure, measured)


def share_row(measure: str, samples: Array) -> None:
    mean, error = interval(samples)
    row(measure, f"{mean:.1%} ± {error:.1%}")


def wins(name: str, colours: int) -> Array:
    """Of a player who takes one of these colours whenever possible, in each seat in turn."""
    edition = house(name)
    model, shares = fitted_model(edition, PLAYERS), []
    for seat in range(PLAYERS):
        likes = [colours if other == seat else ANY_COLOUR for other in range(PLAYERS)]
        shares.append(self_play(edition, model, likes, GAMES, seed=100 + seat).shares[:, seat])
    return np.concatenate(shares)


def liked(game: Compiled, state: Array, colours: int) -> Array:
    """The successors, without the picks of other colours if one of these is on offer."""
    if has_work(state.view(np.recarray)[0].sheets[game.mover(state)]):
        return game.successors(state)
    codes, after = np.empty(MAX_MOVES, np.int64), np.empty(MOST_PICKS, STATE)
    moves = [parts(code) for code in codes[: expand(game.rules, state, True, codes, after)]]
    picks = np.array([deed == PICK for _, deed, _, _ in moves])
    wanted = picks & [colours >> colour_of(die) & 1 > 0 for _, _, die, _ in moves]
    return after[np.flatnonzero(wanted | ~picks | ~wanted.any())]


def searched(name: str, colours: int, deal: int) -> tuple[int, float]:
    """The rounds of a game, and the share of the one seat that likes only these colours."""
    start, dice, fussy = opening(house(name), PLAYERS), Dice("balance", deal), deal % PLAYERS
    game = Compiled(start)
    state, rounds = game.encode(start), 0
    while (seat := game.mover(state)) != OVER:
        if seat == CHANCE:
            rounds += not state["rerolling"][0]
            state = game.deal(state, dice.word())
            continue
        state = liked(game, state, colours if seat == fussy else ANY_COLOUR)
        if len(state) > 1:
            field, heats = compare(game, state, seat, 1, NODES, dice.word(), Budget(workers=1))
            state = state.take([field[heats.order[0]]])
    return rounds, game.judge(state)[0, fussy]


def searched_row(name: str, way: str, colours: int, games: int, pool: Any) -> None:
    played = pool.map(partial(searched, name, colours), range(games), 2)
    row(f"`{name}`, search: wins {way}", rate(sum(share for _, share in played), games))


def with_search(name: str, pool: Any) -> None:
    free = pool.map(partial(searched, name, ANY_COLOUR), range(FEW_GAMES), 2)
    rounds_row(f"`{name}`, search: rounds", np.array([rounds for rounds, _ in free]))
    for at, colour in enumerate(COLOURS):
        searched_row(name, f"avoiding {colour}", ANY_COLOUR ^ 1 << at, SEARCHED_GAMES, pool)
        searched_row(name, f"always taking {colour}", 1 << at, FEW_GAMES, pool)


def quickly(name: str, pool: Any) -> None:
    edition = house(name)
    model = fitted_model(edition, PLAYERS)
    games = self_play(edition, model, [ANY_COLOUR] * PLAYERS, 2 * GAMES, seed=99)
    rounds_row(f"`{name}`: rounds", games.rounds)
    picks = games.picks.sum(axis=1) / games.picks.sum(axis=(1, 2))[:, None]
    only = [1 << at for at in range(len(COLOURS))]
    avoiding = pool.map(partial(wins, name), [ANY_COLOUR ^ colour for colour in only])
    taking = pool.map(partial(wins, name), only)
    for colour, picked, avoided, taken in zip(COLOURS, picks.T, avoiding, taking, strict=True):
        share_row(f"`{name}`: {colour}, share of picks", picked)
        share_row(f"`{name}`: wins avoiding {colour}", avoided)
        share_row(f"`{name}`: wins always taking {colour}", taken)


if __name__ == "__main__":
    heading()
    with multiprocessing.get_context("spawn").Pool() as workers:
        for part, sheet in product((quickly, with_search), HOUSE_SHEETS):
            part(sheet, workers)

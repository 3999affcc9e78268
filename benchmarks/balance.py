"""The length and balance of the house sheets of The Dice Charmers: `python benchmarks/balance.py`.

All games have four players. The fitted player of the playouts plays most of them; a short search
over its playouts checks the length. Intervals are of 95%.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from fit_rajas import opening, self_play
from measuring import heading, row

from kibitz.games.dice import Dice
from kibitz.games.rajas.edition import Edition
from kibitz.games.rajas.edition_file import HOUSE_SHEETS, house
from kibitz.games.rajas.names import COLOURS
from kibitz.solver.budget import all_cores
from kibitz.solver.kernels.jit import Array
from kibitz.solver.rajas.compiled import Compiled
from kibitz.solver.rajas.model import fitted_model
from kibitz.solver.rajas.policy import ANY_COLOUR
from kibitz.solver.table.compiled import CHANCE, OVER

PLAYERS = 4
ROUNDS = 20, 28
GAMES = 500  # for each seat
SEARCHED_GAMES, CANDIDATES, PLAYOUTS = 16, 5, 24


def interval(samples: Array) -> tuple[float, float]:
    return samples.mean(), 1.96 * samples.std(ddof=1) / len(samples) ** 0.5


def rounds_row(measure: str, rounds: Array) -> None:
    mean, error = interval(rounds)
    measured = f"{mean:.2f} ± {error:.2f}; {rounds.min()} to {rounds.max()} in {len(rounds)} games"
    met = ROUNDS[0] <= mean - error and mean + error <= ROUNDS[1]
    row(measure, "{} to {}".format(*ROUNDS), measured, met)


def share_row(measure: str, target: str, samples: Array, least: float, most: float) -> None:
    mean, error = interval(samples)
    row(
        measure, target, f"{mean:.1%} ± {error:.1%}", least <= mean - error and mean + error <= most
    )


def wins(edition: Edition, colours: int) -> Array:
    """Of a player who takes one of these colours whenever possible, in each seat in turn."""
    model, shares = fitted_model(edition, PLAYERS), []
    for seat in range(PLAYERS):
        likes = [colours if other == seat else ANY_COLOUR for other in range(PLAYERS)]
        shares.append(self_play(edition, model, likes, GAMES, seed=100 + seat).shares[:, seat])
    return np.concatenate(shares)


def searched_rounds(edition: Edition, seed: int) -> int:
    start, dice = opening(edition, PLAYERS), Dice("balance", seed)
    game = Compiled(start)
    state, rounds = game.encode(start), 0
    while (seat := game.mover(state)) != OVER:
        if seat == CHANCE:
            rounds += not state["rerolling"][0]
            state = game.deal(state, dice.word())
            continue
        after = game.successors(state)
        after = after[np.argsort(-game.judge(after)[:, seat], kind="stable")[:CANDIDATES]]
        best = game.playouts(after, dice.word(), 0, PLAYOUTS)[..., seat].mean(axis=1).argmax()
        state = after[best : best + 1]
    return rounds


def colours(name: str, edition: Edition, pool: ThreadPoolExecutor) -> None:
    model, fair = fitted_model(edition, PLAYERS), 1 / PLAYERS
    games = self_play(edition, model, [ANY_COLOUR] * PLAYERS, 2 * GAMES, seed=99)
    rounds_row(f"`{name}`: rounds", games.rounds)
    picks = games.picks.sum(axis=1) / games.picks.sum(axis=(1, 2))[:, None]
    only = [1 << at for at in range(len(COLOURS))]
    avoiding = pool.map(partial(wins, edition), [ANY_COLOUR ^ colour for colour in only])
    taking = pool.map(partial(wins, edition), only)
    for colour, picked, avoided, taken in zip(COLOURS, picks.T, avoiding, taking, strict=True):
        share_row(f"`{name}`: {colour}, share of picks", "15% to 35%", picked, 0.15, 0.35)
        share_row(
            f"`{name}`: wins avoiding {colour}", f"under {fair / 2:.1%}", avoided, -1, fair / 2
        )
        share_row(f"`{name}`: wins always taking {colour}", f"under {fair:.0%}", taken, -1, fair)


if __name__ == "__main__":
    heading()
    with ThreadPoolExecutor(all_cores()) as threads:
        for sheet in HOUSE_SHEETS:
            colours(sheet, house(sheet), threads)
            searched = threads.map(partial(searched_rounds, house(sheet)), range(SEARCHED_GAMES))
            rounds_row(f"`{sheet}`: rounds, with search", np.array(list(searched)))

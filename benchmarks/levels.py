"""The order of the app's levels: each plays the one below it, on deals that no tuning used."""

import argparse
from collections.abc import Callable
from itertools import pairwise
from statistics import fmean

from measuring import heading, row, wins

import kibitz
from kibitz.app.levels import LEVELS, LevelName, engine_move

SEED = 70_000


def player(level: LevelName) -> Callable[[kibitz.TablePosition], kibitz.Move]:
    return lambda position: engine_move(position, level, SEED, workers=1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["touria", "rajas", "solo"])
    parser.add_argument("--games", type=int, default=100, help="for each row")
    asked = parser.parse_args()
    heading()
    if asked.game == "solo":
        for level in LEVELS:
            result = kibitz.match("touria", [player(level)], asked.games, SEED)
            row(f"Turns of {level}", f"{fmean(result.lengths):.1f} in {asked.games} games")
    else:
        players = {"random": "random"} | {level: player(level) for level in LEVELS}
        for weaker, stronger in pairwise(players):
            pair = [players[stronger], players[weaker]]
            row(
                f"{stronger} against {weaker}",
                wins(kibitz.match(asked.game, pair, asked.games, SEED)),
            )

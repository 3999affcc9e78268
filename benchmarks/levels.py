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
    parser.add_argument("--level", choices=LEVELS, help="only this row")
    asked = parser.parse_args()
    players = {"random": "random"} | {level: player(level) for level in LEVELS}
    heading()
    for weaker, level in pairwise(players):
        if asked.level not in (None, level):
            continue
        if asked.game == "solo":
            turns = kibitz.match("touria", [players[level]], asked.games, SEED).lengths
            row(f"Turns of {level}", f"{fmean(turns):.1f} in {asked.games} games")
        else:
            result = kibitz.match(asked.game, [players[level], players[weaker]], asked.games, SEED)
            row(f"{level} against {weaker}", wins(result))

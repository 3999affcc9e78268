"""Whole games under the simple players: `python benchmarks/whole_games.py [touria] [rajas]`.

Every move is refereed. One step in 40, and each end, also gets the checks of the random-play test.
"""

import multiprocessing
import sys
from pathlib import Path
from statistics import mean

from measuring import heading, row

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from support.playing import COUNTS, play_game

VARIANTS = {"touria": {"goal": 5}, "rajas": {"edition": "house-night"}}


def length(game: str, seed: int) -> int | None:
    """The number of steps, or None after a fault."""
    counts = [players for name, players in COUNTS if name == game]
    options = VARIANTS[game] if seed // len(counts) % 2 else {}
    try:
        return len(play_game(game, counts[seed % len(counts)], seed, check_one_in=40, **options))
    except Exception as error:
        print(f"{game}, seed {seed}: {error!r}", file=sys.stderr)
        return None


if __name__ == "__main__":
    games, faults = 10_000, 0
    heading()
    with multiprocessing.get_context("spawn").Pool() as pool:
        for game in sys.argv[1:] or VARIANTS:
            lengths = pool.starmap(length, [(game, seed) for seed in range(games)], 25)
            sound = [steps for steps in lengths if steps is not None]
            measured = (
                f"{games - len(sound)} faults; {mean(sound):.0f} steps a game, {max(sound)} at most"
            )
            row(f"{games:,} games of {game}, all player counts", measured)
            faults += games - len(sound)
    sys.exit(faults > 0)

"""Whole games under the simple players. The referee judges every move.

One step in 40, and each end, also gets the checks of the random-play test; with --rare, one in 10.
"""

import argparse
import sys
from pathlib import Path
from statistics import mean

from measuring import heading, row
from playing import on_all_cores

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from support.playing import COUNTS, play_game, rare_edition

VARIANTS = {"touria": {"goal": 5}, "rajas": {"edition": "house-night"}}


def length(game: str, seed: int, rare: bool) -> int | None:
    """The number of steps, or None after a fault."""
    counts = [players for name, players in COUNTS if name == game]
    options = VARIANTS[game] if seed // len(counts) % 2 else {}
    options = options | {"edition": rare_edition(game, seed)} if rare else options
    try:
        players, one_in = counts[seed % len(counts)], 10 if rare else 40
        return len(play_game(game, players, seed, one_in, **options))
    except Exception as error:
        print(f"{game}, seed {seed}: {error!r}", file=sys.stderr)
        return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="of each")
    parser.add_argument("--rare", action="store_true", help="on random editions with every key")
    asked, faults = parser.parse_args(), 0
    heading()
    for game in VARIANTS:
        lengths = on_all_cores(length, [(game, seed, asked.rare) for seed in range(asked.games)])
        sound = [steps for steps in lengths if steps is not None]
        measured = f"{mean(sound):.0f} steps a game, {max(sound)} at most"
        row(f"{asked.games:,} games of {game}", f"{asked.games - len(sound)} faults; {measured}")
        faults += asked.games - len(sound)
    sys.exit(faults > 0)

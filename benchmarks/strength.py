"""How well `best` plays. Each deal is played from every seat, with one thread for each player.

release PYTHON   one seat against the version of Kibitz that this Python has installed
thinking         against itself with a tenth of the time
greedy           against its own network with no search
trained          trains on tests/editions/GAME-far.toml, then plays the shipped weights there
"""

import argparse
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from measuring import heading, row, wins
from playing import engine

import kibitz

SEED = 50_000  # no tuning used its deals
EDITIONS = Path(__file__).resolve().parent.parent / "tests" / "editions"


def with_data(folder: str, time: float) -> Callable[[kibitz.Position], kibitz.Move]:
    def choose(position: kibitz.Position) -> kibitz.Move:
        os.environ["KIBITZ_DATA"] = folder
        return engine(time=time)(position)[0]

    return choose


def limit(asked: argparse.Namespace) -> dict[str, float]:
    return {"nodes": asked.nodes} if asked.nodes else {"time": asked.time}


def play(asked: argparse.Namespace) -> kibitz.Match:
    own, other, edition = "best", f"best time={asked.time / 10:g}", None
    if asked.part == "release":
        rival = engine(asked.python, **limit(asked))

        def other(position: kibitz.Position) -> kibitz.Move:
            return rival(position)[0]

    elif asked.part == "trained":
        edition = EDITIONS / f"{asked.game}-far.toml"
        own, other = (with_data(asked.folder + end, asked.time) for end in ("", "/none"))
    elif asked.part == "greedy":
        other = "greedy"
    players = [own, *[other] * (asked.players - 1)]
    return kibitz.match(
        asked.game, players, asked.games, asked.seed, edition=edition, **limit(asked)
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=["touria", "rajas"])
    parser.add_argument("part", choices=["release", "thinking", "greedy", "trained"])
    parser.add_argument("python", nargs="?")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--time", type=float, default=0.1, help="seconds for a decision")
    parser.add_argument("--nodes", type=int, help="for release and greedy, in place of the time")
    parser.add_argument("--training", type=float, default=600, help="seconds")
    parser.add_argument("--seed", type=int, default=SEED)
    asked = parser.parse_args()
    if (asked.part == "release") != bool(asked.python):
        parser.error("release needs PYTHON, and no other part does")
    heading()
    with tempfile.TemporaryDirectory() as asked.folder:
        os.environ["KIBITZ_DATA"] = asked.folder  # the user's own weights stay out of it
        kibitz.best(kibitz.new(asked.game, seed=0), nodes=1)
        if asked.part == "trained":
            done = kibitz.train(EDITIONS / f"{asked.game}-far.toml", asked.training)
            row(f"{asked.game}: games in {asked.training:g} s of training", f"{done['games']:,}")
        result = play(asked)
    row(
        f"{asked.game}, {asked.part}: wins of one seat in {asked.players}, at {limit(asked)}",
        f"{wins(result)}; {result.unfinished} unfinished",
    )


if __name__ == "__main__":
    main()

"""How well `best` plays. Each deal is played from every seat, with one thread for each player.

release PYTHON   one seat against the version of Kibitz that this Python has installed
thinking         against itself with a tenth of the time
trained          trains on tests/editions/GAME-far.toml, then plays the shipped weights there
"""

import argparse
import os
import tempfile
from pathlib import Path

from measuring import heading, rate, row
from playing import Player, engine, on_all_cores, play

import kibitz

FIRST_DEAL = 50_000  # no tuning used deals from here on
EDITIONS = Path(__file__).resolve().parent.parent / "tests" / "editions"


def with_data(folder: str, player: Player) -> Player:
    def choose(position: kibitz.Position) -> tuple[object, float]:
        os.environ["KIBITZ_DATA"] = folder
        return player(position)

    return choose


def one_game(asked: argparse.Namespace, number: int) -> tuple[float, bool]:
    own, edition = engine(time=asked.time), None
    if asked.part == "release":
        other = engine(asked.python, time=asked.time)
    elif asked.part == "thinking":
        other = engine(time=asked.time / 10)
    else:
        edition = EDITIONS / f"{asked.game}-far.toml"
        own, other = with_data(asked.folder, own), with_data(f"{asked.folder}/none", own)
    deal, seat = divmod(number, asked.players)
    start = kibitz.new(asked.game, asked.players, asked.first + deal, edition=edition)
    game = play(start, [own if at == seat else other for at in range(asked.players)], deal)
    return game.shares[seat], game.finished


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=["touria", "rajas"])
    parser.add_argument("part", choices=["release", "thinking", "trained"])
    parser.add_argument("python", nargs="?")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--time", type=float, default=0.1, help="seconds for a decision")
    parser.add_argument("--training", type=float, default=600, help="seconds")
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal's seed")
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
        results = on_all_cores(one_game, [(asked, number) for number in range(asked.games)])
    wins, unfinished = sum(share for share, _ in results), sum(not over for _, over in results)
    row(
        f"{asked.game}, {asked.part}: wins of one seat in {asked.players}, at {asked.time:g} s",
        f"{rate(wins, asked.games)}; {unfinished} unfinished",
    )


if __name__ == "__main__":
    main()

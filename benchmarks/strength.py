"""How well `best` plays. Each deal is played from every seat, with one thread for each player.

release PYTHON   one seat against the version of Kibitz that this Python has installed
thinking         against itself with a tenth of the time
greedy           against its own network with no search
trained          trains on tests/editions/GAME-far.toml, then plays the shipped weights there
"""

import argparse
import os
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, stdev

from measuring import heading, row, wins
from playing import engine

import kibitz
from kibitz.solver.entries import compiled_game
from kibitz.solver.search.engine import Engine, joined
from kibitz.solver.search.weights import find_weights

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
    kept = {"records": asked.records or True, "resume": bool(asked.records)}
    options = {"edition": edition, "workers": asked.workers, **kept, **limit(asked)}
    return kibitz.match(asked.game, players, asked.games, asked.seed, **options)


def luck(record: kibitz.Record, seat: int) -> float:
    """What chance gave a seat, by the network. Even with poor ones it is 0 on average."""
    compiled, total = compiled_game(record.start), 0.0
    weights, fitted = find_weights(compiled)
    engine = Engine(compiled, weights.networks, fitted)
    for position, came in zip(record.positions, record.moves, strict=False):
        if position.at_chance:
            outcomes = position.moves()
            states = joined([compiled.encode(position.play(one)) for one in (came, *outcomes)])
            value, *values = engine.evaluate(states)[0][:, seat].tolist()
            total += value - sum(o.probability * v for o, v in zip(outcomes, values, strict=True))
    return total


def without_luck(result: kibitz.Match) -> str:
    deals = defaultdict(list)
    for game, record in zip(result.rows, result.records, strict=True):
        deals[game["game"] // len(result.players)].append(
            game["win_0"] - luck(record, game["seat_0"])
        )
    shares = [fmean(games) for games in deals.values()]
    return f"{fmean(shares):.1%} ± {196 * stdev(shares) / len(shares) ** 0.5:.1f}"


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
    parser.add_argument("--records", help="a folder for the games, from which a run goes on")
    parser.add_argument("--workers", type=int)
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
    row("With the luck taken out", without_luck(result))


if __name__ == "__main__":
    main()

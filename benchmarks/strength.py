"""How well `best` plays: `python benchmarks/strength.py GAME [PART ...] [--scale 0.1]`.

Games are played on the compiled rules, one thread for each, with the search that `best` runs once
it has listed the moves. Each deal is played from every seat.
"""

import argparse
import multiprocessing
import sys
from functools import cache
from importlib import import_module
from math import ceil, inf
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import uct
from measuring import heading, rate, row

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.solver.analysis.advice import compiled, encode_all
from kibitz.solver.analysis.estimate import compare
from kibitz.solver.analysis.expectimax import Expectimax, TooFarError
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.compiled import OVER
from kibitz.solver.core.options import options_of

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.playing import PLAYERS as SIMPLE

LIMIT, THINK, BRISK, HASTY = 0.2, 0.02, 0.01, 0.002
LONGEST = 3000  # decisions; a game cut here counts as lost
FRESH, _LOOK_EVERY = 100, 7
_EXACT_STEPS = 3000


class Forecast(NamedTuple):
    seat: int
    chance: float
    fresh: bool


@cache
def rules(name: str, players: int) -> Any:
    return compiled(kibitz.new(name, players, 0), Budget())


@cache
def tree_search(name: str, players: int) -> Any:
    choose = uct.player(import_module(f"kibitz.solver.{name}.play.steps"), rules(name, players))
    choose(rules(name, players).encode(kibitz.new(name, players, 0)), 0, 0)
    return choose


def search(game: Any, after: Any, seat: int, seconds: float, seed: int) -> tuple[int, float]:
    """The successor chosen, and the winning chance reported for it."""
    field, heats = compare(game, after, seat, 1, None, seed, Budget(seconds, 1))
    return field[heats.order[0]], heats.chances(heats.order[0])[seat]


def play(
    name: str, kinds: tuple[Any, ...], deal: int, second_look: bool = False
) -> tuple[list[float], list[Forecast]]:
    """Each seat is "uct", "greedy", "glance" or its seconds. Returns shares and forecasts."""
    game, forecasts = rules(name, len(kinds)), []
    state = game.encode(kibitz.new(name, len(kinds), deal))
    for step in range(LONGEST):
        seed = deal * 2 * LONGEST + 2 * step
        if (seat := game.mover(state)) == OVER:
            return game.judge(state)[0].tolist(), forecasts
        if len(after := game.successors(state)) == 1:
            state = after
        elif kinds[seat] == "greedy":
            state = game.greedy(state)
        elif kinds[seat] == "glance":
            state = after.take([game.judge(after)[:, seat].argmax()])
        elif kinds[seat] == "uct":
            state = tree_search(name, len(kinds))(state, THINK, seed)
        else:
            at, chance = search(game, after, seat, kinds[seat], seed)
            state = after[at : at + 1]
            forecasts.append(Forecast(seat, chance, fresh=False))
            if second_look and step % _LOOK_EVERY == 0:
                chance = float(game.playouts(state, ~seed % 2**62, 0, FRESH)[0, :, seat].mean())
                forecasts.append(Forecast(seat, chance, fresh=True))
        state = game.deal(state, seed + 1)
    return [0.0] * len(kinds), []


def match(pool: Any, name: str, other: Any, games: int, players: int = 2) -> str:
    seats = [n % players for n in range(games)]
    tables = [tuple(THINK if s == seat else other for s in range(players)) for seat in seats]
    results = pool.starmap(play, [(name, kinds, n // players) for n, kinds in enumerate(tables)], 4)
    wins = sum(shares[seat] for (shares, _), seat in zip(results, seats, strict=True))
    cut = sum(not any(shares) for shares, _ in results)
    return rate(wins, games) + f"; {cut} unfinished" * bool(cut)


def opponents(pool: Any, name: str, scale: float) -> None:
    for other, words in (("uct", "plain UCT at 20 ms"), ("greedy", "the greedy player")):
        measured = match(pool, name, other, int(400 * scale))
        row(f"{name}: 20 ms against {words}", measured)


def glance(pool: Any, name: str, scale: float) -> None:
    """The hardest opponent without playouts: it takes what the fitted evaluation likes best."""
    measured = match(pool, name, "glance", int(200 * scale))
    row(f"{name}: 20 ms against its own evaluation alone", measured)


def thinking(pool: Any, name: str, scale: float) -> None:
    measured = match(pool, name, HASTY, int(200 * scale))
    row(f"{name}: 20 ms against itself at 2 ms", measured)


def four(pool: Any, name: str, scale: float) -> None:
    measured = match(pool, name, "greedy", int(100 * scale), players=4)
    row(f"{name}: 20 ms against three greedy players", measured)


def calibration(pool: Any, name: str, scale: float, players: int = 2) -> None:
    """A search of 10 ms has a few dozen playouts, and picks the move that was luckiest in them.
    So some of its moves get a second forecast, from fresh playouts, as a longer search has."""
    games = int(800 * scale / players)
    deals = [(name, (BRISK,) * players, 10**6 + n, True) for n in range(games)]
    results = pool.starmap(play, deals, 8)
    for fresh, source in enumerate(("the search's own", f"from {FRESH} fresh playouts")):
        pairs = [
            np.array([(f.chance, shares[f.seat]) for f in made if f.fresh == fresh]).reshape(-1, 2)
            for shares, made in results
        ]
        draws = np.random.default_rng(0).integers(games, size=(200, games))
        low, high = np.percentile([gap([pairs[n] for n in draw]) for draw in draws], [2.5, 97.5])
        row(
            f"{name}: forecast against result, ten bins, {players} players; {source}",
            f"{gap(pairs):.1f} points ({low:.1f} to {high:.1f}), {games} games at 10 ms",
        )


def calibration_of_four(pool: Any, name: str, scale: float) -> None:
    calibration(pool, name, scale, players=4)


def gap(pairs: list[Any]) -> float:
    said, real = np.concatenate(pairs).T
    bins = np.minimum(said * 10, 9).astype(int)
    return float(np.mean([abs((said - real)[bins == b].mean()) for b in np.unique(bins)])) * 100


def close_endings(position: Any, dice: Dice) -> list[Any]:
    """Most games of The Dice Charmers are decided before the last picks, so the other player's
    money is moved to leave them a little ahead, with their marks overlapping."""
    if position.game != "rajas":
        return [position]
    table, sheets, edition = position.to_dict(), position.sheets, position.edition
    other = 1 - position.mover
    lead = max(1, sheets[position.mover].overlap(edition) + 1 + dice.below(6))
    money = sheets[other].money + lead - sheets[other].overlap(edition)
    table["players"][other]["money"] = money
    possible = 0 <= money <= len(edition.money.widths) and position.draft.taken >= 3
    return [kibitz.load(table)] if possible else []


def endings(name: str, deal: int) -> list[bool]:
    """Back from the end of a game, while it can be solved: whether each choice was a best one."""
    game, dice, seen = rules(name, 2), Dice(deal), []
    position = kibitz.new(name, 2, deal)
    while position.shares is None:
        seen.append(position)
        position = position.play(SIMPLE[name](position, dice)).deal(dice)[0]
    right = []
    for position in (close for last in reversed(seen[-6:]) for close in close_endings(last, dice)):
        exact, seat = Expectimax(_EXACT_STEPS, Budget(inf, 1)), position.mover
        afters = [option.after for option in options_of(position)]
        try:
            values = [exact.chances(after)[seat] for after in afters]
        except TooFarError:
            break
        if max(values) - min(values) >= 0.1:
            chosen, _ = search(game, encode_all(game, afters), seat, THINK, deal)
            right.append(values[chosen] == max(values))
    return right


def endgames(pool: Any, name: str, scale: float) -> None:
    deals = [(name, 2 * 10**6 + n) for n in range(int(400 * scale))]
    right = [one for some in pool.starmap(endings, deals, 4) for one in some]
    measured = rate(sum(right), len(right), "positions") if right else "no position"
    row(f"{name}: a best move in solved end-games, 20 ms", measured)


def on_time(_: Any, name: str, scale: float) -> None:
    """All of `kibitz.best`, on every core, through whole games against the simple player."""
    times = []
    for deal in range(ceil(4 * scale)):
        position, dice = kibitz.new(name, 2, deal), Dice(deal)
        while position.shares is None:
            if position.mover == deal % 2:
                began = perf_counter()
                move = kibitz.best(position, time=LIMIT).moves[0].move
                times.append(perf_counter() - began)
            else:
                move = SIMPLE[name](position, dice)
            position = position.play(move).deal(dice)[0]
    measured = f"median {median(times):.2f} s, latest {max(times):.2f} s, in {len(times)} decisions"
    row(f"{name}: `best` with a limit of {LIMIT} s", measured)


if __name__ == "__main__":
    matches = opponents, glance, thinking, four
    parts = {p.__name__: p for p in (*matches, calibration, calibration_of_four, endgames, on_time)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["touria", "rajas"])
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of games")
    asked = parser.parse_args()
    rules(asked.game, 2)
    heading()
    with multiprocessing.get_context("spawn").Pool() as workers:
        for part in asked.parts or parts:
            parts[part](workers, asked.game, asked.scale)

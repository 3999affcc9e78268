"""Reasons at the table: `python benchmarks/reasons.py causes|time [GAME ...]`.

The engine plays itself. Every decision at which its move leads the next by 3% is explained.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from statistics import median
from time import perf_counter

from measuring import CASES, heading, row

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.solver.explain.table_facts import Ahead, Cause, NoCause

sys.path.append(str(CASES.parent))
from support.reasons import verify

NODES, LEAD, PER_GAME = 4000, 0.03, 8
FIRST_SEED = 1000  # lower ones were used for tuning


def decisions(game: str, first: int) -> Iterator[kibitz.TablePosition]:
    for seed in count(first):
        position, dice, found = kibitz.new(game, 2 + seed % 3, seed), Dice(seed), []
        while position.shares is None:
            moves = kibitz.best(position, top=2, nodes=300, seed=seed).moves
            if len(moves) > 1 and moves[1].loss >= LEAD:
                found.append(position)
            position, _ = position.play(moves[0].move).deal(dice)
        yield from found[:: len(found) // PER_GAME + 1]


def clear(game: str, first: int) -> Iterator[tuple[kibitz.TablePosition, kibitz.Analysis]]:
    for position in decisions(game, first):
        analysis = kibitz.best(position, top=2, nodes=NODES, seed=1)
        if analysis.moves[1:] and analysis.moves[1].loss >= LEAD and not analysis.moves[1].tied:
            yield position, analysis


def time(game: str, wanted: int = 30, limit: float = 0.3) -> None:
    extra = []
    for position in list(islice(decisions(game, FIRST_SEED), wanted)):
        began = perf_counter()
        str(kibitz.explain(position, time=limit))
        extra.append(perf_counter() - began - limit)
    row(
        f"`{game}`: `explain` beyond its time limit, in {wanted} decisions",
        f"median {median(extra):.2f} s, worst {max(extra):.2f} s",
    )


def causes(game: str, wanted: int = 100) -> None:
    found, checked = Counter[str](), Counter[str]()
    for position, analysis in islice(clear(game, FIRST_SEED), wanted):
        checked += verify(position, analysis.moves)
        told = [fact for fact in analysis.moves[0].facts if isinstance(fact, Cause)]
        if not told or isinstance(told[0], NoCause):
            found["none"] += 1
            continue
        gain = all(isinstance(cause, Ahead) and not cause.kept for cause in told)
        found["gain" if gain else "beyond"] += 1
        named = [move.move for move in analysis.moves]
        again = kibitz.best(position, top=2, nodes=NODES, seed=2, candidates=named).moves[0]
        found["again"] += told[0].kind in (fact.kind for fact in again.facts)
    row(
        f"`{game}`, of {wanted}: a cause beyond the gain; the gain alone; no cause",
        f"{found['beyond']}; {found['gain']}; {found['none']}",
    )
    explained = wanted - found["none"]
    row("The first cause is found again with another seed", f"{found['again']} of {explained}")
    row("Facts that the referee confirms", f"all {checked.total()}, of {len(checked)} kinds")


if __name__ == "__main__":
    measure = {"causes": causes, "time": time}[sys.argv[1]]
    heading()
    for game in sys.argv[2:] or ("touria", "rajas"):
        measure(game)

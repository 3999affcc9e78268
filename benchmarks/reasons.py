"""Reasons at the table: `python benchmarks/reasons.py [DECISIONS] [FIRST_SEED]`.

The engine plays itself. Every decision at which its move leads the next by 3 points is explained.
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
from kibitz.solver.core.table_facts import Ahead, Cause, NoCause

sys.path.append(str(CASES.parent))
from support.reasons import verify

NODES, LEAD, PER_GAME = 4000, 0.03, 8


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
        if analysis.moves[1].loss >= LEAD:
            yield position, analysis


def extra_seconds(position: kibitz.TablePosition) -> float:
    """Of the reasons alone, as `explain` looks for them."""
    from kibitz.solver.analysis.decision import decision_at
    from kibitz.solver.analysis.reasons import contrast
    from kibitz.solver.core.budget import Budget

    decision = decision_at(position, None, Budget())
    judged = decision.judge(3, [], NODES, 1)[:3]
    began = perf_counter()
    for reasons in contrast(decision, judged):
        " ".join(map(str, reasons.facts))
    return perf_counter() - began


def measure(game: str, wanted: int, first: int) -> None:
    found, checked, times = Counter[str](), Counter[str](), []
    for position, analysis in islice(clear(game, first), wanted):
        checked += verify(position, analysis.moves)
        causes = [fact for fact in analysis.moves[0].facts if isinstance(fact, Cause)]
        if isinstance(causes[0], NoCause):
            found["none"] += 1
            continue
        gain = all(isinstance(cause, Ahead) and not cause.kept for cause in causes)
        found["gain" if gain else "beyond"] += 1
        named = [move.move for move in analysis.moves]
        again = kibitz.best(position, top=2, nodes=NODES, seed=2, candidates=named).moves[0]
        found["again"] += causes[0].kind in (fact.kind for fact in again.facts)
        times.append(extra_seconds(position))
    row(
        f"`{game}`, of {wanted}: a cause beyond the gain; the gain alone; no cause",
        f"{found['beyond']}; {found['gain']}; {found['none']}",
    )
    row("The first cause is found again with another seed", f"{found['again']} of {len(times)}")
    row("Facts that the referee confirms", f"all {checked.total()}, of {len(checked)} kinds")
    row("Time for the reasons", f"median {median(times):.2f} s, worst {max(times):.2f} s")


if __name__ == "__main__":
    total, first = [*map(int, sys.argv[1:]), *(200, 1000)[len(sys.argv) - 1 :]]
    heading()
    for game in ("touria", "rajas"):
        measure(game, total // 2, first)

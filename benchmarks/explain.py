"""Explanations: `python benchmarks/explain.py [speed] [verify]`; both by default."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median
from time import perf_counter

from measuring import CASES, Case, cases, heading, row

import kibitz

sys.path.append(str(CASES.parent))
from support.explanations import facts, some_move
from support.explanations import verify as check

FILES = ("touria-race", "rajas-roads", "rajas-roads-targets")


def speed() -> None:
    for name in FILES:
        positions = [kibitz.load(case["position"]) for case in cases(name)]
        kibitz.explain(positions[0])
        times, whole, graphs = [], 0, 0
        for position in positions:
            began = perf_counter()
            told = kibitz.explain(position)
            str(told)
            times.append(perf_counter() - began)
            whole += told.status == "proved"
            graphs += told.count is not None
        measured = f"median {median(times):.2f} s, worst {max(times):.1f} s"
        row(f"`{name}`, all {len(times)}", measured)
        row("Of those, with no fact left out; with the graph", f"{whole}; {graphs}")


def verify() -> None:
    """A false fact ends the run."""
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for name in FILES:
            checked = sum(pool.map(_verify_case, cases(name)), Counter[str]())
            kinds = ", ".join(f"{count} {kind}" for kind, count in sorted(checked.items()))
            row(f"`{name}`, facts checked by other means", kinds)


def _verify_case(case: Case) -> Counter[str]:
    position = kibitz.load(case["position"])
    told = kibitz.explain(position, some_move(position), workers=1)
    try:
        checked: Counter[str] = check(told)
    except AssertionError as error:
        raise AssertionError(f"{case['name']}: {error}") from None
    if "best_first" in case:
        first = facts(told, "choice")[0].best if told.count is None else len(told.graph[0])
        if first != case["best_first"]:
            raise AssertionError(f"{case['name']}: {first} best first turns contradict the case")
        checked["best_first"] += 1
    return checked


if __name__ == "__main__":
    heading()
    for part in (speed, verify):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()

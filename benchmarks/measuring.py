"""What the benchmarks share: the cases, the clock, and the table of results."""

import json
import resource
import sys
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import kibitz

CASES = Path(__file__).resolve().parent.parent / "tests" / "cases"
Case = dict[str, Any]


def cases(name: str) -> list[Case]:
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]


def timed(case: Case, **options: Any) -> tuple[kibitz.Solution, float]:
    """Loading and the referee's replay are on the clock. A wrong answer ends the run."""
    began = perf_counter()
    solution = kibitz.solve(kibitz.load(case["position"]), **options)
    seconds = perf_counter() - began
    known = next((case[key] for key in ("turns", "pieces", "score") if key in case), None)
    least, most = case.get("at_least", known), case.get("at_most", known)
    too_low = None not in (solution.upper, least) and solution.upper < least
    too_high = None not in (solution.lower, most) and solution.lower > most
    if too_low or too_high:
        sys.exit(f"{case['name']}: {solution.lower} to {solution.upper} contradicts the case")
    return solution, seconds


def peak_mib() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def heading() -> None:
    print("| Measure | Result |\n|---|---|")


def row(measure: str, measured: str) -> None:
    print(f"| {measure} | {measured} |", flush=True)


def proved_row(measure: str, limit: float, runs: list[tuple[kibitz.Solution, float]]) -> None:
    """How many runs ended in a proof within the limit."""
    times = [
        seconds for solution, seconds in runs if solution.status == "optimal" and seconds <= limit
    ]
    measured = f"{len(times)} of {len(runs)}"
    if times:
        measured += f"; median {median(times):.2f} s, worst {max(times):.2f} s"
    row(f"{measure}, proved in {limit:g} s each", measured)


def wilson(wins: float, games: int, z: float = 1.96) -> tuple[float, float]:
    """The 95% interval of a rate."""
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * (wins * (games - wins) / games + z * z / 4) ** 0.5 / (games + z * z)
    return middle - half, middle + half


def rate(wins: float, games: int, noun: str = "games") -> str:
    low, high = wilson(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%}) of {games} {noun}"


def wins(result: "kibitz.Match") -> str:
    """Of the first player."""
    low, high = result.intervals[0]
    return f"{result.wins[0] / result.games:.1%} ({low:.1%} to {high:.1%}) of {result.games} games"

"""Questions to the race model: `python benchmarks/questions.py [constraints] [tolls] [reach]`.

`constraints` runs on earlier releases too. FIRST and COUNT choose the seeds.
"""

import datetime
import os
import sys
from collections.abc import Callable, Iterator
from statistics import geometric_mean, median
from time import perf_counter
from typing import Any

import dealing
from measuring import heading, row

import kibitz

FIRST, COUNT = int(os.environ.get("FIRST", 1000)), int(os.environ.get("COUNT", 30))
LIMIT = float(os.environ.get("SECONDS_EACH", 60))


def races() -> Iterator[tuple[int, Any, kibitz.Solution]]:
    """Fresh races of 5 and 6 turns."""
    seed, found = FIRST, 0
    while found < COUNT:
        race = kibitz.load((dealing.late if seed % 2 else dealing.deep)(seed))
        best = kibitz.solve(race, time=2)
        if best.status == "optimal" and best.value in (5, 6):
            found += 1
            yield seed, race, best
        seed += 1


def constraint(seed: int, number: int) -> tuple[str, Callable[[Any], object]]:
    """Five sorts in turn, in the words that every release has."""
    places = "goldsmith", "trader", "fairy", "dragon", "fountain", "thief", "observatory"
    place, tower = places[seed % len(places)], ("nw", "ne", "se", "sw")[seed % 4]

    def visits(model: Any) -> Any:
        return sum(model.visits(turn, place) for turn in range(1, model.turns + 1))

    sorts: dict[str, Callable[[Any], object]] = {
        f"never the {place}": lambda model: visits(model) == 0,
        f"visit the {place}": lambda model: visits(model) >= 1,
        "end with 2 swords": lambda model: model.holds(model.turns, "swords") >= 2,
        f"begin with {tower}": lambda model: model.uses(1, tower) == 1,
        "always 2 gold": lambda model: [
            model.holds(t, "gold") >= 2 for t in range(2, model.turns + 1)
        ],
    }
    name, condition = list(sorts.items())[number % len(sorts)]

    def add(model: Any) -> None:
        made = condition(model)
        for part in made if isinstance(made, list) else [made]:
            model.cp.add(part)

    return name, add


def summary(measure: str, times: list[float], proved: int) -> None:
    spread = f"median {median(times):.2f} s, geometric mean {geometric_mean(times):.2f} s"
    spread += f", worst {max(times):.2f} s, in all {sum(times):.0f} s"
    row(measure, f"{proved} of {len(times)} proved; {spread}")


def constraints() -> None:
    times, proved = [], 0
    for number, (seed, race, best) in enumerate(races()):
        name, constrain = constraint(seed, number)
        began = perf_counter()
        solution = kibitz.solve(race, constrain=constrain, time=LIMIT)
        times.append(perf_counter() - began)
        proved += solution.status == "optimal"
        found = f"{best.value} turns, then {solution.status} {solution.value}"
        print(f"{seed}, {name}: {found} in {times[-1]:.2f} s", file=sys.stderr)
    summary("Races of 5 and 6 turns with one constraint", times, proved)


def tolls() -> None:
    runs = [
        kibitz.solve(race, minimize=lambda model: model.paid("gold", "toll"), time=LIMIT)
        for _, race, _ in races()
    ]
    proved = sum(run.status == "optimal" for run in runs)
    summary("Least tolls on those races", [run.seconds for run in runs], proved)


def reach() -> None:
    times, proved = [], 0
    for day in range(365):
        puzzle = kibitz.daily(datetime.date(2027, 1, 1) + datetime.timedelta(day), "race")
        began = perf_counter()
        proved += kibitz.reach(puzzle.position, puzzle.par - 1).complete
        times.append(perf_counter() - began)
    summary("`reach` for one turn fewer, on the daily races of 2027", times, proved)


if __name__ == "__main__":
    kibitz.solve(kibitz.example())
    kibitz.model(kibitz.example(), 1)
    heading()
    for part in (constraints, tolls, reach):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()

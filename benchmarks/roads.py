"""`python benchmarks/roads.py [search] [large] [fresh] [lopsided] [cpsat]`; all by default."""

import sys
from itertools import product
from statistics import geometric_mean, median

import dealing
from measuring import CASES, cases, heading, peak_mib, proved_row, row, timed


def warm_up(engine: str) -> None:
    timed(cases("rajas-roads")[0], engine=engine)


def search() -> None:
    warm_up("search")
    runs = [timed(case, engine="search") for case in cases("rajas-roads-sheet")]
    proved, times = sum(r.status == "optimal" for r, _ in runs), [s for _, s in runs]
    row("`rajas-roads-sheet`, proved", f"{proved} of {len(runs)}")
    row("Their median time", f"{1000 * median(times):.0f} ms")
    row("Their worst time", f"{max(times):.2f} s")
    row("Peak memory so far", f"{peak_mib():.0f} MiB")


def large() -> None:
    warm_up("search")
    warm_up("cpsat")
    runs = [timed(case, time=20) for case in cases("rajas-roads-large")]
    for limit in 20, 2:
        proved_row("`rajas-roads-large`", limit, runs)
    gaps = [f"{r.lower} to {r.upper}" for r, _ in runs if r.status != "optimal"]
    row("Bounds of the rest", ", ".join(gaps) or "none left")
    row("Peak memory so far", f"{peak_mib():.0f} MiB")


def fresh() -> None:
    """On seeds that no tuning used."""
    warm_up("search")
    warm_up("cpsat")
    dealt = (
        {"name": seed, "position": dealing.large_province(seed)} for seed in range(30_000, 30_060)
    )
    proved_row("Fresh 8 by 8 provinces", 2, [timed(case, time=2) for case in dealt])
    row("Peak memory so far", f"{peak_mib():.0f} MiB")


def lopsided() -> None:
    """`auto` is run three times on each province, and its worst time counts."""
    warm_up("search")
    warm_up("cpsat")
    equal = {"name": "equal-prizes", "position": CASES / "equal-prizes.toml", "score": 12}
    for engine, workers in product(("auto", "search"), (1, 2)):
        worst = max(timed(equal, engine=engine, workers=workers)[1] for _ in range(10))
        row(
            f"`equal-prizes.toml` by `{engine}` on {workers} threads, worst of 10", f"{worst:.2f} s"
        )
    runs, late = [], []
    for shape, seed in product(("equal", "unequal", "dense"), range(5000, 5007)):
        case = {"name": f"{shape} {seed}", "position": dealing.province(seed, shape)}
        runs.append(max((timed(case, time=10) for _ in range(3)), key=lambda run: run[1]))
        solution, seconds = runs[-1]
        case |= {"at_least": solution.lower, "at_most": solution.upper}
        # An engine that takes longer than `auto` cannot show it to be late.
        better = min(timed(case, engine=engine, time=seconds)[1] for engine in ("search", "cpsat"))
        if seconds > 2 * better + 0.3:
            late.append(f"{case['name']} ({seconds:.2f} s for {better:.2f} s)")
    proved_row("Lopsided provinces", 10, runs)
    row("Over twice the better engine's time and 0.3 s", ", ".join(late) or "none")


def cpsat() -> None:
    warm_up("cpsat")
    warm_up("search")
    sheets = cases("rajas-roads-sheet")
    runs = [timed(case, engine="cpsat", time=10) for case in sheets]
    proved_row("`cpsat`, `rajas-roads-sheet`", 10, runs)
    ratio = geometric_mean(
        seconds / timed(case, engine="search")[1]
        for case, (_, seconds) in zip(sheets, runs, strict=True)
    )
    row("Time of `cpsat`, stopped at 10 s, over `search` on those", f"{ratio:.0f} times")


if __name__ == "__main__":
    heading()
    for part in (search, large, fresh, lopsided, cpsat):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()

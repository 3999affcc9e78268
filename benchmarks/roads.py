"""The road problem: `python benchmarks/roads.py [search] [large] [cpsat]`; all by default."""

import sys
from statistics import geometric_mean, median

from measuring import cases, heading, peak_mib, proved_row, row, timed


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
    runs = [timed(case, engine="search", time=20) for case in cases("rajas-roads-large")]
    proved_row("`rajas-roads-large`", 20, runs)
    gaps = [f"{r.lower} to {r.upper}" for r, _ in runs if r.status != "optimal"]
    row("Bounds of the rest", ", ".join(gaps) or "none left")
    row("Peak memory so far", f"{peak_mib():.0f} MiB")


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
    for part in (search, large, cpsat):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()

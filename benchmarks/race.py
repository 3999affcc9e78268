"""The Touria race: `python benchmarks/race.py [fresh] [search] [cpsat]`; all by default."""

import sys
from statistics import geometric_mean

from dealing import opening
from measuring import cases, heading, peak_mib, proved_row, row, timed

import kibitz


def fresh() -> None:
    """On seeds that no tuning used."""
    kibitz.solve(kibitz.example())
    dealt = ({"name": seed, "position": opening(seed)} for seed in range(30_000, 30_100))
    runs = [timed(case, engine="search", time=20) for case in dealt]
    proved_row("100 races from the set-up", 20, runs)
    row("Proved within 2 s", str(sum(r.status == "optimal" and s <= 2 for r, s in runs)))
    row("Peak memory", f"{peak_mib():.0f} MiB")


def search() -> None:
    kibitz.solve(kibitz.example())
    quick = [timed(case, engine="search") for case in cases("touria-race")]
    total, proved = sum(s for _, s in quick), sum(r.status == "optimal" for r, _ in quick)
    measured = f"{proved} proved in {total:.1f} s"
    row("`touria-race`, all 128", measured)

    deep = [(case, *timed(case, engine="search", time=40)) for case in cases("touria-race-deep")]
    gain = geometric_mean(case["plain_seconds"] / s for case, _, s in deep if "turns" in case)
    row("`touria-race-deep`, 23 solved cases, speed over `plain_seconds`", f"{gain:.0f} times")
    proved_row(
        "`touria-race-deep`, 17 open cases", 40, [(r, s) for c, r, s in deep if "turns" not in c]
    )

    openings = cases("touria-race-openings")
    lines = [timed(case, engine="search", time=1) for case in openings]
    found, latest = sum(r.value is not None for r, _ in lines), max(s for _, s in lines)
    row("`touria-race-openings`, a line in 1 s", f"{found} of {len(openings)}")
    row("Latest return from those 1 s limits", f"{latest:.2f} s")
    proved_row("`touria-race-openings`", 20, [timed(c, engine="search", time=20) for c in openings])
    row("Peak memory of all the above", f"{peak_mib():.0f} MiB")


def cpsat() -> None:
    short = [case for case in cases("touria-race") if case["turns"] <= 4]
    runs = [(case, *timed(case, engine="cpsat", time=30)) for case in short]
    proved_row(
        "`cpsat`, races of up to 3 turns", 30, [(r, s) for c, r, s in runs if c["turns"] <= 3]
    )
    proved_row("`cpsat`, races of up to 4 turns", 10, [(r, s) for _, r, s in runs])
    kibitz.solve(kibitz.example())
    ratio = geometric_mean(s / timed(case, engine="search")[1] for case, _, s in runs)
    row("Time of `cpsat` over `search` on those", f"{ratio:.1f} times")


if __name__ == "__main__":
    heading()
    for part in (fresh, search, cpsat):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()

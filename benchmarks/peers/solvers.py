"""Who takes part. Kibitz is the first of each list."""

from typing import NamedTuple


class Solver(NamedTuple):
    key: str  # for --solvers
    name: str
    module: str  # has `solve(problem, clock, **options)`
    options: dict[str, object]
    outside: bool = True
    usual: bool = True  # the others lost a trial to a usual one, and run only when named
    installed: bool = False  # needs requirements.txt
    linear: bool = False  # is given the problem as a MIP


def _ours(key: str, name: str, **options: object) -> Solver:
    return Solver(key, name, "peers.models.ours", options, outside=False)


def _didppy(model: str, best: str) -> list[Solver]:
    return [
        Solver(
            method.lower(),
            f"DIDPPy {method}",
            f"peers.models.{model}",
            {"method": method},
            usual=method == best,
            installed=True,
        )
        for method in ("CABS", "CAASDy", "LNBS", "ACPS", "APPS", "DFBB")
    ]


def _mip(name: str, usual: bool) -> Solver:
    key = name.lower()
    return Solver(key, name, f"peers.models.{key}", {}, usual=usual, installed=True, linear=True)


_SEARCH = _ours("search", "Kibitz", engine="search")
_CPSAT = _ours("cpsat", "Kibitz cpsat", engine="cpsat")

SOLVERS = {
    "race": [
        _SEARCH,
        _CPSAT,
        *_didppy("race_didp", best="CAASDy"),
        _ours("unbounded", "Kibitz, bounds off", engine="unbounded"),
    ],
    "roads": [
        _SEARCH,
        _CPSAT,
        *_didppy("roads_didp", best="ACPS"),
        _mip("SCIP", usual=False),
        _mip("HiGHS", usual=True),
        Solver("steps", "CP-SAT by steps", "peers.models.roads_steps", {}),
    ],
}

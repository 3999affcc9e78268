"""Kibitz and its peers on the same cases, with the same threads and limits. Linux only.

Prints the tables in Markdown and writes the plot. Answers that disagree end the run.
"""

import argparse
import sys
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from kibitz.solver.core.budget import all_cores
from peers import sample
from peers.answer import disagreement
from peers.plot import plot
from peers.running import Limits, Runner, install
from peers.solvers import SOLVERS, Solver
from peers.tables import Contest, Entry, tables

_PLOT = Path(__file__).resolve().parents[2] / "docs" / "pictures" / "peers.svg"


def contest(problem: str, solvers: list[Solver], groups: sample.Groups, limits: Limits) -> Contest:
    cases = [case for group in groups.values() for case in group]
    claims = {case["name"]: {"the case file": sample.known(case)} for case in cases}
    warm_up = sample.sample(problem, 1)["3" if problem == "race" else "9-12"][0]["position"]
    entries = []
    for solver in solvers:
        with closing(Runner(solver, limits, warm_up)) as runner:
            for case in cases:
                name = case["name"]
                answer = claims[name][solver.name] = runner.solve(case["position"])
                told = answer.stopped or f"{answer.lower} to {answer.upper}"
                print(f"{solver.name}, {name}: {told}, {answer.seconds:.3f} s", file=sys.stderr)
                if fault := disagreement(claims[name]):
                    sys.exit(f"{name}: {fault}")
        answers = {name: claimed[solver.name] for name, claimed in claims.items()}
        entries.append(Entry(solver, answers, runner.peak_mib))
    names = {label: [case["name"] for case in group] for label, group in groups.items()}
    return Contest(problem, limits, names, entries)


def _positive(typed: str) -> int:
    if not typed.isdecimal() or not int(typed):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a whole number above 0")
    return int(typed)


def _arguments() -> argparse.Namespace:
    keys = list(dict.fromkeys(solver.key for some in SOLVERS.values() for solver in some))
    parser = argparse.ArgumentParser("python benchmarks/peers", description=__doc__)
    add = parser.add_argument
    add("--problem", choices=list(SOLVERS), help="both by default")
    add("--each", type=_positive, help="cases of each group; 3 races and 4 provinces by default")
    add("--time", type=_positive, default=5, help="seconds for each case (%(default)s)")
    add("--workers", type=_positive, default=all_cores(), help="threads (%(default)s)")
    add("--memory", type=_positive, default=2048, help="MiB for each solver (%(default)s)")
    add("--solvers", nargs="+", choices=keys, help="run these beside Kibitz, not the usual ones")
    add("--check", action="store_true", help="try the models on the small cases; draws no plot")
    add("--plot", type=Path, default=_PLOT, help="docs/pictures/peers.svg by default")
    arguments = parser.parse_args()
    if not arguments.plot.parent.is_dir():
        parser.error(f"there is no folder {arguments.plot.parent} for the plot")
    if sys.platform != "linux":
        parser.error("memory is watched through /proc, so this needs Linux")
    return arguments


def main() -> None:
    asked = _arguments()
    limits, contests = Limits(asked.time, asked.workers, asked.memory), []
    for problem in [asked.problem] if asked.problem else SOLVERS:
        ours, *others = SOLVERS[problem]
        peers = [s for s in others if (s.key in asked.solvers if asked.solvers else s.usual)]
        if any(solver.installed for solver in peers):
            install()
        if asked.check:
            groups = sample.small(problem)
        else:
            groups = sample.sample(problem, asked.each or sample.USUAL[problem])
        contests.append(contest(problem, [ours, *peers], groups, limits))
        print(tables(contests[-1]), flush=True)
    if not asked.check:
        asked.plot.write_text(plot(contests), "utf-8")


if __name__ == "__main__":
    main()

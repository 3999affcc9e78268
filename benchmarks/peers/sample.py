"""The cases of a run: the first few of each group, in the order in which they were dealt."""

from measuring import Case, cases

import kibitz
from peers.answer import Answer

Groups = dict[str, list[Case]]

USUAL = {"race": 3, "roads": 4}  # of each group; the road files take the two orders in turn
_TURNS = {"1-2": (1, 2), "3": (3,), "4": (4,), "5": (5,), "6": (6,), "7-9": (7, 8, 9)}
_CELLS = {"9-12": (9, 12), "15-16": (15, 16), "20-25": (20, 25)}


def sample(problem: str, each: int) -> Groups:
    groups = _races() if problem == "race" else _provinces()
    return {label: group[:each] for label, group in groups.items()}


def small(problem: str) -> Groups:
    """Quick cases to try a model on. The last provinces turn on the order of the pieces."""
    if problem == "race":
        return {"small": [case for case in cases("touria-race") if case["turns"] <= 4][::2]}
    return {"small": cases("rajas-roads")[-40:]}


def known(case: Case) -> Answer:
    value = case.get("turns", case.get("score"))
    return Answer(case.get("at_least", value), case.get("at_most", value))


def _races() -> Groups:
    quick = cases("touria-race")
    groups = {label: [c for c in quick if c["turns"] in turns] for label, turns in _TURNS.items()}
    return groups | {"deep": cases("touria-race-deep"), "openings": cases("touria-race-openings")}


def _provinces() -> Groups:
    sized = [(case, _cells(case)) for case in cases("rajas-roads")]
    groups = {label: [c for c, n in sized if n in sizes] for label, sizes in _CELLS.items()}
    return groups | {"30": cases("rajas-roads-sheet"), "64": cases("rajas-roads-large")}


def _cells(case: Case) -> int:
    return len(list(kibitz.load(case["position"]).province))

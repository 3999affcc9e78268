import pytest

import kibitz
from support.cases import cases, name_of

ENGINES = pytest.mark.parametrize("engine", ["search", "cpsat"])


def score_of(solution):
    start = solution.position
    return start.score(start.replay(map(str, solution.line))[-1].roads)


def check_score(case, engine):
    solution = kibitz.solve(kibitz.load(case["position"]), engine=engine)
    assert solution.status == "optimal"
    assert solution.lower == solution.value == solution.upper == case["score"] == score_of(solution)
    assert solution.positions[-1].moves() == []


@ENGINES
@pytest.mark.parametrize("case", cases("rajas-roads"), ids=name_of)
def test_small_provinces(case, engine):
    check_score(case, engine)


@pytest.mark.parametrize("case", cases("rajas-roads-sheet"), ids=name_of)
def test_sheets(case):
    check_score(case, "auto")


@ENGINES
@pytest.mark.parametrize("case", cases("rajas-roads-targets"), ids=name_of)
def test_targets(case, engine):
    solution = kibitz.solve(kibitz.load(case["position"]), engine=engine)
    if case["pieces"] is None:
        assert solution.status == "infeasible"
        assert any(cell in solution.reason for cell in case["position"]["targets"])
    else:
        assert solution.status == "optimal"
        assert (solution.value, score_of(solution)) == (case["pieces"], case["score"])


@pytest.mark.parametrize("case", cases("rajas-roads-large"), ids=name_of)
def test_large_provinces_are_within_the_known_bounds(case):
    solution = kibitz.solve(kibitz.load(case["position"]), time=0.3)
    assert solution.lower == solution.value == score_of(solution)
    assert solution.value <= case.get("score", case.get("at_most"))
    assert solution.upper >= case.get("score", case.get("at_least"))

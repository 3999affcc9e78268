import pytest

import kibitz
from support.cases import cases, name_of

QUICK = cases("touria-race")


@pytest.mark.parametrize("case", QUICK, ids=name_of)
def test_reach(case):
    position = kibitz.load(case["position"])
    assert len({position.play(move) for move in position.moves()}) == case["reach"]


@pytest.mark.parametrize("case", QUICK + cases("touria-race-deep")[::4], ids=name_of)
def test_turns_by_search(case):
    position = kibitz.load(case["position"])
    solution = kibitz.solve(position, engine="search")
    assert solution.status == "optimal"
    assert solution.lower == solution.value == solution.upper == len(solution.line)
    assert (
        solution.value == case["turns"] if "turns" in case else solution.value >= case["at_least"]
    )
    assert position.replay(map(str, solution.line))[-1].moves() == []


def test_the_example():
    position = kibitz.example()
    assert len({position.play(move) for move in position.moves()}) == 647
    assert kibitz.solve(position).value == 6

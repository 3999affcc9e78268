"""The best few networks and the trade-off, against trying everything."""

import json
import pickle
import random
import threading

import pytest

import kibitz
from kibitz.games.rajas.rules.roads import reached
from kibitz.solver.rajas.roads.alternatives import networks, trade_off
from support.cases import cases
from support.provinces import every_network, problem, random_problem
from support.seeds import seeds


def rewards(start, roads):
    cells, edges = reached(start.province, start.roads, roads)
    return frozenset(
        [c for c in cells if c in start.province.sites] + [e for e in edges if e.prize]
    )


def thrifty(start):
    """The networks of which no part scores as much."""
    kept = {}
    for roads in sorted(every_network(start), key=lambda r: sum(a.bit_count() for _, a in r)):
        whole, equals = dict(roads), kept.setdefault(start.score(roads), [])
        if not any(all(not arms & ~whole.get(c, 0) for c, arms in part) for part in equals):
            equals.append(roads)
    return {roads for equals in kept.values() for roads in equals}


@pytest.mark.parametrize("seed", seeds(13))
def test_the_networks_are_the_best_distinct_ones(seed):
    start, top = random_problem(random.Random(seed), 4), 2 + seed % 8
    lean = thrifty(start)
    scores = {rewards(start, roads): start.score(roads) for roads in lean}
    found = networks(start, top)
    ends = [network.positions[-1].roads for network in found]
    assert found.complete
    assert [network.value for network in found] == sorted(scores.values(), reverse=True)[:top]
    assert {network.status for network in found} == {"optimal"}
    assert len({rewards(start, roads) for roads in ends}) == len(found)
    assert set(ends) <= lean


@pytest.mark.parametrize("seed", seeds(13))
def test_the_trade_off_is_the_pareto_front(seed):
    start = random_problem(random.Random(seed), 4)
    gains = {start.gain(roads) for roads in every_network(start)}
    best = [g for g in gains if not any(o != g and o[0] >= g[0] and o[1] >= g[1] for o in gains)]
    found = trade_off(start)
    assert found.complete
    assert [(point.fame, point.money) for point in found] == sorted(best, reverse=True)
    for point in found:
        assert point.proved
        assert start.gain(start.replay(point.line)[-1].roads) == (point.fame, point.money)


def three_ways():
    return problem(
        province=[". R .", "# . #"],
        pieces=["straight"],
        weights={"fame": 1, "money": 0},
        edges=[
            {"cell": "a1", "side": "W", "fame": 5},
            {"cell": "b2", "side": "S", "fame": 1, "money": 1},
            {"cell": "c1", "side": "E", "money": 5},
        ],
    )


def test_the_front_has_points_that_no_weights_would_choose():
    assert [(p.fame, p.money) for p in trade_off(three_ways())] == [(5, 0), (1, 1), (0, 5)]


def test_the_answers_as_text_and_data():
    ranked, front = networks(three_ways(), top=9), trade_off(three_ways())
    assert "The best 3 networks, proved." in str(ranked)
    assert "Network 2: 1 point." in str(ranked)
    assert "   1      1  straight b2 NS" in str(front)
    assert [n["value"] for n in json.loads(json.dumps(ranked.to_dict()))["networks"]] == [5, 1, 0]
    assert json.loads(json.dumps(front.to_dict()))["points"][0] == {
        "fame": 5,
        "money": 0,
        "line": ["straight a1 EW"],
        "proved": True,
    }
    assert pickle.loads(pickle.dumps((ranked, front))) == (ranked, front)


@pytest.mark.parametrize("call", [networks, trade_off])
def test_a_call_that_is_cut_short_says_so(call):
    cancel = threading.Event()
    cancel.set()
    assert call(problem(), cancel=cancel).reason == "it was stopped"
    found = call(kibitz.load(cases("rajas-roads-large")[0]["position"]), time=0.3)
    assert not found.complete
    assert "not proved" in str(found) and found.reason in str(found)


@pytest.mark.parametrize("call", [networks, trade_off])
def test_bad_arguments_are_refused(call):
    for position, options, cause in [
        (kibitz.example("touria-race"), {}, "rajas-roads position, not touria-race"),
        ("roads.toml", {}, "takes a rajas-roads position"),
        (problem(targets=["a1"]), {}, "takes no targets"),
        (problem(), {"time": -1}, "time must be"),
        (problem(), {"workers": 0}, "workers must be"),
    ]:
        with pytest.raises(kibitz.KibitzError, match=cause):
            call(position, **options)


@pytest.mark.parametrize("top", [0, 101, 1.5, True, "3"])
def test_a_bad_top_is_refused(top):
    with pytest.raises(kibitz.KibitzError, match="top must be"):
        networks(problem(), top)

"""The referee of the road problem: drawing, scoring and notation."""

import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kibitz
from kibitz.games.rajas.rules.grid import SIDES
from kibitz.games.rajas.rules.roads import Placement, merged
from support.provinces import problem, random_problem
from support.seeds import seeds

# T R t
# F . a
# . # s
STARTED = {"b1": "ESW", "a1": "ES", "b2": "NS"}


def roads_after(*line, **changes):
    return problem(**changes).replay(line)[-1].to_dict()["roads"]


def gain(*line, **changes):
    start = problem(**changes)
    return start.gain(start.replay(line)[-1].roads)


def random_line(start, rng):
    line = []
    while moves := start.moves():
        line.append(rng.choice(moves))
        start = start.play(line[-1])
    return line


@pytest.mark.parametrize(
    ("move", "changed"),
    [
        pytest.param("straight a2 NS", {"a2": "NS"}, id="a straight"),
        pytest.param("curve c1 SW", {"c1": "SW"}, id="a curve"),
        pytest.param("straight c1 EW", {"c1": "EW"}, id="an arm may leave the sheet"),
        pytest.param("curve a2 NE", {"a2": "NE"}, id="an arm may end at a bare side"),
        pytest.param("halves a2 NS", {"a2": "NS"}, id="halves as a straight"),
        pytest.param("halves a2 NW", {"a2": "NW"}, id="halves as a curve"),
        pytest.param("halves b2 EW", {"b2": "NESW"}, id="halves in one cell"),
        pytest.param("halves a1 N, b2 E", {"a1": "NES", "b2": "NES"}, id="halves in two cells"),
        pytest.param("halves b2 E", {"b2": "NES"}, id="only one of two halves"),
        pytest.param("half b2 W", {"b2": "NSW"}, id="a half"),
        pytest.param("pass curve", {}, id="a pass"),
    ],
)
def test_what_may_be_drawn(move, changed):
    assert roads_after(move, roads=STARTED) == STARTED | changed


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("straight a2 NE", "a straight is two opposite arms"),
        ("curve a2 NS", "a curve is two neighbouring arms"),
        ("halves a2 N", "must be a straight or a curve"),
        ("straight b2 EW", "only in a cell with no road"),
        ("curve a2 ES", "must meet an arm .* roads reach it at N"),
        ("curve c2 SW", "no road reaches it"),
        ("half a2 N", "never starts a cell"),
        ("half b2 EW", "one half adds one arm"),
        ("halves a1 NW, b2 E", "two halves add two arms"),
        ("halves b2 E, c2 W", "need a road in both"),
        ("half b2 N", "already has the arm N"),
        ("half b1 N", "the residence"),
        ("straight b3 NS", "b3 is closed"),
        ("straight d1 EW", "off the sheet"),
        ("curve a2", "needs its arms"),
        ("curve a2 NN", "an arm twice"),
        ("halves b2 E, b2 E", "an arm twice"),
        ("curve a2 NX", "not a set of arms"),
        ("bend a2 NE", "not a road piece"),
        ("a2 NE", "must name its piece"),
        ("", "not a piece"),
    ],
)
def test_a_refusal_names_the_rule(move, rule):
    with pytest.raises(kibitz.KibitzError, match=rule):
        problem(roads=STARTED).play(move)


def test_a_fixed_order_is_kept():
    with pytest.raises(kibitz.KibitzError, match="the order is fixed, and next is: straight"):
        problem(order="fixed").play("curve a1 ES")


def test_a_piece_is_used_once():
    with pytest.raises(kibitz.KibitzError, match=r"move 2: the pieces left are.*not curve"):
        problem().replay(["pass curve", "curve a1 ES"])


def test_the_problem_ends_with_its_pieces_or_its_targets():
    for end, cause in [
        (problem(pieces=["half"]).play("pass"), "no piece is left"),
        (problem(targets=["a1"]).play("curve a1 ES"), "every target has a road"),
    ]:
        assert end.moves() == []
        with pytest.raises(kibitz.KibitzError, match=cause):
            end.play("pass half")


def test_targets_count_pieces_and_not_passes():
    start = problem(targets=["a2"])
    assert start.value(["pass half", "curve a1 ES", "straight a2 NS"]) == 2
    with pytest.raises(kibitz.KibitzError, match="no road in a2"):
        start.value(["curve a1 ES"])


def test_a_building_pays_once_and_only_for_a_new_road():
    assert gain("curve a1 ES", "half a1 N") == (2, 0)
    assert gain("half a1 N", roads=STARTED) == (0, 0)


def test_an_edge_pays_for_a_new_arm_that_points_at_it():
    edges = [{"cell": "a1", "side": "N", "fame": 1, "money": 3}]
    assert gain("curve a1 ES", edges=edges) == (2, 0)
    assert gain("curve a1 NE", edges=edges) == (3, 3)
    assert gain("half a1 W", edges=edges, roads={"b1": "W", "a1": "NE"}) == (0, 0)


def test_a_market_sells_its_number_of_its_kind_in_order():
    assert gain("curve c1 SW", goods={"tea": [1, 2, 9], "silk": [8]}) == (0, 3)


def test_markets_share_one_stock():
    assert gain("curve c1 SW", "straight c2 NS", goods={"tea": [2, 3, 4]}) == (0, 9)


def test_a_market_for_any_goods_looks_past_a_low_price():
    goods = {"silk": [4, 4], "spice": [1, 9]}
    assert gain("curve b2 NE", "straight c2 EW", goods=goods) == (0, 10)


def test_an_earlier_market_leaves_goods_for_a_later_one():
    start = problem(goods={"tea": [5, 5], "silk": [1, 1]})
    line = ["curve b2 NE", "straight c2 EW", "halves c1 SW"]
    assert (start.value(line[:2]), start.value(line)) == (10, 12)


def test_the_weights_make_the_score():
    line, goods = ["curve a1 ES", "straight c1 EW"], {"tea": [3]}
    assert problem(goods=goods).value(line) == 7
    assert problem(goods=goods, weights={"fame": 0, "money": 5}).value(line) == 15


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  CURVE   A2 en ", "curve a2 NE"),
        ("curve a2 north, east", "curve a2 NE"),
        ("Kurve a2 NO", "curve a2 NE"),
        ("two halves b2 E and a1 N", "halves a1 N, b2 E"),
        ("halves b2 E; b2 W", "halves b2 EW"),
        ("Pass Half", "pass half"),
    ],
)
def test_loose_typing_is_understood(typed, meant):
    assert str(problem(roads=STARTED).parse(typed)) == meant


def test_the_only_next_piece_need_not_be_named():
    start = problem(order="fixed")
    assert [str(start.parse(text)) for text in ("b2 NS", "pass")] == [
        "straight b2 NS",
        "pass straight",
    ]


@pytest.mark.parametrize("seed", seeds(20))
def test_the_moves_are_just_those_that_can_be_played_and_read_back(seed):
    start = random_problem(random.Random(seed))
    arms = [(cell, side) for cell in start.province for side in SIDES]
    drawings = [merged(*some) for count in range(3) for some in combinations(arms, count)]
    playable = set()
    for move in (Placement(piece, drawn) for piece in set(start.pieces) for drawn in drawings):
        try:
            start.play(move)
        except kibitz.KibitzError:
            continue
        playable.add(move)
        assert start.parse(str(move)) == move
    assert sorted(start.moves(), key=str) == sorted(playable, key=str)


@pytest.mark.parametrize("seed", seeds(100))
def test_the_score_adds_up_by_source_and_by_move(seed):
    rng = random.Random(seed)
    start = random_problem(rng, 8)
    line = random_line(start, rng)
    details = start.details(line)
    assert details["score"] == start.value(line)
    for key in "score", "fame", "money":
        assert sum(part[key] for part in details["split"]) == details[key]
    for at, position in enumerate(start.replay(line)):
        assert start.worth(line[:at]) + position.value(line[at:]) == start.value(line)


WORDS = ["curve", "halves", "half", "pass", "a2", "b2", "a0", "z99", "N", "NE", "EW", ",", "and"]


@given(st.text() | st.lists(st.sampled_from(WORDS) | st.text(max_size=2)).map(" ".join))
def test_any_text_is_a_legal_move_or_is_refused(text):
    start = problem(roads=STARTED)
    try:
        start.play(text)
    except kibitz.KibitzError as error:
        assert str(error)
    else:
        assert start.parse(text) in start.moves()


@pytest.mark.parametrize("move", [None, 3, ("curve", "a1"), b"pass"])
def test_what_is_no_move_is_refused(move):
    with pytest.raises(kibitz.KibitzError, match="not a road piece"):
        problem().play(move)

"""Reading and writing `rajas-roads` positions."""

import json
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kibitz
from support.provinces import LEGEND, problem, random_problem, road_table
from support.seeds import seeds


@pytest.mark.parametrize("seed", seeds(40))
def test_a_position_survives_json_and_pickle(seed, tmp_path):
    rng = random.Random(seed)
    start, path = random_problem(rng, targets=seed % 2), tmp_path / "roads.json"
    for position in start, *map(start.play, start.moves()[:1]):
        path.write_text(json.dumps(position.to_dict()))
        for copy in kibitz.load(path), pickle.loads(pickle.dumps(position)):
            assert (copy, hash(copy)) == (position, hash(position))


@pytest.mark.parametrize(
    "province", [["TRt", "F.a", ".#s"], [" T  R t", "F .a ", ".\t# s"], "\nT R t\nF . a\n. # s\n"]
)
def test_spaces_in_a_province_do_not_count(province):
    assert problem(province=province) == problem()


def test_the_defaults():
    table = {"game": "rajas-roads", "pieces": "curve", "province": "R.", "roads": {"a1": "E"}}
    written = kibitz.load(table).to_dict()
    assert (written["order"], written["weights"]) == ("fixed", {"fame": 2, "money": 1})


def test_a_free_order_makes_the_listing_of_no_account():
    pieces = ["half", "curve"]
    assert problem(pieces=pieces) == problem(pieces=pieces[::-1])
    assert problem(pieces=pieces, order="fixed") != problem(pieces=pieces[::-1], order="fixed")


def edge(cell, side, **prize):
    return {"cell": cell, "side": side, **prize}


@pytest.mark.parametrize(
    ("changes", "place", "cause"),
    [
        ({"province": []}, "province", "no rows"),
        ({"province": 7}, "province", "a list of rows"),
        ({"province": ["T R t", "F ."]}, "province", "row 2 has 2 cells"),
        ({"province": ["T . t"]}, "province", "one residence"),
        ({"province": ["R R t"]}, "province", "it has 2"),
        ({"province": [".R" + "." * 11]}, "province", "the limit is 12 by 12"),
        ({"province": ["T R x"]}, "province", "c1 is 'x', which is not in the legend"),
        ({"province": ["T R f"]}, "province", "letter case matters"),
        ({"pieces": None}, "pieces", "missing"),
        ({"pieces": ["curve", "loop"]}, "pieces[2]", "not a road piece"),
        ({"pieces": ["half"] * 41}, "pieces", "the limit is 40"),
        ({"order": "random"}, "order", "not an order"),
        ({"weights": {"fame": -1}}, "weights.fame", "from 0 to 99"),
        ({"weights": {"karma": 1}}, "weights.karma", "unknown key"),
        ({"roads": {"a1": "E"}}, "roads", "the residence are missing"),
        ({"roads": {"b1": "S", "a1": "ES"}}, "roads.a1", "cut off"),
        ({"roads": {"b1": "S", "b2": "NS", "b3": "NS"}}, "roads.b3", "closed"),
        ({"roads": {"b1": "S", "f7": "NS"}}, "roads.f7", "off the sheet"),
        ({"roads": {"b1": "SX"}}, "roads.b1", "not a set of arms"),
        ({"roads": {"b1": "S", "B1": "E"}}, "roads", "given twice"),
        ({"edges": [edge("b2", "N")]}, "edges[1]", "does not end north of b2"),
        ({"edges": [edge("d1", "N")]}, "edges[1]", "off the sheet"),
        ({"edges": [edge("a1", "N")] * 2}, "edges[2]", "there is already a prize"),
        ({"edges": [edge("a1", "NW")]}, "edges[1].side", "not one side"),
        ({"edges": [edge("a1", "N", money=1.5)]}, "edges[1].money", "whole number"),
        ({"legend": LEGEND | {"T": {"building": "temple"}}}, "legend.T", "building and fame"),
        ({"legend": LEGEND | {"R": LEGEND["T"]}}, "legend.R", "a mark is one character"),
        ({"legend": LEGEND | {"t": {"market": "rice", "sells": 1}}}, "legend.t.market", "rice"),
        ({"legend": LEGEND | {"t": {"market": "tea", "sells": 0}}}, "legend.t.sells", "1 to 9"),
        ({"goods": {"rice": [1]}}, "goods.rice", "not a kind of goods"),
        ({"goods": {"tea": [1, -2]}}, "goods.tea[2]", "from 0 to 99"),
        ({"goods": {"tea": [1] * 25}}, "goods.tea", "the limit is 24"),
        ({"targets": ["d4"]}, "targets", "off the sheet"),
        ({"targets": ["here"]}, "targets[1]", "not a cell"),
        ({"selling": ["c1"]}, "selling", "not a market with a road"),
        ({"peices": []}, "peices", "unknown key"),
    ],
)
def test_an_impossible_file_gets_place_and_cause(changes, place, cause):
    with pytest.raises(kibitz.KibitzError) as refusal:
        problem(**changes)
    assert any(where == place and cause in what for where, what in refusal.value.faults)


def loads_or_is_refused(table):
    try:
        position = kibitz.load(table)
    except kibitz.KibitzError as error:
        assert str(error)
    else:
        assert kibitz.load(position.to_dict()) == position
        assert str(position)
        for move in position.moves()[:3]:
            assert position.play(str(move)).report([])


CELLS = st.sampled_from(["a1", "b1", "c1", "a2", "b2", "c3", "z9"])
ARMS = st.text("NESW", max_size=3)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | CELLS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2) | CELLS, inner),
    max_leaves=5,
)


@given(
    st.lists(st.text("..#TFtas", min_size=3, max_size=3) | st.text(max_size=4), max_size=3),
    ARMS,
    st.dictionaries(CELLS, ARMS, max_size=2),
)
def test_any_province_loads_or_is_refused(rows, home, roads):
    loads_or_is_refused(road_table(province=["TRt", *rows], roads={"b1": home} | roads))


@given(st.sampled_from([*problem().to_dict(), "targets", "selling"]), JUNK)
def test_any_value_loads_or_is_refused(key, value):
    loads_or_is_refused(road_table(**{key: value}))

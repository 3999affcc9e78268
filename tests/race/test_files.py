import itertools
import json
import pickle
import random

import pytest

import kibitz
from kibitz.games.touria.edition.file import house_text
from support.races import house_table, race, race_table, random_race


@pytest.mark.parametrize("seed", range(20))
def test_a_position_survives_json_and_pickle(seed):
    position = random_race(random.Random(seed))
    for copy in (
        kibitz.load(json.loads(json.dumps(position.to_dict()))),
        pickle.loads(pickle.dumps(position)),
    ):
        assert (copy, hash(copy)) == (position, hash(position))


def test_an_edition_file_is_found_beside_the_position(tmp_path):
    (tmp_path / "mine.toml").write_text(house_text().replace("free_steps = 3", "free_steps = 5"))
    (tmp_path / "race.json").write_text(json.dumps(race_table(edition="mine.toml")))
    position = kibitz.load(tmp_path / "race.json")
    assert position.to_dict()["edition"]["free_steps"] == 5


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"pawn": "m1"}, "pawn: 'm1' is not a place where the pawn can stand"),
        ({"pawn": "tournament"}, "pawn: 'tournament' is not a place where the pawn can stand"),
        ({"mines": {"m1": "black, black"}}, "mines.m1: a mine never holds two black"),
        ({"mines": {"m1": "red, red, red"}}, "mines.m1: a mine holds at most two"),
        ({"mines": {"m9": "red"}}, "mines.m9: 'm9' is not a mine"),
        ({"mines": {"m1": "red", "M1": "blue"}}, "mines: 'M1' is given twice"),
        ({"hand": {"gems": ["purple"] * 4}, "mines": {"m1": "purple, purple"}}, "6 are purple"),
        ({"hand": {"items": "locket, locket"}, "offer": "locket"}, "3 are locket"),
        ({"hand": {"gold": -1}}, "hand.gold: must be from 0"),
        ({"hand": {"gold": True}}, "hand.gold: must be a whole number"),
        ({"hand": {"golt": 1}}, "hand.golt: unknown key; did you mean 'gold'"),
        ({"hand": {"gems": ["red", "gren"]}}, r"hand.gems\[2\]: 'gren' .* did you mean 'green'"),
        ({"towers": {"nw": "dragon"}}, "towers.nw: this tower has no dragon"),
        ({"offer": "key, key, key"}, "offer: the fairy offers at most two"),
        ({"orders": {"4": "red"}}, "orders.4: no order for 4 gold asks for red"),
        ({"orders": {"3": "red"}}, "orders.3: '3' is not an order's value"),
        ({"future": {"items": "key"}}, "future.items: .* empty offer"),
        ({"future": {"orders": {"2": [["red"]]}}}, "future.orders.2: no order for 2 gold is open"),
        ({"future": {"draws": ["red"] * 251}}, "future.draws: has 251 entries; the limit is 250"),
        ({"format": 2}, "format: format 2 is from a newer Kibitz"),
        ({"game": "tourria-race"}, "game: .* did you mean 'touria-race'"),
        ({"edition": "nowhere.toml"}, "edition: 'nowhere.toml' is no file"),
        ({"goal": 0}, "goal: must be from 1 to 20"),
    ],
)
def test_an_impossible_position_gets_its_place_and_cause(changes, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        race(**changes)


def test_all_faults_come_at_once():
    with pytest.raises(kibitz.KibitzError) as error:
        race(pawn="m1", die="pink", colour="red")
    assert [line.split(":")[0] for line in str(error.value).splitlines()] == [
        "pawn",
        "die",
        "colour",
    ]


ROADS = house_table()["roads"]
SHORT_CUTS = list(itertools.product(["m2", "m3", "m5", "m6"], ["m1", "m4", "trader", "goldsmith"]))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"roads": [*ROADS, ["m1", "m7"]]}, r"edition.roads\[19\]\[2\]: 'm7' is not a place"),
        ({"roads": [*ROADS, ["m1", "castle"]]}, "listed twice"),
        ({"roads": [*ROADS, ["m1", "tournament"]]}, "not a place with roads"),
        ({"roads": [road for road in ROADS if "thief" not in road]}, "no walk leads .* to thief"),
        ({"roads": ROADS + SHORT_CUTS}, "over 500,000 walks"),
        ({"towers": house_table()["towers"] | {"nw": ["trader"] * 4}}, "four different faces"),
        ({"doors": [{"gold": 1}]}, "exactly one door"),
        ({"items": {"a;b": {}}}, "a name holds no"),
    ],
)
def test_a_faulty_edition_gets_its_place_and_cause(changes, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        race(edition=house_table(**changes))

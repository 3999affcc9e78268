"""Earlier releases' pickles still load, and a new pickle holds only the file format.

`pickles.json.xz` is from the first release. Each case has a position or record as its `file`,
its `pickles` in protocols 2 to 5, before and after use, the `count` of its moves, and some of
those as a pickle, `moves`, and as `notations`. Pickles are in hexadecimal.

`pickles-1967da2.json.xz` is from the last release before the modules were put into folders. Each
case has a record's `file`, and as pickles the `record`, its `moves`, and its last position by its
`fields`, as one that no file can hold is pickled. `last` is that position's file.
"""

import copy
import dataclasses
import json
import lzma
import pickle
import pickletools
import subprocess
import sys

import pytest

import kibitz
from support.stored import FOLDER

CASES = json.loads(lzma.decompress((FOLDER / "pickles.json.xz").read_bytes()))
LATER = json.loads(lzma.decompress((FOLDER / "pickles-1967da2.json.xz").read_bytes()))


def from_file(name):
    table = CASES[name]["file"]
    return kibitz.load_record(table) if "record" in table else kibitz.load(table)


def position_of(stored):
    return stored.position if isinstance(stored, kibitz.Record) else stored


def names_in(stored):
    steps = pickletools.genops(pickle.dumps(stored, 2))
    return {name for step, name, _ in steps if step.name == "GLOBAL"}


@pytest.mark.parametrize("name", CASES)
def test_an_old_pickle_is_whole_and_can_be_played(name):
    case, expected = CASES[name], from_file(name)
    moves = pickle.loads(bytes.fromhex(case["moves"]))
    assert [str(move) for move in moves] == case["notations"]
    for data in case["pickles"]:
        stored = pickle.loads(bytes.fromhex(data))
        assert stored in {expected} and stored.to_dict() == case["file"]
        for move in moves:
            assert position_of(stored).play(move) == position_of(expected).play(str(move))
    assert len(position_of(stored).moves()) == case["count"]
    assert position_of(stored).svg() == position_of(expected).svg()


@pytest.mark.parametrize("name", LATER)
def test_a_pickle_that_names_the_flat_folders_is_whole(name):
    case = LATER[name]
    record, moves, last = (
        pickle.loads(bytes.fromhex(case[key])) for key in ("record", "moves", "fields")
    )
    assert record == kibitz.load_record(case["file"]) and record.position.to_dict() == case["last"]
    assert [str(move) for move in moves] == case["file"]["record"]["moves"]
    assert record.start.replay(moves) == list(record.positions)
    assert last in {record.position} and last.moves() == record.position.moves()
    with kibitz.language("de"):
        assert all(map(record.start.say, moves)) and record.start.describe(moves)


@pytest.mark.parametrize("name", CASES)
def test_a_new_pickle_names_only_a_public_loader(name):
    stored = from_file(name)
    loader = "load_record" if isinstance(stored, kibitz.Record) else "load"
    assert names_in(stored) == {f"kibitz {loader}"}
    assert pickle.loads(pickle.dumps(stored)) in {stored}


@pytest.mark.parametrize("age", ["old", "new"])
def test_a_pickle_loads_before_kibitz_is_imported(age):
    name = "touria house record"
    old = bytes.fromhex(CASES[name]["pickles"][0])
    script = "import json, pickle, sys; print(json.dumps(pickle.load(sys.stdin.buffer).to_dict()))"
    data = old if age == "old" else pickle.dumps(from_file(name))
    printed = subprocess.check_output([sys.executable, "-c", script], input=data)
    assert json.loads(printed) == CASES[name]["file"]


def test_a_pickle_does_not_need_the_file_of_its_edition(tmp_path):
    file = tmp_path / "touria-edition.toml"
    file.write_text(file.read_text("utf-8").replace("free_steps = 3", "free_steps = 4"), "utf-8")
    position = kibitz.new("touria", seed=1, edition=file)
    data = pickle.dumps(position)
    file.unlink()
    assert pickle.loads(data) == position != kibitz.new("touria", seed=1)


def test_a_position_that_no_file_can_hold_still_pickles():
    table = kibitz.example("touria-race").to_dict()
    start = kibitz.load(
        table | {"hand": {"gold": 9999, "gems": ["red", "blue"], "items": ["purse"]}}
    )
    after = next(filter(lambda p: p.hand.gold > 9999, map(start.play, start.moves())))
    with pytest.raises(kibitz.KibitzError, match="gold"):
        kibitz.load(after.to_dict())
    for stored in (after, kibitz.Record(after)):
        assert pickle.loads(pickle.dumps(stored)) == stored


@dataclasses.dataclass(frozen=True)
class Labelled(type(kibitz.example("rajas-combo"))):
    label: str = ""


def test_a_subclass_keeps_its_class_and_its_fields():
    position = Labelled(**vars(kibitz.example("rajas-combo")), label="mine")
    assert pickle.loads(pickle.dumps(position)) == position


@pytest.mark.parametrize("name", ["rajas-roads", "touria own record"])
def test_copies_are_equal(name):
    stored = from_file(name)
    assert copy.copy(stored) == stored == copy.deepcopy(stored)

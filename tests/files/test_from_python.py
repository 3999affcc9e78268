"""Arguments as Python users pass them."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import kibitz
from support.in_process import printed
from support.stored import POSITIONS, SAMPLES, path_of, read, table_of


def as_numpy(value):
    if isinstance(value, dict):
        return {key: as_numpy(part) for key, part in value.items()}
    if isinstance(value, list):
        return list(map(as_numpy, value))
    return np.array(value)[()]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_table_of_numpy_values(name):
    loaded = read(name, as_numpy(table_of(name)))
    assert json.dumps(loaded.to_dict()) == json.dumps(read(name, table_of(name)).to_dict())


GAME = kibitz.new("rajas", 2, 1)
RECORD = kibitz.Record(GAME).play(GAME.moves()[0]).play("1 resigns")


@pytest.mark.parametrize(
    "call",
    [
        lambda n: kibitz.new("touria", n(3), n(200), goal=n(5)),
        lambda n: kibitz.new("rajas", n(3), n(200)),
        lambda n: kibitz.derive(GAME, n(2), n(1), turns=n(2)).problem,
        lambda n: RECORD.undo(n(1)).note("hasty", n(1)).deal(n(1)),
        lambda n: kibitz.odds.dragon(swords=n(2)),
        lambda n: kibitz.odds.break_even(prize=n(2)),
        pytest.param(
            lambda n: kibitz.best(GAME, n(2), n(60), n(200), n(200), workers=n(1)),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_numpy_number_acts_as_the_int(call):
    one, other = (call(kind).to_dict() | {"seconds": 0} for kind in (np.uint8, int))
    assert json.dumps(one) == json.dumps(other)


def test_the_home_folder_in_every_path(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.chdir(tmp_path)
    printed("edition", "rajas", "--out", "~/mine.toml", "--svg", "~/mine.svg")
    printed("edition", "~/mine.toml")
    printed("new", "rajas", "--edition", "~/mine.toml", "--seed", 1, "--out", "~/game.toml")
    printed("play", "~/game.toml", GAME.moves()[0])
    kibitz.save(kibitz.load_record(Path("~/game.toml")), "~/copy.json")
    assert kibitz.load("~/copy.json") == GAME.play(GAME.moves()[0])
    kibitz.save(GAME, "~draft.toml")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "~draft.toml"]


@pytest.mark.parametrize("name", POSITIONS)
def test_open_files_and_text(name):
    path = path_of(name)
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        loaded = {kibitz.load(binary), kibitz.load(text), kibitz.loads(path.read_text("utf-8"))}
    assert loaded == {kibitz.load(path)}


def test_what_is_no_readable_file():
    (closed := io.StringIO()).close()
    for source, cause in (
        (closed, "closed file"),
        ('game = "rajas"\nplayers = 2', "loads"),
        (3, "3"),
    ):
        with pytest.raises(kibitz.KibitzError, match=cause):
            kibitz.load(source)


def test_a_subclass_of_record_stays_one():
    class ClubGame(kibitz.Record):
        pass

    assert type(ClubGame(GAME).play(GAME.moves()[0]).deal(1).note("good").undo()) is ClubGame


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        lambda: kibitz.solve(kibitz.example("rajas-combo")),
        lambda: kibitz.best(kibitz.example("rajas-roads")),
        lambda: kibitz.best(GAME, nodes=50),
        lambda: kibitz.explain(GAME, time=0.05),
        lambda: kibitz.review(RECORD, nodes=50),
        lambda: kibitz.networks(kibitz.example("rajas-roads")),
        lambda: kibitz.trade_off(kibitz.example("rajas-roads")),
        lambda: kibitz.daily("2027-01-04", "roads"),
        lambda: kibitz.odds.dragon(swords=1),
    ],
)
def test_a_result_survives_pickling(call):
    copy = pickle.loads(pickle.dumps(result := call()))
    assert (copy.to_dict(), str(copy)) == (result.to_dict(), str(result))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["race", "roads", "combo"])
def test_a_pickled_explanation_keeps_its_graph(name):
    told = kibitz.daily("2027-01-04", name).explain()
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(told))))
    assert (copy.to_dict(), copy.graphml()) == (told.to_dict(), told.graphml())

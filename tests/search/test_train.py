"""`train`, and the files of weights."""

import json
import os
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import kibitz
from kibitz.solver.entries import compiled_game
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.weights import adapted, find_weights, path_for, save_weights
from kibitz.solver.training.reinforcement import Trainer, sequential_test
from support.engines import engine_for
from support.in_process import command

EDITIONS = Path(__file__).parent.parent / "editions"
GAMES = ["touria", "rajas"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, no_trained_weights):
    monkeypatch.setenv("KIBITZ_DATA", str(tmp_path))
    return tmp_path / "weights"


def far(game):
    return kibitz.new(game, seed=0, edition=EDITIONS / f"{game}-far.toml")


def weights_of(position):
    return find_weights(compiled_game(position))


def train(game, monkeypatch, lead, **options):
    """With the match's result given, since a short run may or may not get stronger."""
    monkeypatch.setattr(Trainer, "beats", lambda *_: lead > 0)
    return kibitz.train(EDITIONS / f"{game}-far.toml", 0.3, **options)


@pytest.mark.parametrize("game", GAMES)
def test_best_finds_the_weights_and_a_second_run_goes_on(game, monkeypatch, folder):
    assert "trained on another edition, 'house'" in str(kibitz.best(far(game), nodes=10))
    first = train(game, monkeypatch, lead=1)
    assert first["improved"] and [Path(first["path"])] == list(folder.iterdir())
    assert "another edition" not in str(kibitz.best(far(game), nodes=10))
    second = train(game, monkeypatch, lead=1)
    assert weights_of(far(game))[0].games == first["games"] + second["games"] > 0

    table = far(game).to_dict()
    table["edition"]["name"] = "the same by another name"
    assert weights_of(kibitz.load(table))[0].path == Path(first["path"])
    assert weights_of(kibitz.new(game, seed=0))[0].path.parent != folder


def test_weights_that_lose_their_match_are_not_kept(monkeypatch, folder):
    done = train("rajas", monkeypatch, lead=-1)
    assert (done["improved"], done["path"], list(folder.iterdir())) == (False, None, [])


@pytest.mark.parametrize(("mean", "passes"), [(0, range(11)), (0.015, range(90, 101))])
def test_the_sequential_test_keeps_its_risks(mean, passes):
    def verdict(leads):
        verdicts = (sequential_test(leads[:n], 0.015) for n in range(24, len(leads), 24))
        return next(one for one in verdicts if one is not None)

    runs = np.random.default_rng(0).normal(mean, 0.1, (100, 3000))
    assert sum(map(verdict, runs)) in passes


def test_a_cluster_plays_the_games():
    distributed = pytest.importorskip("distributed")
    local = {"processes": False, "protocol": "tcp", "host": "127.0.0.1"}
    with distributed.LocalCluster(n_workers=1, dashboard_address=None, **local) as cluster:
        done = kibitz.train("house", 0.2, game="rajas", scheduler=cluster.scheduler_address)
    assert done["games"]


def test_a_fresh_start_that_is_still_weak_loses_its_match(folder):
    done = kibitz.train("house", 0.3, game="rajas", fresh=True)
    assert done["games"] and not done["improved"] and not list(folder.iterdir())


def test_a_cancelled_run_leaves_the_file_as_it_was(monkeypatch):
    path, cancel = Path(train("touria", monkeypatch, lead=1)["path"]), threading.Event()
    before = path.read_bytes()

    def watch(progress):
        if progress.stage.startswith("training"):
            cancel.set()

    done = kibitz.train(EDITIONS / "touria-far.toml", progress=watch, cancel=cancel)
    assert not done["improved"] and path.read_bytes() == before


@pytest.mark.parametrize("game", GAMES)
def test_training_starts_from_the_same_judgement(game):
    engine, (weights, _) = engine_for(far(game)), weights_of(far(game))
    state, compiled = engine.compiled.encode(far(game)), engine.compiled
    own = Engine(compiled, adapted(weights.networks, compiled.layout), fitted=True)
    assert own.evaluate(state)[0] == pytest.approx(engine.evaluate(state)[0], abs=1e-5)


def stored(folder):
    position = kibitz.new("touria", seed=0)
    weights = replace(weights_of(position)[0], path=path_for("touria", "house"))
    folder.mkdir()
    save_weights(weights, compiled_game(position))
    return position, weights.path


@pytest.mark.parametrize("size", [0, 10, 5000])
def test_a_file_that_is_cut_short_is_named(folder, size):
    position, path = stored(folder)
    os.truncate(path, size)
    with pytest.raises(kibitz.KibitzError, match=f"{path.name}: this is not a whole file"):
        kibitz.best(position, nodes=1)


def rewritten(path, **changes):
    arrays = dict(np.load(path)) | changes
    np.savez(path, **{name: array for name, array in arrays.items() if array is not None})


def flipped(path, offset):
    data = bytearray(path.read_bytes())
    data[data.index(b"PK\x01\x02", data.index(b"PK\x01\x02") + 500) + offset] ^= 0x20
    path.write_bytes(data)


def shipped(game, players):
    return weights_of(kibitz.new(game, players, 0))[0].path


DAMAGES = {
    "method": lambda path: flipped(path, 10),
    "flags": lambda path: flipped(path, 8),
    "hidden entries": lambda path: flipped(path, 33),
    "a block's name": lambda path: flipped(path, 58),
    "huge": lambda path: rewritten(path, mixing=np.full((128, 128), 3e38, "f4")),
    "one number for all": lambda path: rewritten(path, heads=np.float32(1)),
    "no layer": lambda path: rewritten(path, heads=None),
    "no edition": lambda path: rewritten(path, about=json.dumps({"format": 1, "edition": {}})),
    "the other game": lambda path: shutil.copy(shipped("rajas", 2), path),
    "the solo game": lambda path: shutil.copy(shipped("touria", 1), path),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_bad_file_is_named_and_stops_no_other_edition(folder, damage):
    position, path = stored(folder)
    DAMAGES[damage](path)
    result = command("best", "-", "--lang", "de", stdin=json.dumps(position.to_dict()).encode())
    assert result.status == 2 and result.err.count("\n") == 1
    assert f"{path}: diese " in result.err
    assert kibitz.best(far("touria"), nodes=1).moves


def test_a_copy_that_cannot_be_read_is_passed_over_with_a_note(folder):
    folder.mkdir()
    (folder / "touria-from-ada.npz").write_text("not found")
    notes = kibitz.best(kibitz.new("touria", seed=0), nodes=1).notes
    assert any("touria-from-ada.npz holds no weights" in note for note in notes)


def test_a_second_run_on_one_edition_is_refused(monkeypatch):
    refusals = []

    def meanwhile(progress):
        if progress.stage.startswith("training") and not refusals:
            refusals.append(command("train", EDITIONS / "rajas-far.toml", "--time", "0,1"))

    assert train("rajas", monkeypatch, lead=1, progress=meanwhile)["improved"]
    assert refusals[0].status == 2 and "being written by another run" in refusals[0].err


def test_weights_that_arrive_during_the_match_are_not_replaced_unplayed(monkeypatch, folder):
    def match(*_):
        weights = weights_of(kibitz.new("rajas", seed=0))[0]
        path, edition = folder / "rajas-copied.npz", far("rajas").to_dict()["edition"]
        save_weights(replace(weights, path=path, edition=edition), compiled_game(far("rajas")))
        return 1

    monkeypatch.setattr(Trainer, "beats", match)
    assert not kibitz.train(EDITIONS / "rajas-far.toml", 0.3)["improved"]
    assert [path.name for path in folder.iterdir()] == ["rajas-copied.npz"]


def test_a_newer_format_is_refused(folder):
    position, path = stored(folder)
    np.savez(path, about=json.dumps({"format": 3}))
    with pytest.raises(kibitz.KibitzError, match="format 3, from a newer release"):
        kibitz.best(position, nodes=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"edition": "house"}, "for a built-in edition such as house, give its game too"),
        ({"edition": 3}, "an edition is a path or a table"),
        ({"edition": {"name": "mine"}}, "an edition names its game"),
        ({"edition": "house", "game": "chess"}, "not a game"),
        ({"edition": "house", "game": "rajas", "time": -1}, "time must be"),
        ({"edition": "house", "game": "rajas", "time": float("inf")}, "a week"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.train(**arguments)


def test_a_folder_that_cannot_be_written_is_refused_before_the_training(folder):
    folder.touch()
    with pytest.raises(kibitz.KibitzError, match="cannot be written"):
        kibitz.train("house", game="rajas")
    assert "KIBITZ_DATA wählst du" in command("train", "house", "--game=rajas", "--lang=de").err

"""A file of every format still means what it meant when it was stored.

Puzzles' IDs, banks and players' progress are stored with the tests of puzzles and publishing.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import kibitz
from kibitz.games.core.kinds import KINDS
from kibitz.solver.entries import compiled_game
from support.engines import engine_for
from support.stored import FOLDER, table_of

MEANINGS = json.loads((FOLDER / "meanings.json").read_text("utf-8"))


@pytest.mark.parametrize("file", MEANINGS)
def test_a_position_or_record(file):
    position, meaning = kibitz.load(file), MEANINGS[file]
    assert position.to_dict() == meaning["position"]
    assert kibitz.load(meaning["position"]) == position
    assert len(position.moves()) == meaning["moves"]


def test_every_kind_of_position_is_stored():
    assert {meaning["position"]["game"] for meaning in MEANINGS.values()} == set(KINDS)


@pytest.mark.parametrize(
    ("file", "value"), [("touria-race.toml", 6), ("rajas-roads.toml", 19), ("rajas-combo.toml", 18)]
)
def test_a_problem_has_its_answer(file, value):
    assert kibitz.solve(kibitz.load(file)).value == value


@pytest.mark.parametrize("file", ["touria-record.toml", "rajas-record.json"])
def test_a_record_is_written_as_it_was(file):
    kibitz.save(kibitz.load_record(file), f"again-{file}")
    assert kibitz.load_record(f"again-{file}") == kibitz.load_record(file)
    assert [str(move) for move in kibitz.load_record(file).moves] == stored_moves(file)


def stored_moves(file):
    return table_of(Path(file).stem)["record"]["moves"]


@pytest.mark.parametrize(
    ("game", "name", "file"),
    [
        ("touria", "house", "touria-edition.toml"),
        ("rajas", "house", "rajas-edition.toml"),
        ("rajas", "house-night", "rajas-night-edition.toml"),
    ],
)
def test_a_house_edition_never_changes(game, name, file):
    """Files name it and do not hold it."""
    assert kibitz.new(game, seed=1, edition=file) == kibitz.new(game, seed=1, edition=name)


@pytest.mark.parametrize("file", ["touria-record.toml", "touria-solo.toml", "rajas-record.json"])
def test_trained_weights_judge_as_they_did(file, tmp_path, monkeypatch):
    """Weights of format 1, with made-up numbers in every array, and the values that 0.1.0 gave."""
    positions = kibitz.load_record(file).positions[:60:6]
    compiled, folder = compiled_game(positions[0]), tmp_path / "weights"
    folder.mkdir()
    monkeypatch.setenv("KIBITZ_DATA", str(tmp_path))
    shapes = json.loads(Path("weights-1.json").read_text("utf-8"))[f"{compiled.name}-house"]
    arrays = {
        name: (((np.arange(np.prod(shape)) + 97 * n) ** 2 % 1009 % 17 - 8) / 64).reshape(shape)
        for n, (name, shape) in enumerate(shapes.items())
        if shape
    }
    about = {"format": 1, "edition": positions[0].to_dict()["edition"], "name": "", "games": 1}
    np.savez(
        folder / f"{compiled.name}-own.npz", about=json.dumps(about | {"seconds": 1}), **arrays
    )
    values = [engine_for(one).evaluate(compiled.encode(one))[0][0] for one in positions]
    stored = json.loads(Path("weights-1-values.json").read_text("utf-8"))[file]
    assert np.array(values) == pytest.approx(np.array(stored), abs=1e-4)

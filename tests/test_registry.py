"""One registration gives a new game files, records, `solve`, `best` and `explain`."""

import pickle
from unittest import mock

import pytest

import kibitz
from kibitz.games.core.kinds import KINDS
from kibitz.solver.entries import PROBLEMS, register
from support.in_process import answer, command, printed
from support.stones import ENTRY, Stones

SIX = {"game": "stones", "pile": 6}  # 3 + 3; the greedy 4 + 1 + 1 takes a move more


@pytest.fixture
def six():
    with mock.patch.dict(KINDS), mock.patch.dict(PROBLEMS):
        register(ENTRY)
        yield kibitz.load(SIX)


def texts(things):
    return [str(thing) for thing in things]


@pytest.mark.parametrize("name", ["six.toml", "six.json"])
def test_positions_and_records_are_saved_and_loaded(six, tmp_path, name):
    kibitz.save(six, tmp_path / name)
    assert kibitz.load(tmp_path / name) == pickle.loads(pickle.dumps(six)) == Stones(6)
    kibitz.save(kibitz.Record(six).play("take 4", "take 1"), tmp_path / name)
    record = kibitz.load_record(tmp_path / name)
    assert (record.start, record.position, record.undo().position) == (six, Stones(1), Stones(2))


def test_faults_in_its_files_are_named(six):
    with pytest.raises(kibitz.KibitzError, match="did you mean 'stones'"):
        kibitz.load(SIX | {"game": "stone"})
    with pytest.raises(kibitz.KibitzError, match=r"pile: .*99"):
        kibitz.load(SIX | {"pile": 100})
    with pytest.raises(kibitz.KibitzError, match=r"record\.moves: move 2"):
        kibitz.load(SIX | {"record": {"moves": ["take 4", "take 3"]}})


def test_solve(six):
    solution = kibitz.solve(six)
    assert (solution.status, texts(solution.line)) == ("optimal", ["take 3", "take 3"])


def test_an_engine_that_it_lacks_is_refused(six):
    with pytest.raises(kibitz.KibitzError, match="stones has no cpsat engine"):
        kibitz.solve(six, "cpsat")
    with pytest.raises(kibitz.KibitzError, match="stones has no CP-SAT model"):
        kibitz.model(six)


def test_best(six):
    analysis = kibitz.best(six)
    assert (analysis.status, analysis.ties) == ("proved", 1)
    values = {str(move.move): (move.value, move.loss) for move in analysis.moves}
    assert values == {"take 3": (2, 0), "take 1": (3, 1), "take 4": (3, 1)}
    assert analysis.moves[0].reason == "Leaves a pile of 3 stones."


def test_explain(six):
    explanation = kibitz.explain(six, why_not="take 4")
    assert (explanation.status, explanation.count) == ("proved", 1)
    assert {
        "2 moves, proved best.",
        "The plan: take 3; then take 3.",
        "After it, the best that is left is 3 moves instead of 2.",
        "A pile of 2 stones needs 2 more moves.",
        "On turn 1, every best line picks 3.",
        "No better with 1 stone fewer.",
        "With 2 stones fewer: 1 move.",
    } <= set(texts(explanation.facts))
    assert "a pile of 3 stones" in explanation.html()
    assert kibitz.explain(Stones(7)).count == 2  # 3 + 4, and 4 + 3


def test_the_commands(six, tmp_path):
    kibitz.save(six, file := tmp_path / "six.toml")
    assert answer("solve", file)["piles"] == [6, 3, 0]
    assert answer("best", file)["moves"][0]["move"] == "take 3"
    assert "This is the only best line." in printed("explain", file)
    printed("play", file, "take 4")
    assert answer("solve", file)["line"] == ["take 1", "take 1"]
    assert "you cannot take 3" in command("play", file, "take 3").err


def test_a_kind_is_registered_once(six):
    with pytest.raises(ValueError, match="already registered"):
        register(ENTRY)


def test_without_the_registration_the_game_is_unknown():
    with pytest.raises(kibitz.KibitzError, match="'stones' is not a kind of position"):
        kibitz.load(SIX)
    for call in (kibitz.solve, kibitz.best, kibitz.explain):
        with pytest.raises(kibitz.KibitzError, match="'stones' is not registered"):
            call(Stones(6))

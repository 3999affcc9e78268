"""Puzzles, hints, verdicts and banks in German. The site's tests are in tests/publishing."""

import pickle

import pytest

import kibitz
from kibitz.puzzles.generate.generating import LEAST_GRADES
from kibitz.puzzles.kinds import PROBLEMS
from kibitz.puzzles.wording import say_theme
from support.in_process import answer, command, printed
from support.puzzles import english_in

WEDNESDAY = "2027-01-06"


def said(puzzle):
    steps = zip(puzzle.solution.positions, puzzle.solution, strict=False)
    return [position.say(move, lang="de") for position, move in steps]


@pytest.mark.parametrize("kind", PROBLEMS)
def test_a_puzzle_is_the_same_and_keeps_its_language(kind):
    german, english = (kibitz.daily(WEDNESDAY, kind, lang=lang) for lang in ("de", "en"))
    assert german == english and hash(german) == hash(english)
    assert german.to_dict() | {"goal": english.goal} == english.to_dict()
    copy, line = pickle.loads(pickle.dumps(german)), said(german)
    tries = (line, [], line[:1], [line[0], "tanze"], copy.position.moves()[-1])
    verdicts = [copy.check(moves) for moves in tries]
    assert "Der erste Fehler" in str(verdicts[-1])
    assert [bool(verdict) for verdict in verdicts] == [True, False, False, False, False]
    texts = [copy, copy.goal, copy.solution, copy.explain(), *copy.hints(), *verdicts]
    assert not english_in("\n".join(map(str, texts)))
    with kibitz.language("de"):
        assert "Grade 3 of 5" in str(english) and english.hints()[-1].startswith("Play: ")
        verdict = english.check(line)
    assert str(verdict).startswith("Solved") and verdict == verdicts[0]
    assert verdicts[0].to_dict().keys() == {"solved", "value", "par", "lost_at", "message"}


@pytest.mark.parametrize(("kind", "gap"), [("Wettlauf", " | "), ("straßen", ", "), ("Kombo", "; ")])
def test_the_moves_of_the_hints_can_be_typed_back(kind, gap):
    asked, played = ("--date", WEDNESDAY, "--kind", kind, "--lang", "de"), []
    while True:
        last = answer("hint", *played, *asked, "--all")["hints"][-1]
        if not last.startswith("Spiele: "):
            break
        played += last.removeprefix("Spiele: ").split(" | ")
    assert printed("check", gap.join(played), *asked).startswith("Gelöst")


def test_a_practice_puzzle_is_the_same_and_takes_a_german_theme():
    german = kibitz.practice("Kombo", 1, theme="Straße zum Markt", lang="de")
    assert german == kibitz.practice("combo", 1, theme="market-road")
    assert "market-road" in german.themes and str(german).startswith("Kombo-Rätsel zum Üben")
    with kibitz.language("de"):
        assert all(say_theme(theme) != theme for some in LEAST_GRADES.values() for theme in some)


def test_a_bank_has_the_same_bytes_in_any_language(tmp_path, monkeypatch):
    kibitz.bank(tmp_path / "english", 2, kind="combo", grade=1, workers=1)
    monkeypatch.setenv("KIBITZ_LANG", "de")
    for count in (1, 2):
        kibitz.bank(tmp_path / "german", count, kind="combo", grade=1, workers=1)
    assert (tmp_path / "german").read_bytes() == (tmp_path / "english").read_bytes()


@pytest.mark.parametrize(
    "words",
    [
        ("daily", "--date", "01/04/2027"),
        ("daily", "--date", "31.2.2027"),
        ("daily", "--kind", "Schach"),
        ("daily", "--theme", "fork"),
        ("daily", "--theme", "quiet-turn", "--grade", "1"),
        ("daily", "--seed", "1", "--date", WEDNESDAY),
    ],
)
def test_errors_are_german(words):
    result = command(*words, "--lang", "de")
    assert result.err and not english_in(result.err)

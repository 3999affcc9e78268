"""Duels: the calendar, and what a player is told."""

import datetime
import json
import pickle
from xml.etree import ElementTree

import pytest

import kibitz
from kibitz.puzzles.duels.reading import duel_of
from kibitz.puzzles.generate.generating import LEAST_GRADES
from support.command import run
from support.duels import holds_goal, winner
from support.puzzles import daily, english_in, golden_duels, pin, regenerated

FORTNIGHT = [f"2027-01-{day:02}" for day in range(4, 18)]  # each game on each weekday
FIRST_HOME, FAR_AWAY, HATE_DRAFT = "2027-01-05", "2027-01-07", "2027-01-06"


def duel(date):
    return daily(date, "duel")


def test_the_games_take_turns_and_no_duel_of_the_year_comes_twice():
    entries = list(golden_duels().values())
    assert len({entry["id"] for entry in entries}) == len(entries) == 365
    assert [duel(date).position.game for date in FORTNIGHT] == ["rajas", "touria"] * 7
    assert {theme for entry in entries for theme in entry["themes"]} == set(LEAST_GRADES["duel"])


@pytest.mark.parametrize("date", FORTNIGHT[:4])
def test_a_regenerated_duel_is_the_pinned_one(date):
    assert pin(regenerated(date, "duel").to_dict()) == golden_duels()[date, "duel"]


@pytest.mark.parametrize("date", FORTNIGHT)
def test_the_solution_wins_and_a_wrong_move_is_refuted_under_the_rules(date):
    puzzle = duel(date)
    start = puzzle.position
    assert kibitz.load(puzzle.id) == start and pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert puzzle.check(puzzle.solution).solved
    assert puzzle.check(puzzle.hints()[-1].removeprefix("Play: ")).solved
    verdicts = (puzzle.check([move]) for move in start.moves()[::7] + start.moves()[:3])
    refuted = [start.replay(one.refutation)[-1] for one in verdicts if one.value == 0]
    assert refuted
    for end in refuted:
        assert holds_goal(end, 1) if start.game == "touria" else end.shares[0] < 1


@pytest.mark.parametrize("date", [FIRST_HOME, FAR_AWAY, HATE_DRAFT])
def test_brute_force_confirms_a_solution(date):
    puzzle = duel(date)
    assert winner(puzzle.position)(puzzle.position.replay(puzzle.solution.line)[-1])


def test_from_wednesday_the_die_that_scores_most_loses():
    for date in FORTNIGHT[::2]:
        game, prover = duel(date).position, duel_of(duel(date).position)
        scores = {move: prover.best_rank(game.play(move), 0)[0] for move in game.moves()}
        greedy = [move for move, score in scores.items() if score == max(scores.values())]
        wins = any(prover.wins(game.play(move)) for move in greedy)
        assert wins == (datetime.date.fromisoformat(date).weekday() < 2)


@pytest.mark.parametrize(
    ("answer", "value", "words"),
    [
        ("nw to fountain via m2; drop black; again drop black", 1, "enter the castle before"),
        ("1. nw to fountain via m2 (blue) | drop black | again | pass", 1, "Solved"),
        ("nw to fountain via m2; drop black", None, "Not finished"),
        (
            "nw to fountain via m2; drop black; pass",
            0,
            "After move 3, 'pass', north cannot be stopped",
        ),
        ("nw to fountain via m2; drop black; again; draw red; sw to thief", None, "turn is over"),
        ("nw to dragon", None, "Move 1 cannot be played: the nw tower shows the fountain"),
        ("turn nw; nw to", None, "Move 1 cannot be played"),
        ("nw to fountain via m2; take 2 swords", None, "Move 2 cannot be played"),
        ("", None, "no moves"),
    ],
)
def test_answers_as_people_type_them(answer, value, words):
    verdict = duel(FIRST_HOME).check(answer)
    assert (verdict.value, verdict.solved) == (value, value == 1) and words in verdict.message


def test_the_commands_take_a_duels_id(tmp_path):
    puzzle, picture = duel(FAR_AWAY), tmp_path / "duel.svg"
    printed = run("daily", "--date", FAR_AWAY, "--kind", "Duell", "--svg", picture).stdout
    assert puzzle.id in printed and "north nw goldsmith" in printed
    words = " ".join(ElementTree.parse(picture).getroot().itertext())
    for part in (puzzle.id, FAR_AWAY, "Grade 3 of 5", "Par: 1 turn", "sure to reach the goal"):
        assert part in words
    wrong = run("check", puzzle.id, "sw to fountain", "--json")
    assert wrong.returncode == 1 and json.loads(wrong.stdout)["refutation"][0] == "sw to fountain"
    assert puzzle.hints()[-1] in run("hint", puzzle.id, "--all").stdout
    told = run("explain", puzzle.id, "--why-not", "sw to fountain").stdout
    assert "The threat:" in told and told.count("Why not") == 1


@pytest.mark.parametrize("date", [FAR_AWAY, HATE_DRAFT])
def test_an_explanation_is_proved_and_all_is_said_in_german_too(date):
    puzzle = kibitz.daily(date, "duel", lang="de")
    told = puzzle.explain()
    assert (told.status, told.line) == ("proved", list(puzzle.solution))
    assert {fact["kind"] for fact in told.to_dict()["facts"]} >= {"threat", "refutation"}
    assert str(pickle.loads(pickle.dumps(told))) == str(told) and "<svg" in told.html()
    said = [puzzle, puzzle.solution, told, puzzle.check(puzzle.solution), *puzzle.hints()]
    assert not english_in(" ".join(map(str, said)))


def test_practice_and_a_bank(tmp_path):
    assert "turn-away" in kibitz.practice("duel", 2, 1, "turn away").themes
    assert kibitz.practice("duel", 0, 1, edition="house-night").position.edition.name != "house"
    with pytest.raises(kibitz.KibitzError, match="of different games"):
        kibitz.practice("duel", theme="snatch", edition="house-night")
    made = kibitz.bank(tmp_path / "duels.jsonl", 2, kind="duel", grade=1, workers=1)
    rows = [json.loads(line) for line in (tmp_path / "duels.jsonl").read_text().splitlines()]
    assert made["puzzles"] == 2 and all(row["id"].startswith("duel1-") for row in rows)

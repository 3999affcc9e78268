"""Printing, hints and checking, as a player meets them."""

import json

import pytest
from typer.testing import CliRunner

import kibitz
from kibitz.cli import build_app
from kibitz.puzzles.check.problems import check
from kibitz.solver.core.budget import Budget
from support.command import run
from support.puzzles import KINDS, MONDAY, SAMPLE, WEDNESDAY, daily


def command(*arguments):
    """In this process, which is far quicker."""
    return CliRunner().invoke(build_app(arguments[0]), arguments, catch_exceptions=False)


def notation(puzzle):
    return [str(move) for move in puzzle.solution]


@pytest.mark.parametrize(("date", "kind"), SAMPLE)
def test_the_solution_is_accepted_in_every_form(date, kind):
    puzzle = daily(date, kind)
    moves = notation(puzzle)
    numbered = "\r\n".join(f"{number}. {move.upper()}" for number, move in enumerate(moves, 1))
    for answer in (puzzle.solution, puzzle.solution.line, moves, " | ".join(moves), numbered):
        verdict = puzzle.check(answer)
        assert (verdict.solved, verdict.value, verdict.lost_at) == (True, puzzle.par, None)
    assert puzzle.check(kibitz.solve(puzzle.position)).solved


def test_every_best_line_is_accepted_and_no_other():
    problem, judged = kibitz.example("rajas-roads"), []
    start = problem.replay(["curve d1 SW", "straight b1 EW", "halves a1 ES"])[-1]
    for fourth in start.moves():
        for fifth in start.play(fourth).moves():
            line = [fourth, fifth]
            judged.append(check(start, 10, line, Budget()).solved)
            assert judged[-1] == (start.value(line) == kibitz.solve(start).value == 10)
    assert 2 <= sum(judged) < len(judged)


def wrong_at(puzzle, number):
    """The solution's start, a move that loses par, and the best line that is left."""
    start = puzzle.solution.line[: number - 1]
    position = puzzle.position.replay(start)[-1]
    for move in position.moves():
        line = [*start, move, *kibitz.solve(position.play(move)).line]
        if puzzle.position.value(line) != puzzle.par:
            return line
    return None


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("number", [1, 2])
def test_a_wrong_answer_is_told_its_first_mistake(kind, number):
    puzzle = daily(WEDNESDAY, kind)
    line = wrong_at(puzzle, number)
    verdict, value = puzzle.check(line), puzzle.position.value(line)
    assert (verdict.solved, verdict.value, verdict.lost_at) == (False, value, number)
    assert f"{number}, '{line[number - 1]}'" in str(verdict)
    assert f"the best that is left is {value} " in str(verdict)


@pytest.mark.parametrize("kind", KINDS)
def test_an_unfinished_or_illegal_answer_is_unsolved_and_says_why(kind):
    puzzle = daily(MONDAY, kind)
    moves = notation(puzzle)
    for answer, lost_at, cause in [
        ([], None, "no moves"),
        (moves[:-1], None, "Not finished"),
        ([moves[0], "dance"], 2, "2 cannot be played"),
        ([*moves, moves[-1]], len(moves) + 1, "cannot be played"),
        (None, 1, "1 cannot be played"),
    ]:
        verdict = puzzle.check(answer)
        assert (verdict.solved, verdict.value, verdict.lost_at) == (False, None, lost_at)
        assert cause in str(verdict)
    with pytest.raises(kibitz.KibitzError, match="limited to 200 moves"):
        puzzle.check(["pass"] * 201)


@pytest.mark.parametrize(("date", "kind"), SAMPLE)
def test_only_the_last_hint_gives_the_move_and_the_puzzle_gives_nothing(date, kind):
    puzzle = daily(date, kind)
    *early, last = puzzle.hints()
    assert len(early) >= 2
    assert last.startswith(f"Play: {puzzle.solution[0]}")
    assert not any(character.isdigit() for character in early[0])
    longest = max(notation(puzzle), key=len)
    assert longest not in str(puzzle)
    assert all(theme not in str(puzzle) for theme in puzzle.themes if "-" in theme)
    assert all(text in str(puzzle) for text in (puzzle.goal, f"Par: {puzzle.par}", puzzle.id))


def test_a_printed_race_has_its_roads_and_items():
    race = daily(MONDAY, "race").position
    text = str(daily(MONDAY, "race"))
    assert "castle: fountain, m1, m4, m6" in text
    assert all(f"{item}: " in text for item in race.board.offer + race.hand.items)


@pytest.mark.parametrize("kind", KINDS)
def test_following_the_hints_solves_the_puzzle(kind):
    puzzle, played = daily(MONDAY, kind), []
    given = json.loads(command("hint", puzzle.id, "--all", "--json").stdout)["hints"]
    assert tuple(given) == puzzle.hints()
    while given[-1].startswith("Play: "):
        played.append(given[-1].removeprefix("Play: "))
        given = json.loads(command("hint", puzzle.id, *played, "--all", "--json").stdout)["hints"]
    assert command("check", puzzle.id, *played).stdout.startswith("Solved")


def test_a_hint_is_one_step_at_a_time_or_names_the_wrong_move():
    puzzle = daily(WEDNESDAY, "roads")
    first = command("hint", puzzle.id).stdout
    assert puzzle.hints()[0] in first
    assert puzzle.hints()[1] not in first
    assert puzzle.hints()[1] in command("hint", puzzle.id, "--level", "2").stdout
    wrong = str(wrong_at(puzzle, 1)[0])
    assert "first mistake is move 1" in command("hint", puzzle.id, wrong).stdout


def test_the_command_prints_the_puzzle_or_its_data():
    puzzle, asked = daily(MONDAY, "roads"), ("daily", "--date", "4.1.2027", "--kind", "roads")
    assert command(*asked).stdout.startswith(str(puzzle))
    assert json.loads(command(*asked, "--json").stdout) == puzzle.to_dict()
    assert command("daily", "--kind", "combo", "--seed", "2").stdout.startswith("Practice combo")


def test_a_lone_word_after_a_date_is_a_move():
    said = command("check", "--date", MONDAY, "--kind", "combo", "lotos")
    assert said.exit_code == 1
    assert said.stdout.startswith("Not ")


def test_the_exit_status_tells_right_from_wrong_from_bad_input():
    puzzle = daily(MONDAY, "roads")
    asked = "check", "--date", MONDAY, "--kind", "roads"
    assert run(*asked, "-", stdin="\n".join(notation(puzzle))).returncode == 0
    wrong = run("check", puzzle.id, "pass", "pass", "--json")
    assert (wrong.returncode, json.loads(wrong.stdout)["solved"]) == (1, False)
    bad = run("daily", "--date", "01/04/2027")
    assert (bad.returncode, bad.stdout) == (2, "")
    assert "ambiguous" in bad.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["daily", "--date", MONDAY, "--seed", "1"], "practice puzzle"),
        (["check", "roads1-cbq9000zxp1d5j2s6m", "--kind", "race"], "not both"),
        (["check", "roads1-cbq9000zxp1d5j2s6n", "pass"], "a character wrong"),
        (["hint", "missing.toml"], "cannot be read"),
        (["hint", "roads1-cbq9000zxp1d5j2s6m", "curve a5 NE"], "Move 1 cannot be played"),
    ],
)
def test_bad_input_gets_its_cause(arguments, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        command(*arguments)


def test_the_other_commands_take_an_id(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    puzzle = daily(MONDAY, "roads")
    assert json.loads(command("solve", puzzle.id, "--json").stdout)["value"] == puzzle.par
    assert json.loads(command("show", puzzle.id, "--json").stdout) == puzzle.position.to_dict()
    for name, *rest in (["best"], ["explain"], ["moves"], ["play", notation(puzzle)[0]]):
        assert command(name, puzzle.id, *rest).exit_code == 0
    assert list(tmp_path.iterdir()) == []


def test_a_file_can_be_checked_too(tmp_path):
    problem, file = kibitz.example("rajas-combo"), tmp_path / "my combo.toml"
    kibitz.save(problem, file)
    answer = ", ".join(map(str, kibitz.solve(problem).line))
    assert command("check", str(file), answer).exit_code == 0
    kibitz.save(kibitz.new("rajas", seed=1), file)
    with pytest.raises(kibitz.KibitzError, match="single-player problem"):
        command("hint", str(file))


def test_an_answer_that_has_made_par_is_solved_though_a_bonus_is_unused():
    combo = kibitz.load("combo1-cc9mqavgp4wp18ns4df4yd6fvvdw9c7jsj1czay2")
    moves = "shell | sell silk, silk, spice | sell tea | tea+silk | turtle | visit merchant"
    assert check(combo, 28, f"{moves} | sell tea, silk", Budget()).solved
    assert not check(combo, 28, moves, Budget()).solved

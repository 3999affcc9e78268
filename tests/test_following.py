"""Following a game, and typing in an edition, from the command line."""

import json

import pytest

import kibitz
from support.in_process import command, printed


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_a_game_is_followed_in_its_own_file_and_keeps_its_edition(game, tmp_path):
    file, mine = tmp_path / "game.toml", tmp_path / "mine.toml"
    template = printed("edition", game)
    mine.write_text(template.replace('name = "house"', 'name = "mine"'), "utf-8")
    assert "No faults found" in printed("edition", mine, "--svg", "mine.svg")
    text = printed("new", game, "--seed", 3)
    file.write_text(
        "# my note\n" + text.replace('edition = "house"', 'edition = "mine.toml"'), "utf-8"
    )
    start = kibitz.load(file)
    move = start.moves()[0]

    answer = json.loads(printed("play", file, move, "--json"))
    mine.unlink()
    assert kibitz.load(file) == kibitz.load(answer["position"]) == start.play(move)
    assert file.read_text("utf-8").startswith("# my note\n")

    file.write_text(file.read_text("utf-8").replace("moves = [", "moves = [  # risky"), "utf-8")
    kept = file.read_bytes()
    assert command("play", file, "--undo", "--svg", file).status == 2
    assert command("play", file, "dance").status == command("new", game, "--out", file).status == 2
    assert file.read_bytes() == kept
    assert f"Took back: {move}" in printed("play", file, "--undo")
    assert kibitz.load(file) == start
    printed("play", file, move)
    assert kibitz.load(file) == start.play(move)
    assert "# risky" in file.read_text("utf-8")


def test_chance_is_listed_with_its_probabilities_or_dealt_from_a_seed(tmp_path):
    (tmp_path / "game.json").write_text('{"game": "rajas", "players": [{}, {}]}')
    assert "1/6  roll purple" in printed("moves", "game.json")
    printed("play", "game.json", "roll green curve")
    printed("play", "game.json", "--seed", 1)
    assert "pick green curve" in map(str, kibitz.load(tmp_path / "game.json").moves())


def test_solve_at_the_table_says_what_it_assumed(tmp_path):
    kibitz.save(kibitz.new("touria", 3, 1, goal=5), tmp_path / "game.toml")
    answer = json.loads(printed("solve", "game.toml", "--player", "west", "--json"))
    assert (answer["game"], answer["status"]) == ("touria-race", "optimal")
    assert any("seed" in sentence for sentence in answer["assumptions"])

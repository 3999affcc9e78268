"""`play` and `save` lose nothing of a user's file."""

import re
import subprocess
from pathlib import Path

import pytest

import kibitz
from kibitz.cli import games
from kibitz.games.io.writing import toml_text
from support.command import KIBITZ
from support.in_process import answer, command, printed

HEAD = """# 1
game = "rajas" # 2
players = [{ name = "Jürgen # €" }, { name = "Zoë" }]
dice = ["tea+tea", "tea+silk", "curve", "curve", "fish", "reed", "raja", "builder"]
"""
FILE = Path("game.toml")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FILE.write_text(HEAD, "utf-8")


@pytest.mark.parametrize(
    "rest",
    [
        '[record] # 3\n# 4\nmoves = [ # 5\n  # 6\n  "tea+tea", # 7\n  # 8\n] # 9\n# 10\n',
        '[record]\n# 3\nmoves = """\ntea+tea\n\n"""  # 4\n# 5\n',
        '[record]\nmoves = ["", # 3\n"tea+tea", " "] # 4\n[record.notes] # 5\n1 = "hasty" # 6\n',
        "[record] # 3\n# 4\n",
        'record = { moves = ["tea+tea"] } # 3\n',
        'record.moves = ["tea+tea"] # 3\n',
        '# 3\nedition = "mine.toml" # 4\n# 5',
    ],
)
def test_no_comment_is_lost(rest):
    mine = answer("edition", "rajas") | {"name": "mine"}
    Path("mine.toml").write_text(toml_text(mine), "utf-8")
    FILE.write_text(HEAD + rest, "utf-8")
    expected = kibitz.load_record(FILE).play("fish")
    for words in ["fish"], ["--back", len(expected.moves)], ["reed"]:
        printed("play", FILE, *words)
        kept = re.findall(r"# \d+", FILE.read_text("utf-8"))
        assert sorted(kept) == sorted(re.findall(r"# \d+", HEAD + rest))
        if words == ["fish"]:
            assert kibitz.load_record(FILE) == expected
    assert list(map(str, kibitz.load_record(FILE).moves)) == ["pick blue reed"]


def test_runs_at_once_lose_no_move():
    moves = ["pick purple tea+tea", "pick blue fish"]
    runs = [subprocess.Popen([*KIBITZ, "play", FILE, move]) for move in moves]
    assert [run.wait() for run in runs] == [0, 0]
    assert sorted(map(str, kibitz.load_record(FILE).moves)) == sorted(moves)


def test_an_edit_made_meanwhile_is_kept(monkeypatch):
    monkeypatch.setattr(games, "draw", lambda *_: FILE.write_text(f"{HEAD}# new", "utf-8"))
    assert "has changed meanwhile" in command("play", FILE, "fish").err
    assert FILE.read_text("utf-8").endswith("# new")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
@pytest.mark.parametrize("name", ["€uro", "„groß“", "„Café…“", "José—“Pepe”", "ÄÖÜ"])
def test_odd_names_keep_their_letters(name, encoding):
    text = f'game="rajas"\nplayers=[{{name="{name}"}},{{}}]'
    assert kibitz.loads(text.encode(encoding)).seats[0] == name


def test_what_could_not_be_loaded_is_not_saved():
    edition = answer("edition", "rajas") | {"name": "generous"}
    edition["river"][0]["money"] = 14
    edition["money"]["bonuses"] = {str(space): {"curve": 3} for space in range(1, 15)}
    dice = ["tea+tea", "tea+silk", "curve", "curve", "lotus", "reed", "raja", "builder"]
    game = kibitz.load({"game": "rajas", "edition": edition, "players": [{}, {}], "dice": dice})
    with pytest.raises(kibitz.KibitzError, match="could not be read back"):
        kibitz.save(game.play("pick blue lotus"), FILE)
    assert FILE.read_text("utf-8") == HEAD

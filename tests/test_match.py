"""Matches between players."""

import json
import pickle
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import kibitz
from kibitz.games.rajas.rules.notation import Pick
from kibitz.solver.matches import playing
from kibitz.solver.matches.results import wilson
from support.command import KIBITZ, run
from support.in_process import answer, command


def first(position):
    return position.moves()[0]


def test_seats_rotate_on_the_same_deals_and_the_records_agree_with_the_rows():
    result = kibitz.match("rajas", ["random", first, "random"], 6, 1, records=True, workers=1)
    assert [row["seat_1"] for row in result.rows] == [1, 2, 0, 1, 2, 0]
    assert (
        len({row["deal"] for row in result.rows[:3]}) == 1 < len({r.start for r in result.records})
    )
    for row, record in zip(result.rows, result.records, strict=True):
        assert record.start == kibitz.new("rajas", 3, row["deal"])
        assert row["win_1"] == float(record.position.shares[row["seat_1"]])
        steps = list(zip(record.positions, record.moves, strict=False))
        assert all(move == first(at) for at, move in steps if at.mover == row["seat_1"])
        assert row["turns"] == sum(isinstance(move, Pick) for move in record.moves)
    assert sum(result.wins) == pytest.approx(6) == sum(result.seat_wins)
    assert list(map(sum, result.by_seat)) == pytest.approx(result.wins)
    assert pickle.loads(pickle.dumps(result)) == result


def test_any_number_of_workers_gives_the_same_games():
    players = ["best nodes=20", "greedy", lambda position: random.choice(position.moves())]
    state = random.getstate()
    one, two = (kibitz.match("touria", players, 3, goal=5, workers=n) for n in (1, 2))
    assert one.rows == two.rows and one.wins[2] == 0
    assert random.getstate() == state


def test_games_that_repeat_each_other_do_not_narrow_an_interval():
    result = kibitz.match("rajas", [first, lambda position: first(position)], 12, workers=1)
    assert result.wins == [6, 6] and 0 < result.seat_wins[0] < 12
    assert result.seat_intervals[0] == pytest.approx(wilson(result.seat_wins[0] / 12, 6))
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_the_solo_game_counts_its_turns():
    result = kibitz.match("touria", ["greedy"], 2, records=True, workers=1)
    walks = [sum(isinstance(m, kibitz.touria.Go) for m in r.moves) for r in result.records]
    assert result.lengths == walks and max(walks) < 30


def test_a_game_that_does_not_end_is_shared(monkeypatch):
    monkeypatch.setattr(playing, "MAX_STEPS", 20)
    result = kibitz.match("touria", [first, first], 2, workers=1)
    assert (result.wins, result.unfinished, result.rows[0]["winner"]) == ([1, 1], 2, None)
    assert "did not end" in str(result)


@pytest.mark.parametrize(
    ("bot", "workers", "fault"),
    [
        (lambda position: 1 / 0, 2, r"raised ZeroDivisionError.*in <lambda>, line"),
        (lambda position: sys.exit(), 1, "raised SystemExit"),
        (lambda position: "sail 1", 1, "played 'sail 1', which is illegal"),
        (lambda position: None, 1, "played None"),
    ],
)
def test_a_faulty_bot_is_reported_with_the_position(bot, workers, fault):
    with pytest.raises(kibitz.KibitzError, match=f"in game 0, <lambda> {fault}") as caught:
        kibitz.match("rajas", ["random", bot], 2, workers=workers)
    assert caught.value.position == kibitz.loads(str(caught.value).partition("as a file: ")[2])
    assert caught.value.position.mover == 1


def test_cancelling_keeps_the_games_that_were_finished():
    stop = threading.Event()

    def watch(progress):
        if progress.stage.startswith("2 of"):
            stop.set()

    result = kibitz.match("rajas", [first, "random"], workers=1, progress=watch, cancel=stop)
    assert result.games == 2


@pytest.mark.parametrize(
    ("players", "more", "cause"),
    [
        ("best", {}, "players is a list"),
        (["best", "gready"], {}, "'gready' is not a player"),
        (["best nodes=0", "best"], {}, "nodes must be"),
        (["best time=1.2.3", "best"], {}, "is not a player"),
        (["best", "best"], {"time": -1}, "time must be"),
        (["random"], {}, "2 to 5 players"),
        ([first, first], {"games": 0}, "games must be"),
        ([first, threading.Lock().acquire], {"workers": 2}, "use workers=1"),
    ],
)
def test_bad_input(players, more, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.match("rajas", players, **more)


def test_the_command_plays_a_function_from_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bots.py").write_text("AT = 0\ndef first(position):\n    return position.moves()[AT]\n")
    words = "match", "rajas", "bots.py:first", "random", "--games", 2, "--records", "games"
    assert answer(*words)["rows"] == kibitz.match("rajas", [first, "random"], 2, workers=1).rows
    assert kibitz.load("games/game-1.toml").shares
    assert "choose another folder" in command(*words).err
    assert "no function 'last'" in command("match", "rajas", "bots.py:last", "random").err


def test_players_with_one_name_are_told_apart():
    result = kibitz.match("rajas", [first, "random", first], 2, records=True, workers=1)
    assert result.players == ("first (1)", "random", "first (3)")
    assert result.records[1].notes == {
        0: "player 1: first (3); player 2: first (1); player 3: random"
    }


NEIGHBOURLY = """
import os, tactics
print("loading")
def bot(position):
    import late
    print("thinking"), os.write(1, b"aloud")
    return position.moves()[tactics.at() * late.ONE]
"""


@pytest.mark.parametrize("workers", [1, 2])
def test_each_bot_has_its_own_neighbours_and_prints_aside(workers, tmp_path):
    for folder, at in ("old", 0), ("new", -1):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "mine.py").write_text(NEIGHBOURLY)
        (tmp_path / folder / "tactics.py").write_text(f"def at():\n    return {at}")
        (tmp_path / folder / "late.py").write_text("ONE = 1")
    line = f"match rajas old/mine.py:bot new/mine.py:bot --games 2 --workers {workers} --json"
    done = run(*line.split(), cwd=tmp_path)
    result, last = json.loads(done.stdout), lambda position: position.moves()[-1]
    assert result["players"] == ["old/mine.py:bot", "new/mine.py:bot"] and "aloud" in done.stderr
    assert result["rows"] == kibitz.match("rajas", [first, last], 2, workers=1).rows


def test_a_bots_error_loses_no_finished_game(tmp_path):
    third = kibitz.match("rajas", [first, "random"], 3, records=True, workers=1).records[2].start

    def slips(position):
        return None if position == third else first(position)

    with pytest.raises(kibitz.KibitzError, match="in game 2") as caught:
        kibitz.match("rajas", [slips, first], 4, records=tmp_path, workers=1)
    assert [row["game"] for row in caught.value.match.rows] == [0, 1]
    assert [kibitz.load_record(path).notes[0] for path in sorted(tmp_path.iterdir())] == [
        "player 1: slips; player 2: first",
        "player 1: first; player 2: slips",
    ]


STUCK = """
import kibitz, pathlib, time
START = kibitz.match("rajas", ["random"] * 2, 1, records=True, workers=1).records[0].start
def bot(position):
    if position == START:
        time.sleep(60)
    if position == kibitz.new("rajas", 2, {deal}):
        pathlib.Path("far").touch()
    return position.moves()[0]
"""


def test_sigterm_saves_even_the_games_behind_a_slow_one(tmp_path):
    deal = kibitz.match("rajas", [first, "random"], 5, workers=1).rows[4]["deal"]
    (tmp_path / "stuck.py").write_text(STUCK.format(deal=deal))
    line = "match rajas stuck.py:bot random --games 6 --workers 2 --records kept --json"
    with subprocess.Popen([*KIBITZ, *line.split()], cwd=tmp_path, stdout=subprocess.PIPE) as child:
        while child.poll() is None and not (tmp_path / "far").exists():
            time.sleep(0.05)
        assert (
            "another run"
            in command("match", "rajas", "random", "random", "--records", tmp_path / "kept").err
        )
        child.terminate()
        games = [row["game"] for row in json.load(child.stdout)["rows"]]
    assert child.returncode == 143 and games[:2] == [1, 2]
    assert sorted(path.stem for path in (tmp_path / "kept").iterdir()) == [
        f"game-{n}" for n in games
    ]


def test_on_a_cluster():
    distributed = pytest.importorskip("distributed")
    local = {"processes": False, "protocol": "tcp", "host": "127.0.0.1"}
    with distributed.LocalCluster(n_workers=1, dashboard_address=None, **local) as cluster:
        players = [lambda position: position.moves()[-1], "random"]
        there = kibitz.match("rajas", players, 2, scheduler=cluster.scheduler_address)
    assert there.rows == kibitz.match("rajas", players, 2, workers=1).rows

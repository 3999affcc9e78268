"""Ctrl-C in every command. tests/test_command.py sends one to a real terminal."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import psutil
import pytest
import typer

import kibitz
from kibitz.cli import build_app, terminal
from support import largest
from support.cases import cases
from support.command import KIBITZ
from support.in_process import command
from support.stored import path_of

# Given their time, these would run for an hour.
ENDLESS = [
    "solve race.json --engine search --time 3600",
    "solve race.json --engine cpsat --time 3600",
    "solve roads.json --engine search --time 3600",
    "solve roads.json --engine cpsat --time 3600",
    "solve roads.json --top 100 --time 3600",
    "solve roads.json --trade-off --time 3600",
    "best race.json --time 3600",
    "best touria.json --time 3600",
    "best rajas.json --nodes 1000000000000",
    "explain race.json --time 3600 --html page.html",
    "explain touria.json --time 3600",
    "review record.json --time 3600",
    "hint race.json --time 3600",
    "check race.json --time 3600",
    "match rajas best best --time 3600 --workers 1",
    "train house --game touria --time 3600",
    "rollout rajas.json --games 1000000 --time 3600",
    "compose race.json --time 3600",
]
SHORTER = [
    "solve --example rajas-combo",
    "daily --date 2027-01-10",
    "site pages --start 2027-01-04 --end 2030-01-04 --workers 1",
    "bank bank.jsonl --count 100000 --workers 1",
    "mine record.json",
    "booklet days.html --start 2027-01-04 --end 2027-12-04",
]
# These show no progress, and are interrupted as they print.
INSTANT = [
    "folders",
    "show touria.json",
    "moves touria.json",
    "new touria",
    "play touria.json",
    "edition touria",
    "odds dragon touria.json",
]
COMPILING = ["compile", "app --no-browser --port 0 --folder games"]


@pytest.fixture(autouse=True)
def hard_problems(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    race = cases("touria-race-openings")[3]["position"] | {"goal": 20}
    marks = "T.a.TT.aT..a.T"
    rows = [(marks * 3)[n * n % 14 :][:12] for n in range(11)] + ["T" * 11 + "R"]
    roads = largest.roads() | {"province": rows, "order": "free", "weights": {}}
    roads["pieces"] = ["curve", "straight", "halves", "half"] * 10
    (tmp_path / "race.json").write_text(json.dumps(race))
    (tmp_path / "roads.json").write_text(json.dumps(roads))
    (tmp_path / "record.json").write_bytes(path_of("rajas-record").read_bytes())
    for game in ("touria", "rajas"):
        kibitz.save(kibitz.new(game, seed=1), f"{game}.json")


def at_work(progress):
    return progress.seconds > 0.1 and "compiling" not in progress.stage


@pytest.mark.parametrize("line", ENDLESS + SHORTER)
def test_a_command_exits_130_with_no_message(line, monkeypatch):
    pressed = []

    def press(progress=None):
        if not pressed and (progress is None or at_work(progress)):
            pressed.append(True)
            signal.raise_signal(signal.SIGINT)

    @contextmanager
    def watcher():
        if line in SHORTER:
            press()
        yield press

    monkeypatch.setattr(terminal, "_status_line", watcher)
    result = command(*line.split())
    assert (result.status, result.err) == (130, "")
    assert result.out or line.split()[0] in ("daily", "hint", "check", "compose", "mine", "booklet")
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize("line", INSTANT)
def test_a_short_command_exits_130_too(line, monkeypatch):
    monkeypatch.setattr(terminal, "_write", lambda *_: signal.raise_signal(signal.SIGINT))
    assert command(*line.split()) == (130, "", "")


@pytest.mark.parametrize("line", COMPILING)
def test_a_command_that_compiles_in_other_processes_ends_them(line, tmp_path):
    empty = os.environ | {"KIBITZ_CACHE": str(tmp_path / "cache")}
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with psutil.Popen([*KIBITZ, *line.split()], env=empty, **pipes) as process:
        while not (children := process.children()):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 130)
    assert not psutil.wait_procs(children, timeout=30)[1]


def test_those_are_all_the_commands():
    tried = {line.split()[0] for line in ENDLESS + SHORTER + INSTANT + COMPILING}
    assert tried == set(typer.main.get_command(build_app()).commands)


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_the_library_raises_it_and_leaves_no_thread_at_work(engine):
    def press(progress):
        if at_work(progress):
            signal.raise_signal(signal.SIGINT)

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        kibitz.solve(kibitz.load("race.json"), engine, time=3600, progress=press)
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


PRESS = """
import signal, sys

class Press:
    def find_spec(self, name, *_):
        if name == "{}":
            signal.raise_signal(signal.SIGINT)

sys.meta_path.insert(0, Press())
"""


@pytest.mark.parametrize("module", ["kibitz.games", "typer", "pydantic"])
def test_during_start_up(module, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(PRESS.format(module))
    (tmp_path / "kibitz").write_text("from kibitz.cli import main\nmain()")
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    for program in ["-m", "kibitz"], ["kibitz"], ["-c", "import kibitz.cli, pydantic"]:
        result = subprocess.run(
            [sys.executable, *program, "show"],
            env=os.environ | {"PYTHONPATH": paths},
            capture_output=True,
            text=True,
        )
        if program[0] == "-c":  # a user's program keeps its own Ctrl-C
            assert "KeyboardInterrupt" in result.stderr
        else:
            assert (result.returncode, result.stderr) == (130, "")

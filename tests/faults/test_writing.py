"""A write that fails leaves the old file whole."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import kibitz
from kibitz.games.io.locks import locked
from support.command import KIBITZ
from support.in_process import command, printed
from support.stored import path_of

resource = pytest.importorskip("resource", reason="needs POSIX")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(path_of("rajas"), "game.toml")
    (tmp_path / "old.svg").write_text("<svg/>")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@contextmanager
def room_for(size):
    """The system itself then refuses the rest of a longer file."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize(
    "line",
    [
        "play game.toml raja",
        "play game.toml raja --out new.toml",
        "play game.toml raja --svg old.svg",
        "new touria --out new.json",
        "edition rajas --out new.toml",
        "show game.toml --svg old.svg",
    ],
)
def test_a_full_disk(line, folder):
    printed("show", "game.toml", "--svg", os.devnull)  # so that nothing is left to import
    before = contents(folder)
    with room_for(100):
        result = command(*line.split())
    assert result.status == 2 and "cannot be written" in result.err
    assert contents(folder) == before


KILLED = """
import os, signal, kibitz.cli
os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
kibitz.cli.main()
"""


def test_a_kill(folder):
    before = contents(folder)
    killed = subprocess.run([sys.executable, "-c", KILLED, "play", "game.toml", "raja"])
    assert killed.returncode == -signal.SIGKILL
    assert before.items() <= contents(folder).items()
    assert "Played: pick orange raja" in printed("play", "game.toml", "raja")


def test_a_file_keeps_its_permissions_and_its_links(folder):
    (folder / "game.toml").chmod(0o600)
    (folder / "link.toml").symlink_to("game.toml")
    printed("play", "link.toml", "raja")
    assert len(kibitz.load_record("game.toml").moves) == 1
    assert (folder / "game.toml").stat().st_mode & 0o777 == 0o600


def test_a_read_only_file_is_not_replaced(folder, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind a superuser
    before = contents(folder)
    assert command("play", "game.toml", "raja").err.endswith("it is read-only\n")
    assert contents(folder) == before


@pytest.mark.parametrize("out", [".", "no/such/folder.toml", "game.toml/new.toml", "x" * 300])
def test_a_path_that_cannot_be_written(out):
    result = command("new", "rajas", "--out", out)
    assert result.status == 2 and f"{out}: cannot be written" in result.err


def test_moves_on_standard_input_say_that_they_are_not_saved(folder):
    text = (folder / "game.toml").read_bytes()
    assert "--out would save it" in printed("play", "-", "raja", stdin=text)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_a_full_standard_output():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        result = subprocess.run([*KIBITZ, "show"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2
    assert result.stderr == "kibitz: standard output cannot be written: No space left on device\n"


def test_a_move_is_saved_though_the_pipe_is_closed():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*KIBITZ, "play", "game.toml", "raja"], stdout=writing, stderr=writing)
    os.close(writing)
    assert (result.returncode, len(kibitz.load_record("game.toml").moves)) == (0, 1)


@pytest.mark.parametrize("line", ["site busy", "bank busy --count 1"])
def test_a_second_writer_is_refused(line, folder):
    with locked(folder / "busy"):
        result = command(*line.split())
    assert result.status == 2 and "busy is being written by another run" in result.err
    assert not (folder / "busy").exists()


def test_a_file_that_a_reader_holds_for_a_moment_is_replaced(folder, monkeypatch):
    """As on Windows."""
    replace, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 2

    def held(*paths):
        if refusals:
            raise refusals.pop()
        return replace(*paths)

    monkeypatch.setattr(Path, "replace", held)
    kibitz.save(kibitz.example(), "game.toml")
    assert kibitz.load("game.toml") == kibitz.example()

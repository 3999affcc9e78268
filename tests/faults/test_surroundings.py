"""Odd places to run in. tests/test_kernel_cache.py has two first runs at once."""

import io
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import kibitz
from kibitz.cli import terminal
from kibitz.games.core import language
from kibitz.solver.core.budget import Budget
from support.in_process import command, printed
from support.stored import POSITIONS, path_of

READ_ONLY = """
import errno, os, pwd, sys

def refuse(event, arguments):
    if event in ("os.mkdir", "os.rename") or event == "open" and arguments[2] & os.O_ACCMODE:
        raise OSError(errno.EROFS, "Read-only file system")

def no_user(uid):
    raise KeyError(uid)

sys.addaudithook(refuse)
pwd.getpwuid = no_user

import kibitz.cli
from kibitz.solver.jit.decorators import kernel

@kernel
def doubled(n):
    return 2 * n

print(doubled(21))
kibitz.cli.main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
def test_with_no_home_and_nothing_to_write_to(tmp_path):
    (script := tmp_path / "script.py").write_text(READ_ONLY)
    homes = ("HOME", "KIBITZ_CACHE", "XDG_CACHE_HOME")
    result = subprocess.run(
        [sys.executable, script, "solve", path_of("rajas-roads"), "--engine", "cpsat"],
        env={name: value for name, value in os.environ.items() if name not in homes},
        capture_output=True,
        encoding="utf-8",
    )
    assert (result.returncode, result.stderr.count("\n")) == (0, 1)
    assert "Set KIBITZ_CACHE" in result.stderr
    assert result.stdout.startswith("42\n") and "19 points, proved optimal" in result.stdout


def test_calls_from_several_threads_give_the_answers_of_one():
    race, roads, combo, touria, rajas = (path_of(name) for name in POSITIONS)
    calls = [
        *(lambda path=path: kibitz.solve(kibitz.load(path)).value for path in (race, roads, combo)),
        lambda: kibitz.solve(kibitz.load(roads), "cpsat").value,
        lambda: kibitz.explain(kibitz.load(roads)).count,
        lambda: kibitz.best(kibitz.load(touria), nodes=200).to_dict()["moves"],
        lambda: kibitz.best(kibitz.load(rajas), nodes=200).to_dict()["moves"],
    ]
    with ThreadPoolExecutor(2 * len(calls)) as threads:
        together = list(threads.map(lambda call: call(), calls * 2))
    assert together == [call() for call in calls] * 2


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize(
    "arguments",
    [
        *(["show", path_of(name)] for name in POSITIONS),
        ["solve", path_of("rajas-roads")],
        ["explain", path_of("rajas-combo")],
        ["edition", path_of("rajas-edition")],
        ["--help"],
    ],
    ids=lambda arguments: str(arguments[0]),
)
def test_without_unicode_a_diagram_keeps_its_shape(arguments, encoding):
    plain, usual = printed(*arguments, encoding=encoding), printed(*arguments)
    assert "\\u" not in plain and "\x1b" not in plain
    assert len(plain.splitlines()) == len(usual.splitlines())
    if arguments[0] == "show":
        assert list(map(len, plain.splitlines())) == list(map(len, usual.splitlines()))


def test_without_unicode_a_name_is_spelt_out():
    game = '{"game": "rajas", "players": [{"name": "Jörg"}, {"name": "Zoë"}]}'.encode()
    shown = printed("show", "-", stdin=game, encoding="ascii")
    assert "Joerg" in shown and "Zo\\xeb" in shown
    assert "'gruen' is not a game" in command("new", "grün", encoding="ascii").err


class Screen(io.TextIOWrapper):
    def isatty(self):
        return True


def progress_shown(monkeypatch, stage, **environment):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "stderr", screen := Screen(io.BytesIO(), "ascii"))
    with terminal.watching() as watch:
        watch.progress(kibitz.Progress(stage, 3.0, 4, 6))
    screen.seek(0)
    return screen.read()


def test_progress_on_terminals_with_and_without_colour(monkeypatch):
    colour = re.compile(r"\x1b\[[34]\dm")
    assert colour.search(progress_shown(monkeypatch, "proving", TERM="xterm"))
    plain = progress_shown(monkeypatch, "[bold]", TERM="xterm", NO_COLOR="1")
    assert "[bold], 3 s, at least 4, at most 6" in plain and not colour.search(plain)
    assert "\x1b" not in progress_shown(monkeypatch, "proving", TERM="dumb")


def test_closed_standard_streams(monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    monkeypatch.setattr(sys, "argv", ["kibitz", "show", "-"])
    with pytest.raises(SystemExit) as leaving:
        kibitz.cli.main()
    assert leaving.value.code == 2


@pytest.mark.parametrize(("encoding", "shown"), [("utf-8", True), ("cp1252", False)])
def test_a_qr_code_is_whole_or_left_out(encoding, shown, monkeypatch):
    listener = SimpleNamespace(address="http://127.0.0.1:8417/?token=abc", token="abc")
    monkeypatch.setattr("kibitz.app.running.listen", lambda *_: listener)
    monkeypatch.setattr("kibitz.app.running.serve", lambda *_: None)
    said = printed("app", "--no-browser", encoding=encoding)
    assert listener.address in said and "\\u" not in said
    assert ("Scan this" in said) == ("█" in said) == shown


def test_the_folder_with_the_games_is_never_offered_for_deleting(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_DATA", str(tmp_path / "kibitz"))
    monkeypatch.setenv("KIBITZ_CACHE", str(cache := tmp_path / "kibitz" / "Cache"))
    assert f"you may delete: {cache}\n" in printed("folders")
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path / "kibitz"))
    assert "may delete" not in printed("folders")


def test_the_default_workers_are_those_that_loky_counts(monkeypatch):
    """It reads a container's quota, and this variable."""
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    assert Budget().workers == 1


def test_a_stray_file_among_the_translations_does_no_harm(tmp_path, monkeypatch):
    german = tmp_path / "locale" / "de"
    shutil.copytree(language.files("kibitz") / "locale" / "de", german)
    for name in "messages.mo", ".DS_Store", "._messages.po", "messages.po~":
        (german / name).write_bytes(b"\xde\x12\x04\x95\0\0")
    monkeypatch.setattr(language, "files", lambda _: tmp_path)
    assert language.catalogue.__wrapped__("de")[None, "a list"] == ("eine Liste",)


@pytest.mark.parametrize(
    ("typed", "given"),
    [
        ("--time 0,1 --nodes 10,000", (0.1, 10_000)),
        ("--time 2.5s --nodes 1.000", (2.5, 1000)),
        ("--time 0,125", (0.125, None)),
        ("--time 1,500", "--time: '1,500' is ambiguous: write 1500 or 1.5"),
        ("--time soon --lang de", "--time: muss eine Zahl"),
        ("--nodes 1,5", "--nodes: must be a whole number"),
    ],
)
def test_numbers_as_people_type_them(typed, given, monkeypatch):
    monkeypatch.setattr(kibitz, "match", lambda *_, time, nodes, **__: (time, nodes))
    result = command("match", "rajas", "best", "best", *typed.split())
    assert str(given) in (result.err if isinstance(given, str) else result.out)

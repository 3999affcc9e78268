import json
import os
import signal
import subprocess
import sys

import pytest

import kibitz
from support.cases import cases
from support.command import KIBITZ, run

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def test_solve_answers_the_example():
    result = run("solve")
    assert (result.returncode, result.stderr) == (0, "")
    assert "6 turns, proved optimal" in result.stdout


def test_solve_json_has_a_line_that_replays():
    answer = json.loads(
        run("solve", "-", "--json", stdin=json.dumps(kibitz.example().to_dict())).stdout
    )
    assert [answer[key] for key in ("status", "value", "lower", "upper")] == ["optimal", 6, 6, 6]
    end = kibitz.example().replay(answer["line"])[-1]
    assert end.moves() == []
    assert answer["hands"][-1] == end.to_dict()["hand"]


def test_bad_input_names_the_file_and_exits_2(tmp_path):
    (tmp_path / "bad.toml").write_text('game = "touria-race"\npawn = thief\n')
    result = run("solve", "bad.toml", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("kibitz: bad.toml: line 2, column 8: not valid TOML")


def test_help_and_import_need_nothing_heavy():
    code = "import kibitz.cli, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "numpy", "ortools", "networkx", "sympy", "pydantic"} & set(loaded)


def test_a_closed_pipe_is_no_error():
    process = subprocess.Popen([*KIBITZ, "moves"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_a_terminal_shows_progress_and_ctrl_c_exits_130(tmp_path, engine):
    file = tmp_path / "long.json"
    file.write_text(json.dumps(cases("touria-race-openings")[3]["position"] | {"goal": 20}))
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [*KIBITZ, "solve", file, "--engine", engine],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
    )
    os.close(terminal)
    shown = b""
    while b"at least" not in shown:
        shown += os.read(screen, 1000)
    process.send_signal(signal.SIGINT)
    assert b"it was stopped" in process.communicate()[0]
    assert process.returncode == 130
    os.close(screen)

import os
import subprocess
import sys

import pytest

from kibitz.app.first_uses import PARTS
from kibitz.solver.jit.cache import _sources
from kibitz.solver.jit.decorators import kernel
from kibitz.solver.search.simd import dot_row
from support.command import run
from support.in_process import command

KERNEL = """
from kibitz.solver.jit.decorators import kernel

FACTOR = int(__import__("sys").argv[1])

@kernel
def scaled(n):
    return FACTOR * n

print(scaled(21), len(scaled.stats.cache_hits))
"""


def start(tmp_path, cache, factor=2, **variables):
    script = tmp_path / "script.py"
    if not script.exists():
        script.write_text(KERNEL)
    return subprocess.Popen(
        [sys.executable, script, str(factor)],
        env=os.environ | {"KIBITZ_CACHE": str(cache)} | variables,
        stdout=subprocess.PIPE,
        text=True,
    )


def answer(process):
    return process.communicate()[0].split()


def test_two_first_runs_at_once_leave_a_cache_that_a_changed_constant_does_not_use(tmp_path):
    first_runs = [start(tmp_path, tmp_path / "cache") for _ in range(2)]
    assert [answer(process)[0] for process in first_runs] == ["42", "42"]
    assert answer(start(tmp_path, tmp_path / "cache")) == ["42", "1"]
    assert answer(start(tmp_path, tmp_path / "cache", factor=3)) == ["63", "0"]


def test_a_kernel_depends_on_the_source_of_an_intrinsic():
    assert "kibitz.solver.search.simd" in _sources(lambda *given: dot_row(*given))


def test_with_nowhere_to_write_kernels_still_run(tmp_path):
    (tmp_path / "file").touch()
    assert answer(start(tmp_path, tmp_path / "file" / "cache")) == ["42", "0"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_folder_that_others_can_write_is_not_used(tmp_path):
    shared = tmp_path / "shared"
    shared.mkdir()
    shared.chmod(0o777)
    assert answer(start(tmp_path, shared)) == ["42", "0"]
    assert not list(shared.iterdir())


def doubled(n):
    return 2 * n


@pytest.mark.parametrize("kept", [0, 40, 5000])
def test_a_file_that_was_cut_short_is_stored_again(kept, tmp_path, monkeypatch):
    def hits():
        compiled = kernel(doubled)
        assert compiled(21) == 42
        return len(compiled.stats.cache_hits)

    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path))
    hits()
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:kept])
    assert [hits(), hits()] == [0, 1]


def test_a_kernel_for_another_processor_is_not_taken_for_compiled(tmp_path):
    cached = "from kibitz.solver.jit.cache import is_cached; print(is_cached(scaled))\nprint("
    (tmp_path / "script.py").write_text(KERNEL.replace("print(", cached))
    runs = [{"NUMBA_CPU_NAME": "generic"}, {}, {}]
    said = [answer(start(tmp_path, tmp_path / "cache", **run))[0] for run in runs]
    assert said == ["False", "False", "True"]


def test_a_cache_is_read_where_it_cannot_be_written_and_old_kernels_go(tmp_path, monkeypatch):
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path))
    (old := tmp_path / "old.kernel").touch()
    os.utime(old, (0, 0))
    assert kernel(doubled)(21) == 42 and not old.exists()
    monkeypatch.setattr(os, "access", lambda *_: False)
    monkeypatch.setattr(os, "utime", lambda *_: old.stat())
    compiled = kernel(doubled)
    assert compiled(21) == 42 and compiled.stats.cache_hits


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits")
def test_with_a_full_disk_kernels_still_run(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))"
    (tmp_path / "script.py").write_text(limit + KERNEL)
    assert answer(start(tmp_path, tmp_path / "cache")) == ["42", "0"]


PLAIN = """
import sys, numba, numpy as np
numba.version_info = numba.version_info._replace(short=(0, int(sys.argv[1])))
from kibitz.solver.jit.decorators import jitable, kernel

@jitable
def at(row, one, other):
    return row[one - other]

@kernel
def read(row, small):
    return at(row, small[0], small[1])

try:
    print(read(np.arange(9)[:4], np.array([7, 2], np.uint8)))
except IndexError:
    print("refused")
print("kibitz.solver.jit.pipeline" in sys.modules)
"""


@pytest.mark.parametrize(
    ("version", "checked", "said"),
    [(68, "", "5 True"), (68, "1", "refused False"), (99, "", "5 False")],
)
def test_plain_numba_serves_the_checked_build_and_an_untested_version(
    version, checked, said, tmp_path
):
    (tmp_path / "script.py").write_text(PLAIN)
    assert (
        answer(start(tmp_path, tmp_path / "cache", version, KIBITZ_CHECKED=checked)) == said.split()
    )


def test_with_numba_switched_off_a_search_is_refused_in_one_line():
    result = run("solve", "--example", "rajas-roads", NUMBA_DISABLE_JIT="1")
    assert result.returncode == 2 and result.stderr.count("\n") == 1
    assert "NUMBA_DISABLE_JIT" in result.stderr


FORK = """
import os, threading, time
from kibitz.solver.core.budget import Budget, OutOfTimeError

compiler, stop = threading.Lock(), threading.Event()

def compile_slowly():
    with compiler:
        stop.set()
        time.sleep(0.5)

try:
    Budget(cancel=stop).prepare(compile_slowly)
except OutOfTimeError:
    if not os.fork():
        print("held" if compiler.locked() else "free")
"""


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_a_fork_after_a_cancelled_call_inherits_no_lock():
    assert subprocess.check_output([sys.executable, "-c", FORK], text=True) == "free\n"


def test_compile_runs_each_part_and_says_when_it_is_ready(monkeypatch):
    for name in set(PARTS) - {"rajas-roads"}:
        monkeypatch.delitem(PARTS, name)
    result = command("compile")
    assert (result.status, result.err) == (0, "")
    assert result.out.splitlines()[-1].endswith(" s: the roads")


FIRST_ANSWER = """
import kibitz
from kibitz.solver.jit.background import COMPILER

problem = kibitz.example("rajas-roads")
first = kibitz.solve(problem, workers=2)
COMPILER.wait_for(problem.game)
second = kibitz.solve(problem, workers=2)
from kibitz.solver.rajas.roads.search.branch_and_bound import branch_and_bound
hits = len(branch_and_bound.stats.cache_hits)
print(first.engine, first.value, second.engine, second.value, hits)
"""


def test_cpsat_gives_the_first_answer_while_a_child_fills_the_cache(tmp_path):
    (tmp_path / "script.py").write_text(FIRST_ANSWER)
    assert answer(start(tmp_path, tmp_path / "cache")) == ["cpsat", "19", "search", "19", "1"]

import os
import subprocess
import sys

import pytest

KERNEL = """
from kibitz.solver.core.jit import kernel

FACTOR = int(__import__("sys").argv[1])

@kernel
def scaled(n):
    return FACTOR * n

print(scaled(21), len(scaled.stats.cache_hits))
"""


def start(tmp_path, cache, factor=2):
    script = tmp_path / "script.py"
    if not script.exists():
        script.write_text(KERNEL)
    return subprocess.Popen(
        [sys.executable, script, str(factor)],
        env=os.environ | {"KIBITZ_CACHE": str(cache)},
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

"""Compiling in a second process, which fills the cache while this one does other work."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from kibitz.solver.core.folders import writable_cache_folder

_CHILD = "from kibitz.solver.jit.background import _work; _work({!r})"
_CHILDREN: dict[str, subprocess.Popen[bytes]] = {}
_STARTING = threading.Lock()


def python(code: str, stdin: int, stderr: int) -> subprocess.Popen[bytes]:
    """A child that imports this same Kibitz."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", code],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=stdin,
        stdout=subprocess.DEVNULL,
        stderr=stderr,
    )


def start(name: str, job: Callable[[], object]) -> None:
    """Once for each name. The child may outlive this process; if it fails, nothing is lost."""
    with _STARTING, suppress(OSError):
        if name not in _CHILDREN and writable_cache_folder():
            child = python(_CHILD.format(name), subprocess.PIPE, subprocess.DEVNULL)
            _CHILDREN[name] = child
            assert child.stdin
            with child.stdin:
                pickle.dump(job, child.stdin)


def is_running(name: str) -> bool:
    return name in _CHILDREN and _CHILDREN[name].poll() is None


def wait(name: str) -> None:
    if name in _CHILDREN:
        _CHILDREN[name].wait()


def _work(name: str) -> None:
    """Children of several processes take turns, so that only the first has to compile."""
    from filelock import FileLock

    job, folder = pickle.load(sys.stdin.buffer), writable_cache_folder()
    assert folder
    with FileLock(folder / f"{name}.lock"):
        job()

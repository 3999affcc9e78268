"""Compiling in child processes, which fill the cache while this one does other work."""

import hashlib
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from kibitz.solver.core.folders import writable_cache_folder

_CHILD = "from kibitz.solver.jit.background import _work; _work()"
_NICENESS = 10


class Part(NamedTuple):
    """Some of the kernels, with a small call that compiles or loads them."""

    use: Callable[[], object]
    label: str = ""
    after: str | None = None  # a part whose kernels it would else compile a second time


class Compiler:
    """A child for each part. One that is not stopped may outlive this process by some seconds."""

    def __init__(self) -> None:
        self.failures: dict[str, str] = {}
        self._parts: dict[str, Part] = {}
        self._waiting: list[str] = []
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        self._changed = threading.Condition()

    def start(
        self,
        parts: Mapping[str, Part],
        workers: int = 1,
        *,
        background: bool = False,
        on_done: Callable[[str], object] = lambda _: None,
    ) -> list[threading.Thread]:
        """Those that it has not had before. It does nothing if nothing could be kept.

        In the `background` it gives way to other work, and skips what an earlier run did.
        """
        if not (folder := writable_cache_folder()):
            return []
        with self._changed:
            new = [name for name in parts if name not in self._parts]
            new = [name for name in new if not (background and _mark(folder, name).exists())]
            self._parts |= parts
            self._waiting += new
        arguments = folder, _NICENESS * background, on_done
        threads = [
            threading.Thread(target=self._manage, args=arguments, daemon=True)
            for _ in new[:workers]
        ]
        for thread in threads:
            thread.start()
        return threads

    def stop(self) -> None:
        with self._changed:
            self._waiting.clear()
            for child in self._running.values():
                child.kill()
            self._changed.notify_all()

    @property
    def running(self) -> list[str]:
        with self._changed:
            return list(self._running)

    @property
    def pending(self) -> list[str]:
        with self._changed:
            return [*self._running, *self._waiting]

    def hurry(self, name: str | None) -> None:
        """Somebody waits for this part, so it comes next."""
        with self._changed:
            while name in self._waiting:
                self._waiting.insert(0, self._waiting.pop(self._waiting.index(name)))
                name = self._parts[name].after

    def wait_for(self, name: str, seconds: float | None = None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: name not in self.pending, seconds)

    def _next(self) -> str | None:
        return next((n for n in self._waiting if self._parts[n].after not in self.pending), None)

    def _manage(self, folder: Path, niceness: int, on_done: Callable[[str], object]) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._next() or not self._waiting)
                if (name := self._next()) is None:
                    return
                self._waiting.remove(name)
                try:
                    job = pickle.dumps((name, self._parts[name].use, folder, niceness))
                    child = self._running[name] = _child()
                except (OSError, pickle.PicklingError) as error:
                    self.failures[name] = str(error)
                    self._changed.notify_all()
                    continue
            said = child.communicate(job)[1].decode(errors="replace").strip()
            if child.returncode:
                self.failures[name] = said.rpartition("\n")[2] or f"status {child.returncode}"
            with self._changed:
                del self._running[name]
                self._changed.notify_all()
            on_done(name)


COMPILER = Compiler()  # for the searches' own first use
if hasattr(os, "register_at_fork"):  # a forked process has neither the children nor the threads
    os.register_at_fork(after_in_child=lambda: Compiler.__init__(COMPILER))


def _child() -> subprocess.Popen[bytes]:
    """It imports this same Kibitz."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _CHILD],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )


def _work() -> None:
    """Children of several processes take turns, so that only the first has to compile."""
    from filelock import FileLock

    name, use, folder, niceness = pickle.load(sys.stdin.buffer)
    if hasattr(os, "nice"):
        os.nice(niceness)
    with tempfile.TemporaryDirectory() as empty, FileLock(folder / f"{name}.lock"):
        os.environ["KIBITZ_DATA"] = empty  # the user's own weights play no part
        use()
    with suppress(OSError):
        _mark(folder, name).touch(0o644)


def _mark(folder: Path, name: str) -> Path:
    """That a part is compiled. It is named like a kernel, and so is cleared out with them."""
    return folder / f"{name}-{_build()}.kernel"


@cache
def _build() -> str:
    """A digest that changes whenever a kernel may have, and needs no import of numba."""
    from llvmlite import binding

    processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    variables = sorted(v for v in os.environ.items() if v[0].startswith(("NUMBA", "KIBITZ_CHECK")))
    tools = sys.version, version("numba"), version("numpy")
    digest = hashlib.sha256(repr((processor, variables, tools)).encode())
    for file in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]

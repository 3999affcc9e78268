"""Filling the kernel cache from child processes, so that this one stays free."""

import hashlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

from kibitz import solver
from kibitz.app.first_uses import PARTS
from kibitz.solver.core.folders import writable_cache_folder
from kibitz.solver.jit.background import python

_CHILD = "from kibitz.app.first_uses import compile_part; compile_part({!r}, {}, {})"


class Compiler:
    """Until it is started no part is pending, and a search compiles what it needs itself."""

    def __init__(self) -> None:
        self.folder = writable_cache_folder()
        self.failures: dict[str, str] = {}
        self._waiting: list[str] = []
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        self._changed = threading.Condition()

    def start(
        self,
        workers: int,
        *,
        background: bool,
        on_done: Callable[[str], object] = lambda _: None,
    ) -> list[threading.Thread]:
        """In the `background` it gives way to other work, and skips what an earlier run did."""
        if self.folder:  # else nothing would be kept
            self._waiting = [name for name in PARTS if not (background and self._is_marked(name))]
        threads = [
            threading.Thread(target=self._work, args=(10 * background, on_done), daemon=True)
            for _ in range(min(workers, len(self._waiting)))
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
                name = PARTS[name].after

    def wait_for(self, name: str, seconds: float | None = None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: name not in self.pending, seconds)

    def _next(self) -> str | None:
        return next((name for name in self._waiting if PARTS[name].after not in self.pending), None)

    def _work(self, niceness: int, on_done: Callable[[str], object]) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._next() or not self._waiting)
                if (name := self._next()) is None:
                    return
                self._waiting.remove(name)
                try:
                    child = self._running[name] = _child(name, niceness)
                except OSError as error:
                    self.failures[name] = str(error)
                    self._changed.notify_all()
                    continue
            said = child.communicate()[1].decode(errors="replace").strip()
            if child.returncode:
                self.failures[name] = said.rpartition("\n")[2] or f"status {child.returncode}"
            else:
                with suppress(OSError):
                    self._mark(name).write_text(self._sources, "ascii")
            with self._changed:
                del self._running[name]
                self._changed.notify_all()
            on_done(name)

    def _mark(self, name: str) -> Path:
        """It lies in the cache, so that deleting the cache deletes it."""
        assert self.folder
        return self.folder / f"{name}.compiled"

    def _is_marked(self, name: str) -> bool:
        with suppress(OSError, ValueError):
            return self._mark(name).read_text("ascii") == self._sources
        return False

    @cached_property
    def _sources(self) -> str:
        """A digest that changes whenever a kernel may have, and needs no import of numba."""
        files = sorted(Path(solver.__file__).parent.rglob("*.py"))
        stamps = [(str(file), file.stat().st_mtime_ns) for file in files]
        return hashlib.sha256(repr((sys.version, version("numba"), stamps)).encode()).hexdigest()


def _child(name: str, niceness: int) -> subprocess.Popen[bytes]:
    code = _CHILD.format(name, os.getpid(), niceness)
    return python(code, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE)

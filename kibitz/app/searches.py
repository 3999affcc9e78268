"""Long work in threads of its own, which a page starts, watches and cancels."""

import secrets
import threading
from collections.abc import Callable
from contextvars import copy_context
from time import monotonic
from typing import Any

from kibitz.app.first_uses import part_for
from kibitz.app.formats import Json
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position
from kibitz.solver.core.budget import COMPILING, Progress, all_cores
from kibitz.solver.jit.background import Compiler

MAX_RUNNING = 3
MAX_WAITING = 6
UNWATCHED_SECONDS = 15.0
_KEPT_RESULTS = 20
_TICK_SECONDS = 0.05

Need = Position | str


class BusyError(KibitzError):
    """Too many searches."""


class GoneError(KibitzError):
    """The search is not known, so the page may start it again."""


class Search:
    """Its `state` is "compiling", "waiting", "running" or "done"."""

    def __init__(self, key: str | None, keep: bool) -> None:
        self.id, self.key, self.keep = secrets.token_hex(8), key, keep
        self.state = "waiting"
        self.progress: Progress | None = None
        self.interim: Json | None = None
        self.version = 0  # of the interim result
        self.result: Json | None = None
        self.error: Exception | None = None
        self.cancel = threading.Event()
        self.watched = monotonic()
        self.changed = threading.Condition()

    @property
    def limits(self) -> dict[str, Any]:
        """The keyword arguments for a long call of the library. One core is left for taps."""
        return {"workers": max(all_cores() - 1, 1), "progress": self._note, "cancel": self.cancel}

    @property
    def cancelled(self) -> bool:
        """A page that is closed says nothing, so a search that nobody asks about ends too."""
        if not self.keep and monotonic() - self.watched > UNWATCHED_SECONDS:
            self.cancel.set()
        return self.cancel.is_set()

    def publish(self, interim: Json) -> None:
        with self.changed:
            self.interim, self.version = interim, self.version + 1
            self.changed.notify_all()

    def finish(self) -> None:
        with self.changed:
            self.state = "done"
            self.changed.notify_all()

    def _note(self, progress: Progress) -> None:
        if not self.cancelled:
            self.progress = progress
            self.state = "compiling" if progress.stage == COMPILING else "running"


class Searches:
    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self._all: dict[str, Search] = {}
        self._lock = threading.RLock()
        self._slots = threading.Semaphore(MAX_RUNNING)

    def start(
        self,
        work: Callable[[Search], Json],
        *,
        needs: Need | tuple[Need, ...] = (),
        key: str | None = None,
        keep: bool = False,
        again: bool = True,
    ) -> Json:
        """It `needs` the kernels for some positions, or parts by name.

        While a search with this `key` runs, that one is given; without `again`, also once it is
        done. With `keep` it runs unwatched.
        """
        parts = [part_for(need) for need in (needs if isinstance(needs, tuple) else (needs,))]
        with self._lock:
            if key is not None and (running := self.find(key, finished=not again)):
                return running
            done = [one.id for one in self._all.values() if one.state == "done"]
            live = [one for one in self._all.values() if one.state != "done" and not one.cancelled]
            if len(live) >= MAX_RUNNING + MAX_WAITING:
                raise BusyError(tr("The engine is busy. Close other tabs, or try again shortly."))
            for old in done[:-_KEPT_RESULTS]:
                del self._all[old]
            search = Search(key, keep)
            self._all[search.id] = search
        arguments = self._run, search, work, parts
        threading.Thread(target=copy_context().run, args=arguments, daemon=True).start()
        return {"search": search.id}

    def find(self, key: str, finished: bool = False) -> Json | None:
        with self._lock:
            for one in self._all.values():
                sound = one.key == key and not one.error and not one.cancel.is_set()
                if sound and (finished or one.state != "done"):
                    return {"search": one.id}
        return None

    def watch(self, name: str, version: int, seconds: float) -> Search:
        """After it is done or past that version, or else after so long."""
        if (search := self._all.get(name)) is None:
            raise GoneError(tr("The app was restarted, so the search has ended."))
        search.watched = monotonic()
        with search.changed:
            search.changed.wait_for(
                lambda: search.state == "done" or search.version > version, seconds
            )
        return search

    def _run(self, search: Search, work: Callable[[Search], Json], parts: list[str]) -> None:
        try:
            if not self._wait_for_turn(search, parts):
                raise KibitzError(tr("The search was stopped before it began."))
            try:
                search.state = "running"
                search.result = work(search)
            finally:
                self._slots.release()
        except Exception as error:
            search.error = error
        search.finish()

    def _wait_for_turn(self, search: Search, parts: list[str]) -> bool:
        for part in parts:
            self._compiler.hurry(part)
            while not self._compiler.wait_for(part, _TICK_SECONDS):
                search.state = "compiling"
                if search.cancelled:
                    return False
        search.state = "waiting"
        while not search.cancelled:
            if self._slots.acquire(timeout=_TICK_SECONDS):
                return True
        return False

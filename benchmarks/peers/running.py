"""A solver in a process of its own, which is killed if it overruns its time or its memory."""

import multiprocessing
import re
import shutil
import subprocess
import sys
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import kibitz
from peers.answer import Answer, Clock
from peers.solvers import Solver

Position = dict[str, Any]

_REQUIREMENTS = Path(__file__).with_name("requirements.txt")
_PACKAGES = Path(__file__).resolve().parents[2] / "build" / f"peers-{sys.implementation.cache_tag}"
_GRACE_SECONDS = 3.0
_WARM_UP_SECONDS = 10.0
_POLL_SECONDS = 0.05


class Limits(NamedTuple):
    seconds: float
    workers: int
    mib: int


def install() -> None:
    """Outside solvers go in a folder that only their processes see: some clash with OR-Tools."""
    stamp = _PACKAGES / _REQUIREMENTS.name
    if not stamp.exists() or stamp.read_text() != _REQUIREMENTS.read_text():
        shutil.rmtree(_PACKAGES, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(_PACKAGES)]
        if subprocess.run([*pip, "-r", _REQUIREMENTS], stdout=sys.stderr, check=False).returncode:
            sys.exit(f"pip could not install {_REQUIREMENTS}")
        shutil.copy(_REQUIREMENTS, stamp)


class Runner:
    """Each new process first solves `warm_up`, off the clock, to load or compile what it needs."""

    def __init__(self, solver: Solver, limits: Limits, warm_up: Position) -> None:
        self.peak_mib = 0.0
        self._solver, self._limits, self._warm_up = solver, limits, warm_up
        self._process: multiprocessing.process.BaseProcess | None = None

    def solve(self, position: Position) -> Answer:
        limits = self._limits
        if self._process is None:
            self._start()
        self._send(position, limits.seconds)
        began = perf_counter()
        while True:
            answered = self._pipe.poll(_POLL_SECONDS)
            answer = self._receive() if answered else None
            seconds, mib = perf_counter() - began, self._note_memory()
            if mib > limits.mib or (not answered and seconds > limits.seconds + _GRACE_SECONDS):
                self.close()
                return Answer(None, None, seconds, stopped="memory" if mib > limits.mib else "time")
            if answer:
                return answer

    def close(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None

    def _start(self) -> None:
        # Compiling takes more memory than solving, so a first process only fills the cache.
        for _ in range(1 if self._solver.outside else 2):
            self.close()
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(target=_serve, args=(self._solver, theirs), daemon=True)
            self._process.start()
            theirs.close()
            self._send(self._warm_up, _WARM_UP_SECONDS)
            self._receive()

    def _send(self, position: Position, seconds: float) -> None:
        given: object = position
        spent = 0.0
        if self._solver.linear:  # OR-Tools writes the MIP, so that is done here
            from peers.models.linear import linear_model

            problem, began = kibitz.load(position), perf_counter()
            given, spent = linear_model(problem), perf_counter() - began
        self._pipe.send((given, seconds, self._limits.workers, spent))

    def _receive(self) -> Answer:
        try:
            answer: Answer = self._pipe.recv()
        except (EOFError, ConnectionError):
            sys.exit(f"the process of {self._solver.name} failed")
        return answer

    def _note_memory(self) -> float:
        assert self._process is not None
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        peak = re.search(r"VmHWM:\s*(\d+) kB", status)  # a process that has just ended has none
        mib = int(peak[1]) / 1024 if peak else 0.0
        self.peak_mib = max(self.peak_mib, mib)
        return mib


def _serve(solver: Solver, pipe: Connection) -> None:
    if solver.installed:
        sys.path.insert(0, str(_PACKAGES))
    solve = import_module(solver.module).solve
    while True:
        given, seconds, workers, spent = pipe.recv()
        problem = given if solver.linear else kibitz.load(given)
        pipe.send(solve(problem, Clock(seconds, workers, spent), **solver.options))

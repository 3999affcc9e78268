"""A peer for the benchmark to catch: it claims a score of 0, and with no pieces it never ends."""

import threading


def solve(problem, clock):
    if not problem.pieces:
        threading.Event().wait()
    return clock.answer(0, 0)

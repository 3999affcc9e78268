"""Budgets for the proofs that puzzles need, and the error when one runs out."""

from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.solver.core.budget import Budget


class StoppedError(KibitzError):
    """The call was cancelled, or ran out of time, before it had an answer."""

    def __init__(self, cause: str = "it was stopped") -> None:
        super().__init__(cause)

    def __str__(self) -> str:
        return f"there is no proved answer: {self.args[0]}"


def on_one_thread(budget: Budget) -> dict[str, Any]:
    """What is left of the budget, as arguments. One thread is quickest for problems this small."""
    return budget.part(budget.left) | {"workers": 1}

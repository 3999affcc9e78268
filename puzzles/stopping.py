"""Budgets for the proofs that puzzles need, and the error when one runs out."""

from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.solver.core.budget import Budget


class StoppedError(KibitzError):
    """The call was cancelled, or ran out of time, before it had an answer."""

    def __init__(self, cause: str | None = None) -> None:
        super().__init__(cause or tr("it was stopped"))
        self._message = tr("there is no proved answer: {cause}", cause=self.args[0])

    def __str__(self) -> str:
        return self._message


def on_one_thread(budget: Budget) -> dict[str, Any]:
    """What is left of the budget, as arguments. One thread is quickest for problems this small."""
    return budget.part(budget.left) | {"workers": 1}

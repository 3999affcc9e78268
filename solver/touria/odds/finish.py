"""The best chance to reach Touria's goal alone within so many turns."""

import math
import threading
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from kibitz.games.core.deriving import derive
from kibitz.games.core.language import in_own_language, takes_lang, tr, trc, trn
from kibitz.games.core.position import Move, Position, say_move
from kibitz.games.core.table import Derived
from kibitz.games.core.words import labelled
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.table.position import Touria
from kibitz.solver.analysis.problem.solve import unwrapped
from kibitz.solver.core.budget import Budget, Watcher, check_whole
from kibitz.solver.odds.answer import Odds, say_chance
from kibitz.solver.odds.arguments import wrong_game

DEFAULT_SECONDS = 60.0
MAX_TURNS = 99


@dataclass(frozen=True, kw_only=True)
class Finish(Odds):
    """`value` is None where the time ran out. `move` then makes sure of `lower`."""

    lower: Fraction
    upper: Fraction
    move: Move | None  # None where chance is next, or no move is known to give any chance

    def to_dict(self) -> dict[str, Any]:
        move = None if self.move is None else str(self.move)
        return super().to_dict() | {
            "lower": str(self.lower),
            "upper": str(self.upper),
            "move": move,
        }

    @in_own_language
    def __str__(self) -> str:
        low, high = math.floor(1000 * self.lower) / 10, math.ceil(1000 * self.upper) / 10
        bounds = tr(
            "proved to be from {low:g}% to {high:g}%; the search did not finish", low=low, high=high
        )
        rows = [
            (trc("finish", "Play"), [] if self.move is None else [say_move(self.move)]),
            (tr("Sooner"), [f"{case}: {chance}" for case, chance in self._cases]),
            (tr("Assumed"), [self.assumed]),
        ]
        said = bounds if self.value is None else say_chance(self.value)
        return f"{self.subject}: {said}\n\n{labelled(rows)}"


@takes_lang
def finish(
    position: Position | Derived,
    turns: int,
    *,
    player: str | int | None = None,
    time: float | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Finish:
    """The best chance to hold the goal within `turns` turns, this one included, with real luck.

    A game of several players, or a race, stands for its solo game. `time` is 60 s by default.
    """
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
    turns = check_whole("turns", turns, 0, MAX_TURNS)
    asked, assumed = unwrapped(position)
    if not isinstance(asked, Touria | Race):
        raise wrong_game(asked, "touria")
    solo, more = derive(asked, player, alone=True)
    assert isinstance(solo, Touria)
    with budget.paused():
        from kibitz.solver.touria.solo.finishing import best_chance
    (lower, upper), move, sooner = best_chance(solo, turns, budget)
    cases = {k: f"within {k} turn{'s' * (k != 1)}" for k in sooner}
    return Finish(
        trn("The goal within {n} turn", "The goal within {n} turns", turns),
        lower if lower == upper else None,
        " ".join(
            (
                *assumed,
                *more,
                *solo.caveats,
                tr("Each move makes the most of this chance, and of no other."),
            )
        ),
        chances={cases[k]: chance for k, chance in sooner.items()},
        labels={case: trn("within {n} turn", "within {n} turns", k) for k, case in cases.items()},
        lower=lower,
        upper=upper,
        move=move,
    )

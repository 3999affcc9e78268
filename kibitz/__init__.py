"""Kibitz: best moves, with proofs, for Touria and Rajas of the Ganges: The Dice Charmers.

The names in `__all__` are the public ones. The subpackages are internal and may change.
"""

import typing as _typing

from kibitz import openspiel as openspiel
from kibitz.games.core.deriving import derive
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Move, Position
from kibitz.games.core.records import Record
from kibitz.games.io.saving import save
from kibitz.games.loading import example, load, load_record
from kibitz.games.setups import new
from kibitz.pickles import set_up_pickles as _set_up_pickles
from kibitz.publishing import bank, site
from kibitz.puzzles.calendar import daily
from kibitz.puzzles.checking import Verdict
from kibitz.puzzles.practice import practice
from kibitz.puzzles.puzzle import Puzzle
from kibitz.solver.analysis.best import best
from kibitz.solver.analysis.best import best_move as _best_move
from kibitz.solver.analysis.results import Analysis
from kibitz.solver.analysis.review import review
from kibitz.solver.analysis.reviewed import Review
from kibitz.solver.analysis.solve import model, solve
from kibitz.solver.analysis.train import train
from kibitz.solver.core.budget import Progress
from kibitz.solver.core.solution import Solution
from kibitz.solver.explain.explain import explain
from kibitz.solver.explain.explanation import Explanation
from kibitz.solver.rajas.roads.alternatives import networks, trade_off
from kibitz.solver.registry import register_games as _register_games

__all__ = [
    "Analysis",
    "Explanation",
    "KibitzError",
    "Move",
    "Position",
    "Progress",
    "Puzzle",
    "Record",
    "Review",
    "Solution",
    "Verdict",
    "bank",
    "best",
    "daily",
    "derive",
    "example",
    "explain",
    "load",
    "load_record",
    "model",
    "networks",
    "new",
    "practice",
    "review",
    "save",
    "site",
    "solve",
    "trade_off",
    "train",
]

_set_up_pickles()

_register_games()

Record.adviser = _best_move

if _typing.TYPE_CHECKING:
    from kibitz import odds as odds
else:

    def __getattr__(name):
        """`odds` loads sympy, so it is imported when it is first asked for (PEP 562)."""
        if name != "odds":
            raise AttributeError(f"module 'kibitz' has no attribute {name!r}")
        import kibitz.odds

        return kibitz.odds

"""Kibitz: best moves, with proofs, for Touria and Rajas of the Ganges: The Dice Charmers.

The names in `__all__` are the public ones. The subpackages are internal and may change.
"""

from kibitz import startup as _startup  # noqa: F401 (first, for Ctrl-C)

# isort: split
import typing as _typing

from kibitz import openspiel as openspiel
from kibitz.games.core.deriving import derive
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import language
from kibitz.games.core.position import Move, Position
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.games.loading import example, load, load_record, loads
from kibitz.games.saving import save
from kibitz.games.setups import new
from kibitz.pickles import set_up_pickles as _set_up_pickles
from kibitz.solver.core.budget import Progress
from kibitz.solver.registry import register_games as _register_games

__all__ = [
    "Analysis",
    "Explanation",
    "KibitzError",
    "Match",
    "Move",
    "Position",
    "Progress",
    "Puzzle",
    "Record",
    "Review",
    "Solution",
    "TablePosition",
    "Verdict",
    "bank",
    "best",
    "booklet",
    "compare",
    "compose",
    "daily",
    "derive",
    "example",
    "explain",
    "language",
    "lines",
    "load",
    "load_record",
    "loads",
    "match",
    "mine",
    "model",
    "networks",
    "new",
    "practice",
    "reach",
    "review",
    "rollout",
    "save",
    "site",
    "solve",
    "trade_off",
    "train",
]

# These are slow to import, so that is done when one is first asked for (PEP 562).
_MODULES = "odds", "rajas", "touria"
_HOMES = {
    "Analysis": "solver.analysis.results",
    "Explanation": "solver.explain.explanation",
    "Match": "solver.matches.results",
    "Puzzle": "puzzles.puzzle",
    "Review": "solver.analysis.review.results",
    "Solution": "solver.core.solution",
    "Verdict": "puzzles.answers",
    "bank": "publishing",
    "best": "solver.analysis.best",
    "booklet": "publishing",
    "compare": "solver.matches.compare",
    "compose": "puzzles.editing.composing",
    "daily": "puzzles.generate.calendar",
    "explain": "solver.analysis.explain",
    "lines": "solver.analysis.problem.lines",
    "match": "solver.matches.match",
    "mine": "puzzles.editing.mining",
    "model": "solver.analysis.problem.solve",
    "networks": "solver.rajas.roads.alternatives",
    "practice": "puzzles.generate.practice",
    "reach": "solver.touria.reach",
    "review": "solver.analysis.review.judging",
    "rollout": "solver.analysis.rollout",
    "site": "publishing",
    "solve": "solver.analysis.problem.solve",
    "trade_off": "solver.rajas.roads.alternatives",
    "train": "solver.training.train",
}

if _typing.TYPE_CHECKING:
    from kibitz import odds as odds
    from kibitz import rajas as rajas
    from kibitz import touria as touria
    from kibitz.publishing import bank, booklet, site
    from kibitz.puzzles.answers import Verdict
    from kibitz.puzzles.editing.composing import compose
    from kibitz.puzzles.editing.mining import mine
    from kibitz.puzzles.generate.calendar import daily
    from kibitz.puzzles.generate.practice import practice
    from kibitz.puzzles.puzzle import Puzzle
    from kibitz.solver.analysis.best import best
    from kibitz.solver.analysis.explain import explain
    from kibitz.solver.analysis.problem.lines import lines
    from kibitz.solver.analysis.problem.solve import model, solve
    from kibitz.solver.analysis.results import Analysis
    from kibitz.solver.analysis.review.judging import review
    from kibitz.solver.analysis.review.results import Review
    from kibitz.solver.analysis.rollout import rollout
    from kibitz.solver.core.solution import Solution
    from kibitz.solver.explain.explanation import Explanation
    from kibitz.solver.matches.compare import compare
    from kibitz.solver.matches.match import match
    from kibitz.solver.matches.results import Match
    from kibitz.solver.rajas.roads.alternatives import networks, trade_off
    from kibitz.solver.touria.reach import reach
    from kibitz.solver.training.train import train
else:

    def __getattr__(name):
        from importlib import import_module

        if name in _MODULES:
            return import_module(f"kibitz.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'kibitz' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(f"kibitz.{_HOMES[name]}"), name))

    def __dir__():
        return sorted({*globals(), *_MODULES, *_HOMES})


def _best_move(position: Position) -> Move:
    from kibitz.solver.analysis.best import best_move

    return best_move(position)


_set_up_pickles()

_register_games()

Record.adviser = _best_move

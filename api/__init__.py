"""Kibitz: best moves, with proofs, for Touria and Rajas of the Ganges: The Dice Charmers.

The names in `__all__` are the public ones. The subpackages are internal and may change.
"""

from kibitz.games.deriving import derive
from kibitz.games.errors import KibitzError
from kibitz.games.loading import example, load, load_record
from kibitz.games.protocol import Move, Position
from kibitz.games.records import Record
from kibitz.games.saving import save
from kibitz.games.setups import new
from kibitz.solver.best.analysis import Analysis
from kibitz.solver.best.asking import best
from kibitz.solver.budget import Progress
from kibitz.solver.roads.alternatives import networks, trade_off
from kibitz.solver.solution import Solution
from kibitz.solver.solving import model, solve
from kibitz.solver.table.review import review
from kibitz.solver.table.reviewed import Review

__all__ = [
    "Analysis",
    "KibitzError",
    "Move",
    "Position",
    "Progress",
    "Record",
    "Review",
    "Solution",
    "best",
    "derive",
    "example",
    "load",
    "load_record",
    "model",
    "networks",
    "new",
    "review",
    "save",
    "solve",
    "trade_off",
]

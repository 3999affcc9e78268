"""Kibitz: best moves, with proofs, for Touria and Rajas of the Ganges: The Dice Charmers.

The names in `__all__` are the public ones. The subpackages are internal and may change.
"""

from kibitz.games.errors import KibitzError
from kibitz.games.loading import example, load
from kibitz.games.protocol import Move, Position
from kibitz.solver.budget import Progress
from kibitz.solver.solution import Solution
from kibitz.solver.solving import model, solve

__all__ = [
    "KibitzError",
    "Move",
    "Position",
    "Progress",
    "Solution",
    "example",
    "load",
    "model",
    "solve",
]

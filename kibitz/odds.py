"""Exact chances and closed forms. Importing this module loads sympy."""

from kibitz.solver.odds.answer import Odds
from kibitz.solver.odds.rolls import dragon, karma
from kibitz.solver.touria.odds.bag import refill, thief
from kibitz.solver.touria.odds.doors import castle, doors
from kibitz.solver.touria.odds.overtaking import break_even

__all__ = ["Odds", "break_even", "castle", "doors", "dragon", "karma", "refill", "thief"]

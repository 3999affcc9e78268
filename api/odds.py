"""Exact chances and closed forms. Importing this module loads sympy."""

from kibitz.solver.odds.answer import Odds
from kibitz.solver.odds.bag import refill, thief
from kibitz.solver.odds.doors import castle, doors
from kibitz.solver.odds.overtaking import break_even
from kibitz.solver.odds.rolls import dragon, karma

__all__ = ["Odds", "break_even", "castle", "doors", "dragon", "karma", "refill", "thief"]

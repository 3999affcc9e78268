"""Estimated chances and turns in words, with no more digits than are known."""

import math
from fractions import Fraction

from kibitz.games.core.words import counted


def about(chance: float, lower: float, upper: float) -> str:
    """'about 34% (28% to 41%)'. The range is rounded outwards."""
    return f"{percent(chance, 'about ')} ({math.floor(100 * lower)}% to {math.ceil(100 * upper)}%)"


def percent(chance: float, prefix: str = "") -> str:
    """An estimate is never printed as certain."""
    if not 0.005 < chance < 0.995:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{prefix}{chance:.0%}"


def points(loss: float) -> str:
    whole = round(100 * loss)
    return "under 1 point" if whole < 1 else f"about {whole} point{'s' * (whole > 1)}"


def about_turns(mean: float, lower: float, upper: float, exact: Fraction | None) -> str:
    """'about 9.3 turns (9.0 to 9.6)'."""
    if exact is None:
        low, high = math.floor(10 * lower + 1e-9) / 10, math.ceil(10 * upper) / 10
        return f"about {mean:.1f} turns ({low:.1f} to {high:.1f})"
    if exact.denominator == 1:
        return f"{counted(exact.numerator, 'turn')}, for certain"
    return f"{mean:.2f} turns (exactly {exact})"


def more_turns(loss: float) -> str:
    return "under 0.1 turns more" if loss < 0.05 else f"about {loss:.1f} turns more"

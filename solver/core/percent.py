"""Estimated chances in words, with no more digits than are known."""

import math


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

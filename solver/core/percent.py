"""Chances and turns in words, with no more digits than are known."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from kibitz.games.core.language import number, tr, trn


class LongFraction(Fraction):
    """It prints at any length, where Python refuses a whole number of over 4,300 digits."""

    def __str__(self) -> str:
        return "/".join(str(Decimal(n)) for n in self.as_integer_ratio()).removesuffix("/1")

    def __repr__(self) -> str:
        return f"Fraction({Decimal(self.numerator)}, {Decimal(self.denominator)})"


def about(chance: float, lower: float, upper: float) -> str:
    """'about 34% (28% to 41%)'. The range is rounded outwards."""
    low, high = math.floor(100 * lower) / 100, math.ceil(100 * upper) / 100
    middle = tr("about {chance:.0%}", chance=chance) if _is_open(chance) else percent(chance)
    return tr("{chance} ({low:.0%} to {high:.0%})", chance=middle, low=low, high=high)


def _is_open(chance: float) -> bool:
    return 0.005 < chance < 0.995


def percent(chance: float) -> str:
    """An estimate is never printed as certain."""
    if _is_open(chance):
        return number(chance, ".0%")
    return tr("under 1%") if chance < 0.5 else tr("over 99%")


def short_percent(chance: float) -> str:
    """For a label on a picture."""
    if _is_open(chance):
        return percent(chance)
    return f"<{percent(0.01)}" if chance < 0.5 else f">{percent(0.99)}"


def odds(chance: Fraction) -> str:
    """An exact chance: '1 in 3', or '44%'."""
    if chance.denominator == 1:
        return number(float(chance), ".0%")
    if chance.denominator <= 12:
        return tr("{some} in {all}", some=chance.numerator, all=chance.denominator)
    return percent(float(chance))


def gap(loss: float, exact: bool = False) -> str:
    """Between two winning chances. 'Points' is kept for a game's own score."""
    if exact:
        return number(loss, ".1%")
    return tr("about {chance:.0%}", chance=loss) if loss > 0.005 else tr("under 1%")


def about_turns(mean: float, lower: float, upper: float, exact: Fraction | None) -> str:
    """'about 9.3 turns (9.0 to 9.6)'."""
    if exact is None:
        low, high = math.floor(10 * lower + 1e-9) / 10, math.ceil(10 * upper) / 10
        return tr("about {mean:.1f} turns ({low:.1f} to {high:.1f})", mean=mean, low=low, high=high)
    if exact.denominator == 1:
        return trn("{n} turn, for certain", "{n} turns, for certain", exact.numerator)
    return tr("{mean:.2f} turns (exactly {exact})", mean=mean, exact=exact)


def more_turns(loss: float) -> str:
    if loss < 0.05:
        return tr("under 0.1 turns more")
    return tr("about {turns:.1f} turns more", turns=loss)


def say_mean(mean: Fraction, upper: Fraction, spread: float | None) -> str:
    """A mean score that is proved to lie from `mean` to `upper`. Bounds are rounded outwards."""
    if mean < upper:
        low, high = math.floor(100 * mean) / 100, math.ceil(100 * upper) / 100
        return tr("between {low:.2f} and {high:.2f} points on average", low=low, high=high)
    if spread == 0:
        return trn("{n} point, whatever is rolled", "{n} points, whatever is rolled", int(mean))
    if mean.denominator == 1:
        said = trn("{n} point on average", "{n} points on average", int(mean))
    else:
        said = tr(
            "{mean:.2f} points on average (exactly {exact})", mean=float(mean), exact=str(mean)
        )
    return tr("{value}, give or take {spread:.1f}", value=said, spread=spread) if spread else said


def say_loss(points: Fraction) -> str:
    """Between two expected scores."""
    return number(float(points), ".2f") if points >= 0.005 else tr("under {least:.2f}", least=0.01)


class Lead(NamedTuple):
    """A margin at the end of a game, or the difference of two."""

    amount: float
    unit: str  # "points" on the tracks, or "turns"

    def __str__(self) -> str:
        """Its size alone."""
        if self.unit == "turns":
            return tr("about {turns:.1f} turns", turns=abs(self.amount))
        return trn("about {n} point", "about {n} points", max(round(abs(self.amount)), 1))


def say_gap(gap: float, solo: bool, fine: bool) -> str:
    """The size of a difference between chances, or alone between turns."""
    if solo:
        return tr("{turns} turns", turns=number(abs(gap), ".2f" if fine else ".1f"))
    return number(abs(gap), ".1%" if fine else ".0%")

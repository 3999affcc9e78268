"""The point at which a gamble starts to beat a sure thing."""

import re
from fractions import Fraction
from itertools import count
from typing import NamedTuple

import sympy

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import ENGLISH, current_language, tr
from kibitz.games.core.words import quoted
from kibitz.solver.odds.answer import Odds, exact, filled_in

t = sympy.Symbol("t")  # the sure thing's worth, as a share of the prize

_WORTH = re.compile(r"[0-9]{1,6}(\.[0-9]{1,6}|/[1-9][0-9]{0,5})?")


class Gamble(NamedTuple):
    """A chance whose formula grows with one unknown, a whole number."""

    odds: Odds
    unknown: sympy.Symbol
    least: int  # the smallest value for which the formula holds
    unit: str  # what the unknown counts
    subject: str  # of the answer, with the field `sure`; marked for translation
    assumed: str  # a sentence on what is rolled


def break_even_point(gamble: Gamble, sure: Fraction, prize: Fraction) -> Odds:
    """The least value of the unknown with which rolling for `prize` beats `sure`."""
    chance, unknown = gamble.odds.formula, gamble.unknown
    numbers = {letter: n for letter, n in gamble.odds.numbers.items() if letter != unknown.name}
    numbers["t"] = sure / prize
    fewest = _fewest(gamble, numbers)
    level = _level(chance, unknown)
    point = filled_in(level, numbers)
    crosses = bool(fewest and point.is_real and fewest - 1.001 < float(point))
    subject = tr(gamble.subject, sure=sure)
    worth = tr("A hit is worth {prize}; a miss and whatever is spent count nothing.", prize=prize)
    return Odds(
        tr("{subject} (level at {point:.2f})", subject=subject, point=float(point))
        if crosses
        else subject,
        None if fewest is None else Fraction(fewest),
        f"{gamble.assumed} {worth}",
        level if crosses else None,
        numbers,
        unit=gamble.unit,
    )


def _level(chance: sympy.Expr, unknown: sympy.Symbol) -> sympy.Expr:
    """Solves `chance = t`, first for the power that holds the unknown: the form is tidier."""
    (power,) = (part for part in chance.atoms(sympy.Pow) if part.has(unknown))
    x, miss = sympy.Dummy(), sympy.Dummy(positive=True)
    (size,) = sympy.solve(chance.subs(power, x) - (1 - miss), x)
    if power.exp.has(unknown):
        part, value = power.exp, sympy.log(size) / sympy.log(power.base)
    else:
        part, value = power.base, size ** (1 / power.exp)
    (level,) = sympy.solve(part - x, unknown)
    return level.subs(x, value).subs(miss, 1 - t)


def _fewest(gamble: Gamble, numbers: dict[str, int | Fraction]) -> int | None:
    """Counted in fractions: rounding a logarithm could fall on the wrong side of a tie."""
    if numbers["t"] >= 1:
        return None
    before = None
    for amount in count(gamble.least):
        now = exact(gamble.odds.formula, numbers | {gamble.unknown.name: amount})
        if now > numbers["t"]:
            return amount
        if now == before:  # no die has a wanted face
            break
        before = now
    return None


def read_worth(name: str, typed: object) -> Fraction:
    text = str(typed) if isinstance(typed, str | Fraction) else quoted(typed)
    if current_language() != ENGLISH:
        text = text.replace(",", ".")
    if not _WORTH.fullmatch(text) or not Fraction(text):
        raise KibitzError(
            tr(
                "{name}: a worth above 0 in a few digits, such as 2, 0.75 or 2/3, not {typed}",
                name=name,
                typed=quoted(typed),
            )
        )
    return Fraction(text)

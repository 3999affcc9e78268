"""What every question about odds answers with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import sympy
from sympy.printing.str import StrPrinter

from kibitz.games.core.language import current_language, in_own_language, number, tr, trc
from kibitz.games.core.words import labelled


@dataclass(frozen=True)
class Odds:
    subject: str  # what `value` is
    value: Fraction | None  # None where a break-even point is never passed
    assumed: str
    formula: sympy.Expr | None = None
    numbers: Mapping[str, int | Fraction] = field(default_factory=dict)  # for the formula's letters
    chances: Mapping[str, Fraction] = field(default_factory=dict)
    unit: str = "chance"  # or what `value` counts
    labels: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)  # for cases
    lang: str = field(default_factory=current_language, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "subject": self.subject,
            "value": None if self.value is None else str(self.value),
            "decimal": None if self.value is None else float(self.value),
            "unit": self.unit,
            "formula": None if self.formula is None else _written(self.formula),
            "numbers": {letter: str(value) for letter, value in self.numbers.items()},
            "chances": {case: str(chance) for case, chance in self.chances.items()},
            "assumed": self.assumed,
        }

    @in_own_language
    def __str__(self) -> str:
        width = max((len(case) for case, _ in self._cases), default=0)
        rows = [(tr("Chances"), [f"{case:<{width}}  {chance}" for case, chance in self._cases])]
        if self.formula is not None:
            given = ", ".join(f"{letter} = {value}" for letter, value in self.numbers.items())
            formula = _written(self.formula).replace("**", "^")
            rows.append((tr("Formula"), [formula, tr("with {numbers}", numbers=given)]))
        rows.append((tr("Assumed"), [self.assumed]))
        return f"{self.subject}: {self._said}\n\n{labelled(rows)}"

    @property
    def _cases(self) -> list[tuple[str, str]]:
        """The keys of `chances` are English in any language, as programs read them."""
        return [(self.labels.get(case, case), say_chance(p)) for case, p in self.chances.items()]

    @property
    def _said(self) -> str:
        if self.value is None:
            return trc("break-even", "never")
        if self.unit == "chance":
            return say_chance(self.value)
        return f"{self.value}" + (
            f" ({number(float(self.value), '.2f')})" if self.value % 1 else ""
        )


class _Printer(StrPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, expr: sympy.Expr, order: object = None) -> list[sympy.Expr]:
        """'n - b', not '-b + n'."""
        return sorted(expr.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign())


def _written(formula: sympy.Expr) -> str:
    return str(_Printer().doprint(formula))


def say_chance(chance: Fraction) -> str:
    percent = number(float(chance), ".1%")
    # Rounding must not make it look settled.
    if 0 < chance < Fraction(1, 2000):
        percent = tr("under 0.1%")
    elif Fraction(1999, 2000) <= chance < 1:
        percent = tr("over 99.9%")
    return f"{chance} ({percent})"


def filled_in(formula: sympy.Expr, numbers: Mapping[str, int | Fraction]) -> sympy.Expr:
    letters = formula.free_symbols
    return formula.xreplace({x: sympy.Rational(numbers[x.name]) for x in letters})


def exact(formula: sympy.Expr, numbers: Mapping[str, int | Fraction]) -> Fraction:
    value = filled_in(formula, numbers)
    return Fraction(int(value.p), int(value.q))

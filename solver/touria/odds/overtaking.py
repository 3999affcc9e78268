"""The point at which a gamble overtakes a sure thing."""

import re
from fractions import Fraction
from itertools import count

import sympy

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Position
from kibitz.games.core.words import Vocabulary, counted, quoted
from kibitz.solver.odds import given, rolls
from kibitz.solver.odds.answer import Odds, exact, filled_in

t = sympy.Symbol("t")  # the sure thing's worth, as a share of the prize

_UNKNOWNS = Vocabulary("something to find", ("swords", "faces", "karma"))
_OPTIONS = {
    "swords": ("faces", "player"),
    "faces": ("swords", "player"),
    "karma": ("want", "elephant"),
}
_WORTH = re.compile(r"[0-9]{1,6}(\.[0-9]{1,6}|/[1-9][0-9]{0,5})?")


def break_even(
    position: Position | None = None,
    *,
    find: str = "swords",
    sure: Fraction | float | str = "1/2",
    prize: Fraction | float | str = 1,
    swords: int | None = None,
    faces: int | None = None,
    player: str | int | None = None,
    want: str | None = None,
    elephant: str | None = None,
) -> Odds:
    """The fewest swords, useful faces or karma with which rolling for `prize` beats `sure`.

    The formula is the point at which the two are level.
    """
    find = given.word("find", _UNKNOWNS, find)
    options = {
        "swords": swords,
        "faces": faces,
        "player": player,
        "want": want,
        "elephant": elephant,
    }
    for name, value in options.items():
        if value is not None and name not in _OPTIONS[find]:
            raise KibitzError(f"{name}: this has no part in finding the {find}")
    sure, prize = _worth("sure", sure), _worth("prize", prize)
    if find == "karma":
        gamble = rolls.karma(position, want=want or "", karma=1, elephant=elephant)
        unknown, subject = rolls.m, "Karma with which a reroll"
        setting = "The likeliest dice are rerolled; a wanted face"
    else:
        gamble = rolls.dragon(position, swords=swords, faces=faces, player=player)
        if find == "swords":
            unknown, subject = rolls.s, "Swords with which the dragon"
            known = counted(int(gamble.numbers["k"]), "useful face")
        else:
            unknown, subject = rolls.k, "Useful faces with which the dragon"
            known = counted(int(gamble.numbers["s"]), "sword")
        setting = f"With {known}, the dragon's heart"
    numbers = {letter: n for letter, n in gamble.numbers.items() if letter != unknown.name}
    numbers["t"] = sure / prize
    fewest = _fewest(gamble.formula, unknown, numbers)
    level = _level(gamble.formula, unknown)
    point = filled_in(level, numbers)
    crosses = bool(fewest and point.is_real and fewest - 1.001 < float(point))
    return Odds(
        f"{subject} beats a sure {sure}" + (f" (level at {float(point):.2f})" if crosses else ""),
        None if fewest is None else Fraction(fewest),
        f"{setting} is worth {prize}, and a miss and whatever is spent count nothing.",
        level if crosses else None,
        numbers,
        unit=find,
    )


def _level(chance: sympy.Expr, unknown: sympy.Symbol) -> sympy.Expr:
    """Solved for the one part that holds the unknown, then for the unknown: a tidier form."""
    (power,) = (part for part in chance.atoms(sympy.Pow) if part.has(unknown))
    x, miss = sympy.Dummy(), sympy.Dummy(positive=True)
    (size,) = sympy.solve(chance.subs(power, x) - (1 - miss), x)
    if power.exp.has(unknown):
        part, value = power.exp, sympy.log(size) / sympy.log(power.base)
    else:
        part, value = power.base, size ** (1 / power.exp)
    (level,) = sympy.solve(part - x, unknown)
    return level.subs(x, value).subs(miss, 1 - t)


def _fewest(
    chance: sympy.Expr, unknown: sympy.Symbol, numbers: dict[str, int | Fraction]
) -> int | None:
    """Counted in fractions: rounding a logarithm could fall on the wrong side of a tie."""
    if numbers["t"] >= 1:
        return None
    before = None
    for amount in count(1 if unknown == rolls.m else 0):
        now = exact(chance, numbers | {unknown.name: amount})
        if now > numbers["t"]:
            return amount
        if now == before:  # no die has a wanted face
            break
        before = now
    return None


def _worth(name: str, typed: object) -> Fraction:
    text = str(typed) if isinstance(typed, str | Fraction) else quoted(typed)
    if not _WORTH.fullmatch(text) or not Fraction(text):
        raise KibitzError(
            f"{name}: a worth above 0 in a few digits, such as 2, 0.75 or 2/3, not {quoted(typed)}"
        )
    return Fraction(text)

"""Facts arranged for a reader. Facts of one sort share a sentence, to fit on a screen."""

from itertools import groupby
from textwrap import fill
from typing import TYPE_CHECKING, TypeVar

from kibitz.games.core.position import Problem
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import listing
from kibitz.solver.core import facts as f

if TYPE_CHECKING:
    from kibitz.solver.explain.explanation import Explanation

F = TypeVar("F", bound=f.Fact)
_WIDTH = 96


def _all(told: "Explanation", sort: type[F]) -> list[F]:
    return [fact for fact in told.facts if isinstance(fact, sort)]


def title(told: "Explanation") -> str:
    position = told.position
    if isinstance(position, TablePosition) and position.mover is not None:
        sure = "Best" if told.status == "proved" else "Estimated best"
        return f"{sure} move for {position.seats[position.mover]}"
    return position.question if isinstance(position, Problem) else "The game is over"


def summary(told: "Explanation") -> list[str]:
    return [str(fact) for fact in told.facts if isinstance(fact, f.Verdict | f.Plan)]


def beside_moves(told: "Explanation") -> list[str]:
    """What is said about each move of the line."""
    said: list[list[str]] = [[] for _ in told.line]
    for fact in told.facts:
        if isinstance(fact, f.Purpose | f.OnlyWay):
            said[fact.move - 1].append(str(fact))
    for chance in _all(told, f.Chance)[:1]:
        said[0].append(str(chance))
    for standing in _all(told, f.Standing):
        said[-1].append(str(standing))
    return [" ".join(sentences) for sentences in said]


def sections(told: "Explanation") -> list[tuple[str, list[str]]]:
    """Each heading with its rows."""
    found = [
        (f"Why not {fact.move}?", [str(fact), *map(str, _all(told, f.Setback)), *_then(fact)])
        for fact in _all(told, f.WhyNot)
    ]
    found += [
        (f"Why not {fact.move}?", [f"{fact} {fact.against_best}"])
        for fact in _all(told, f.Chance)[1:]
    ]
    choices = [] if told.count == 1 else _choices(_all(told, f.Choice))
    shared = [*_musts(_all(told, f.Must)), *choices, *map(str, _all(told, f.Lines))]
    found.append(("What is forced, and what is free?", shared))
    found.append(("Why no better?", _what_ifs(_all(told, f.WhatIf))))
    found.append(("", [str(note) for note in _all(told, f.Note)]))
    return [(heading, rows) for heading, rows in found if rows]


def _then(fact: f.WhyNot) -> list[str]:
    rest = [f"{number:>2}. {move}" for number, move in enumerate(fact.line, 1)][1:]
    return ["The best line after it:", *rest] if rest and fact.value != fact.best else []


def _musts(musts: list[f.Must]) -> list[str]:
    return [f.say_musts(list(alike)) for _, alike in groupby(musts, lambda must: must.turn)]


def _choices(choices: list[f.Choice]) -> list[str]:
    forced = [choice.move for choice in choices if choice.best == 1]
    free = [f"{choice.best} at move {choice.move}" for choice in choices if choice.best > 1]
    parts = []
    if forced:
        many = len(forced) > 1
        which = f"moves {listing(forced)} are" if many else f"move {forced[0]} is"
        parts.append(f"On this line, {which} the only best {'ones' if many else 'one'}.")
    if free:
        parts.append(f"Equally good choices: {listing(free)}.")
    return [" ".join(parts)] if parts else []


def _what_ifs(what_ifs: list[f.WhatIf]) -> list[str]:
    alike: dict[int | None, list[f.WhatIf]] = {}
    for fact in sorted(what_ifs, key=lambda fact: not fact.helps):
        alike.setdefault(fact.value if fact.helps else None, []).append(fact)
    return [f.say_what_ifs(facts) for facts in alike.values()]


def why_no_graph(told: "Explanation") -> str:
    if _all(told, f.Lines):
        return "it was too big; a time limit of your own lets a larger one be built"
    return "only a single-player problem with a proved best line has one"


def _wrapped(row: str, indent: int) -> str:
    first = " " * indent
    later = first + "    " * row[:2].strip().isdigit() * (row[2:4] == ". ")  # under a move's number
    return fill(row, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)


def text(told: "Explanation") -> str:
    blocks = [[title(told), *(_wrapped(row, 0) for row in summary(told))], []]
    width = max((len(str(move)) for move in told.line), default=0)
    for number, (move, said) in enumerate(zip(told.line, beside_moves(told), strict=True), 1):
        if width < _WIDTH // 3 and said:  # short moves leave room for the words beside them
            blocks[1].append(f"{number:>2}. {move!s:<{width}}  {_wrapped(said, width + 6).strip()}")
        else:
            blocks[1] += [f"{number:>2}. {move}", *([_wrapped(said, 6)] if said else [])]
    for heading, rows in sections(told):
        blocks.append([heading] * bool(heading) + [_wrapped(r, 2 * bool(heading)) for r in rows])
    return "\n\n".join("\n".join(block) for block in blocks if block)

"""Facts arranged for a reader. Facts of one sort share a sentence, to fit on a screen."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import fill
from typing import Protocol, TypeVar

from kibitz.games.core.position import Move, Position, Problem
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import listing
from kibitz.solver.core import facts as f
from kibitz.solver.core.table_facts import Chance, Standing

F = TypeVar("F", bound=f.Fact)
_WIDTH = 96


class Explained(Protocol):
    """The parts of an `Explanation` that are put into words."""

    @property
    def status(self) -> str: ...
    @property
    def position(self) -> Position: ...
    @property
    def line(self) -> Sequence[Move]: ...
    @property
    def facts(self) -> Sequence[f.Fact]: ...
    @property
    def count(self) -> int | None: ...


def _all(explanation: Explained, sort: type[F]) -> list[F]:
    return [fact for fact in explanation.facts if isinstance(fact, sort)]


def title(explanation: Explained) -> str:
    position = explanation.position
    if isinstance(position, TablePosition) and position.mover is not None:
        sure = "Best" if explanation.status == "proved" else "Estimated best"
        if position.solo:
            return f"{sure} move for the fewest turns. Up to the next draw or roll, all is sure."
        return f"{sure} move for {position.seats[position.mover]}"
    return position.question if isinstance(position, Problem) else "The game is over"


def summary(explanation: Explained) -> list[str]:
    return [str(fact) for fact in explanation.facts if isinstance(fact, f.Conclusion | f.Plan)]


def beside_moves(explanation: Explained) -> list[str]:
    """What is said about each move of the line."""
    said: list[list[str]] = [[] for _ in explanation.line]
    for fact in explanation.facts:
        if isinstance(fact, f.Purpose | f.OnlyWay):
            said[fact.move - 1].append(str(fact))
    for chance in _all(explanation, Chance)[:1]:
        said[0].append(str(chance))
    for standing in _all(explanation, Standing):
        said[-1].append(str(standing))
    return [" ".join(sentences) for sentences in said]


def sections(explanation: Explained) -> list[tuple[str, list[str]]]:
    """Each heading with its rows."""
    found = [("What next?", [str(fact) for fact in _all(explanation, f.Branch)])]
    found += [
        (
            f"Why not {fact.move}?",
            [str(fact), *map(str, _all(explanation, f.Setback)), *_then(fact)],
        )
        for fact in _all(explanation, f.WhyNot)
    ]
    found += [
        (f"Why not {fact.move}?", [f"{fact} {fact.against_best}"])
        for fact in _all(explanation, Chance)[1:]
    ]
    choices = [] if explanation.count == 1 else _choices(_all(explanation, f.Choice))
    shared = [*_musts(_all(explanation, f.Must)), *choices, *map(str, _all(explanation, f.Lines))]
    found.append(("What is forced, and what is free?", shared))
    found.append(("Why no better?", _what_ifs(_all(explanation, f.WhatIf))))
    found.append(("", [str(note) for note in _all(explanation, f.Note)]))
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


def why_no_graph(explanation: Explained) -> str:
    if _all(explanation, f.Lines):
        return "it was too big; a time limit of your own lets a larger one be built"
    return "only a single-player problem with a proved best line has one"


def _wrapped(row: str, indent: int) -> str:
    first = " " * indent
    later = first + "    " * row[:2].strip().isdigit() * (row[2:4] == ". ")  # under a move's number
    return fill(row, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)


def text(explanation: Explained) -> str:
    blocks = [[title(explanation), *(_wrapped(row, 0) for row in summary(explanation))], []]
    width = max((len(str(move)) for move in explanation.line), default=0)
    for number, (move, said) in enumerate(
        zip(explanation.line, beside_moves(explanation), strict=True), 1
    ):
        if width < _WIDTH // 3 and said:  # short moves leave room for the words beside them
            blocks[1].append(f"{number:>2}. {move!s:<{width}}  {_wrapped(said, width + 6).strip()}")
        else:
            blocks[1] += [f"{number:>2}. {move}", *([_wrapped(said, 6)] if said else [])]
    for heading, rows in sections(explanation):
        blocks.append([heading] * bool(heading) + [_wrapped(r, 2 * bool(heading)) for r in rows])
    return "\n\n".join("\n".join(block) for block in blocks if block)

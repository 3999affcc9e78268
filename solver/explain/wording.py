"""Facts arranged for a reader. Facts of one sort share a sentence, to fit on a screen."""

from itertools import groupby
from textwrap import fill

from kibitz.games.core.position import Problem, say_move
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import listing
from kibitz.solver.core import facts as f
from kibitz.solver.explain import table_layout
from kibitz.solver.explain.explained import Explained, facts_of

_WIDTH = 96


def title(explanation: Explained) -> str:
    position = explanation.position
    return position.question if isinstance(position, Problem) else table_layout.title(explanation)


def steps(explanation: Explained) -> list[tuple[int, str, str]]:
    """For each row: the moves of the line played after it, its text, and what is said about it."""
    if isinstance(explanation.position, TablePosition):
        return table_layout.steps(explanation)
    said = zip(explanation.line, beside_moves(explanation), strict=True)
    return [(played, say_move(move), words) for played, (move, words) in enumerate(said, 1)]


def summary(explanation: Explained) -> list[str]:
    return [str(fact) for fact in explanation.facts if isinstance(fact, f.Conclusion | f.Plan)]


def beside_moves(explanation: Explained) -> list[str]:
    """What is said about each move of the line."""
    said: list[list[str]] = [[] for _ in explanation.line]
    for fact in explanation.facts:
        if isinstance(fact, f.Purpose | f.OnlyWay):
            said[fact.move - 1].append(str(fact))
    return [" ".join(sentences) for sentences in said]


def sections(explanation: Explained) -> list[tuple[str, list[str]]]:
    """Each heading with its rows."""
    if isinstance(explanation.position, TablePosition):
        return table_layout.sections(explanation)
    found = [
        (
            f"Why not {fact.move}?",
            [str(fact), *map(str, facts_of(explanation, f.Setback)), *_then(fact)],
        )
        for fact in facts_of(explanation, f.WhyNot)
    ]
    choices = [] if explanation.count == 1 else _choices(facts_of(explanation, f.Choice))
    shared = [
        *_musts(facts_of(explanation, f.Must)),
        *choices,
        *map(str, facts_of(explanation, f.Lines)),
    ]
    found.append(("What is forced, and what is free?", shared))
    found.append(("Why no better?", _what_ifs(facts_of(explanation, f.WhatIf))))
    found.append(("", [str(note) for note in facts_of(explanation, f.Note)]))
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
    if facts_of(explanation, f.Lines):
        return "it was too big; a time limit of your own lets a larger one be built"
    return "only a single-player problem with a proved best line has one"


def _wrapped(row: str, indent: int) -> str:
    first = " " * indent
    later = first + "    " * row[:2].strip().isdigit() * (row[2:4] == ". ")  # under a move's number
    return fill(row, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)


def text(explanation: Explained) -> str:
    blocks = [[title(explanation), *(_wrapped(row, 0) for row in summary(explanation))], []]
    rows = steps(explanation)
    width = max((len(move) for _, move, _ in rows), default=0)
    for number, (_, move, said) in enumerate(rows, 1):
        if width < _WIDTH // 3 and said:  # short moves leave room for the words beside them
            blocks[1].append(f"{number:>2}. {move!s:<{width}}  {_wrapped(said, width + 6).strip()}")
        else:
            blocks[1] += [f"{number:>2}. {move}", *([_wrapped(said, 6)] if said else [])]
    for heading, texts in sections(explanation):
        blocks.append([heading] * bool(heading) + [_wrapped(r, 2 * bool(heading)) for r in texts])
    return "\n\n".join("\n".join(block) for block in blocks if block)

"""The explanation of a problem, arranged for a reader. Facts of one sort share a row."""

from itertools import groupby

from kibitz.games.core.language import tr, trn
from kibitz.games.core.position import say_move
from kibitz.games.core.words import listing
from kibitz.solver.explain import facts as f
from kibitz.solver.explain.explained import Explained, facts_of
from kibitz.solver.explain.fact_wording import say_what_ifs


def steps(explanation: Explained) -> list[tuple[int, str, str]]:
    said: list[list[str]] = [[] for _ in explanation.line]
    for fact in explanation.facts:
        if isinstance(fact, f.Purpose | f.OnlyWay):
            said[fact.move - 1].append(str(fact))
    return [
        (at + 1, say_move(move), " ".join(said[at])) for at, move in enumerate(explanation.line)
    ]


def sections(explanation: Explained) -> list[tuple[str, list[str]]]:
    found = [
        (
            tr("Why not {move}?", move=say_move(fact.moves[0])),
            [str(fact), *map(str, facts_of(explanation, f.Setback)), *_then(fact)],
        )
        for fact in facts_of(explanation, f.WhyNot)
    ]
    shared = [
        *_musts(facts_of(explanation, f.Must)),
        *([] if explanation.count == 1 else _choices(facts_of(explanation, f.Choice))),
        *map(str, facts_of(explanation, f.Lines)),
    ]
    found.append((tr("What is forced, and what is free?"), shared))
    found.append((tr("Why no better?"), _what_ifs(facts_of(explanation, f.WhatIf))))
    found.append(("", [str(note) for note in facts_of(explanation, f.Note)]))
    return [(heading, rows) for heading, rows in found if rows]


class NumberedRow(str):
    """A row that starts with a move's number."""


def _then(fact: f.WhyNot) -> list[str]:
    rest = [NumberedRow(f"{n:>2}. {say_move(move)}") for n, move in enumerate(fact.moves[1:], 2)]
    return [tr("The best line after it:"), *rest] if rest and fact.value != fact.best else []


def _musts(musts: list[f.Must]) -> list[str]:
    rows = []
    for _, of_turn in groupby(musts, lambda must: must.turn):
        alike: dict[str, list[f.Must]] = {}
        for must in of_turn:
            alike.setdefault(must.verb, []).append(must)
        rows.append(" ".join(words for some in alike.values() for words in f.render_all(some)))
    return rows


def _choices(choices: list[f.Choice]) -> list[str]:
    forced = [choice.move for choice in choices if choice.best == 1]
    free = [tr("{n} at move {move}", n=one.best, move=one.move) for one in choices if one.best > 1]
    parts = []
    if forced:
        parts.append(
            trn(
                "On this line, move {moves} is the only best one.",
                "On this line, moves {moves} are the only best ones.",
                len(forced),
                moves=listing(forced),
            )
        )
    if free:
        parts.append(tr("Equally good choices: {choices}.", choices=listing(free)))
    return [" ".join(parts)] if parts else []


def _what_ifs(what_ifs: list[f.WhatIf]) -> list[str]:
    alike: dict[int | None, list[f.WhatIf]] = {}
    for fact in sorted(what_ifs, key=lambda fact: not fact.helps):
        alike.setdefault(fact.value if fact.helps else None, []).append(fact)
    return [say_what_ifs(facts) for facts in alike.values()]

"""The facts that all games share, in words."""

from collections.abc import Sequence
from functools import reduce

from kibitz.games.core.language import number, tr, trn
from kibitz.games.core.words import capital
from kibitz.solver.core.solution import say_value
from kibitz.solver.explain import facts as f
from kibitz.solver.explain.facts import render, render_all, sentence

_PLAIN_ODDS = 12  # the largest denominator that reads better than a percentage


@render.register
def _conclusion(fact: f.Conclusion) -> str:
    if fact.value is None and fact.proved:
        return tr("Impossible, proved: {reason}.", reason=fact.reason)
    if fact.value is None:
        return tr("No line found: {reason}.", reason=fact.reason)
    value = say_value(fact.value, fact.unit)
    if fact.proved:
        return tr("{value}, proved best.", value=value)
    return tr("{value}, not proved best: {reason}.", value=value, reason=fact.reason)


@render.register
def _plan(fact: f.Plan) -> str:
    *early, last = fact.stages
    if early:
        return tr("The plan: {stages}; then {last}.", stages="; ".join(early), last=last)
    return tr("The plan: {stage}.", stage=last)


@render.register
def _purpose(fact: f.Purpose) -> str:
    prepares = "; ".join(render_all(fact.uses))
    return " ".join(sentence(words) for words in (fact.does, prepares) if words)


@render.register
def _only_way(fact: f.OnlyWay) -> str:
    return tr(
        "With these pieces, the only way to {site} is through {cell}.",
        site=fact.site,
        cell=fact.cell,
    )


@render.register
def _choice(fact: f.Choice) -> str:
    return trn(
        "Move {move} is the only best move at that point.",
        "Move {move} is one of {n} equally good ones.",
        fact.best,
        move=fact.move,
    )


@render.register
def _lines(fact: f.Lines) -> str:
    if fact.count is None:
        return tr(
            "The graph of all best lines was too big for the limits, so they are not counted."
        )
    return trn(
        "This is the only best line.",
        "There are {n:,} best lines, counting each small difference.",
        fact.count,
    )


@render.register
def _why_not(fact: f.WhyNot) -> str:
    if fact.value is None:
        return tr("After it, the goal cannot be reached.")
    value = say_value(fact.value, fact.unit)
    if fact.value == fact.best:
        return tr("It is just as good: {value} too.", value=value)
    return tr("{value} instead of {best}.", value=value, best=fact.best)


@render.register
def _dead_end(fault: f.DeadEnd) -> str:
    return fault.reason


@render.register
def _setback(fact: f.Setback) -> str:
    return sentence(fact.cause)


@render.register
def _what_if(fact: f.WhatIf) -> str:
    return say_what_ifs([fact])


def say_what_ifs(alike: Sequence[f.WhatIf]) -> str:
    """Changes that all help equally, or that all fail to."""
    changes = reduce(
        lambda some, last: tr("{some}, or with {last}", some=some, last=last),
        render_all(fact.easing for fact in alike),
    )
    first = alike[0]
    if first.helps and first.value is not None:
        value = say_value(first.value, first.unit)
        return capital(tr("With {changes}: {value}.", changes=changes, value=value))
    return tr("No better with {changes}.", changes=changes)


@render.register
def _branch(fact: f.Branch) -> str:
    said, play = [_case(fact)], "; ".join(fact.then)
    if play and fact.always:
        said.append(tr("Then: {play}.", play=play))
    elif play:
        said.append(tr("Then, most often: {play}.", play=play))
    return " ".join(said)


def _case(fact: f.Branch) -> str:
    if fact.luck is None:
        return tr("No single draw or roll that comes next matters much.")
    odds = number(float(fact.chance), ".0%")
    if fact.chance.denominator <= _PLAIN_ODDS:
        odds = tr("{some} in {all}", some=fact.chance.numerator, all=fact.chance.denominator)
    if fact.comes_true:
        return tr(
            "Hope that {hope} ({odds}): about {turns:.1f} turns in all.",
            hope=fact.hope,
            odds=odds,
            turns=fact.turns,
        )
    return tr("If not ({odds}): about {turns:.1f} turns in all.", odds=odds, turns=fact.turns)


@render.register
def _note(fact: f.Note) -> str:
    return fact.note

"""The sentences for the facts at the table that any game has."""

from collections.abc import Sequence
from functools import singledispatch

from kibitz.games.core.language import tr
from kibitz.games.core.position import say_move
from kibitz.games.core.words import listing
from kibitz.solver.core.percent import about, about_turns, more_turns, odds, points
from kibitz.solver.explain import table_facts as f
from kibitz.solver.explain.facts import Fact, render


@singledispatch
def say_thing(thing: f.Thing) -> str:
    """As the object of 'gains'. Each game registers its own."""
    raise NotImplementedError(type(thing).__name__)


def say_things(things: f.Things) -> str:
    return listing(map(say_thing, things))


def say_trade(got: f.Things, paid: f.Things) -> str:
    """'3 hearts for 2 red'."""
    if not got or not paid:
        return say_things(got)
    return tr("{got} for {paid}", got=say_things(got), paid=say_things(paid))


def with_worth(cause: f.Cause, *sentences: str) -> str:
    if cause.worth is None:
        return " ".join(sentences)
    if cause.whole:
        worth = tr("That seems enough to explain the gap.")
    elif cause.unit == "turns":
        worth = tr("On its own, that saves about {turns:.1f} turns.", turns=max(cause.worth, 0.1))
    else:
        worth = tr("On its own, that is worth {points}.", points=points(cause.worth))
    return " ".join((*sentences, worth))


@render.register
def _gain(fact: f.Gain) -> str:
    if fact.got:
        return tr("Gains {things}.", things=say_trade(fact.got, fact.paid))
    if fact.paid:
        return tr("Costs {things}.", things=say_things(fact.paid))
    return tr("Gains nothing yet.")


@render.register
def _ahead(fact: f.Ahead) -> str:
    more, fewer = say_things(fact.more), say_things(fact.fewer)
    said = []
    if fact.instead:
        others = say_things(fact.instead)
        said.append(tr("It leaves you {things} in place of {others}.", things=more, others=others))
    elif more and fact.kept:
        said.append(tr("It keeps {things} for later.", things=more))
    elif more and fact.before_luck:
        said.append(tr("Before any luck, it is ahead by {things}.", things=more))
    elif more:
        said.append(tr("It ends the turn ahead by {things}.", things=more))
    if fewer:
        said.append(tr("Otherwise you would have {things} more to get rid of.", things=fewer))
    return with_worth(fact, *said)


@render.register
def _gamble(fact: f.Gamble) -> str:
    if fact.chance == 1 and fact.other is None:
        said = tr("It gets what it is after, whatever the luck.")
    elif fact.other is None or fact.other >= fact.chance:
        said = tr("Its gamble comes off with a chance of {odds}.", odds=odds(fact.chance))
    else:
        said = tr(
            "Its gamble comes off more often: {odds}, against {other}.",
            odds=odds(fact.chance),
            other=odds(fact.other),
        )
    return with_worth(fact, said)


@render.register
def _wins(fact: f.Wins) -> str:
    return tr("It wins the game in this turn.")


@render.register
def _no_cause(fact: f.NoCause) -> str:
    if fact.looked:
        return tr("No single cause was found: the difference shows only further ahead.")
    return tr("The time was too short to look for the cause.")


@render.register
def _chance(fact: f.Chance) -> str:
    if fact.exact:
        return tr("Wins {chance:.1%}, worked out exactly.", chance=fact.value)
    return tr("Wins {chance}.", chance=about(fact.value, fact.lower, fact.upper))


@render.register
def _turns(fact: f.Turns) -> str:
    turns = about_turns(fact.value, fact.lower, fact.upper, fact.fraction)
    return tr("Takes {turns}.", turns=turns)


def say_reasons(facts: Sequence[Fact]) -> list[str]:
    """What a turn does; then, as a paragraph of its own, why it beats the next."""
    rows = [f.described([fact for fact in facts if not isinstance(fact, f.Cause)])]
    if causes := [fact for fact in facts if isinstance(fact, f.Cause)]:
        why = " ".join(map(str, causes))
        rows.append(tr("Against {move}: {why}", move=say_move(causes[0].against), why=why))
    return rows


def against_best(fact: f.Chance) -> str:
    if fact.tied:
        return tr("It is just as good.") if fact.exact else tr("It cannot be told from the best.")
    if isinstance(fact, f.Turns):
        return tr("That is {more_turns}.", more_turns=more_turns(fact.loss))
    return tr("That is {points} less.", points=points(fact.loss, fact.exact))

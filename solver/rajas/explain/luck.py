"""`explain` for a road problem with rolls: what a move keeps open, and what the luck costs."""

from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.core.words import capital
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.province import Edge
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.percent import odds, say_loss, say_mean
from kibitz.solver.explain.explanation import Explanation
from kibitz.solver.explain.facts import Fact, Note, facts_of
from kibitz.solver.explain.layout import Layout, Passage, Section, passages
from kibitz.solver.rajas.roads.luck import answers, strategy, wording
from kibitz.solver.rajas.roads.luck.hindsight import hindsight
from kibitz.solver.rajas.roads.luck.strategy import Prospects, Reply

_FOR_HINDSIGHT = 0.25  # of the time
_PRIZES, _DIFFERENCES = 8, 2


@dataclass(frozen=True)
class Average(Fact):
    """`least` and `most` are the scores with the worst luck and the best."""

    kind = "average"
    value: Fraction
    upper: Fraction
    spread: float | None
    least: int | None
    most: int | None
    reason: str | None  # why it is not proved

    def say(self) -> str:
        said = wording.say_verdict(self.value, self.upper, self.spread, self.reason)
        if self.least == self.most:
            return said
        ends = tr(
            "Played so, the score is from {least} to {most}.", least=self.least, most=self.most
        )
        return f"{said} {ends}"


@dataclass(frozen=True)
class NextRoll(Fact):
    kind = "next_roll"
    json_keys = ("face", "probability", "move", "value")
    face: str
    probability: Fraction
    move: Placement
    value: Fraction
    words: str

    def say(self) -> str:
        return self.words


@dataclass(frozen=True)
class Reach(Fact):
    """The odds that the best play reaches a prize; `instead`, those after the other move."""

    kind = "reach"
    cell: str
    place: str
    probability: Fraction
    instead: Fraction | None = None

    def say(self) -> str:
        place, chance = capital(self.place), _say_odds(self.probability)
        if self.instead is None:
            return f"{place}: {chance}."
        other = _say_odds(self.instead)
        return tr(
            "{place}: {other}; with the best move, {chance}.",
            place=place,
            other=other,
            chance=chance,
        )


def _say_odds(chance: Fraction) -> str:
    return {0: tr("never"), 1: tr("for certain")}.get(cast(int, chance)) or odds(chance)


@dataclass(frozen=True)
class Alternative(Fact):
    """The move that was asked about; or else one that scores more at once, or the next best."""

    kind = "alternative"
    move: Move
    value: Fraction
    upper: Fraction
    best: Fraction
    proved: bool

    def say(self) -> str:
        said = say_mean(self.value, self.upper, None)
        if not self.proved:
            return tr("After it: {value}.", value=said)
        if self.value == self.best:
            return tr("It is just as good: {value} too.", value=said)
        return tr(
            "After it: {value}. That is {loss} less.",
            value=said,
            loss=say_loss(self.best - self.value),
        )


@dataclass(frozen=True)
class Foresight(Fact):
    """The mean score of one who knew all rolls beforehand; of a `sample`, if that has a size."""

    kind = "foresight"
    value: Fraction
    gain: Fraction  # over the best play that was found
    sample: int | None
    doubt: float

    def say(self) -> str:
        mean, gain = float(self.value), float(self.gain)
        if self.sample is not None:
            return tr(
                "A player who knew all the rolls beforehand would score about {mean:.1f} on average"
                " ({low:.1f} to {high:.1f}, estimated from {n} sets of rolls), against"
                " {own:.1f} for this play.",
                mean=mean,
                low=mean - self.doubt,
                high=mean + self.doubt,
                n=self.sample,
                own=mean - gain,
            )
        if not self.gain:
            return tr("Nothing: a player who knew all the rolls beforehand would score no more.")
        return tr(
            "A player who knew all the rolls beforehand would score {mean:.2f} on average, which"
            " is {gain} more than this play.",
            mean=mean,
            gain=say_loss(self.gain),
        )


class LuckExplanation(Explanation):
    def _lay_out(self) -> Layout:
        problem, facts = cast(RoadProblem, self.position), self.facts
        replies = {f.face: Reply(f.move, f.probability, f.value) for f in facts_of(facts, NextRoll)}
        (average,), reached = facts_of(facts, Average), facts_of(facts, Reach)
        sections = [
            wording.replies_section(problem, self.line, replies, average.reason is None),
            Section(
                tr("What does this play reach in the end, and how often?"),
                [str(one) for one in reached if one.instead is None],
            ),
        ]
        for other in facts_of(facts, Alternative):
            move = passages(problem, [other.move])[0]._replace(heading="", remark=str(other))
            lost = [f"- {one}" for one in reached if one.instead is not None]
            rows: list[str | Passage] = [
                move,
                *([tr("These are then reached less often:"), *lost] if lost else []),
            ]
            sections.append(Section(tr("Why not this move?"), rows))
        sections += [
            Section(
                tr("What would knowing the dice be worth?"), [*map(str, facts_of(facts, Foresight))]
            ),
            Section("", [*map(str, facts_of(facts, Note))]),
        ]
        shown = [section for section in sections if section.rows]
        return Layout(problem.question, [str(average)], passages(problem, self.line), shown)


def explain(
    problem: RoadProblem, why_not: Move | None, notes: tuple[str, ...], seed: int, budget: Budget
) -> Explanation:
    with budget.reserving(_FOR_HINDSIGHT):
        if problem.at_chance and why_not is None:
            ranked = answers.whole(problem, budget)
        else:
            ranked = answers.rank(problem, None, 2, budget, why_not)
        search, (first, found) = ranked.search, ranked.options[0]
        valued, plan = answers.planned(search, found, first.after, budget)
        prospects = strategy.prospects(search, valued, first.after, budget)
        line = [first.move] * bool(problem.pieces) + plan.line
        proved = valued.mean == ranked.upper
        scores = list(prospects.scores) if prospects else [None]
        doubt = None if proved else ranked.cause(budget)
        spread = prospects and prospects.spread
        facts: list[Fact] = [
            Average(valued.mean, ranked.upper, spread, scores[0], scores[-1], doubt)
        ]
        for face, reply in plan.replies.items():
            told = wording.reply_passage(problem, line, reply, proved)
            words = f"{told.heading}: {' '.join([*told.steps, told.remark])}"
            facts.append(NextRoll(face, reply.probability, reply.move, reply.value, words))
        for place, chance in wording.prizes(problem, prospects)[:_PRIZES] if prospects else ():
            facts.append(_reach(problem, place, chance))
        if why_not is not None and problem.play(why_not) == first.after:
            notes = (tr("The move that you ask about is the best one."), *notes)
        else:
            facts += _alternative(problem, ranked, why_not, prospects, budget)
    known = hindsight(problem, seed, budget)
    if known:
        facts.append(Foresight(known.mean, known.mean - valued.mean, known.sample, known.doubt))
    if not known or not prospects:
        notes = (tr("Some odds are left out: {cause}.", cause=budget.cause), *notes)
    status = "proved" if proved and known and prospects else "bounded"
    return LuckExplanation(status, line, [*facts, *map(Note, notes)], budget.spent, problem)


def _reach(
    problem: RoadProblem, place: Cell | Edge, chance: Fraction, instead: Fraction | None = None
) -> Reach:
    cell = place.cell if isinstance(place, Edge) else place
    return Reach(str(cell), wording.say_place(problem, place), chance, instead)


def _alternative(
    problem: RoadProblem,
    ranked: answers.Ranked,
    asked: Move | None,
    best: Prospects | None,
    budget: Budget,
) -> list[Fact]:
    (first, (*_, top)), *others = ranked.options
    if asked is not None:
        others = [pair for pair in others if pair[0].after == problem.play(asked)]
    else:
        now = problem.score(first.after.roads)
        worse = [pair for pair in others if pair[1][-1].mean < top.mean]
        others = [pair for pair in worse if problem.score(pair[0].after.roads) > now] or worse
    if not others:
        return []
    option, (*_, valued) = others[0]
    upper, proved = valued.mean if valued.exact else ranked.upper, valued.exact and ranked.proved
    facts: list[Fact] = [Alternative(asked or option.move, valued.mean, upper, top.mean, proved)]
    worse_off = best and proved and valued.mean < top.mean
    if (
        best
        and worse_off
        and (then := strategy.prospects(ranked.search, valued, option.after, budget))
    ):
        chances = [
            (place, chance, then.reached.get(place, Fraction(0)))
            for place, chance in wording.prizes(problem, best)
        ]
        chances.sort(key=lambda one: (one[2] - one[1]) * wording.worth(problem, one[0]))
        facts += (_reach(problem, *one) for one in chances[:_DIFFERENCES] if one[2] < one[1])
    return facts

"""An explanation arranged for a reader. The terminal, the page, the app and the site show this."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kibitz.games.core.events import numbered, wrapped
from kibitz.games.core.language import tr, trn
from kibitz.games.core.position import Move, Position, Problem, say_move, say_turn
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import capital, listing
from kibitz.solver.explain import facts as f
from kibitz.solver.explain.facts import Fact, facts_of, sentence
from kibitz.solver.explain.table_facts import Cause, Chance, Outlook, Standing, sentences


class Passage(NamedTuple):
    """A move or a turn. Only the terminal shows its notation."""

    heading: str
    notation: str
    steps: Sequence[str]  # the narrator's
    remark: str = ""
    played: int = 0  # the moves of the explanation's line up to its end

    def in_words(self) -> list[str]:
        return [*numbered(self.steps), *filter(None, [self.remark])]

    def text(self, indent: int = 0) -> list[str]:
        head = ": ".join(filter(None, (self.heading, self.notation)))
        return [*wrapped([head], indent), *wrapped(self.in_words(), indent + 2)]


class Section(NamedTuple):
    heading: str
    rows: Sequence[str | Passage]
    drawn: Sequence[f.Limit] = ()  # the facts that may have a picture

    def in_words(self) -> list[str]:
        rows = []
        for row in self.rows:
            if isinstance(row, str):
                rows.append(row)
            elif row.heading:
                rows += filter(None, [f"{row.heading}: {' '.join(row.steps)}", row.remark])
            else:
                rows += row.in_words()
        return rows

    def text(self) -> list[str]:
        indent, rows = 2 * bool(self.heading), [self.heading] * bool(self.heading)
        for row in self.rows:
            rows += wrapped([row], indent) if isinstance(row, str) else row.text(indent)
        return rows


class Layout(NamedTuple):
    title: str
    summary: list[str]
    passages: list[Passage]
    sections: list[Section]

    def text(self) -> str:
        moves = [row for passage in self.passages for row in passage.text()]
        blocks = [wrapped([self.title, *self.summary]), moves, *map(Section.text, self.sections)]
        return "\n\n".join("\n".join(block) for block in blocks if block)


def passages(start: Position, line: Sequence[Move]) -> list[Passage]:
    """One for each move."""
    steps: list[list[str]] = [[] for _ in line]
    for step in start.narrate(line):
        steps[step.move].append(step.text)
    return [
        Passage(capital(start.say_numbered(n)), say_move(move), steps[n - 1], played=n)
        for n, move in enumerate(line, 1)
    ]


def problem_layout(problem: Problem, line: Sequence[Move], facts: Sequence[Fact]) -> Layout:
    said: list[list[str]] = [[] for _ in line]
    for fact in facts:
        if isinstance(fact, f.Purpose) and fact.prepares:
            said[fact.move - 1].append(sentence(fact.prepares))
        elif isinstance(fact, f.OnlyWay):
            said[fact.move - 1].append(str(fact))
    moves = zip(passages(problem, line), said, strict=True)
    choices = [] if f.Lines(1, len(line) + 1) in facts else facts_of(facts, f.Choice)
    shared = [
        *_musts(facts_of(facts, f.Must)),
        *_choices(problem, choices),
        *map(str, facts_of(facts, f.Lines)),
    ]
    limits = facts_of(facts, f.Limit)
    barred = limits[0].say_all(limits) if limits else []
    sections = [
        *(_why_not(problem, fact, facts) for fact in facts_of(facts, f.WhyNot)),
        *(_trap(problem, fact) for fact in facts_of(facts, f.Trap)),
        Section(tr("What is forced, and what is free?"), shared),
        Section(tr("Why no better?"), [*barred, *_what_ifs(facts_of(facts, f.WhatIf))], limits),
        Section("", list(map(str, facts_of(facts, f.Note)))),
    ]
    return Layout(
        problem.question,
        [str(fact) for fact in facts if isinstance(fact, f.Conclusion | f.Idea | f.Plan)],
        [passage._replace(remark=" ".join(remarks)) for passage, remarks in moves],
        [section for section in sections if section.rows],
    )


def _why_not(problem: Problem, fact: f.WhyNot, facts: Sequence[Fact]) -> Section:
    first, *rest = passages(problem, fact.moves)
    remark = " ".join(map(str, [fact, *facts_of(facts, f.Setback)]))
    rows: list[str | Passage] = [first._replace(remark=remark)]
    if rest and fact.value != fact.best:
        rows += [tr("The best line after it:"), *rest]
    return Section(tr("Why not this move?"), rows)


def _trap(problem: Problem, fact: f.Trap) -> Section:
    tempting = passages(problem, fact.line)[fact.move - 1]
    return Section(tr("The trap"), [tempting._replace(remark=str(fact))])


def _musts(musts: list[f.Must]) -> Iterator[str]:
    for _, of_turn in groupby(musts, lambda must: must.turn):
        alike: dict[type[f.Must], list[f.Must]] = {}
        for must in of_turn:
            alike.setdefault(type(must), []).append(must)
        yield " ".join(sort.say_all(some) for sort, some in alike.items())


def _choices(problem: Problem, choices: list[f.Choice]) -> Iterator[str]:
    if forced := [problem.say_numbered(one.move) for one in choices if one.best == 1]:
        yield trn(
            "On this line, {moves} has only one best choice.",
            "On this line, {moves} have only one best choice each.",
            len(forced),
            moves=listing(forced),
        )
    if free := [
        tr("{n} in {move}", n=one.best, move=problem.say_numbered(one.move))
        for one in choices
        if one.best > 1
    ]:
        yield tr("Equally good choices: {choices}.", choices=listing(free))


def _what_ifs(what_ifs: list[f.WhatIf]) -> list[str]:
    alike: dict[int | None, list[f.WhatIf]] = {}
    for fact in sorted(what_ifs, key=lambda fact: not fact.helps):
        alike.setdefault(fact.value if fact.helps else None, []).append(fact)
    return [f.WhatIf.say_all(facts) for facts in alike.values()]


def table_layout(
    position: TablePosition, line: Sequence[Move], facts: Sequence[Fact], proved: bool
) -> Layout:
    chances, standing = facts_of(facts, Chance), map(str, facts_of(facts, Standing))
    moves = [
        Passage(
            tr("Best move"),
            say_turn(best.turn),
            best.steps,
            " ".join([*sentences(best.facts), *standing, str(best)]),
            len(line),
        )
        for best in chances[:1]
    ]
    sections = [Section(tr("What next?"), list(map(str, facts_of(facts, f.Branch))))]
    for other in chances[1:]:
        remark = " ".join([*sentences(other.facts), str(other), other.say_loss()])
        rows: list[str | Passage] = [Passage("", say_turn(other.turn), other.steps, remark)]
        if why := sentences([c for c in facts_of(facts, Cause) if c.against == other.turn[0]]):
            rows += [tr("What sets the best move apart:"), *(f"- {cause}" for cause in why)]
        sections.append(Section(tr("Why not this move?"), rows))
    sections.append(Section("", list(map(str, facts_of(facts, f.Note)))))
    return Layout(
        _table_title(position, proved),
        say_outlook(facts_of(facts, Outlook)),
        moves,
        [section for section in sections if section.rows],
    )


def say_outlook(facts: Sequence[Fact]) -> list[str]:
    """A paragraph on how things stand, and one with the plan."""
    runs = groupby(facts, lambda fact: isinstance(fact, f.Plan))
    return [" ".join(map(str, run)) for _, run in runs]


def _table_title(position: TablePosition, proved: bool) -> str:
    if position.mover is None:
        return tr("The game is over")
    if position.solo and proved:
        return tr("Best move for the fewest turns")
    if position.solo:
        return tr("Estimated best move for the fewest turns")
    player = position.say_seat(position.mover)
    if proved:
        return tr("Best move for {player}", player=player)
    return tr("Estimated best move for {player}", player=player)

"""The explanation of a duel: the threat, the answer, and what refutes the other tries."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, say_turn
from kibitz.games.core.table import TablePosition
from kibitz.games.rajas.rules.notation import Karma
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.rules.walking import Walk
from kibitz.games.touria.table.moves import Fly, Go, Pass
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.duels import telling
from kibitz.puzzles.duels.checking import check, played
from kibitz.puzzles.duels.duel import Duel
from kibitz.puzzles.duels.facts import Needed, RealGame, Refutation, Reply, Threat, Won
from kibitz.puzzles.duels.hints import ideas
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.solver.analysis.best import best
from kibitz.solver.explain.explanation import Explanation
from kibitz.solver.explain.facts import Fact, Idea, facts_of
from kibitz.solver.explain.layout import Layout, Passage, Section
from kibitz.solver.explain.stories import Turn
from kibitz.solver.touria.explain.table_story import gist

_NODES, _MOST_ANSWERS = 3000, 12  # for the engine's view of a duel of Touria


class DuelExplanation(Explanation):
    def _lay_out(self) -> Layout:
        start, line, facts = self.position, self.line, self.facts
        assert isinstance(start, TablePosition)
        why = " ".join(str(fact) for fact in facts if isinstance(fact, Needed | Won))
        turn = Turn[Any](start.played(line))
        own = say_turn(turn.own), turn.in_words()
        sections = [
            *(Section(tr("The best reply"), f.rows()) for f in facts if type(f) is Reply),
            *(
                Section(tr("In a real game"), [Passage("", say_turn(f.turn), f.steps, str(f))])
                for f in facts_of(facts, RealGame)
            ),
        ]
        previous = None
        for fact in facts_of(facts, Refutation):
            heading = tr("The trap") if fact.tempts else tr("Why not this move?")
            tried = Passage("", say_turn(fact.tried), fact.tried_steps)
            rows, reply = fact.rows(), fact.luck + fact.moves
            if reply == previous:
                rows = [tr("The same reply follows.") + " " + rows[-1]]
            previous = reply
            sections.append(Section(heading, [tried, *rows]))
        return Layout(
            telling.goal(start),
            [*facts_of(facts, Threat)[0].rows(), *map(str, facts_of(facts, Idea))],
            [Passage(tr("The answer"), *own, why, len(line))],
            sections,
        )


def explain_duel(duel: Duel[Any], line: Sequence[Move], why_not: object = None) -> Explanation:
    """`line` wins. `why_not` is another answer, which is explained in place of the usual tries."""
    if why_not is not None and not check(duel, why_not):
        begun, _, fault = played(duel, why_not)
        if fault:
            raise IllegalMoveError(fault)
        tries = [begun]
    else:
        tries = [_greedy(duel, move) for move in _other_tries(duel, line[0])]
    facts: list[Fact] = [telling.threat(duel), *ideas(duel, line)]
    if isinstance(duel, TouriaDuel):
        proved = duel.wins_the_game(duel.start.replay(line)[-1])
        facts += (*_needed(duel, line), *(() if proved else _real_game(duel)))
    facts.append(telling.outcome(duel, line))
    lost = [duel.refuted(t) for t in tries if not all(map(duel.wins, duel.start.replay(t)))]
    lost.sort(key=lambda whole: -_progress(duel.start.replay(whole)[-1], duel.seat))
    for at, whole in enumerate(lost):
        facts.append(replace(telling.refutation(duel, whole), tempts=not at and why_not is None))
    return DuelExplanation("proved", list(line), facts, duel.budget.spent, duel.start)


def _other_tries(duel: Duel[Any], key: Move) -> Iterator[Move]:
    """Each other die, or the plainest walk by each other tower."""
    seen = {getattr(key, "tower", key)}
    for move in duel.in_order(duel.start):
        if (idea := getattr(move, "tower", move)) not in seen and not isinstance(move, Karma):
            seen.add(idea)
            yield move


def _greedy(duel: Duel[Any], first: Move) -> list[Move]:
    """In Touria, a walk goes on with the action that gains most, as a player would."""
    after = duel.start.play(first)
    if not isinstance(after, Touria) or after.step.name != "action":
        return [first]
    return [first, max(duel.in_order(after), key=lambda m: _progress(after.play(m), duel.seat))]


def _progress(game: Touria | Rajas, seat: int) -> int:
    if isinstance(game, Rajas):
        return game.rank(seat)[0]
    hand = game.players[seat].hand
    return min(hand.hearts, game.goal) + min(hand.gold, game.goal) - hand.amount("black")


def _needed(duel: TouriaDuel, line: Sequence[Move]) -> Iterator[Needed]:
    """Ablation: each part of the answer is left out in turn, and the duel is solved again."""
    start, walk = duel.start, line[0]
    numbers = {step.move: n for n, step in enumerate(telling.own_narration(start, line), 1)}

    def fails(part: str, at: int, other: Move) -> Iterator[Needed]:
        begun = [*line[:at], other]
        with suppress(IllegalMoveError):
            if not duel.wins(start.replay(begun)[-1]):
                moves = telling.refutation(duel, duel.refuted(begun)).moves
                places = [m.to if isinstance(m, Fly) else getattr(m, "place", None) for m in moves]
                place = next(filter(None, reversed(places)), None)
                step = 1 if part == "sword" else numbers[at]
                yield Needed(part, step, start.say_seat(duel.rival), place)

    if isinstance(walk, Go) and isinstance(walk.walk, Walk):
        yield from fails("sword", 0, Go(walk.walk._replace(sword=None)))
        alike = (move for move in duel.in_order(start) if gist(move) == gist(walk))
        yield from islice((fact for move in alike for fact in fails("route", 0, move)), 1)
    for at, game in enumerate(start.replay(line)[:-1]):
        if game.mover == duel.seat and game.passing not in (None, line[at]):
            yield from fails("step", at, Pass())


def _real_game(duel: TouriaDuel) -> Iterator[RealGame]:
    start, limits = duel.start, duel.budget.part(math.inf)
    own = best(start, top=1, nodes=_NODES, **limits).moves[0]
    if not duel.wins(start.play(own.move)):
        answers = islice(duel.winning_walks(), _MOST_ANSWERS)
        both = best(start, top=2, nodes=_NODES, candidates=[own.move, *answers], **limits)
        first, second = both.moves
        if first.move == own.move and not second.tied:
            yield RealGame(
                first.turn, first.steps, float(first.value or 0), float(second.value or 0)
            )

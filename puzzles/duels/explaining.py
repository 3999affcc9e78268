"""The explanation of a duel: the threat, the answer, and what refutes the other tries."""

from collections.abc import Iterator, Sequence
from typing import Any

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, say_turn
from kibitz.games.core.table import TablePosition
from kibitz.games.rajas.rules.notation import Karma
from kibitz.puzzles.duels import telling
from kibitz.puzzles.duels.checking import check, played
from kibitz.puzzles.duels.duel import Duel
from kibitz.puzzles.duels.facts import Idea, Refutation, Reply, Threat, Won, ideas
from kibitz.puzzles.duels.hints import themes_of
from kibitz.solver.explain import wording
from kibitz.solver.explain.explained import facts_of
from kibitz.solver.explain.explanation import Explanation
from kibitz.solver.explain.facts import Fact


class DuelExplanation(Explanation):
    """It has a layout of its own."""


def explain_duel(duel: Duel[Any], line: Sequence[Move], why_not: object = None) -> Explanation:
    """`line` wins. `why_not` is another answer, which is explained in place of the usual tries."""
    if why_not is not None and not check(duel, why_not):
        begun, _, fault = played(duel, why_not)
        if fault:
            raise IllegalMoveError(fault)
        tries = [begun]
    else:
        tries = [[move] for move in _other_tries(duel, line[0])]
    facts: list[Fact] = [telling.threat(duel), *ideas(themes_of(duel, line))]
    facts.append(telling.outcome(duel, line))
    for begun in tries:
        if not all(map(duel.wins, duel.start.replay(begun))):
            facts.append(telling.refutation(duel, duel.refuted(begun)))
    return DuelExplanation("proved", list(line), facts, duel.budget.spent, duel.start)


def _other_tries(duel: Duel[Any], key: Move) -> Iterator[Move]:
    """Each other die, or the plainest walk by each other tower."""
    seen = {getattr(key, "tower", key)}
    for move in duel.in_order(duel.start):
        if (idea := getattr(move, "tower", move)) not in seen and not isinstance(move, Karma):
            seen.add(idea)
            yield move


@wording.title.register
def _title(explanation: DuelExplanation) -> str:
    return telling.goal(explanation.position)


@wording.summary.register
def _summary(explanation: DuelExplanation) -> list[str]:
    return [str(threat) for threat in facts_of(explanation, Threat)]


@wording.steps.register
def _steps(explanation: DuelExplanation) -> list[tuple[int, str, str]]:
    start, line = explanation.position, explanation.line
    assert isinstance(start, TablePosition)
    said = (fact for fact in explanation.facts if type(fact) in (Idea, Won, Reply))
    return [(len(line), say_turn(telling.own_moves(start, line)), " ".join(map(str, said)))]


@wording.sections.register
def _sections(explanation: DuelExplanation) -> list[tuple[str, list[str]]]:
    return [
        (tr("Why not {move}?", move=say_turn(fact.tried)), [str(fact)])
        for fact in facts_of(explanation, Refutation)
    ]

"""The best moves at the table, as an `Analysis`."""

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import quoted
from kibitz.solver.analysis.decision import Decision, Judged
from kibitz.solver.analysis.reasons import reason
from kibitz.solver.analysis.results import Analysis, Candidate, ExactChance
from kibitz.solver.core.budget import Budget, OutOfTimeError

_ANSWER_SHARE = 0.03  # of the time is left for the referee to replay the lines


def advise(
    position: TablePosition,
    named: list[Move | str] | None,
    top: int,
    nodes: int | None,
    seed: int,
    budget: Budget,
) -> Analysis:
    name = position.seats[position.mover or 0]
    try:
        decision = Decision(position, named, budget)
    except OutOfTimeError:
        note = "It was stopped before any move was tried."
        return Analysis("estimated", [], name, 0, None, (note,), 0, budget.spent, position)
    with budget.reserving(_ANSWER_SHARE):
        judged = decision.judge(top, range(len(decision.choices) if named else 0), nodes, seed)
    moves: list[Candidate] = []
    for one in judged[:top]:
        moves.append(_candidate(decision, one, moves[-1] if moves else None))
    return Analysis(
        "proved" if decision.proved else "estimated",
        moves,
        name,
        len(decision.choices),
        sum(not one.loss for one in judged) if decision.proved else None,
        _notes(decision, judged),
        decision.nodes,
        budget.spent,
        position,
    )


def _candidate(decision: Decision, judged: Judged, before: Candidate | None) -> Candidate:
    option, line = decision.choices.option(judged.at), decision.line(judged)
    why = reason(decision.position, line)
    if judged.exact:
        value, loss = ExactChance(judged.chances[decision.seat]), ExactChance(judged.loss)
        return Candidate(
            option.move, value, loss, True, not loss, line, option.same, value, value, reason=why
        )
    chance, lower, upper = decision.interval(judged, float(before.value or 0) if before else 1)
    lost = float((before.value or 0) + (before.loss or 0)) - chance if before else 0.0
    tied = lost <= judged.noise
    return Candidate(
        option.move, chance, lost, False, tied, line, option.same, lower, upper, reason=why
    )


def _notes(decision: Decision, judged: list[Judged]) -> tuple[str, ...]:
    notes = []
    if len(decision.position.seats) > 2:
        notes.append(
            "Assumed: each player plays for their own win"
            + ", and takes equally good moves equally often" * decision.proved
            + "."
        )
    if decision.estimator is None:
        return tuple(notes)
    if judged[0].exact:
        notes.append("The first move wins for certain, so none is better.")
    elif any(one.loss <= one.noise for one in judged[1:2]):
        notes.append("The top moves cannot be told apart.")
    notes.append(
        "The ranges allow for the engine's own error, and assume that everyone plays well."
    )
    if not decision.choices.complete:
        notes.append("There are too many moves to list, so the longest walks were left out.")
    if len(judged) < len(decision.choices):
        notes.append(f"The {len(judged)} most promising choices were searched.")
    if decision.estimator.full:
        notes.append("The search ended early, because it had filled its memory.")
    if not decision.fitted:
        notes.append(
            f"The engine was trained on another edition, {quoted(decision.weights.name)}, so the"
            " ranges are wider. `kibitz train` fits it to yours."
        )
    return tuple(notes)

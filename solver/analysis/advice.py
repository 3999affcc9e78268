"""The best moves at the table, or in a solo game, as an `Analysis`."""

from dataclasses import replace

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import quoted
from kibitz.solver.analysis.decision import Decision, Judged
from kibitz.solver.analysis.reasons import reason
from kibitz.solver.analysis.results import Analysis, Candidate, ExactChance
from kibitz.solver.analysis.solo import decision_at
from kibitz.solver.core.budget import Budget, OutOfTimeError

_ANSWER_SHARE = 0.03  # of the time is left for the referee to replay the lines
_PLAYOUT_SHARE = 0.12  # and in a solo game, for the forecasts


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
        decision = decision_at(position, named, budget)
    except OutOfTimeError:
        note = "It was stopped before any move was tried."
        return Analysis("estimated", [], name, 0, None, (note,), 0, budget.spent, position)
    with budget.reserving(_ANSWER_SHARE):
        with budget.reserving(_PLAYOUT_SHARE * position.solo):
            judged = decision.judge(top, range(len(decision.choices) if named else 0), nodes, seed)
        forecasts = decision.forecasts(judged[:top], nodes, seed)
    moves: list[Candidate] = []
    for one, forecast in zip(judged, forecasts, strict=False):
        moves.append(replace(_candidate(decision, one, moves), forecast=forecast))
    return Analysis(
        "proved" if decision.proved else "estimated",
        moves,
        name,
        len(decision.choices),
        decision.ties(judged),
        _notes(decision, judged),
        decision.nodes,
        budget.spent,
        position,
    )


def _candidate(decision: Decision, judged: Judged, earlier: list[Candidate]) -> Candidate:
    option, line = decision.choices.option(judged.at), decision.line(judged)
    why = reason(decision.position, line)
    if judged.exact:
        value, loss = ExactChance(judged.chances[decision.seat]), judged.loss
        loss = loss if isinstance(loss, float) else ExactChance(loss)  # behind an estimate
        return Candidate(
            option.move, value, loss, True, not loss, line, option.same, value, value, reason=why
        )
    before = float(earlier[-1].value or 0) if earlier else None
    chance, lower, upper = decision.interval(judged, before)
    lost = abs(float(earlier[0].value or 0) - chance) if earlier else 0.0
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
    solo = decision.position.solo
    if judged[0].exact and not solo:
        notes.append("The first move wins for certain, so none is better.")
    elif any(one.loss <= one.noise for one in judged[1:2]):
        notes.append("The top moves cannot be told apart.")
    notes.append(
        "The ranges allow for the engine's own error, and assume that"
        f" {'you play' if solo else 'everyone plays'} well."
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
            f" ranges are wider. `kibitz train{' --solo' * solo}` fits it to yours."
        )
    return tuple(notes)

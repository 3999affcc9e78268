"""The best moves at the table, or in a solo game, as an `Analysis`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.core.table import Outcome, TablePosition
from kibitz.games.core.words import quoted
from kibitz.solver.analysis.results import (
    Analysis,
    Candidate,
    ExactChance,
    Question,
    Value,
    verdict_of,
)
from kibitz.solver.analysis.table import reasons
from kibitz.solver.analysis.table.coaching import coached
from kibitz.solver.analysis.table.decision import Decision, Judged
from kibitz.solver.analysis.table.reasons import Contrast
from kibitz.solver.analysis.table.solo import decision_at
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.entries import table_entry
from kibitz.solver.explain.table_facts import say_reasons
from kibitz.solver.search.weights import passed_over

_ANSWER_SHARE = 0.03  # of the time is left for the referee to replay the lines
_PLAYOUT_SHARE = 0.12  # and in a solo game, for the forecasts
_CAUSE_SHARE, _CAUSE_SECONDS = 0.15, 0.2  # at most, for the causes
_FEWEST_NODES = 25  # a shorter search would not show a cause
_MOST_ALIKE = 12  # moves looked through, for some that differ


def advise(position: TablePosition, question: Question, budget: Budget) -> Analysis:
    top, named, nodes, seed, *_ = question
    try:
        decision = decision_at(position, named, budget)
    except OutOfTimeError:
        return stopped(position, budget)
    kept = list(range(len(decision.choices) if named else 0))
    kept += [] if question.why_not is None else [decision.choices.find(question.why_not)]
    share, effort = _for_causes(question, budget.left)
    with budget.reserving(_ANSWER_SHARE + share):
        with budget.reserving(_PLAYOUT_SHARE * position.solo):
            judged = coached(decision, top, kept, nodes, seed)
        turns = judged if named else [one for one in judged if one.twin is None]
        shown = turns[:top]
        if question.why_not is not None and judged[0].at != kept[-1]:
            shown = [judged[0], next(one for one in judged if one.at == kept[-1])]
        elif question.explain:
            shown = list(islice(_different(decision, turns), top))
        forecasts = decision.forecasts(shown, nodes, seed)
    analysis = analysis_of(decision, judged, shown, question, budget, effort)
    moves = [replace(m, forecast=f) for m, f in zip(analysis.moves, forecasts, strict=True)]
    decision.finish()
    return replace(analysis, moves=moves)


def stopped(position: TablePosition, budget: Budget) -> Analysis:
    name, note = (
        position.seats[position.mover or 0],
        tr("It was stopped before any move was tried."),
    )
    return Analysis("estimated", [], name, 0, None, (note,), 0, budget.spent, position)


def analysis_of(
    decision: Decision,
    judged: list[Judged],
    shown: list[Judged],
    question: Question,
    budget: Budget,
    effort: int | None = None,
) -> Analysis:
    """`effort` is the nodes of each search for a cause. With None, no moves are compared."""
    position, seconds = decision.position, reasons.SECONDS if question.explain else budget.left
    contrast = Contrast(decision, effort or 0, seconds)
    told = contrast.reasons(shown, 0 if effort is None else question.top if question.explain else 1)
    twins: dict[int | None, list[Move]] = {}
    for one in judged:
        if one.twin is not None and one not in shown:
            move, same, _ = decision.choices.option(one.at)
            twins.setdefault(one.twin, []).extend([move, *same])
    moves: list[Candidate] = []
    for one, (turn, steps, facts) in zip(shown, told, strict=True):
        sure = takewhile(lambda step: not isinstance(step, Outcome), contrast.turn(one).steps)
        candidate = _candidate(decision, one, shown[0], moves)
        moves.append(
            replace(
                candidate,
                line=max(candidate.line, list(sure), key=len),
                reason=" ".join(say_reasons(facts, beside_steps=False)),
                same=[*candidate.same, *twins.get(one.at, ())],
                turn=turn,
                steps=steps,
                facts=facts,
            )
        )
    return Analysis(
        "proved" if decision.proved else "estimated",
        moves,
        position.seats[decision.seat],
        len(decision.choices),
        decision.ties(judged),
        _notes(decision, judged, moves),
        decision.nodes,
        budget.spent,
        position,
        contrast.outlook(shown[0]),
    )


def _different(decision: Decision, judged: list[Judged]) -> Iterator[Judged]:
    """Without the moves that tie with the best, and differ from an earlier one only in a detail."""
    gist, seen = table_entry(decision.position).story().gist, set()
    for one in judged[:_MOST_ALIKE]:
        if (key := gist(decision.choices.option(one.at).move)) not in seen or one.loss > one.noise:
            yield one
        seen.add(key)


def _for_causes(question: Question, seconds: float) -> tuple[float, int]:
    """The share of the time for them, and the nodes of each short search."""
    if question.explain:
        return 0, reasons.NODES
    if question.nodes is not None:
        share, nodes = 0.0, min(question.nodes // 20, reasons.NODES)
    else:
        spare = min(_CAUSE_SHARE * seconds, _CAUSE_SECONDS)
        share, nodes = spare / max(seconds, 1e-9), round(reasons.NODES * spare / _CAUSE_SECONDS)
    return (share, nodes) if question.top > 1 and nodes >= _FEWEST_NODES else (0, 0)


def _candidate(
    decision: Decision, judged: Judged, best: Judged, earlier: list[Candidate]
) -> Candidate:
    option = decision.choices.option(judged.at)
    values: tuple[Value, Value, Value]
    if judged.exact:
        values = (ExactChance(judged.chances[decision.seat]),) * 3
        loss: Value = judged.loss if isinstance(judged.loss, float) else ExactChance(judged.loss)
    else:
        values = decision.interval(judged, float(earlier[-1].value or 0) if earlier else None)
        loss = abs(float(earlier[0].value or 0) - values[0]) if earlier else 0.0
    alike = best.at in (judged.at, judged.twin) or (judged.exact and best.exact and not loss)
    noise = 0 if alike else judged.noise
    verdict = "equal" if alike else verdict_of(float(loss), noise, decision.position.solo)
    return Candidate(
        option.move,
        values[0],
        loss,
        judged.exact,
        verdict != "worse",
        decision.line(judged),
        option.same,
        values[1],
        values[2],
        loss_lower=loss - noise if noise else loss,
        loss_upper=loss + noise if noise else loss,
        verdict=verdict if earlier else "best",
        lead=judged.lead,
        lead_loss=judged.lead_loss,
    )


def _notes(decision: Decision, judged: list[Judged], moves: list[Candidate]) -> tuple[str, ...]:
    notes = []
    if len(decision.position.seats) > 2:
        notes.append(
            tr(
                "Assumed: each player plays for their own win, and takes equally good moves"
                " equally often."
            )
            if decision.proved
            else tr("Assumed: each player plays for their own win.")
        )
    if moves[0].lead:
        notes.append(
            tr("The game is all but decided, so moves were also played out for the final margin.")
        )
    if decision.estimator is None:
        return tuple(notes)
    solo = decision.position.solo
    if judged[0].exact and not solo:
        notes.append(tr("The first move wins for certain, so none is better."))
    elif any(move.verdict == "not known" and not move.lead_loss for move in moves):
        notes.append(tr("It is not known which of the top moves is best. A rollout can settle it."))
    notes.append(
        tr("The ranges allow for the engine's own error, and assume that you play well.")
        if solo
        else tr("The ranges allow for the engine's own error, and assume that everyone plays well.")
    )
    if not decision.choices.complete:
        notes.append(tr("There are too many moves to list, so the longest walks were left out."))
    if len(judged) < len(decision.choices):
        notes.append(tr("The {n} most promising choices were searched.", n=len(judged)))
    if decision.estimator.full:
        notes.append(tr("The search ended early, because it had filled its memory."))
    notes += (
        tr("{path} holds no weights that can be used, and was passed over.", path=path)
        for path in passed_over(decision.engine.compiled)
    )
    if not decision.fitted:
        notes.append(
            tr(
                "The engine was trained on another edition, {name}, so the ranges are wider."
                " `{command}` fits it to yours.",
                name=quoted(decision.weights.name),
                command="kibitz train" + " --solo" * solo,
            )
        )
    return tuple(notes)

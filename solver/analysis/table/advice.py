"""The best moves at the table, or in a solo game, as an `Analysis`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from kibitz.games.core.language import tr
from kibitz.games.core.table import Outcome, TablePosition
from kibitz.games.core.words import quoted
from kibitz.solver.analysis.results import Analysis, Candidate, ExactChance, Question
from kibitz.solver.analysis.table import reasons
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
    name, (top, named, nodes, seed, *_) = position.seats[position.mover or 0], question
    try:
        decision = decision_at(position, named, budget)
    except OutOfTimeError:
        note = tr("It was stopped before any move was tried.")
        return Analysis("estimated", [], name, 0, None, (note,), 0, budget.spent, position)
    kept = list(range(len(decision.choices) if named else 0))
    kept += [] if question.why_not is None else [decision.choices.find(question.why_not)]
    share, effort = _for_causes(question, budget.left)
    with budget.reserving(_ANSWER_SHARE + share):
        with budget.reserving(_PLAYOUT_SHARE * position.solo):
            judged = decision.judge(top, kept, nodes, seed)
        shown = judged[:top]
        if question.why_not is not None and judged[0].at != kept[-1]:
            shown = [judged[0], next(one for one in judged if one.at == kept[-1])]
        elif question.explain:
            shown = list(islice(_different(decision, judged), top))
        forecasts = decision.forecasts(shown, nodes, seed)
    contrast = Contrast(decision, effort, reasons.SECONDS if question.explain else budget.left)
    told = contrast.reasons(shown, top if question.explain else 1)
    moves: list[Candidate] = []
    for one, forecast, (turn, steps, facts) in zip(shown, forecasts, told, strict=True):
        sure = takewhile(lambda step: not isinstance(step, Outcome), contrast.turn(one).steps)
        candidate = _candidate(decision, one, moves)
        moves.append(
            replace(
                candidate,
                line=max(candidate.line, list(sure), key=len),
                reason=" ".join(say_reasons(facts, beside_steps=False)),
                forecast=forecast,
                turn=turn,
                steps=steps,
                facts=facts,
            )
        )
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


def _candidate(decision: Decision, judged: Judged, earlier: list[Candidate]) -> Candidate:
    option, line = decision.choices.option(judged.at), decision.line(judged)
    if judged.exact:
        value, loss = ExactChance(judged.chances[decision.seat]), judged.loss
        loss = loss if isinstance(loss, float) else ExactChance(loss)  # behind an estimate
        return Candidate(option.move, value, loss, True, not loss, line, option.same, value, value)
    before = float(earlier[-1].value or 0) if earlier else None
    chance, lower, upper = decision.interval(judged, before)
    lost = abs(float(earlier[0].value or 0) - chance) if earlier else 0.0
    tied = lost <= judged.noise
    return Candidate(option.move, chance, lost, False, tied, line, option.same, lower, upper)


def _notes(decision: Decision, judged: list[Judged]) -> tuple[str, ...]:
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
    if decision.estimator is None:
        return tuple(notes)
    solo = decision.position.solo
    if judged[0].exact and not solo:
        notes.append(tr("The first move wins for certain, so none is better."))
    elif any(one.loss <= one.noise for one in judged[1:2]):
        notes.append(tr("The top moves cannot be told apart."))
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

"""The best moves at the table: exact where the end is within reach, and estimated otherwise."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.estimate import compare
from kibitz.solver.analysis.expectimax import Expectimax, TooFarError
from kibitz.solver.analysis.reasons import reason
from kibitz.solver.analysis.results import Analysis, Candidate, ExactChance
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.compiled import CompiledGame
from kibitz.solver.core.entries import table_entry
from kibitz.solver.core.jit import Array
from kibitz.solver.core.options import Option

_EXACT_SHARE = 0.6  # of the time
_EXACT_SECONDS = 30.0  # at most; its memo grows all the while
_NODES_PER_STEP = 2  # a step of the referee counts as this many playouts
_MAYBE_SURE = 0.75  # a forced win by a narrow margin can be estimated this low
_SURE_SHARE = 0.03  # of the time
_SURE_STEPS = 400
_LINE_SHARE = 0.08  # of the time
_LINE_STEPS = 6
_LINE_CHOICES = 300  # a line stops at a decision with more moves than this

Options = Sequence[Option[TablePosition]]


class Verdict(NamedTuple):
    """How one option fares. `loss` and its `noise` are against the best option."""

    at: int
    chances: Sequence[float | Fraction]  # of each seat
    margin: float
    loss: float | Fraction
    noise: float
    exact: bool = False


class Weighed(NamedTuple):
    verdicts: list[Verdict]  # best first; options that were not raced are left out
    exact: bool
    nodes: int
    expected: Callable[[TablePosition, int], Move]  # the move that a seat is expected to make


def compiled(position: TablePosition, budget: Budget) -> CompiledGame:
    if (new_game := table_entry(position).compiled) is None:
        raise KibitzError(f"{position.game} has no compiled rules to estimate its moves with")
    with budget.paused():
        game = new_game(position)
    budget.prepare(game.compile)
    return game


def encode_all(game: CompiledGame, positions: Sequence[TablePosition]) -> Array:
    states = [game.encode(position) for position in positions]
    return np.frombuffer(bytearray().join(state.tobytes() for state in states), states[0].dtype)


def weigh(
    position: TablePosition,
    seat: int,
    options: Options,
    top: int,
    nodes: int | None,
    seed: int,
    budget: Budget,
    keep: Sequence[int] = (),
) -> Weighed:
    """The options in `keep` get a verdict whatever they are worth."""
    try:
        return _exactly(seat, options, nodes, budget)
    except TooFarError:
        pass
    game = compiled(position, budget)
    states = encode_all(game, [option.after for option in options])
    sensible = {state.tobytes() for state in game.successors(game.encode(position))}
    needless = [at for at in range(len(options)) if states[at].tobytes() not in sensible]
    with budget.reserving(_SURE_SHARE):
        field, heats = compare(game, states, seat, top, nodes, seed, budget, keep, needless)
    verdicts = [
        Verdict(field[n], heats.chances(n), heats.margin(n), *heats.lead(heats.order[0], n))
        for n in heats.order
    ]
    seconds = max(budget.left, _SURE_SHARE * budget.spent)  # the last batch may have run over
    search = Expectimax(min(_SURE_STEPS, _steps(nodes)), Budget(**budget.part(seconds)))
    verdicts = _with_sure_wins(verdicts, seat, options, search)

    def at_a_glance(later: TablePosition, mover: int) -> Move:
        moves = later.moves()
        return moves[
            int(game.judge(encode_all(game, [later.play(m) for m in moves]))[:, mover].argmax())
        ]

    return Weighed(verdicts, False, int(heats.playouts.sum()), at_a_glance)


def _steps(nodes: int | None) -> int:
    return 1 << 62 if nodes is None else nodes // _NODES_PER_STEP


def _with_sure_wins(
    verdicts: list[Verdict], seat: int, options: Options, search: Expectimax
) -> list[Verdict]:
    """A forced win needs no estimate, even if other moves lead too far to be solved."""
    marked = []
    for verdict in verdicts:
        with suppress(TooFarError):
            if verdict.chances[seat] > _MAYBE_SURE:
                chances = search.chances(options[verdict.at].after)
                if chances[seat] == 1:
                    verdict = Verdict(verdict.at, chances, 0, 0, 0, True)
        marked.append(verdict)
    if not any(verdict.exact for verdict in marked):
        return marked
    marked.sort(key=lambda verdict: not verdict.exact)
    return [v._replace(loss=1 - v.chances[seat], noise=v.margin) for v in marked]


def _exactly(seat: int, options: Options, nodes: int | None, budget: Budget) -> Weighed:
    seconds = min(_EXACT_SECONDS, _EXACT_SHARE * budget.left) if nodes is None else budget.left
    budget.report("looking for the end of the game")
    search = Expectimax(_steps(nodes), Budget(**budget.part(seconds)))
    found = [search.chances(option.after) for option in options]
    most = max(chances[seat] for chances in found)
    verdicts = [
        Verdict(at, chances, 0, most - chances[seat], 0, True) for at, chances in enumerate(found)
    ]
    return Weighed(sorted(verdicts, key=lambda v: v.loss), True, search.steps, search.best_move)


def advise(
    position: TablePosition,
    options: Options,
    top: int,
    nodes: int | None,
    seed: int,
    budget: Budget,
) -> Analysis:
    seat = position.mover or 0
    name = position.seats[seat]
    try:
        with budget.reserving(_LINE_SHARE):
            weighed = weigh(position, seat, options, top, nodes, seed, budget)
    except OutOfTimeError:
        note = "It was stopped before any move was tried."
        return Analysis(
            "estimated", [], name, len(options), None, (note,), 0, budget.spent, position
        )
    moves = [_candidate(options[v.at], v, seat, weighed, budget) for v in weighed.verdicts[:top]]
    moves = [replace(move, reason=reason(position, move.line)) for move in moves]
    ties = sum(not verdict.loss for verdict in weighed.verdicts) if weighed.exact else None
    notes = _notes(position, weighed, len(options))
    status = "proved" if weighed.exact else "estimated"
    return Analysis(
        status, moves, name, len(options), ties, notes, weighed.nodes, budget.spent, position
    )


def _candidate(
    option: Option[TablePosition], verdict: Verdict, seat: int, weighed: Weighed, budget: Budget
) -> Candidate:
    line, position = [option.move], option.after
    while (
        len(line) < _LINE_STEPS
        and not budget.over
        and position.mover is not None
        and len(position.moves()) <= _LINE_CHOICES
    ):
        line.append(weighed.expected(position, position.mover))
        position = position.play(line[-1])
    value, loss, tied = verdict.chances[seat], verdict.loss, verdict.loss <= verdict.noise
    if verdict.exact:
        value = ExactChance(value)
        return Candidate(
            option.move, value, ExactChance(loss), True, tied, line, option.same, value, value
        )
    lower, upper = max(0.0, value - verdict.margin), min(1.0, value + verdict.margin)
    return Candidate(
        option.move, value, max(0.0, loss), False, tied, line, option.same, lower, upper
    )


def _notes(position: TablePosition, weighed: Weighed, choices: int) -> tuple[str, ...]:
    notes = []
    if len(position.seats) > 2:
        notes.append(
            "Assumed: each player plays for their own win"
            + ", and takes equally good moves equally often" * weighed.exact
            + "."
        )
    if not weighed.exact:
        if weighed.verdicts[0].exact:
            notes.append("The first move wins for certain, so none is better.")
        elif any(verdict.loss <= verdict.noise for verdict in weighed.verdicts[1:2]):
            notes.append("The top moves cannot be told apart.")
        notes.append(
            "The 95% intervals cover sampling only, not the errors of the simulated players."
        )
        if len(weighed.verdicts) < choices:
            notes.append(f"The {len(weighed.verdicts)} most promising choices were played out.")
    return tuple(notes)

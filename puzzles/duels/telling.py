"""The facts of a duel: its goal, the threat, and what follows a turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, Position
from kibitz.games.core.table import Outcome, TablePosition
from kibitz.games.core.words import capital
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.table.moves import Act, Go, Pass
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.duels.duel import Duel
from kibitz.puzzles.duels.facts import Refutation, Reply, Threat, Won
from kibitz.puzzles.duels.finishing import has_goal, on_turn
from kibitz.puzzles.duels.rajas import RajasDuel
from kibitz.puzzles.duels.touria import TouriaDuel


def goal(position: Position) -> str:
    assert isinstance(position, Touria | Rajas)
    you, rival = (position.say_seat(seat) for seat in (position.turn, 1 - position.turn))
    if isinstance(position, Touria):
        said = tr(
            "{rival} is sure to reach the goal next turn. As {you}, stop that for certain,"
            " or get there first.",
            you=you,
            rival=rival,
        )
    else:
        said = tr(
            "As {you}, pick the die that wins, and play it. Then {rival} has the last pick of"
            " the game.",
            you=you,
            rival=rival,
        )
    return capital(said)


def own_moves(start: TablePosition, line: Sequence[Move]) -> tuple[Move, ...]:
    steps = zip(start.replay(line), line, strict=False)
    return tuple(move for at, move in steps if at.mover == start.mover)


def threat(duel: Duel[Any]) -> Threat:
    start = duel.start
    if isinstance(duel, TouriaDuel):
        reply = _touria_reply(on_turn(start, duel.rival), duel.threat or (), duel.rival)
    else:
        reply = _rajas_reply(duel, replace(start, turn=duel.rival))
    return Threat(**vars(reply))


def outcome(duel: Duel[Any], line: Sequence[Move]) -> Reply | Won:
    """Of a whole turn."""
    end = duel.start.replay(line)[-1]
    if isinstance(duel, RajasDuel):
        return _rajas_reply(duel, end)
    if duel.wins(end):
        return Won(end.say_seat(duel.rival), has_goal(end, duel.seat))
    return _touria_reply(duel.start, [*line, *duel.reply(end)], duel.rival)


def refutation(duel: Duel[Any], line: Sequence[Move]) -> Refutation:
    """Of a whole turn that fails."""
    return Refutation(**vars(outcome(duel, line)), tried=own_moves(duel.start, line))


def _rajas_reply(duel: Duel[Rajas], game: Rajas) -> Reply:
    assert isinstance(duel, RajasDuel)
    rank, moves = duel.best_turn(game)
    own = game.rank(duel.seat)
    return Reply(game.say_seat(duel.rival), (), moves, rank[0] - own[0], rank >= own)


def _touria_reply(start: Touria, line: Sequence[Move], rival: int) -> Reply:
    steps = list(zip(start.replay(line), line, strict=False))
    acts = [at for at, (game, move) in enumerate(steps) if game.mover == rival and move != Pass()]
    if not acts:
        return Reply(start.say_seat(rival), (), ())
    needed = list(_telling(steps, rival))
    luck = tuple(steps[at][1] for at in needed if at < acts[0])
    moves = tuple(steps[at][1] for at in sorted({*acts, *needed}) if at >= acts[0])
    return Reply(start.say_seat(rival), luck, moves)


def _telling(steps: list[tuple[Touria, Move]], rival: int) -> Iterator[int]:
    """The steps of luck that the rival goes on to use."""
    for at, (game, move) in enumerate(steps):
        later = [each for before, each in steps[at:] if before.mover == rival]
        if not isinstance(move, Outcome):
            continue
        if game.step.name == "refill":
            mine = game.edition.mines[game.step.mine]
            used = any(isinstance(each, Go) and mine in each.route for each in later)
        else:
            done = [each.action for each in later if isinstance(each, Act)]
            used = {
                "order": any(action.order for action in done),
                "item": any(action.item == move.result for action in done),
                "roll": game.actor == rival or any(action.prize == "hearts" for action in done),
                "draw": game.actor == rival,
            }.get(move.event, False)
        if used:
            yield at

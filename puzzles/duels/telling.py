"""The facts of a duel: its goal, the threat, and what follows a turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Any

from kibitz.games.core.events import Step
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, Position
from kibitz.games.core.table import Outcome, TablePosition
from kibitz.games.core.words import capital
from kibitz.games.rajas.rules.events import Ended
from kibitz.games.rajas.rules.narrator import narrate
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.rules.events import Entered
from kibitz.games.touria.rules.hand import as_goods
from kibitz.games.touria.rules.narrator import say_amounts
from kibitz.games.touria.table.moves import Act, Go, Pass
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import Player
from kibitz.puzzles.duels.duel import Duel
from kibitz.puzzles.duels.facts import Refutation, Reply, Threat, Won
from kibitz.puzzles.duels.finishing import on_turn
from kibitz.puzzles.duels.rajas import RajasDuel
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.solver.core.solution import say_value
from kibitz.solver.explain.stories import Turn


def goal(position: Position) -> str:
    assert isinstance(position, Touria | Rajas)
    you, rival = (position.say_seat(seat) for seat in (position.turn, 1 - position.turn))
    if isinstance(position, Touria):
        said = tr(
            "{rival} is sure to reach the goal next turn. As {you}, stop that one turn for"
            " certain, or get there first. What comes later does not count here.",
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
    return Turn[Any](start.played(line)).own


def own_narration(start: TablePosition, line: Sequence[Move]) -> list[Step]:
    return [step for step in start.narrate(line) if step.seat == start.mover]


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
    assert isinstance(duel, TouriaDuel)
    if duel.wins(end):
        return Won(end.say_seat(duel.rival), end.has_goal(duel.seat), duel.wins_the_game(end))
    return _touria_reply(duel.start, [*line, *duel.reply(end)], duel.rival)


def refutation(duel: Duel[Any], line: Sequence[Move]) -> Refutation:
    """Of a whole turn that fails."""
    turn = Turn[Any](duel.start.played(line))
    return Refutation(**vars(outcome(duel, line)), tried=turn.own, tried_steps=turn.in_words())


def _rajas_reply(duel: Duel[Rajas], game: Rajas) -> Reply:
    assert isinstance(duel, RajasDuel)
    rank, moves = duel.best_turn(game)
    # The reply's own ending gives the result.
    played = [
        one._replace(events=tuple(event for event in one.events if not isinstance(event, Ended)))
        for one in game.played(moves)
    ]
    own, steps = game.rank(duel.seat), narrate(played)
    points, before = (game.sheets[seat].width(game.edition) for seat in (duel.seat, duel.rival))
    margin, lucky = rank[0] - own[0], any(step.seat is None for step in steps)
    scores = say_value(before, "point"), say_value(points + margin, "point"), points
    texts, name = tuple(step.text for step in steps), game.say_seat(duel.rival)
    return Reply(name, (), moves, texts, lucky, *scores, margin, rank >= own)


def _touria_reply(start: Touria, line: Sequence[Move], rival: int) -> Reply:
    positions = start.replay(line)
    moves = list(zip(positions, line, strict=False))
    acts = [at for at, (game, move) in enumerate(moves) if game.mover == rival and move != Pass()]
    needed, first = set(_telling(moves, rival)), min(acts, default=0)
    # The holdings are told as they are before the castle takes its price.
    steps = list(takewhile(lambda step: Entered(rival) not in step.events, start.narrate(line)))
    told = tuple(
        step.text
        for step, (last, end) in zip(steps, pairwise([-1, *(s.move for s in steps)]), strict=True)
        if step.seat == rival or (step.seat is None and needed & {*range(last + 1, end + 1)})
    )
    held = [game.players[rival] for game in positions if not game.players[rival].in_castle]
    return Reply(
        start.say_seat(rival),
        tuple(line[at] for at in sorted(needed) if at < first),
        tuple(line[at] for at in sorted({*acts, *needed}) if at >= first),
        told,
        bool(needed),
        _say_holdings(held[0]),
        _say_holdings(held[-1]),
    )


def _say_holdings(player: Player) -> str:
    hand = player.hand
    others = [("swords", hand.swords), *as_goods(hand.gems), *((item, 1) for item in hand.items)]
    others.append(("elixirs", player.elixirs))
    return say_amounts([("hearts", hand.hearts), ("gold", hand.gold), *(g for g in others if g[1])])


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

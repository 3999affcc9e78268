"""A game as its screen shows it, now or at an earlier step."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from kibitz.app.formats import Json
from kibitz.app.games import Game
from kibitz.app.scenes import bare_table, scene
from kibitz.app.taps.offers import Offer, drawing
from kibitz.games.core.position import Correction, say_turn
from kibitz.games.core.words import capital
from kibitz.games.touria.table.moves import Fly, Go
from kibitz.solver.analysis.review.judging import turn_numbers

_LOGGED_TURNS = 12


def view(game: Game, at: int | None = None, offer: Offer | None = None) -> Json:
    length, settings = len(game.record.moves), game.settings
    at = length if at is None else min(at, length)
    position = game.positions[at]
    turns = turn_numbers(game.positions, game.record.moves)
    starts = [0, *(step for step, (a, b) in enumerate(pairwise(turns), 1) if a != b)]
    last_turn = max((start for start in starts if start < at), default=0)
    is_open = at == length and position.shares is None
    thinking = is_open and game.level_at(position) is not None
    if is_open and not thinking:
        offer = offer or game.offer([])
    return {
        "name": game.name,
        "revision": game.revision,
        "at": at,
        "length": length,
        "starts": starts,
        "scene": scene(position) | {"before": bare_table(game.positions[last_turn])},
        "walk": _last_walk(game, last_turn, at),
        "players": [
            {"name": capital(said) if said.islower() else said, "level": settings.engines.get(name)}
            for seat, name in enumerate(position.seats)
            for said in [position.say_seat(seat)]
        ],
        "mover": position.mover,
        "shares": position.shares and [float(share) for share in position.shares],
        "prompt": position.prompt,
        "offer": offer and offer.to_dict(),
        "thinking": thinking,
        "log": list(_log(game, turns, at)),
        "can_undo": game.undo_point is not None,
        "can_redo": bool(settings.undone),
        "deals": settings.seed is not None,
        **settings.model_dump(include={"tutor", "advice", "draft"}),
    }


def _last_walk(game: Game, start: int, end: int) -> Json | None:
    walk = None
    for position, move in zip(game.positions[start:end], game.record.moves[start:], strict=False):
        if isinstance(move, Go):
            walk = drawing(position, move)["walk"]
        elif isinstance(move, Fly) and walk:
            walk["flight"] = move.to
    return walk


def _log(game: Game, turns: list[int], at: int) -> Iterator[Json]:
    """The last turns, with a row for each player's moves in a row and the luck that follows."""
    steps, player = [], ""
    for step in range(turns.index(max(turns[at] - _LOGGED_TURNS, 1)), at):
        position, move = game.positions[step], game.record.moves[step]
        if isinstance(move, Correction) or (step and turns[step] != turns[step - 1]):
            player = ""
        if move == position.passing and str(move) == "pass" and player:
            continue
        if position.mover is not None and not isinstance(move, Correction):
            player = position.say_seat(position.mover)
        steps.append((turns[step], player, step))
    for (turn, player), rows in groupby(steps, lambda row: row[:2]):
        own = [step for *_, step in rows]
        text = say_turn(game.record.moves[step] for step in own)
        yield {"turn": turn, "player": player, "text": text, "at": own[-1] + 1}

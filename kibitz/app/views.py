"""A game as its screen shows it. The picture, the prompt and the taps come from one position."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

from kibitz.app.formats import Json
from kibitz.app.games import Game
from kibitz.app.scenes import bare_table, say_player, scene
from kibitz.app.taps.offers import Offer, drawing
from kibitz.games.core.language import current_language, trn
from kibitz.games.core.position import Correction, Move
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import capital
from kibitz.games.touria.table.moves import Fly, Go

_LOGGED_TURNS = 12


def view(game: Game, at: int | None = None, offer: Offer | None = None) -> Json:
    """Now, or before an earlier step. An `offer` is for that point, and brings its own position."""
    moves, settings = game.record.moves, game.settings
    at = len(moves) if at is None else min(at, len(moves))
    position, is_now = game.positions[at], at == len(moves)
    if is_now and not offer and game.asks_user(position):
        offer = game.offer([])
    news = _news_from(game) if is_now else at
    since = min(news, game.turns.index(game.turns[max(at - 1, 0)]))
    shown = offer.shown if offer else position
    turn = game.turns[at] + bool(offer and offer.passes and offer.position.begins_turn(position))
    can_redo, waiting = game.redone() is not None, game.next_later
    return {
        "name": game.file.name,
        "revision": game.revision,
        "at": at,
        "passes": offer.passes if offer else 0,
        "length": len(moves),
        "stops": [step for step in range(len(moves)) if not game.is_implied(step)],
        "scene": scene(shown, levels=game.engines) | {"before": bare_table(game.positions[since])},
        "walk": _last_walk(game, since, at),
        "turn": turn,
        "prompt": _prompt(shown, turn),
        "offer": offer and offer.to_dict(),
        "thinking": is_now and game.level_at(position) is not None,
        "news": list(_told(game, news, at)),
        "next": None if is_now else _next_step(game, at),
        "log": list(_told(game, game.turns.index(max(game.turns[at] - _LOGGED_TURNS, 1)), at)),
        "can_undo": game.last_entry is not None,
        "can_redo": can_redo,
        "misfit": waiting.said if waiting and settings.changed and not can_redo else "",
        "later": sum(step.entered for step in settings.later) if settings.changed else 0,
        "deals": settings.seed is not None,
        **settings.model_dump(include={"tutor", "advice", "draft", "unseen", "dropped"}),
    }


def _prompt(position: TablePosition, turn: int) -> str:
    if position.solo and position.shares:
        return trn("The goal is reached, in {n} turn.", "The goal is reached, in {n} turns.", turn)
    return capital(position.prompt)


def _news_from(game: Game) -> int:
    """What the engine has done since the user's last step; or else that step, with its luck."""
    if (last := game.last_entry) is None:
        return 0
    answered = any(map(game.level_at, game.positions[last + 1 : -1]))
    if answered:
        return last + 1
    while last and game.positions[last].at_chance and game.positions[last - 1].at_chance:
        last -= 1
    return last


def _next_step(game: Game, at: int) -> Json:
    position, move = game.positions[at], game.record.moves[at]
    is_move = not isinstance(move, Correction)
    return {
        "steps": position.describe([move]),
        "can_change": is_move and game.asks_user(position),
        **(drawing(position, move) if is_move else {}),
    }


def _last_walk(game: Game, start: int, end: int) -> Json | None:
    walk = None
    for position, move in zip(game.positions[start:end], game.record.moves[start:], strict=False):
        if isinstance(move, Go):
            walk = drawing(position, move)["walk"]
        elif isinstance(move, Fly) and walk:
            walk["flight"] = move.to
    return walk


def _told(game: Game, start: int, end: int) -> Iterator[Json]:
    """The narrator's steps, each with the first move that it tells of."""
    for turn, run in groupby(range(start, end), game.turns.__getitem__):
        first, *others = run
        moves: tuple[Any, ...] = game.record.moves[first : first + 1 + len(others)]
        for player, text, at in _narrated(game.positions[first], moves, current_language()):
            yield {"turn": turn, "player": player, "text": text, "at": first + at}


@lru_cache(maxsize=64)
def _narrated(
    position: TablePosition, moves: tuple[Move, ...], lang: str
) -> list[tuple[str | None, str, int]]:
    positions, rows, first = position.replay(moves), [], 0
    for text, seat, last, _ in position.narrate(moves):
        told = (at for at in range(first, last) if moves[at] != positions[at].passing)
        player = None if seat is None else say_player(positions[last], seat)
        rows.append((player, text, next(told, last)))
        first = last + 1
    return rows

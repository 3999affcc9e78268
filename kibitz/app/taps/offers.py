"""The next taps in a position. A move takes as few as tell it from the others."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from kibitz.app.taps import rajas, touria
from kibitz.app.taps.menus import Menu, Narrowed, Tap
from kibitz.app.taps.walks import walk_marks
from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import current_language, tr
from kibitz.games.core.position import Move, Position
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import quoted
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.table.moves import Go, Pass
from kibitz.games.touria.table.position import Touria


class Offer(NamedTuple):
    """The next taps; or, once they have made them, the `moves` to play."""

    position: TablePosition  # the one that the taps are for
    passes: int  # the implied ones that lead to it
    prompt: str
    taps: list[Tap]
    tapped: list[Tap]
    moves: tuple[Move, ...]

    @property
    def shown(self) -> TablePosition:
        """Towers that are turned before a walk show at once, though they are played with it."""
        turns = [tower for one in self.tapped for tower in one.look.get("turns", ())]
        if not isinstance(game := self.position, Touria) or not turns:
            return game
        return replace(game, board=reduce(Board.turned, turns, game.board))

    def to_dict(self) -> dict[str, Any]:
        return {
            "prompt": self.prompt,
            "taps": [one.to_dict() for one in self.taps],
            "tapped": [one.to_dict() for one in self.tapped],
        }


def offer(
    position: TablePosition,
    tapped: Sequence[str] = (),
    seats: Collection[int] = (),
    chance: bool = False,
    advised: bool = False,
) -> Offer:
    """Where the user enters the moves of some `seats`, and perhaps `chance`, passes are implied.

    The taps are then for the position after them, and one more leads back to each that is skipped.
    If there is only one thing to do there, that tap does it, unless the user is to be `advised`.
    """
    skipped: list[Touria] = []
    while isinstance(position, Touria) and touria.implies_pass(position) and seats:
        after = position.play(Pass())
        if not (chance if after.at_chance else after.mover in seats):
            break
        skipped.append(position)
        position = after
    asides, passes = [touria.aside(one) for one in skipped], len(skipped)
    if made := [one for one in asides if one.key in tapped[:1]]:
        position = skipped[passes := asides.index(made[0])]
    left = _start(position, chance, current_language())
    if made and not advised and len(left.ways) == 2:  # the other is the pass
        left = left.after(left.taps[0])
    for key in tapped[len(made) :]:
        one = next((one for one in left.taps if one.key == key), None)
        if one is None:
            raise IllegalMoveError(tr("{tap} cannot be tapped now", tap=quoted(key)))
        left = left.after(one)
        made.append(one)
    if not left.ways:
        return Offer(position, passes, "", [], made, (*[Pass()] * passes, *left.moves))
    which = tr("Two towers show this place. Tap the one that is used.")
    taps = left.taps if made else [*left.taps, *asides]
    return Offer(position, passes, which if left.closed else left.prompt, taps, made, ())


@lru_cache(maxsize=16)
def _start(position: TablePosition, chance: bool, lang: str) -> Narrowed:
    if isinstance(position, Touria):
        return Narrowed(*touria.table_menu(position, chance))
    assert isinstance(position, Rajas)
    return Narrowed(*rajas.table_menu(position))


def drawing(position: Position, move: Move) -> dict[str, Any]:
    """How a move is shown on the picture: a walk, or the taps that make it."""
    if isinstance(position, Touria | Race) and isinstance(move, Go | Turn):
        flight = move.flight if isinstance(move, Turn) else None
        return {
            "walk": walk_marks(position.edition, position.board, move.walk) | {"flight": flight}
        }
    if not isinstance(position, Touria | Rajas):
        return {"taps": [one.to_dict() for one in rajas.in_problem(move)]}
    start = _start(position, False, current_language())
    spelt = (taps for taps, moves in _spellings(Menu("", start.ways)) if moves == (move,))
    return {"taps": [one.to_dict() for one in next(spelt, ())]}


def _spellings(menu: Menu) -> Iterator[tuple[tuple[Tap, ...], tuple[Move, ...]]]:
    for way in menu.ways:
        for taps, moves in _spellings(way.then()) if way.then else [((), ())]:
            yield way.taps + taps, way.moves + moves

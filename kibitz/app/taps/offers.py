"""The next taps in a position. A move takes as few as tell it from the others."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from kibitz.app.taps import passes, rajas
from kibitz.app.taps.menus import Menu, Narrowed, Tap
from kibitz.app.taps.walks import walk_marks
from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import current_language, tr
from kibitz.games.core.position import Move, Position
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import quoted
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.table.moves import Go
from kibitz.games.touria.table.position import Touria


class Offer(NamedTuple):
    """The next taps; or, once they have made them, the `moves` to play."""

    prompt: str
    taps: list[Tap]
    tapped: list[Tap]
    moves: tuple[Move, ...]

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
) -> Offer:
    """Where the user enters the moves of some `seats`, and perhaps `chance`, passes are implied."""
    left, made = _start(position, tuple(seats), chance, current_language()), []
    for key in tapped:
        one = next((one for one in left.taps if one.key == key), None)
        if one is None:
            raise IllegalMoveError(tr("{tap} cannot be tapped now", tap=quoted(key)))
        left = left.after(one)
        made.append(one)
    if not left.ways:
        return Offer("", [], made, left.moves)
    which = tr("Two towers show this place. Tap the one that is used.")
    return Offer(which if left.closed else left.prompt, left.taps, made, ())


@lru_cache(maxsize=16)
def _start(position: TablePosition, seats: tuple[int, ...], chance: bool, lang: str) -> Narrowed:
    if isinstance(position, Touria):
        steps = passes.steps_on_offer(position, seats, chance)
        return Narrowed(*passes.joined_menu(steps, chance))
    assert isinstance(position, Rajas)
    return Narrowed(*rajas.table_menu(position))


def drawing(position: Position, move: Move) -> dict[str, Any]:
    """How a move is shown on the picture: a walk, or the taps that make it."""
    if isinstance(position, Touria | Race) and isinstance(move, Go | Turn):
        flight = move.flight if isinstance(move, Turn) else None
        return {"walk": walk_marks(position.board.pawn, move.walk) | {"flight": flight}}
    if not isinstance(position, Touria | Rajas):
        return {}
    start = _start(position, (), False, current_language())
    spelt = (taps for taps, moves in _spellings(Menu("", start.ways)) if moves == (move,))
    return {"taps": [one.to_dict() for one in next(spelt, ())]}


def _spellings(menu: Menu) -> Iterator[tuple[tuple[Tap, ...], tuple[Move, ...]]]:
    for way in menu.ways:
        for taps, moves in _spellings(way.then()) if way.then else [((), ())]:
            yield way.taps + taps, way.moves + moves

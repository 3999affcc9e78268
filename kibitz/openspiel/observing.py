"""A position as named arrays, whose shapes depend only on the edition and the number of players.

Players are listed from the observer on. Counts are not scaled.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from kibitz.games.core.table import TablePosition
from kibitz.games.rajas.rules import names as rajas_names
from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.rules.grid import SIDES
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import CHOICE_PRIZES, OFFERS, Task
from kibitz.games.rajas.table.state import RajasState
from kibitz.games.touria.rules.names import ANY, COLOURS, FACES, STANDS, TOURNAMENT
from kibitz.games.touria.table.state import CHANCES, DECISIONS, OVER, TouriaState

Arrays = dict[str, list[Any]]


def arrays(position: TablePosition, seat: int) -> Arrays:
    count = len(position.seats)
    order = [(seat + later) % count for later in range(count)]
    if isinstance(position, TouriaState):
        return {"mover": _counts([position.mover], order), **_touria(position, order)}
    assert isinstance(position, RajasState)
    return {"mover": _counts([position.mover], order), **_rajas(position, order)}


def _counts(things: Iterable[object], kinds: Iterable[object]) -> list[int]:
    """How many there are of each kind; for one thing, a one-hot vector."""
    held = Counter(things)
    return [held[kind] for kind in dict.fromkeys(kinds)]


def _touria(game: TouriaState, order: list[int]) -> Arrays:
    board, supply, step = game.view(order[0]), game.supply, game.step
    items, doors = list(game.edition.item), game.edition.doors
    players = [game.players[seat] for seat in order]
    return {
        "turn": _counts([game.turn], order),
        "step": _counts([step.name], (*DECISIONS, *CHANCES, OVER)),
        "place": _counts([step.place], (*STANDS, TOURNAMENT)),
        "action": [step.again, step.rolls, *_counts(step.drawn, COLOURS)],
        "pawn": _counts([board.pawn], STANDS),
        "towers": [_counts([face], range(FACES)) for face in board.towers],
        "die": _counts([board.die], COLOURS),
        "mines": [_counts(gems, COLOURS) for gems in board.mines],
        "orders": [_counts(gems, (*COLOURS, ANY)) for gems in board.orders],
        "bag": list(supply.bag),
        "offer": _counts(board.offer, items),
        "stack": _counts(supply.items, items),
        "doors": [_counts(supply.closed, doors), _counts([step.door], doors)],
        "holdings": [[*p.hand[:3], p.elixirs, p.in_castle] for p in players],
        "gems": [_counts(player.hand.gems, COLOURS) for player in players],
        "items": [_counts(player.hand.items, items) for player in players],
    }


def _rajas(game: RajasState, order: list[int]) -> Arrays:
    edition, draft, work = game.edition, game.draft, game.work
    dice = [Die(colour, face) for colour in rajas_names.COLOURS for face in edition.faces(colour)]
    sheets = [game.sheets[seat] for seat in order]

    def tasks(some: Iterable[Task]) -> list[int]:
        """A sale or a voyage counts once for each good or space that it allows."""
        kinds = (task.kind for task in some for _ in range(task.most or 1))
        return _counts(kinds, (*CHOICE_PRIZES, *OFFERS))

    def roads(sheet: Sheet) -> list[list[bool]]:
        arms = dict(sheet.roads)
        return [[bool(arms.get(cell, 0) & side) for side in SIDES] for cell in edition.province]

    return {
        "turn": _counts([game.turn], order),
        "dice": [
            _counts(some, dice) for some in (draft.table, [draft.elephant], draft.rerolled or ())
        ],
        "rolling": _counts(draft.rolling, rajas_names.COLOURS),
        "tasks": [tasks(filter(None, [work.now])), tasks(work.bonuses)],
        "tracks": [[sheet.fame, sheet.money, sheet.karma, sheet.karma_spent] for sheet in sheets],
        "goods": [[sheet.goods, sheet.sold] for sheet in sheets],
        "levels": [sheet.levels for sheet in sheets],
        "palace": [sheet.palace for sheet in sheets],
        "river": [_counts(sheet.river, range(1, len(edition.river) + 1)) for sheet in sheets],
        "roads": [roads(sheet) for sheet in sheets],
    }

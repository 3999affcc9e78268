"""What the page draws: an edition and a position as their files have them, with a few words."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from kibitz.app.formats import Json
from kibitz.games.core.language import current_language
from kibitz.games.core.position import Position
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import capital
from kibitz.games.rajas.edition import file as rajas_file
from kibitz.games.rajas.rules.edition import Edition as RajasEdition
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.edition import file as touria_file
from kibitz.games.touria.edition.text import say_item
from kibitz.games.touria.rules.edition import Edition as TouriaEdition
from kibitz.games.touria.rules.names import TOWERS
from kibitz.games.touria.rules.text import door_name, say_door
from kibitz.games.touria.table.position import Touria

Edition = TouriaEdition | RajasEdition


def scene(position: Position, seat: int | None = None, levels: Mapping[str, str] = {}) -> Json:
    """As one seat sees it: by default, that of the player whom the step concerns.

    A road problem has no edition, as its table holds the province.
    """
    edition, table = getattr(position, "edition", None), bare_table(position)
    if isinstance(position, Touria):
        seat = position.actor if seat is None else seat
        board = position.view(seat)
        table["towers"] = {tower: board.shows(position.edition, tower) for tower in TOWERS}
    elif isinstance(position, Rajas) and seat is None:
        seat = position.turn
    shown = {"edition": edition and components(edition), "table": table, "seat": seat or 0}
    if not isinstance(position, TablePosition):
        return shown
    players = [
        {"name": say_player(position, at), "level": levels.get(name)}
        for at, name in enumerate(position.seats)
    ]
    shares = position.shares and [float(share) for share in position.shares]
    return shown | {"players": players, "mover": position.mover, "shares": shares}


def say_player(position: TablePosition, seat: int) -> str:
    said = position.say_seat(seat)
    return capital(said) if said.islower() else said


def bare_table(position: Position) -> Json:
    return {key: value for key, value in position.to_dict().items() if key != "edition"}


def edition_in(table: Mapping[str, Any], folder: Path) -> Edition | None:
    """Of a position that may have faults."""
    if (game := str(table.get("game"))) == "rajas-roads":
        return None
    file = touria_file if game.startswith("touria") else rajas_file
    edition: Edition = file.edition_of(table.get("edition"), folder)
    return edition


def edition_table(edition: Edition) -> Json:
    """With a spot on the map for every place."""
    if isinstance(edition, RajasEdition):
        return rajas_file.edition_table(edition)
    from kibitz.games.touria.pictures.road_map import spots

    layout = {place: list(spot) for place, spot in spots(edition).items()}
    return touria_file.edition_table(edition) | {"layout": layout}


def components(edition: Edition) -> Json:
    return _components(edition, current_language())


@lru_cache(maxsize=16)
def _components(edition: Edition, lang: str) -> Json:
    if isinstance(edition, RajasEdition):
        return edition_table(edition)
    return edition_table(edition) | {
        "item_words": {item.name: say_item(item) for item in edition.items},
        "door_words": {door_name(door): say_door(door) for door in edition.doors},
    }

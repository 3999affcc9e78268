"""Writing a `touria-race` position as plain data."""

from typing import Any

from kibitz.games.io.schema import FORMAT
from kibitz.games.touria import board_file
from kibitz.games.touria.edition_file import write_edition
from kibitz.games.touria.race_state import RaceState


def write(race: RaceState) -> dict[str, Any]:
    orders = zip(race.edition.stacks, race.future.orders, strict=True)
    return {
        "format": FORMAT,
        "game": race.game,
        "edition": write_edition(race.edition),
        "goal": race.goal,
        **board_file.write_board(race.edition, race.board),
        "hand": board_file.write_hand(race.hand),
        "future": {
            "draws": list(race.future.draws),
            "rolls": list(race.future.rolls),
            "items": list(race.future.items),
            "orders": {str(s.gold): [list(tile) for tile in tiles] for s, tiles in orders if tiles},
        },
    }

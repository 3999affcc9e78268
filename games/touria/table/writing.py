"""Writing a `touria` position as plain data."""

from typing import Any

from kibitz.games.io.schema import FORMAT
from kibitz.games.touria import board_file
from kibitz.games.touria.edition_file import write_edition
from kibitz.games.touria.table.state import STEP_PLACES, TouriaState
from kibitz.games.touria.text import door_name


def write(game: TouriaState) -> dict[str, Any]:
    edition, supply = game.edition, game.supply
    under = zip(edition.stacks, supply.under, strict=True)
    optional = {
        "gone": supply.gone,
        "used": list(supply.used),
        "doors": [door_name(door) for door in supply.opened],
        "under": {str(s.gold): [list(tile) for tile in tiles] for s, tiles in under if tiles},
        "resigned": list(game.resigned),
        "step": _write_step(game),
    }
    return {
        "format": FORMAT,
        "game": game.game,
        "edition": write_edition(edition),
        "goal": game.goal,
        "turn": game.sides[game.turn],
        **board_file.write_board(edition, game.board),
        **{key: value for key, value in optional.items() if value},
        "players": [
            {
                "seat": seat,
                **({"name": name} if name else {}),
                **board_file.write_hand(hand),
                "elixirs": elixirs,
            }
            | ({"in_castle": True} if in_castle else {})
            for seat, hand, elixirs, in_castle, name in game.players
        ],
    }


def _write_step(game: TouriaState) -> dict[str, Any]:
    step = game.step
    table = {
        "name": step.name != "walk" and step.name,
        "place": step.name not in STEP_PLACES and step.place,
        "actor": step.follower and game.sides[game.actor],
        "again": step.again,
        "drawn": list(step.drawn),
        "mine": step.name == "refill" and game.edition.mines[step.mine],
        "door": step.door and door_name(step.door),
        "rolls": step.rolls,
    }
    return {key: value for key, value in table.items() if value}

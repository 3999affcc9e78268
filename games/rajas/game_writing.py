"""Writing a `rajas` position as plain data."""

from typing import Any

from kibitz.games.io.schema import FORMAT
from kibitz.games.rajas import sheet_file
from kibitz.games.rajas.edition_file import write_edition
from kibitz.games.rajas.game_state import RajasState


def write(game: RajasState) -> dict[str, Any]:
    table, elephant, rolling, rerolled = game.draft
    optional = {
        "elephant": elephant and str(elephant),
        "rerolled": rerolled is not None and [*map(str, rerolled), *rolling],
        "over": game.over,
        "resigned": game.resigned is not None and game.resigned + 1,
    }
    return {
        "format": FORMAT,
        "game": game.game,
        "edition": write_edition(game.edition),
        "turn": game.turn + 1,  # not the name, which a user may well change
        "dice": [str(die) for die in table],
        **{key: value for key, value in optional.items() if value},
        **sheet_file.write_work(game.work),
        "players": [
            {"name": name, **sheet_file.write_sheet(game.edition, sheet)}
            for name, sheet in zip(game.names, game.sheets, strict=True)
        ],
    }

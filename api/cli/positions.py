"""The commands that look at a position."""

from kibitz.cli.options import Example, FileOrExample, Json, position_from
from kibitz.cli.terminal import say, say_json


def show(file: FileOrExample = None, example: Example = None, json: Json = False) -> None:
    """Draw a position."""
    position = position_from(file, example)
    say_json(position.to_dict()) if json else say(position)


def moves(file: FileOrExample = None, example: Example = None, json: Json = False) -> None:
    """List the legal moves."""
    listed = [str(move) for move in position_from(file, example).moves()]
    say_json({"moves": listed}) if json else say("\n".join(listed) or "No moves: the game is over.")

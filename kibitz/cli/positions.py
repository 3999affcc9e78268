"""The commands that look at a position."""

from kibitz.cli.options import Example, FileOrExample, Json, Svg, draw, position_from
from kibitz.cli.terminal import say, say_json
from kibitz.games.core.language import tr
from kibitz.games.core.position import say_move
from kibitz.games.core.table import Outcome


def show(
    file: FileOrExample = None, example: Example = None, svg: Svg = None, json: Json = False
) -> None:
    """Draw a position."""
    position = position_from(file, example)
    draw(svg, position.svg)
    say_json(position.to_dict()) if json else say(position)


def moves(file: FileOrExample = None, example: Example = None, json: Json = False) -> None:
    """List the legal moves; or what chance may do, with its probabilities."""
    listed = position_from(file, example).moves()
    chances = {str(move): str(move.probability) for move in listed if isinstance(move, Outcome)}
    if json:
        say_json({"moves": [str(move) for move in listed], "probabilities": chances})
    else:
        rows = (
            f"{chances[str(move)]:>7}  {say_move(move)}" if chances else say_move(move)
            for move in listed
        )
        say("\n".join(rows) or tr("No moves: the game is over."))

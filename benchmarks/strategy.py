"""Rules of thumb: `python benchmarks/strategy.py GAME [GAMES [RULE ...]]`.

The greedy player meets a copy of itself that never does one thing, unless it has no other move.
"""

import sys
from collections.abc import Callable
from typing import Any

from measuring import heading, row, wins

import kibitz
from kibitz.rajas import Karma, Pick
from kibitz.solver.core.budget import Budget
from kibitz.solver.matches.greedy import best_first

Test = Callable[[Any, Any], bool]  # of a position and a move


def pays(reason: str) -> Test:
    return lambda position, move: any(
        event.kind == "pay" and event.reason == reason for event in position.events(move)
    )


def picks(colour: str) -> Test:
    return lambda _, move: isinstance(move, Pick) and move.die.colour == colour


NEVER: dict[str, dict[str, Test]] = {
    "touria": {
        reason: pays(reason) for reason in ("toll", "tower", "repeat", "elixir", "observatory")
    },
    "rajas": {
        **{colour: picks(colour) for colour in ("green", "blue", "purple", "orange")},
        "karma": lambda _, move: isinstance(move, Karma),
    },
}


def avoiding(does: Test) -> Callable[[Any], Any]:
    def bot(position: Any) -> Any:
        best = None
        for move in best_first(position, Budget(workers=1)):
            if not does(position, move):
                return move
            best = best or move
        return next((move for move in position.moves() if not does(position, move)), best)

    return bot


if __name__ == "__main__":
    game, games = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 100
    heading()
    for rule in sys.argv[3:] or NEVER[game]:
        result = kibitz.match(game, [avoiding(NEVER[game][rule]), "greedy"], games, workers=1)
        row(f"Wins with no {rule}", f"{wins(result)}, in {result.seconds:.0f} s")

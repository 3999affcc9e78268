"""The length and balance of the house sheets of The Dice Charmers, in games of four by `best`.

One seat avoids a colour, or takes it whenever it can. A fair share of the wins is 25%.
"""

import argparse
from collections.abc import Callable
from statistics import fmean

from measuring import heading, row, wins

import kibitz
from kibitz.games.rajas.edition.file import HOUSE_SHEETS
from kibitz.games.rajas.rules.names import COLOURS
from kibitz.games.rajas.rules.notation import Pick

PLAYERS, NODES = 4, 20


def fussy(colours: tuple[str, ...]) -> Callable[[kibitz.Position], kibitz.Move]:
    """The player who takes only these colours, where it can."""

    def choose(position: kibitz.Position) -> kibitz.Move:
        moves = position.moves()
        if any(isinstance(move, Pick) and move.die.colour in colours for move in moves):
            moves = [m for m in moves if not isinstance(m, Pick) or m.die.colour in colours]
        return kibitz.best(position, 1, nodes=NODES, candidates=moves, workers=1).moves[0].move

    return choose


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=64, help="for each row")
    games = parser.parse_args().games
    kibitz.best(kibitz.new("rajas", seed=0), nodes=1)
    ways = {"free": tuple(COLOURS)} | {f"always taking {colour}": (colour,) for colour in COLOURS}
    ways |= {f"avoiding {c}": tuple(other for other in COLOURS if other != c) for c in COLOURS}
    heading()
    for sheet in HOUSE_SHEETS:
        for way, colours in ways.items():
            players = [fussy(colours), *["best"] * (PLAYERS - 1)]
            result = kibitz.match("rajas", players, games, edition=sheet, nodes=NODES)
            row(
                f"`{sheet}`, {way}", f"{wins(result)}; {fmean(result.lengths) / PLAYERS:.1f} rounds"
            )

"""The length and balance of the house sheets of The Dice Charmers, in games of four by `best`.

One seat avoids a colour, or takes it whenever it can. A fair share of the wins is 25%.
"""

import argparse
from statistics import fmean

from measuring import heading, rate, row
from playing import engine, on_all_cores, play

import kibitz
from kibitz.games.rajas.edition_file import HOUSE_SHEETS
from kibitz.games.rajas.names import COLOURS
from kibitz.games.rajas.notation import Pick

PLAYERS, NODES = 4, 20


def one_game(sheet: str, colours: tuple[str, ...], deal: int) -> tuple[float, float]:
    """The share of the seat that likes only these colours, and the rounds."""

    def fussy(position: kibitz.Position) -> tuple[object, float]:
        moves = position.moves()
        if not any(isinstance(move, Pick) and move.die.colour in colours for move in moves):
            return engine(nodes=NODES)(position)
        liked = [move for move in moves if not isinstance(move, Pick) or move.die.colour in colours]
        return engine(nodes=NODES, candidates=liked)(position)

    players = [fussy if seat == deal % PLAYERS else engine(nodes=NODES) for seat in range(PLAYERS)]
    game = play(kibitz.new("rajas", PLAYERS, deal, edition=sheet), players, deal)
    return game.shares[deal % PLAYERS], sum(not step.position.draft.taken for step in game.steps)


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
            jobs = [(sheet, colours, deal) for deal in range(games)]
            shares, rounds = zip(*on_all_cores(one_game, jobs), strict=True)
            row(f"`{sheet}`, {way}", f"{rate(sum(shares), games)}; {fmean(rounds):.1f} rounds")

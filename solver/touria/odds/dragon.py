"""Rolling the die at the dragon until it shows a useful face."""

import sympy

from kibitz.games.core.position import Position
from kibitz.games.core.words import counted
from kibitz.games.touria.actions import dragon_takes
from kibitz.solver.odds import arguments
from kibitz.solver.odds.answer import Odds, exact
from kibitz.solver.odds.break_even import Gamble
from kibitz.solver.touria.odds import situation

k, s = sympy.symbols("k s")  # useful faces, and swords


def dragon(
    position: Position | None = None,
    *,
    swords: int | None = None,
    faces: int | None = None,
    player: str | int | None = None,
) -> Odds:
    """The chance of a heart from the dragon. A face is useful if the player holds its colour."""
    game = situation.game(position)
    edition, seat = situation.edition(game), situation.seat(game, player)
    held, useful, free = edition.start.swords, 1, 0
    if game:
        hand = game.players[seat].hand
        held = hand.swords
        useful = sum(face in hand.gems and dragon_takes(edition, face) for face in edition.die)
        free = sum(edition.item[name].rerolls for name in hand.items)
    swords = arguments.count("swords", swords, held)
    faces = arguments.count("faces", faces, useful, len(edition.die))
    formula, numbers = 1 - (1 - k / len(edition.die)) ** (s + 1 + free), {"k": faces, "s": swords}
    return Odds(
        f"The dragon gives {game.seats[seat] + ' ' if game else ''}a heart",
        exact(formula, numbers),
        f"A new visit with {counted(faces, 'useful face')} of {len(edition.die)} and"
        f" {counted(swords, 'sword')}, paying a sword after each miss."
        + f" Items give {counted(free, 'more roll')}."
        * bool(free),
        formula,
        numbers,
    )


def dragon_gamble(visit: Odds, find: str) -> Gamble:
    """An answer of `dragon`, with its "swords" or its "faces" as the unknown."""
    if find == "swords":
        unknown, subject = s, "Swords with which the dragon"
        known = counted(int(visit.numbers["k"]), "useful face")
    else:
        unknown, subject = k, "Useful faces with which the dragon"
        known = counted(int(visit.numbers["s"]), "sword")
    return Gamble(visit, unknown, 0, find, subject, f"With {known}, the dragon's heart")

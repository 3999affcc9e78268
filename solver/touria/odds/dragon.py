"""Rolling the die at the dragon until it shows a useful face."""

import sympy

from kibitz.games.core.language import marktr, takes_lang, tr, trn
from kibitz.games.core.position import Position
from kibitz.games.touria.rules.actions import dragon_takes
from kibitz.games.touria.rules.hand import say_good
from kibitz.solver.odds import arguments
from kibitz.solver.odds.answer import Odds, exact
from kibitz.solver.odds.break_even import Gamble
from kibitz.solver.touria.odds import situation

k, s = sympy.symbols("k s")  # useful faces, and swords


@takes_lang
def dragon(
    position: Position | None = None,
    *,
    swords: int | None = None,
    faces: int | None = None,
    player: str | int | None = None,
    lang: str | None = None,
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
    assumed = trn(
        "A new visit with {n} useful face of {all} and {swords}, paying a sword after each miss.",
        "A new visit with {n} useful faces of {all} and {swords}, paying a sword after each miss.",
        faces,
        all=len(edition.die),
        swords=say_good("swords", swords),
    )
    if free:
        assumed += " " + trn("Items give {n} more roll.", "Items give {n} more rolls.", free)
    return Odds(
        tr("The dragon gives {player} a heart", player=game.say_seat(seat))
        if game
        else tr("The dragon gives a heart"),
        exact(formula, numbers),
        assumed,
        formula,
        numbers,
    )


def dragon_gamble(visit: Odds, find: str) -> Gamble:
    """An answer of `dragon`, with its "swords" or its "faces" as the unknown."""
    if find == "swords":
        unknown, subject = s, marktr("Swords with which the dragon beats a sure {sure}")
        known = trn(
            "A visit with {n} useful face.",
            "A visit with {n} useful faces.",
            int(visit.numbers["k"]),
        )
    else:
        unknown, subject = k, marktr("Useful faces with which the dragon beats a sure {sure}")
        known = trn("A visit with {n} sword.", "A visit with {n} swords.", int(visit.numbers["s"]))
    return Gamble(visit, unknown, 0, find, subject, known)

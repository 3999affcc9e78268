"""Spending karma on rerolls until a wanted face comes."""

from fractions import Fraction
from pathlib import Path

import sympy

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, takes_lang, tr
from kibitz.games.core.position import Position
from kibitz.games.rajas.edition.file import edition_of
from kibitz.games.rajas.rules.edition import ALL_DICE, Die, Edition, say_dice
from kibitz.games.rajas.rules.names import COLOURS, say_colour
from kibitz.games.rajas.rules.notation import COLOUR_WORDS, read_die
from kibitz.games.rajas.table.position import Rajas
from kibitz.solver.odds import arguments
from kibitz.solver.odds.answer import Odds, exact
from kibitz.solver.odds.break_even import Gamble

m, p, q = sympy.symbols("m p q")  # karma, and the chances that the first and a later reroll miss


@takes_lang
def karma(
    position: Position | None = None,
    *,
    want: str,
    karma: int | None = None,
    elephant: str | None = None,
    lang: str | None = None,
) -> Odds:
    """The best chance that rerolls show a wanted face: `want="blue fish, orange raja"`."""
    if position is not None and not isinstance(position, Rajas):
        raise arguments.wrong_game(position, "rajas")
    edition = position.edition if position else edition_of(None, Path())
    wanted = _wanted(edition, want)
    hit = {colour: _share(edition, colour, wanted) for colour in COLOURS}
    if position is None:
        kept, table = _second_pick(hit, elephant)
        karma = arguments.count("karma", karma, edition.start_karma)
    elif elephant is not None:
        raise KibitzError(tr("elephant: the position already says what is on it"))
    else:
        kept, table = _dice_in_play(position, hit)
        karma = arguments.count("karma", karma, position.sheets[position.turn].karma_left)
    # The first throw must include the elephant's die. It also includes the best die of all, so
    # from then on that one can go on the elephant, and the best two can be thrown.
    first = [kept, max(table, key=hit.__getitem__)]
    later = sorted([kept, *table], key=hit.__getitem__)[-2:]
    misses = [(1 - hit[one]) * (1 - hit[other]) for one, other in (first, later)]
    formula = 1 - p * q ** (m - 1)
    numbers: dict[str, int | Fraction] = {"p": misses[0], "q": misses[1], "m": karma}
    return Odds(
        tr("A reroll shows {faces}", faces=say_dice(wanted, "or")),
        exact(formula, numbers) if karma else Fraction(0),
        _say_rerolls(karma, first, later),
        formula if karma else None,
        numbers,
    )


def _say_rerolls(karma: int, first: list[str], later: list[str]) -> str:
    colours = dict(
        zip(("kept", "table", "one", "other"), map(say_colour, first + later), strict=True)
    )
    if later[0] == later[1]:
        return tr(
            "Up to {karma} karma is spent, first on the elephant's {kept} die and the table's"
            " {table} one, and after a miss on both {one} dice.",
            karma=karma,
            **colours,
        )
    return tr(
        "Up to {karma} karma is spent, first on the elephant's {kept} die and the table's"
        " {table} one, and after a miss on the {one} and {other} dice.",
        karma=karma,
        **colours,
    )


def karma_gamble(position: Position | None, want: str, elephant: str | None) -> Gamble:
    """The question `karma`, with the karma as the unknown."""
    return Gamble(
        karma(position, want=want, karma=1, elephant=elephant),
        unknown=m,
        least=1,
        unit="karma",
        subject=marktr("Karma with which a reroll beats a sure {sure}"),
        assumed=tr("The likeliest dice are rerolled."),
    )


def _wanted(edition: Edition, want: str) -> list[Die]:
    try:
        dice = [read_die(edition, part) for part in arguments.parts("want", want)]
    except ValueError as error:
        raise KibitzError(f"want: {error}") from None
    if not dice:
        raise KibitzError(tr("want: name at least one face, such as 'blue fish'"))
    return list(dict.fromkeys(dice))


def _share(edition: Edition, colour: str, wanted: list[Die]) -> Fraction:
    faces = edition.faces(colour)
    return Fraction(sum(Die(colour, face) in wanted for face in faces), len(faces))


def _second_pick(hit: dict[str, Fraction], elephant: str | None) -> tuple[str, list[str]]:
    """One die has been taken, and its twin is on the elephant."""
    kept = min(COLOURS, key=hit.__getitem__)
    if elephant is not None:
        kept = arguments.word("elephant", COLOUR_WORDS, elephant)
    return kept, [colour for colour in ALL_DICE if colour != kept]


def _dice_in_play(game: Rajas, hit: dict[str, Fraction]) -> tuple[str, list[str]]:
    """The colour on the elephant for the next throw, and those on the table."""
    draft = game.draft
    if game.mover is None or game.work:
        raise KibitzError(tr("karma is spent before a die is picked.") + f" {game.prompt}")
    table = [die.colour for die in draft.table]
    if draft.rerolled:
        worse, better = sorted((die.colour for die in draft.rerolled), key=hit.__getitem__)
        return better, [*table, worse]
    if draft.elephant is None:
        raise KibitzError(tr("no karma can be spent: the elephant is empty"))
    return draft.elephant.colour, table

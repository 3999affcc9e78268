"""What a turn of The Dice Charmers does at the table, and what a reroll hopes for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import prod

from kibitz.games.core.table import Outcome
from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.table.position import Rajas
from kibitz.solver.explain.facts import Fact, Thing
from kibitz.solver.explain.stories import Lookahead, Turn
from kibitz.solver.explain.table_facts import Things, things
from kibitz.solver.rajas.explain.table_facts import KarmaHope, Marked, Tracks

_MOST_HOPES = 3


def holdings(game: Rajas, seat: int) -> Counter[Thing]:
    sheet = game.sheets[seat]
    amounts = (sheet.fame, sheet.money, sheet.karma_left, *sheet.stock)
    marks = Counter[Thing](
        dict(zip(map(Marked, ("fame", "money", "karma", *GOODS)), amounts, strict=True))
    )
    marks.update(Marked("road", str(cell)) for cell, _ in sheet.roads)
    for what, names, counts in (
        ("upgrade", game.edition.buildings, sheet.levels),
        ("visit", PERSONS, sheet.palace),
    ):
        marks.update({Marked(what, name): n for name, n in zip(names, counts, strict=True)})
    return marks


def trade(turn: Turn[Rajas]) -> tuple[Things, Things]:
    before, after = holdings(turn.start, turn.seat), holdings(turn.end, turn.seat)
    return things(after - before), things(before - after)


def is_incidental(game: Rajas, seat: int) -> bool:
    return False


def is_open(turn: Turn[Rajas]) -> bool:
    """Whether the turn waits for a reroll."""
    return turn.end.at_chance and turn.end.draft.rerolled is not None


def describe(turn: Turn[Rajas], look: Lookahead[Rajas]) -> Iterator[Fact]:
    if is_open(turn):
        start, values = turn.start, face_values(turn.end, look)
        offered = start.draft.rerolled or start.draft.table
        best = max(look.evaluate([start.play(Pick(die)) for die in offered]))
        middle = (best + max(values.values())) / 2
        better = [die for die, value in values.items() if value >= middle > best]
        dice = tuple(better[:_MOST_HOPES] or list(values)[:2])
        yield KarmaHope(chance_of(turn.end, dice), dice, bool(better))


def face_values(game: Rajas, look: Lookahead[Rajas]) -> dict[Die, float]:
    """Of acting with each face that a reroll can show, the best first."""
    edition, colours = game.edition, game.draft.rolling
    picked = {}
    for own, other in (colours, colours[::-1]):
        rolled = game.play(Outcome("roll", str(Die(other, edition.faces(other)[0]))))
        for die in dict.fromkeys(Die(own, face) for face in edition.faces(own)):
            picked[die] = rolled.play(Outcome("roll", str(die))).play(Pick(die))
    values = zip(picked, look.evaluate(list(picked.values())), strict=True)
    return dict(sorted(values, key=lambda pair: -pair[1]))


def chance_of(game: Rajas, dice: Iterable[Die]) -> Fraction:
    """That one of the dice in the air shows one of these faces."""
    wanted, misses = set(dice), []
    for colour in game.draft.rolling:
        faces = game.edition.faces(colour)
        misses.append(Fraction(sum(Die(colour, face) not in wanted for face in faces), len(faces)))
    return 1 - Fraction(prod(misses))


def lead(game: Rajas, seat: int) -> int:
    gaps = list(game.gaps)
    return -gaps.pop(seat) + min(gaps)


def standing(turn: Turn[Rajas]) -> Tracks:
    return Tracks(turn.end.gaps[turn.seat] + 1, lead(turn.end, turn.seat))

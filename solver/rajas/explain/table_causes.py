"""What sets one turn of The Dice Charmers apart from another.

Each cause is tested by ablation: the position after the better turn gets one part from that after
the worse, and a short search says what is lost.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.table.position import Rajas
from kibitz.solver.explain.facts import Thing
from kibitz.solver.explain.stories import Turn
from kibitz.solver.explain.table_facts import Ahead, Cause, counted, things
from kibitz.solver.rajas.explain import prospects
from kibitz.solver.rajas.explain import table_facts as f
from kibitz.solver.rajas.explain.table_story import (
    Look,
    chance_of,
    face_values,
    is_open,
    pick_of,
    standing,
    trade,
)

_RARELY = 0.5


def causes(one: Turn[Rajas], other: Turn[Rajas], look: Look) -> Iterator[Cause]:
    if one.end.last_round != other.end.last_round and not (is_open(one) or is_open(other)):
        yield f.Ending(one.end.last_round, standing(one if one.end.last_round else other).lead)
    yield from _rerolls(one, other, look)
    if not is_open(one):
        yield from _sheets(one, other, look)
    if not is_open(other):
        yield from _dice(one, other, look)


def _sheets(one: Turn[Rajas], other: Turn[Rajas], look: Look) -> Iterator[Cause]:
    game, seat, luck = one.end, one.seat, is_open(other)
    edition, own, theirs = game.edition, game.sheets[seat], other.end.sheets[seat]
    (got, paid), (their_got, their_paid) = (map(counted, trade(turn)) for turn in (one, other))
    more = got + their_paid - (paid + their_got)

    def worth(changed: Sheet) -> float:
        sheets = (*game.sheets[:seat], changed, *game.sheets[seat + 1 :])
        return look.worth(game, replace(game, sheets=sheets))

    def ahead(*names: str) -> Ahead:
        return Ahead(
            things(Counter[Thing]({t: n for t, n in more.items() if t.what in names})), (), luck
        )

    if own.width(edition) > theirs.width(edition):
        poorer = own._replace(fame=min(own.fame, theirs.fame), money=min(own.money, theirs.money))
        yield replace(ahead("fame", "money"), worth=None if game.over else worth(poorer))
    if game.over:
        return
    if (karma := own.karma_left - theirs.karma_left) > 0:
        yield replace(
            ahead("karma"), worth=worth(own._replace(karma_spent=own.karma_spent + karma))
        )
    for fields, prospect in () if luck else prospects.BY_PART:
        changed = own._replace(**{field: getattr(theirs, field) for field in fields})
        if changed != own and (cause := prospect(edition, own, theirs)):
            yield replace(cause, worth=worth(changed))


def _rerolls(one: Turn[Rajas], other: Turn[Rajas], look: Look) -> Iterator[Cause]:
    """How often a reroll beats the other turn's die, or the best face that it can roll."""
    if not is_open(one) and not is_open(other):
        return
    own = is_open(one)
    gamble, rival = (one, other) if own else (other, one)
    if pick := pick_of(rival):
        die, (bar,) = pick.die, look.evaluate([rival.played[0].after])
    else:
        die, bar = next(iter(face_values(rival.end, look).items()))
    dice = tuple(
        d for d, value in face_values(gamble.end, look).items() if value > bar and d != die
    )
    chance = chance_of(gamble.end, dice)
    if chance if own else chance <= _RARELY:
        yield f.Reroll(own, die, dice, chance)


def _later_pickers(game: Rajas) -> list[int]:
    """The seats that are still to pick from this roll, in order."""
    if game.mover is None or game.work:
        return []
    left = game.picks_per_round - game.draft.taken
    return list(dict.fromkeys((game.turn + n) % len(game.sheets) for n in range(left)))


def _expected_pick(game: Rajas, seat: int, look: Look) -> f.Pick | None:
    return pick_of(look.turn(replace(game, turn=seat)))


def _dice(one: Turn[Rajas], other: Turn[Rajas], look: Look) -> Iterator[Cause]:
    game, otherwise, seat = one.end, other.end, one.seat
    if game.draft.table == otherwise.draft.table or not (pickers := _later_pickers(otherwise)):
        return
    worth = None if is_open(one) else look.worth(game, replace(game, draft=otherwise.draft))
    for rival in (picker for picker in pickers if picker != seat):
        if (pick := _expected_pick(otherwise, rival, look)) and pick.die not in game.draft.table:
            yield f.TakesDie(pick, worth=worth)
            return
    pick = _expected_pick(game, seat, look) if seat in _later_pickers(game) else None
    if pick and pick.die not in otherwise.draft.table:
        yield f.LeavesDie(pick, worth=worth)

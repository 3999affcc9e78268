"""A quick proof that a race cannot be won, by reachability in its delete relaxation.

With one gold, the observatory and the tournament turn free swords into any amount of gold and
hearts, so a race is infeasible mostly for want of that first gold.
"""

from kibitz.games.core.language import tr
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import as_goods, ways_to_meet
from kibitz.games.touria.rules.names import COLOURED

_KNOWN_EFFECTS = "steps turns flight rerolls repeats door pay gain elixirs manual"


def why_infeasible(race: Race) -> str | None:
    """The reason, if no line can ever bring a first gold."""
    race.edition.refuse_unknown(_KNOWN_EFFECTS)
    if race.hand.gold or "gold" in _ever_held(race):
        return None
    return tr(
        "no gold can ever be gained: none is held, no coloured gem can be found for the goldsmith,"
        " no order or item that could be paid for gives any, and the observatory costs one"
    )


def _ever_held(race: Race) -> set[str]:
    """Every kind of thing that could be held, if nothing were ever used up."""
    hand, board = race.hand, race.board
    held = {"swords", *hand.gems, *race.future.draws}
    held.update(gem for gems in board.mines for gem in gems)
    held.update(good for good in ("hearts", "gold") if hand.amount(good))
    trades = [({gem}, {"gold", "hearts"}) for gem in COLOURED]
    trades += [({roll}, {"hearts"}) for roll in race.future.rolls]
    for stack in range(len(board.orders)):
        for tile in race.orders_of(stack)[:1]:
            trades += [(set(dict(way)), {"gold"}) for _, way in ways_to_meet(as_goods(tile))]
    for name in {*hand.items, *board.offer, *race.future.items}:
        variants = race.edition.variants[name].values()
        trades += [(set(dict(item.pay)), set(dict(item.gain))) for item in variants]
    while new := {good for pay, gain in trades if pay <= held for good in gain} - held:
        held |= new
    return held

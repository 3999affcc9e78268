"""Checks each fact of advice at the table by the referee, with none of the code that found it."""

from collections import Counter
from itertools import pairwise

from kibitz.solver.explain.table_facts import Cause
from support.reasons import rajas, touria
from support.reasons.turns import Played, amounts

GAMES = {"touria": touria, "rajas": rajas}


def verify(position, candidates):
    """`candidates` are those of `best`. Returns how many facts of each kind have passed."""
    game, checked = GAMES[position.game], Counter()
    turns = {move.move: Played(position, move.facts) for move in candidates}
    for move in candidates:
        one = turns[move.move]
        assert move.turn == one.own and move.turn[0] == move.move
        for fact in move.facts:
            others = [turns[fact.against]] if isinstance(fact, Cause) else []
            try:
                if fact.kind in SHARED:
                    SHARED[fact.kind](game, fact, one, *others)
                else:
                    getattr(game, fact.kind)(fact, one, *others)
            except AssertionError as error:
                raise AssertionError(f"{fact!r} is false in {position.to_dict()}") from error
            checked[fact.kind] += 1
    return checked


def _change(game, turn):
    """What is gained, and what is lost."""
    change = Counter()
    for before, after in pairwise(turn.positions):
        if before.mover == turn.seat:
            change.update(game.holdings(after, turn.seat))
            change.subtract(game.holdings(before, turn.seat))
    return +change, -change


def verify_outlook(analysis):
    """The same for how things stand."""
    one, checked = Played(analysis.position, analysis.moves[0].facts), Counter()
    for fact in analysis.outlook:
        if fact.kind == "favourite":
            own = analysis.moves[0].value
            assert fact.chance >= own - 1e-6 and (fact.seat != one.seat or fact.chance - own < 1e-6)
        else:
            getattr(GAMES[analysis.position.game], fact.kind)(fact, one)
        checked[fact.kind] += 1
    return checked


def gain(game, fact, one):
    """The gross amounts come to what the player's own moves change."""
    got, paid = amounts(fact.got), amounts(fact.paid)
    assert (got - paid, paid - got) == game.told(*_change(game, one))
    assert one.end.at_chance or one.end.shares or one.end.begins_turn(one.positions[-2])


def ahead(game, fact, one, other):
    start = game.holdings(one.start, one.seat)
    own, theirs = (start + got - lost for got, lost in (_change(game, t) for t in (one, other)))
    assert fact.more or fact.fewer
    for things, difference in (fact.more, own - theirs), (fact.fewer + fact.instead, theirs - own):
        assert all(difference[key] == amount for key, amount in amounts(things).items())
    if fact.kept:
        assert all(own[key] <= start[key] for key in amounts(fact.more))


def gamble(game, fact, one, other):
    assert fact.chance == one.hope.chance
    assert fact.other is None or (fact.other, one.hope.kind) == (other.hope.chance, other.hope.kind)


def wins(game, fact, one, other):
    assert one.end.shares[one.seat] == 1
    assert other.end.shares is None or other.end.shares[one.seat] < 1


def no_cause(game, fact, one, other):
    alike = [f for f in one.facts if isinstance(f, Cause) and f.against == fact.against]
    assert alike == [fact]


SHARED = {check.__name__: check for check in (gain, ahead, gamble, wins, no_cause)}

"""One function for each kind of Touria's facts."""

import re
from collections import Counter
from dataclasses import replace

import networkx as nx

from kibitz.games.touria.rules.names import COLOURED, TOWERS
from kibitz.games.touria.table.state import Step
from support.explanations import goods_in
from support.reasons.turns import amounts, chance

BLACK, ELIXIRS = ("black", ""), ("elixirs", "")


def holdings(game, seat):
    player = game.players[seat]
    hand, paid = player.hand, game.goal * (player.in_castle and game.edition.castle_takes_goal)
    counts = {"hearts": hand.hearts + paid, "gold": hand.gold + paid, "swords": hand.swords}
    counts |= Counter(hand.gems) | Counter(elixirs=player.elixirs)
    items = Counter(("item", item) for item in hand.items)
    return Counter({(what, ""): n for what, n in counts.items()}) + items


def told(*sides, but=(BLACK,)):
    """Black gems have a fact of their own."""
    return tuple(Counter({k: n for k, n in side.items() if k not in but}) for side in sides)


def trade(before, after, seat):
    old, new = holdings(before, seat), holdings(after, seat)
    return told(new - old, old - new, but=(BLACK, ELIXIRS))


def shown(game, seat):
    return [game.view(seat).shows(game.edition, tower) for tower in TOWERS]


def has_goal(game, seat):
    player = game.players[seat]
    enough = min(player.hand.hearts, player.hand.gold) >= game.goal
    return player.in_castle or (enough and "black" not in player.hand.gems)


def blacks(fact, one):
    changes = [other.change for other in one.facts if other.kind == "blacks"]
    counts = [holdings(game, one.seat)[BLACK] for game in one.positions]
    assert fact.change and sum(changes) == counts[-1] - counts[0]


def sword(fact, one):
    was, now = (shown(game, fact.seat) for game in one.positions[:2])
    at = TOWERS.index(fact.tower)
    assert str(one.steps[0]).startswith(f"turn {fact.tower}")
    assert fact.seat == (one.seat + 1) % len(one.start.seats)
    assert (fact.was, fact.now, fact.hidden) == (was[at], now[at], fact.was not in now)


def skips(fact, one):
    pairs = zip(one.steps, one.positions, strict=False)
    (game,) = (at for step, at in pairs if str(step) == "pass" and at.step.name == "action")
    assert game.step.place == fact.place and len(game.moves()) > 1
    assert all(at.step.name != "elixir" for at in one.positions)
    assert all(p.elixirs for n, p in enumerate(game.players) if game.say_seat(n) in fact.followers)


def follows(fact, one):
    pairs = zip(one.steps, one.positions, strict=False)
    ((move, game),) = (
        (step, at) for step, at in pairs if at.mover == fact.seat and str(step).startswith("elixir")
    )
    earlier = one.positions[: one.positions.index(game)]
    sampled = any(at.step.name in ("order", "item") for at in earlier)
    told = (Counter(), Counter()) if sampled else trade(game, game.play(move), fact.seat)
    assert (amounts(fact.got), amounts(fact.paid)) == told


def _trades(game, seat, place, hand=None):
    """What the seat could do if it stood at the place now."""
    there = replace(game, turn=seat, step=Step("action", place))
    there = there.at(there.step, hand=hand)
    return [trade(there, there.play(move), seat) for move in there.moves()]


def _is_new(use, seat, game, other, hand=None):
    wanted = amounts(use.got), amounts(use.paid)
    theirs = _trades(game, seat, use.place, other.players[seat].hand)
    return wanted in _trades(game, seat, use.place, hand) and wanted not in theirs


def thief_hope(fact, one):
    gems = Counter(one.end.players[one.seat].hand.gems)

    def drawing(game):
        return game.step.name == "draw" and Counter(game.players[one.seat].hand.gems) == gems

    def is_there(game):
        kept = Counter(game.players[one.seat].hand.gems) - gems
        return bool(set(fact.colours) & set(kept or game.step.drawn))

    assert fact.chance == chance(one.end, drawing, is_there)
    if fact.use:
        richer = one.end.players[one.seat].hand.gain(((fact.colours[0], 1),))
        assert _is_new(fact.use, one.seat, one.end, one.end, richer)


def _heart_chance(game, seat, rerolls):
    """With every reroll that can be paid for, up to so many."""
    if game.step.name == "roll" and game.actor == seat:
        return sum(o.probability * _rolled(game.play(o), seat, rerolls) for o in game.moves())
    return 0


def _rolled(game, seat, rerolls):
    moves = [str(move) for move in game.moves()] if game.step.name == "dragon" else []
    if any(move.startswith("pay") for move in moves):
        return 1
    again = [move for move in moves if move != "pass"]
    if not again or not rerolls:
        return 0
    after = game.play(again[0])
    while after.step.name == "dragon":  # an item has paid for rolls
        after = after.play("reroll")
    return _heart_chance(after, seat, rerolls - 1)


def dragon_hope(fact, one):
    assert fact.chance == _heart_chance(one.end, one.seat, 0)
    assert set(fact.colours) <= set(one.end.players[one.seat].hand.gems)
    if fact.rerolls <= 4:  # the tree grows fivefold with each
        assert fact.with_rerolls == _heart_chance(one.end, one.seat, 99)


def door_hope(fact, one):
    won = (o.probability for o in one.end.moves() if one.end.play(o).shares)
    assert fact.chance == sum(won)


def holds_goal(fact, one, other):
    assert has_goal(one.end, one.seat) and not has_goal(other.end, one.seat)


def affords(fact, one, other):
    assert _is_new(fact.use, one.seat, one.end, other.end)


def _next_turn(fact, game):
    supply = game.supply.exchanged(game.step.drawn)
    start = replace(game, board=game.view(fact.seat), turn=fact.seat, step=Step(), supply=supply)
    positions = start.replay(fact.steps)
    got, paid = told(amounts(fact.got), amounts(fact.paid), but=(ELIXIRS,))
    assert fact.place == positions[1].board.pawn
    assert (got - paid, paid - got) == trade(positions[1], positions[-1], fact.seat)
    assert fact.goal == has_goal(positions[-1], fact.seat)


def denies(fact, one, other):
    rival, place = fact.turn.seat, fact.turn.place
    assert rival == (one.start.turn + 1) % len(one.start.seats)
    _next_turn(fact.turn, other.end)
    if fact.instead:
        _next_turn(fact.instead, one.end)
        assert not fact.instead.goal
    if fact.by == "towers":
        assert place not in shown(one.end, rival)
    elif fact.by == "steps":
        roads = nx.Graph(one.start.edition.roads)
        steps = [nx.shortest_path_length(roads, t.end.board.pawn, place) for t in (one, other)]
        assert list(fact.steps) == steps and steps[0] > steps[1]
    elif fact.by == "taken":
        part = "orders" if place == "trader" else "offer"
        assert getattr(one.end.board, part) != getattr(other.end.board, part)
    else:
        assert fact.by == "board" and fact.instead


def prepares(fact, one, other):
    _next_turn(fact.turn, one.end)
    if not fact.turn.goal:
        assert fact.turn.place in set(shown(one.end, one.seat)) - set(shown(other.end, one.seat))


def no_following(fact, one, other):
    follows(fact.follows, other)
    seat = fact.follows.seat
    assert one.end.players[seat].elixirs == one.start.players[seat].elixirs


def _sells(game, seat, words, hand=None):
    """Whether 'X for Y at the place' is on offer to that seat."""
    got, paid, place = re.search(r"get (.*) for (.*) at the (\w+)", words).groups()
    wanted = tuple(Counter({(k, ""): n for k, n in goods_in(w).items()}) for w in (got, paid))
    return wanted in _trades(game, seat, place, hand)


def _has_sale(game, seat, place):
    return any(got for got, _ in _trades(game, seat, place))


def serves(fact, one):
    words, seat, start, end = str(fact), one.seat, one.start, one.end
    before, after = (holdings(game, seat) for game in (start, end))
    place = re.search(r"the (goldsmith|trader)", words)
    if fact.by in ("hearts", "gold"):
        assert f"from {before[fact.by, '']} to {after[fact.by, '']}." in words
    elif fact.by == "goal":
        assert has_goal(end, seat)
    elif fact.by == "blacks":
        assert after[BLACK] < before[BLACK]
    elif fact.by == "swords":
        assert after["swords", ""] > before["swords", ""]
    elif fact.by == "sale":
        assert _sells(end, seat, words)
        assert not _sells(end, seat, words, start.players[seat].hand)
    elif fact.by == "tower":
        assert _has_sale(end, seat, place[1]) and place[1] not in shown(start, seat)
        assert (place[1] in shown(end, seat)) == ("shows you" in words)
    elif fact.by == "hiding":
        rival = (start.turn + 1) % len(start.seats)
        assert place[1] in set(shown(start, rival)) - set(shown(end, rival))
        assert _has_sale(end, rival, place[1])
    elif fact.by == "item":
        assert any(f"the {item}" in words for item in end.players[seat].hand.items)
    elif fact.by == "gems":
        assert any(key[0] in COLOURED for key in after - before)
    elif fact.by == "waiting":
        assert end.board.pawn in words or after[BLACK] <= before[BLACK]
    else:
        assert fact.by in ("keeping", "finishing") and start.step.name != "walk"


def _lack(game, seat):
    held = holdings(game, seat)
    short = Counter({(good, ""): game.goal - held[good, ""] for good in ("hearts", "gold")})
    return (Counter(), 0) if game.players[seat].in_castle else (+short, held[BLACK])


def lacks(fact, one):
    assert (amounts(fact.short), fact.blacks) == _lack(one.start, fact.seat)
    assert not fact.use or _sells(one.start, fact.seat, f"get {fact.use}")


def nearest(fact, one):
    seats = range(len(one.start.seats))
    counts = [short.total() + blacks for short, blacks in (_lack(one.start, s) for s in seats)]
    assert counts.pop(fact.seat) < min(counts)


def danger(fact, one):
    _next_turn(fact.turn, one.end)
    assert fact.turn.goal and fact.turn.seat != one.seat


def plan(fact, one):
    end, (short, blacks) = one.end, _lack(one.end, one.seat)
    for stage in fact.stages:
        if stage.startswith("get rid of"):
            assert goods_in(stage)["black"] == blacks
        elif stage.startswith("get"):
            assert _sells(end, one.seat, stage)
        elif order := re.fullmatch(r"collect (.*), for the trader's order worth (\d+) gold", stage):
            tiles = dict(zip((s.gold for s in end.edition.stacks), end.board.orders, strict=True))
            assert short["gold", ""] and goods_in(order[1]) <= Counter(tiles[int(order[2])])
        elif "goldsmith" in stage:
            assert short["hearts", ""] and ("complete" not in stage or end.board.die in stage)
        else:
            assert has_goal(end, one.seat) == ("castle" in stage)


def standing(fact, one):
    short, blacks = _lack(one.end, one.seat)
    assert goods_in(str(fact).replace("the ", "")) == Counter(
        {what: n for (what, _), n in short.items()}, black=blacks
    )

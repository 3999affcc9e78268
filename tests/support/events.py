"""Events against the change that the referee makes, which is read from the positions alone."""

import random
from collections import Counter

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.rajas.rules.grid import sides_of
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from support import wild_rajas, wild_touria
from support.playing import PLAYERS, rare_edition

LONGEST = 3000  # a random sheet can be used up before its tracks cross
WILD = {"touria": wild_touria, "rajas": wild_rajas}


def _hand(hand, elixirs=0):
    counted = {"hearts": hand.hearts, "gold": hand.gold, "swords": hand.swords, "elixirs": elixirs}
    return Counter(counted) + Counter(hand.gems) + Counter(hand.items)


def _arms(roads):
    return [("arm", cell, side) for cell, arms in roads for side in sides_of(arms)]


def _sheet(edition, sheet, bonuses):
    held = Counter(fame=sheet.fame, money=sheet.money, karma=sheet.karma_left)
    held["points"] = sheet.width(edition)
    held.update(dict(zip(GOODS, sheet.stock, strict=True)))
    held.update({("level", *kind): 1 for kind in zip(edition.buildings, sheet.levels, strict=True)})
    held.update({("visit", p): n for p, n in zip(PERSONS, sheet.palace, strict=True)})
    held.update([*_arms(sheet.roads), *(("river", space) for space in sheet.river), *bonuses])
    return held


def holdings(position, start):
    """Of each seat. A road problem keeps no score, so that is counted from `start`."""
    match position.game:
        case "touria":
            return [_hand(player.hand, player.elixirs) for player in position.players]
        case "touria-race":
            return [_hand(position.hand)]
        case "rajas":
            return [
                _sheet(position.edition, sheet, position.work.bonuses * (seat == position.turn))
                for seat, sheet in enumerate(position.sheets)
            ]
        case "rajas-combo":
            return [_sheet(position.edition, position.sheet, position.work.bonuses)]
    score = Counter(start.gain(position.roads)._asdict(), points=start.score(position.roads))
    return [score + Counter(_arms(position.roads))]


def _changes(event):
    match event.kind:
        case "pay" | "gain":
            assert event.amount > 0 and event.reason, event
            amount = event.amount if event.kind == "gain" else -event.amount
            return {event.what: amount, "points": getattr(event, "points", 0)}
        case "earn" | "use" | "let_go":
            return {event.bonus: 1 if event.kind == "earn" else -1}
        case "road":
            return dict.fromkeys(_arms(event.arms), 1)
        case "sail":
            return {("river", event.to): 1}
        case "visit":
            return {("visit", event.person): 1}
        case "upgrade":
            kind, level = event.building, event.level
            return {("level", kind, level - 1): -1, ("level", kind, level): 1}
    return {}


def check_line(start, line):
    """After every move, and nobody pays what they do not hold. Returns the number of events."""
    held, played = holdings(start, start), start.played(line)
    assert [one.after for one in played] == start.replay(line)[1:]
    for one in played:
        for event in one.events:
            held[event.seat].update(_changes(event))
            assert min(held[event.seat].values(), default=0) >= 0, (one.move, event)
        # Along a line, a road problem's markets share the stock, so only the total is fixed.
        if start.game != "rajas-roads" or one is played[-1]:
            assert held == holdings(one.after, start), (one.move, one.events)
    for lang in "en", "de":
        for step in start.describe(line, lang=lang):
            assert step.endswith(".") and "{" not in step, step
    return sum(len(one.events) for one in played)


def random_line(start, rng, most):
    line, at = [], start
    while len(line) < most and (moves := at.moves()):
        line.append(rng.choice(moves))
        at = at.play(line[-1])
    return line


def whole_game(game, seed):
    """On a random edition. One decision in four is random, and the rest seek the goal."""
    players = 2 + seed % (3 if game == "touria" else 4)
    start = at = kibitz.new(game, players, seed, edition=rare_edition(game, seed))
    dice, line = Dice(seed), []
    while at.shares is None and len(line) < LONGEST:
        if at.at_chance:
            at, dealt = at.deal(dice)
            line += dealt
        else:
            line.append(PLAYERS[game](at, dice) if dice.below(4) else dice.choice(at.moves()))
            at = at.play(line[-1])
    return start, line


def wild_game(game, seed, most=120):
    """Random moves on an edition at the limits of a file, where a game may never end."""
    rng = random.Random(seed)
    players = rng.randint(1, 4) if game == "touria" else rng.randint(2, 5)
    start = kibitz.new(game, players, seed, edition=WILD[game].wild_edition(rng))
    return start, random_line(start, rng, most)

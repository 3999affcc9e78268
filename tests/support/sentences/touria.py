"""Touria's sentences, read back and compared with the events."""

import re
from collections import Counter
from dataclasses import replace
from functools import reduce

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.touria.rules import walking
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.names import COLOURED
from support.explanations import goods_in
from support.sentences.reading import claims_in

TOWER, THE = r"the (n|s)\w+-(e|w)\w+ tower", r"the (\w+)"
FEES = {
    "turning a tower": {"tower"},
    "the walk": {"walk", "toll"},
    "the long walk": {"toll"},
    "the flight": {"observatory"},
    "a double action": {"repeat"},
    "rolling again": {"reroll"},
}


def _pay(words, reason):
    return [("pay", what, reason) for what in goods_in(words).elements()]


def _gain(words, reason):
    return [("gain", what, reason) for what in goods_in(words).elements()]


def _deal(reason):
    return lambda price, prize: _pay(price, reason) + _gain(prize, reason)


def _luck(what):
    return lambda words: [(what, result) for result in goods_in(words).elements()]


def _walk(ns, ew, place, stops):
    via = re.findall(r"(mine|crossroads|the) (\w+)", stops or "")
    path = ["m" * (kind == "mine" and name.isdigit()) + name for kind, name in via]
    return [("walk", ns + ew, *path, place)]


def _mines(words):
    found = re.findall(r"(.*?) at mine (\w+)", words)
    return [claim for gems, mine in found for claim in _gain(gems, "m" * mine.isdigit() + mine)]


def _nothing(*_):
    return []


READINGS = [
    (
        rf"Pay (.*) to turn {TOWER} to {THE}",
        lambda price, ns, ew, to: [*_pay(price, "tower"), ("turn", ns + ew, to)],
    ),
    (rf"Turn {TOWER} to {THE}", lambda ns, ew, to: [("turn", ns + ew, to)]),
    (rf"Choose {TOWER}, and (?:stay at|\w+ straight to|walk to) {THE}(?: past (.*))?", _walk),
    (rf"Choose {TOWER}, and walk round and back to {THE} past (.*)", _walk),
    (r"Take (.* at mine \w+)", _mines),
    (
        r"The walk has (\d+) steps?, which costs (.*)",
        lambda n, price: [*_pay(price, "toll"), ("steps", int(n))],
    ),
    (rf"That tower then turns to {THE}", lambda to: [("then", to)]),
    (rf"Pay (.*) to fly to {THE}", lambda price, to: [*_pay(price, "observatory"), ("fly", to)]),
    (r"Pay (.*) to do the action again", lambda price: _pay(price, "repeat")),
    (
        r"Give the player whose turn it is (an elixir)(?:, to do the same action)",
        lambda one: _deal("elixir")(one, one),
    ),
    (r"Pay (.*) to roll (?:again|\d+ more times)", lambda price: _pay(price, "reroll")),
    (r"Hand in (.*) for \d+ more free steps?", lambda items: _pay(items, "item")),
    (r"Hand in (.*?),? for (.*)", _deal("item")),
    (r"Hand in (.*)", lambda items: _pay(items, "item")),
    (r"Hand over (.*), and enter the castle", lambda price: _pay(price, "castle")),
    (r"Pay (.*) to open another door", lambda price: _pay(price, "door")),
    (r"Take (.*) from the (swordmaster|fairy)", _gain),
    (r"Pay the trader (.*) for an order worth (.*)", _deal("trader")),
    (r"Pay the (goldsmith|dragon) (.*) for (.*)", lambda place, *goods: _deal(place)(*goods)),
    (r"At the tournament, pay (.*) for (.*)", _deal("tournament")),
    (r"Throw (.*) into the (fountain)", _pay),
    (r"Keep (.*), and put the rest back", lambda gem: _gain(gem, "thief")),
    (
        r"(?:At the (thief), draw 3 gems from the bag, to keep one|Roll the die at the (dragon))",
        lambda a, b: [a or b],
    ),
    (r"The bag gives (.*)", _luck("draw")),
    (r"The die shows (.*)", lambda colours: [("roll", one) for one in colours.split(", then ")]),
    (
        r"Refill mine (\w+) from the bag: it gets (.*)",
        lambda mine, gems: _luck("m" * mine.isdigit() + mine)(gems),
    ),
    (r"Put back (.*): no mine takes a second one", _luck("refill")),
    (r"The next order for (\d+) gold asks for (.*)", lambda gold, gems: _luck(int(gold))(gems)),
    (r"The fairy puts out (.*)", _luck("item")),
    (r"That (?:reaches the goal|wins the game)", lambda: ["win"]),
    (r"(?:A door opens on|A wrong door opens,) .*", lambda: ["door"]),
    (r"Do nothing at the (\w+)", lambda place: [("skip", place)]),
    (
        r"(?:Stay at|Give the dragon|Do not repeat|Keep your|No tower's|Roll again:) \D*",
        _nothing,
    ),
    (r"(?:Pay nothing,|Enter the) \D*", _nothing),
]


def _claims(event):
    match event.kind:
        case "pay" | "gain":
            reason = {"mine": event.at, "walk": "item"}.get(event.reason, event.reason)
            return [(event.kind, event.what, reason)] * event.amount
        case "turn":
            return [
                ("then", event.shows)
                if event.reason == "walk"
                else ("turn", event.tower, event.shows)
            ]
        case "walk":
            return [("walk", event.tower, *(event.path or [event.start]))]
        case "fly":
            return [("fly", event.to)]
        case "act" if event.place in ("thief", "dragon"):
            return [event.place]
        case "luck" if event.what == "door":
            return ["door"]
        case "luck":
            return [(event.at or event.what, one) for one in event.result.split("+")]
        case "decline" if event.step == "action":
            return [("skip", event.place)]
        case "win":
            return ["win"]
    return []


def check_steps(start, line):
    """They name every payment, gain, tower and stop of the events, and no other."""
    for step in (steps := start.narrate(line)):
        events = Counter(claim for event in step.events for claim in _claims(event))
        if any(getattr(event, "reason", None) == "toll" for event in step.events):
            events["steps", len(next(e.path for e in step.events if e.kind == "walk"))] += 1
        assert claims_in(step.text, READINGS) == events, step
    told = [event for step in steps for event in step.events if event.kind in ("pay", "gain")]
    assert told == _of(("pay", "gain"), start.played(line))
    return len(steps)


def _of(kinds, played):
    return [event for one in played for event in one.events if event.kind in kinds]


def moved(kind, played, where=None):
    """`where` is a fee, a place or an item."""
    found = Counter()
    for event in _of([kind], played):
        source = event.at if event.reason == "item" else event.reason
        if where is None or source in FEES.get(where, {where.removeprefix("the ")}):
            found[event.what] += event.amount
    return found


def plan(start, line, fact):
    played = start.played(line)
    for stage in fact.stages if fact.stages != ("walk to the goal",) else ():
        got, shed, source = re.fullmatch(
            r"(?:get (?!rid)(.*?))?(?: and )?(?:get rid of (.*?))? (?:at|with) (the \w+)", stage
        ).groups()
        prizes = {
            w: n for w, n in moved("gain", played, source).items() if w not in (*COLOURED, "black")
        }
        assert goods_in(got or "") == Counter(prizes), stage
        assert goods_in(shed or "")["black"] == moved("pay", played, source)["black"], stage


def purpose(start, line, fact):
    played = start.played(line)
    one, paid, got = played[fact.move - 1], Counter(), Counter()
    for deed in filter(None, fact.does.split("; ")):
        where, verb, rest = re.fullmatch(
            r"(.*?) (costs|uses up|picks up|gives|takes|is used up) ?(.*)", deed
        ).groups()
        prize, _, price = (
            rest.partition(" for ") if verb in ("gives", "picks up") else ("", "", rest)
        )
        source = "mine" if verb == "picks up" else where
        assert goods_in(prize) <= moved("gain", [one], source), deed
        assert goods_in(price) <= moved("pay", [one], source), deed
        got += goods_in(prize)
        paid += goods_in(price) + Counter({where[4:]} & start.edition.item.keys())
    assert (got, paid.keys()) == (moved("gain", [one]), moved("pay", [one]).keys()), fact.does
    for clause in filter(None, fact.prepares.split("; ")):
        assert _prepares(clause, one, played), clause


def _prepares(clause, one, played):
    if clause.startswith("brings"):
        found = re.findall(r"(.*?) for (.*?) on turn (\d+)", clause)
        return sum((goods_in(things) for things, _, _ in found), Counter()) <= moved(
            "gain", [one]
        ) and all(
            int(at) > one.number + 1
            and goods_in(things)
            <= moved("pay", [played[int(at) - 1]], None if use == "use" else use)
            for things, use, at in found
        )
    later = played[int(re.search(r"turn (\d+)", clause)[1]) - 1]
    if found := re.match(rf"turns {TOWER} (to|towards) {THE}", clause):
        tower, walk = found[1] + found[2], later.move.walk
        shows = [e.shows for e in _of(["turn"], [one]) if e.tower == tower]
        return (walk.tower, walk.to) == (tower, found[4]) and (shows[-1] == walk.to) == (
            found[3] == "to"
        )
    if found := re.match(r"leaves the die on (\w+)", clause):
        pair = moved("pay", [later], "goldsmith")[found[1]] >= 2
        return pair and one.after.board.die == found[1] == later.before.board.die
    return f"at the {one.after.board.pawn}," in clause and later.number == one.number + 1


def _rerouted(race, turn):
    """The turn, and those that differ from it only in the way to its place."""
    yield turn
    for walk in walking.walks(race.edition, race.board, race.hand):
        if all(
            getattr(walk, f, None) == getattr(turn.walk, f, None) for f in ("sword", "tower", "to")
        ):
            yield replace(turn, walk=walk)


def _endings(race, turns, number):
    """Each way in which these turns can go wrong or fall short, by any routes, in its words."""
    if not turns:
        lacks = Counter(hearts=race.goal - race.hand.hearts, gold=race.goal - race.hand.gold)
        yield lacks + Counter(black=race.hand.amount("black"))
        return
    walk, faults, afters = turns[0].walk, [], []
    for turn in _rerouted(race, turns[0]):
        try:
            afters.append(race.play(turn))
        except IllegalMoveError as error:
            faults.append(str(error))
    if not afters:
        board = reduce(Board.turned, filter(None, (walk.sword, *walk.turns)), race.board)
        if (shown := board.shows(race.edition, walk.tower)) != walk.to:
            faults.append(f"the {walk.tower} tower shows the {shown}, not the {walk.to}")
        elif len(faults) == 1:
            faults.append(f"the {walk.to} is too far for your gold")
        yield from (f"the plan then fails on turn {number}: {fault}" for fault in faults)
    for after in dict.fromkeys(afters):
        yield from _endings(after, turns[1:], number + 1)


def setback(start, line, other, cause):
    at = next(n for n, pair in enumerate(zip(line, other, strict=False)) if pair[0] != pair[1]) + 1
    short = cause.removeprefix("at the end of the plan")
    said = re.sub(TOWER, r"the \1\2 tower", cause) if short == cause else goods_in(short)
    assert said in _endings(start.replay(other[:at])[-1], line[at:], at + 1), cause


def appeal(before, move, words):
    said, played = goods_in(words), before.played([move])
    had = moved("pay" if "rid of" in words else "gain", played)
    assert said and all(had[what] == n for what, n in said.items()), words


def _blacks_avoidable(at):
    walk, race = at.move.walk, at.before
    taken = moved("gain", [at], "mine")["black"]
    ways = race.edition.map.routes(race.board.pawn, walk.to)
    mines = dict(zip(race.edition.mines, race.board.mines, strict=True))
    return any(sum("black" in mines.get(stop, ()) for stop in way.path) < taken for way in ways)


# Whether a theme holds of the turn that its sentence names.
IDEAS = {
    "black-on-purpose": lambda line, at: _blacks_avoidable(at),
    "paid-detour": lambda line, at: (
        moved("pay", [at], "toll")
        and len(_of(["walk"], [at])[0].path)
        > at.before.edition.map.distance[at.before.board.pawn][at.move.walk.to]
    ),
    "dragon-heart": lambda line, at: moved("gain", [at], "dragon"),
    "quiet-turn": lambda line, at: not _of(["act"], [at]),
    "purple-double": lambda line, at: moved("pay", [at], "repeat")["purple"],
    "sword-turn": lambda line, at: moved("pay", [at], "tower"),
    "joust": lambda line, at: moved("gain", [at], "tournament"),
    "flight": lambda line, at: _of(["fly"], [at]),
    "fairy-gift": lambda line, at: (
        moved("pay", [at]) & moved("gain", line[: at.number + 1], "fairy")
    ),
    "lucky-pair": lambda line, at: any(
        (e.what, e.amount, e.reason) == ("hearts", 3, "goldsmith") for e in _of(["gain"], [at])
    ),
}

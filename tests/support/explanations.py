"""Checks of an explanation's facts that use none of the code that made them."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache

import networkx as nx
import numpy as np

import kibitz
from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.touria.rules.names import GOODS
from kibitz.solver.core.budget import Budget
from kibitz.solver.touria.race.context import SearchContext
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.state import NO_TOWER, PLACES, SWORDS, encode


def facts(told, kind):
    return [fact for fact in told.facts if fact.kind == kind]


def some_move(position):
    moves = position.moves()
    return moves[len(moves) // 2] if moves else None


def verify(told, but=()):
    """Raises AssertionError at a false fact. Gives the number checked of each kind."""
    checked = Counter()
    for fact in told.facts:
        check = _CHECKS.get((told.position.game, fact.kind)) or _CHECKS.get(fact.kind)
        if check and fact.kind not in but:
            assert check(told, fact), f"not so: {fact}"
            checked[fact.kind] += 1
    return checked


def _value(position, **options):
    solution = kibitz.solve(position, workers=1, **options)
    assert solution.status in ("optimal", "infeasible")
    return solution.value


def _worse(told, value):
    best = told.position.value(told.line)
    return value is None or (value > best if told.position.minimises else value < best)


def _verdict(told, fact):
    on_line = None if fact.value is None else told.position.value(told.line)
    return fact.value == _value(told.position) == on_line


def _why_not(told, fact):
    position = told.position
    move = position.parse(fact.move)
    rest = _value(position.play(move))
    if rest is None:
        return fact.value is None
    positions = position.replay(fact.line)
    line = [at.parse(typed) for at, typed in zip(positions, fact.line, strict=False)]
    return fact.value == position.worth([move]) + rest == position.value(line) and line[0] == move


def _choice(told, fact):
    position = told.position.replay(told.line)[fact.move - 1]
    return fact.best == kibitz.best(position, top=1, workers=1).ties


def _what_if(told, fact):
    """The change is made in the position's file."""
    position, data = told.position, told.position.to_dict()
    change, hand = fact.change, data.setdefault("hand", {}) if "pawn" in data else None
    good = re.fullmatch(r"one more (\w+)( gem)?", change)
    if change == "the pieces in any order":
        data["order"] = "free"
    elif found := re.search(r"\b([a-z]\d+)\b", change):
        data["targets"].remove(found[1])
    elif found := re.fullmatch(r"(?:an extra|one more) (final )?(straight|curve|half)", change):
        assert bool(found[1]) != position.free_order
        data["pieces"].append(found[2])
    elif hand is None and good:
        goods = data.setdefault("sheet", {}).setdefault("goods", {})
        goods[good[1]] = goods.get(good[1], 0) + 1
    elif hand is None:
        data["turns"].reverse()
    elif change == "a free step more each turn":
        roomier = replace(position.edition, free_steps=position.edition.free_steps + 1)
        data = replace(position, edition=roomier).to_dict()
    elif not good:
        assert ("gems" in change) == (hand["gems"].count("black") > 1)
        hand["gems"] = [gem for gem in hand["gems"] if gem != "black"]
    elif good[2]:
        hand["gems"] = [*hand.get("gems", ()), good[1]]
    else:
        key = {"heart": "hearts", "sword": "swords"}.get(good[1], good[1])
        hand[key] = hand.get(key, 0) + 1
    try:
        eased = kibitz.load(data)
    except kibitz.KibitzError:  # the box has no such gem to spare
        eased = replace(position, hand=position.hand.gain(((good[1], 1),)))
    value, best = _value(eased), facts(told, "verdict")[0].value
    helps = value is not None and (best is None or (value != best and not _worse(told, value)))
    return (fact.value, fact.helps) == (value, helps)


def _lines(told, fact):
    if fact.count is None:
        return told.graph is None
    graph, paths = told.graph, Counter({0: 1})
    for node in nx.topological_sort(graph):
        paths.update(dict.fromkeys(graph[node], paths[node]))
    ends = [node for node in graph if not graph[node]]
    distinct = {position for _, position in graph.nodes(data="position")}
    return (
        fact.count == sum(paths[end] for end in ends)
        and fact.positions == len(graph) == len(distinct)
        and not any(graph.nodes[end]["position"].moves() for end in ends)
    )


class _Inline(Budget):
    """Thousands of tiny questions would spend their time on starting threads."""

    def run(self, jobs, stop, seconds=None):
        return [job() for job in jobs]


@lru_cache(maxsize=1)
def _searchers(race, turns):
    """One that lists every successor, and one that says whether any of some can win."""
    context = SearchContext(race, _Inline(workers=1), dominance=False)
    context.prepare_bounds(turns - 1)
    return context, IdaStar(SearchContext(race, _Inline(workers=1)))


def _winners(ida, states, left):
    """The places of the states that win in time, found by halving."""
    if not left:
        return list(range(len(states)))
    if not len(states) or ida.line_within(states, left) is None:
        return []
    if not (half := len(states) // 2):
        return [0]
    later = _winners(ida, states[half:], left)
    return _winners(ida, states[:half], left) + [half + at for at in later]


def _race_must(told, fact):
    """Breadth first over every turn that does not do the thing: none wins in time."""
    turns = len(told.line)
    context, ida = _searchers(told.position, turns)
    layer = context.start
    for left in reversed(range(turns)):
        before, layer = layer, context.successors(layer, left + 1)
        layer = _distinct(layer.take(np.flatnonzero(~_does(context, before, layer, fact))))
        if left > 1 or fact.turn:
            layer = layer.take(_winners(ida, layer, left))
        if fact.turn or not len(layer):
            break
    return not len(layer)


def _distinct(states):
    keys = np.ascontiguousarray(states["words"]).view("V64").ravel()
    return states.take(np.unique(keys, return_index=True)[1])


def _race_choice(told, fact):
    race, left = told.position.replay(told.line)[fact.move - 1], len(told.line) - fact.move
    context, ida = _searchers(told.position, len(told.line))
    states = _distinct(context.successors(encode(race, told.position), left + 1))
    return fact.best == len(_winners(ida, states, left))


def _does(context, before, layer, fact):
    routes, sword = context.routes.listed, layer["sword"] != NO_TOWER
    if fact.verb == "spends":
        return sword
    if fact.verb == "passes":
        return np.array([fact.name in route.mines for route in routes] + [False])[layer["route"]]
    if fact.name == "tournament":
        spent = before["goods"][layer["parent"], SWORDS] - layer["goods"][:, SWORDS]
        return (layer["pawn"] == PLACES.index("observatory")) & (spent > sword)
    ends = np.array([route.path[-1:] == (fact.name,) for route in routes] + [False])
    stands = (layer["pawn"] == PLACES.index(fact.name)) & (layer["route"] >= 0)
    return ends[layer["route"]] | stands


def _race_purpose(told, fact):
    """What a link names is in the hand after the move, or is the tower of the later walk."""
    after = told.position.replay(told.line)[fact.move]
    held = Counter(after.hand.items) + Counter({g: after.hand.amount(g) for g in GOODS})
    for what, move, use in fact.links:
        walk = told.line[move - 1].walk
        if tower := re.fullmatch(r"the (.)\w+-(.)\w+ tower", what):
            if (walk.tower, f"the {walk.to}") != (tower[1] + tower[2], use):
                return False
        elif what != "the die" and not (goods_in(what) and goods_in(what) <= held):
            return False
    return all(link.move > fact.move for link in fact.links)


def goods_in(words):
    """Of Touria: '2 red gems and the purse' as a count of each."""
    names = {"heart": "hearts", "sword": "swords", "elixir": "elixirs"}
    words = re.sub(r"the (\w+) \((\d+) of them\)", r"\2 \1", words)
    found = re.findall(r"\b(\d+|an?|the) (\w+)", words)
    return Counter({names.get(what, what): int(n) if n.isdigit() else 1 for n, what in found})


def _trap(told, fact):
    position, before = told.position, told.line[: fact.move - 1]
    rest = _value(position.replay(fact.line[: fact.move])[-1])
    value = None if rest is None else position.worth(fact.line[: fact.move]) + rest
    return (
        list(fact.line[: fact.move - 1]) == before and fact.value == value and _worse(told, value)
    )


def _race_setback(told, fact):
    """The rest of the best line, played as it stands, fails no later than is said."""
    position = told.position.play(facts(told, "why_not")[0].move)
    for number, turn in enumerate(told.line[1:], 2):
        try:
            position = position.play(turn)
        except IllegalMoveError:
            return number <= fact.move
    return not position.won


def _road_must(told, fact):
    value = _value(
        told.position, engine="cpsat", constrain=lambda m: m.cp.add(m.builds(fact.name) == 0)
    )
    return value == fact.without and _worse(told, value)


def _only_way(told, fact):
    def round_it(model):
        model.cp.add_bool_and(~model.builds(fact.cell), model.builds(fact.goal))

    data = told.position.to_dict()
    data.pop("targets", None)
    return _value(kibitz.load(data), engine="cpsat", constrain=round_it) is None


def _road_purpose(told, fact):
    """The points are those that the referee's report gives the move."""
    if told.position.targets:
        drawn = {str(cell) for cell, _ in told.line[fact.move - 1].arms}
        return set(re.findall(r"\b[a-z]\d+\b", fact.does)) <= drawn
    split = told.position.details(told.line)["split"]
    said = sum(map(int, re.findall(r"(\d+) points?", fact.does)))
    return said == sum(part["score"] for part in split if part["move"] == fact.move)


def _combo_must(told, fact):
    data = told.position.to_dict()
    data["turns"][fact.turn - 1 - bool(told.position.work)].remove(fact.name)
    value = _value(kibitz.load(data))
    return value == fact.without and _worse(told, value)


def _exclusion(told, fact):
    def possible(prizes):
        def all_of(model):
            places = (prize.split() for prize in prizes)
            return [model.draws(*at) if at[1:] else model.builds(*at) for at in places]

        return _value(told.position, engine="cpsat", constrain=all_of) is not None

    fewer = (set(fact.prizes) - {prize} for prize in fact.prizes)
    return not possible(fact.prizes) and all(map(possible, fewer))


_CHECKS = {
    "exclusion": _exclusion,
    "verdict": _verdict,
    "why_not": _why_not,
    "trap": _trap,
    "choice": _choice,
    "what_if": _what_if,
    "lines": _lines,
    "only_way": _only_way,
    ("touria-race", "must"): _race_must,
    ("touria-race", "choice"): _race_choice,
    ("touria-race", "purpose"): _race_purpose,
    ("touria-race", "setback"): _race_setback,
    ("rajas-roads", "must"): _road_must,
    ("rajas-roads", "purpose"): _road_purpose,
    ("rajas-combo", "must"): _combo_must,
}

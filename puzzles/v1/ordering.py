"""The order of moves, which breaks every tie in the generator.

The sort key is a copy of the notation of release 0.1.0. It is never shown, so the notation that
players read, and the order in which `moves()` lists, are free to change.
"""

from kibitz.games.core.position import Move
from kibitz.games.core.table import Outcome
from kibitz.games.rajas.rules.choices import Choice
from kibitz.games.rajas.rules.grid import E, N, S, W
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Stuck, Walk
from kibitz.games.touria.table.moves import Act, Fly, Go, Keep, Pass, Pay, Reroll, Use

_SIDES = ((N, "N"), (E, "E"), (S, "S"), (W, "W"))


def sort_key(move: Move) -> str:
    match move:
        case Turn():
            return _turn(move)
        case Go(walk):
            return _turn(Turn(walk, None, (), ()))
        case Fly(to):
            return f"fly to {to}"
        case Act(action):
            return " ".join([_action(action), *action.gems, *filter(None, [action.repeat])])
        case Use(items):
            return f"use {', '.join(items)}"
        case Keep(gem) | Pay(gem):
            return f"{type(move).__name__} {gem}"
        case Pass() | Reroll():
            return type(move).__name__
        case Outcome(event, result):
            return f"{event} {result}"
        case Placement():
            return _placement(move)
        case Pick(die):
            return f"pick {die.colour} {die.face}"
        case Choice("sell", ()):
            return "sell nothing"
        case Choice(verb, words):
            return f"{verb} {', '.join(words)}".strip()
    raise TypeError(f"the first generator has no order for a {type(move).__name__}")


def _placement(move: Placement) -> str:
    if not move.arms:
        return f"pass {move.piece}"
    drawn = (
        f"{chr(ord('a') + cell.column)}{cell.row + 1} "
        + "".join(letter for side, letter in _SIDES if arms & side)
        for cell, arms in move.arms
    )
    return f"{move.piece} {', '.join(drawn)}"


def _turn(turn: Turn) -> str:
    walk = turn.walk
    clauses = [f"stuck, turn {walk.tower}"] if isinstance(walk, Stuck) else _walk(walk)
    if turn.flight:
        clauses.append(f"fly to {turn.flight}")
    for again, action in enumerate(turn.actions):
        extras = (*action.items, *action.gems, *filter(None, [action.repeat]))
        clauses.append(" ".join(["again " * again + _action(action), *extras]))
    if turn.items:
        clauses.append(f"use {', '.join(turn.items)}")
    return "; ".join(clauses)


def _walk(walk: Walk) -> list[str]:
    clauses = [f"turn {walk.sword}"] if walk.sword else []
    if walk.items:
        clauses.append(" ".join([f"use {', '.join(walk.items)}", *walk.turns]))
    gems = dict(walk.gems)
    stops = [f"{place} ({gems.pop(place)})" if place in gems else place for place in walk.via]
    via = f" via {', '.join(stops)}" if stops else ""
    return [*clauses, f"{walk.tower} to {walk.to}{via}"]


def _action(action: Action) -> str:
    match action.place:
        case "swordmaster":
            return "take 2 swords"
        case "trader":
            return f"sell order {action.order}"
        case "fairy":
            return f"pick {action.item}"
        case "fountain":
            return "drop black"
        case "thief":
            return f"keep {action.gem}"
        case "goldsmith":
            return f"pay {'2 ' * (action.prize == 'hearts')}{action.gem} for {action.prize}"
        case "dragon":
            times = f" {action.rerolls + 1} times" if action.rerolls else ""
            return f"roll{times}" + (f" and pay {action.gem}" if action.gem else "")
        case _:
            return f"joust for {'heart' if action.prize == 'hearts' else 'gold'}"

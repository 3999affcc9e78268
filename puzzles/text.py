"""A puzzle in print: all that is needed to solve it, and nothing of its answer."""

import datetime
from itertools import groupby, zip_longest
from textwrap import wrap

from kibitz.games.core.position import Problem
from kibitz.games.core.words import counted, labelled
from kibitz.games.rajas.combo import Combo
from kibitz.games.touria.edition import Item
from kibitz.games.touria.hand import say_goods
from kibitz.games.touria.race import Race
from kibitz.solver.core.facts import sentence

Rows = list[tuple[str, list[str]]]

_WIDTH = 88
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_RACE_TURN = (
    "You may first pay a sword to turn any tower to its next face. Walk to the place that a tower"
    " shows, using no road twice: {free} free, then 1 gold a step. From each mine that you pass,"
    " take one coloured gem and any black. That tower then turns. You may do the place's action,"
    " and pay a purple gem to do it again. Last, {short} is filled up to two from the draws."
    " What the future does not list never comes."
)
_PLACES = [
    "swordmaster  2 swords                                   take 2 swords",
    "trader       an order's gold, for its gems              sell order 4",
    "fairy        an item of the offer                       pick boots",
    "fountain     be rid of a black gem                      drop black",
    "thief        a coloured gem of the next 3 draws         keep red",
    "goldsmith    1 gold for a coloured gem; or 2 hearts     pay red for gold",
    "             for a pair, 3 in the die's colour          pay 2 red for hearts",
    "dragon       the next roll sets the die, and a sword    roll",
    "             buys another; a heart for that colour      roll 2 times and pay red",
    "observatory  for 1 gold, go and act at any other place  fly to trader",
    "tournament   by flight: a heart or 3 gold for a sword   joust for heart, joust for gold",
]
_RACE_ANSWER = [
    "One text for each turn, with the parts that apply:",
    "turn TOWER; use ITEM; TOWER to PLACE via STOP, MINE (GEM); ACTION; again ACTION; use ITEM",
]
_PIECES = (
    "A straight or a curve starts a cell, and must meet an arm that leads there. Halves are a"
    " straight, a curve, or two arms added to cells with a road. A half adds one arm. A building or"
    " a market counts when its cell gets a road, and a prize * when an arm points at it."
)
_ROADS_RULES = f"{_PIECES} Any piece may be passed. Markets sell each kind in the order shown."
_ROADS_ANSWER = [
    "One text for each piece, with its cell and its arms, from N, E, S and W:",
    "curve CELL NE | straight CELL NS | halves CELL N, CELL W | half CELL S | pass",
]
_COMBO_RULES = (
    "Pick one die in each turn, and use its bonuses, in any order, before the next. Purple takes"
    " its goods. Green draws its piece. Blue sails to the next such symbol. Orange marks its"
    " person, if a box is left. A building gives its level in fame; a market sells at once."
)
_PERSONS = [
    "mogul: visit another person       raja: 1 money and an upgrade",
    "maharani: sail 1 or 2 spaces      builder: draw two halves",
    "merchant: sell 1 or 2 goods, or take one",
    "portuguese: mark the 1st or 2nd free space behind the ship, or take a good",
]
_COMBO_ANSWER = [
    "One text for each pick and each choice; what leaves no choice is done for you:",
    "pick COLOUR FACE | take GOOD | sell GOOD, GOOD | sell nothing | upgrade BUILDING",
    "visit PERSON | sail 1 | back 2 | curve CELL NE | halves CELL N, CELL W | pass | done",
]


def heading(kind: str, day: datetime.date | None, series: str | None) -> str:
    title = f"Practice {kind} puzzle"
    if day:
        title = f"{kind.title()} puzzle for {_DAYS[day.weekday()]} {day.isoformat()}"
    return f"{title}, series {series}" if series else title


def puzzle_text(title: str, puzzle_id: str, position: Problem, par: int, grade: int) -> str:
    top = f"{title}\nGrade {grade} of 5. Par: {counted(par, position.unit)}."
    if isinstance(position, Race):
        rows = _race_rows(position)
    elif isinstance(position, Combo):
        rows = [
            ("Rules", wrap(f"{_COMBO_RULES} {_points(position)}", _WIDTH)),
            ("Persons", _PERSONS),
            ("Roads", wrap(_PIECES, _WIDTH)),
            ("Answer", _COMBO_ANSWER),
        ]
    else:
        rows = [("Rules", wrap(_ROADS_RULES, _WIDTH)), ("Answer", _ROADS_ANSWER)]
    return "\n\n".join([top, str(position), labelled([*rows, ("ID", [puzzle_id])])])


def _points(combo: Combo) -> str:
    """What the spaces ahead are worth, with each change of width."""
    parts = []
    for name in ("fame", "money"):
        widths, marked = getattr(combo.edition, name).widths, getattr(combo.sheet, name)
        runs = groupby(enumerate(widths[marked:], marked + 1), lambda space: space[1])
        ends = [f"{width} up to space {list(spaces)[-1][0]}" for width, spaces in runs]
        parts.append(f"a {name} space scores {', '.join(ends) or 'no more'}")
    return sentence("; ".join(parts))


def _race_rows(race: Race) -> Rows:
    edition = race.edition
    graph = edition.map.graph
    roads = [f"{place}: {', '.join(sorted(graph[place]))}" for place in sorted(graph)]
    width, half = max(map(len, roads)) + 3, (len(roads) + 1) // 2
    pairs = zip_longest(roads[:half], roads[half:], fillvalue="")
    items = dict.fromkeys((*race.hand.items, *race.board.offer, *race.future.items))
    short = {0: "no mine", 1: "an empty mine"}.get(edition.refill_below, "a mine that is not full")
    turn = _RACE_TURN.format(free=counted(edition.free_steps, "step"), short=short)
    return [
        ("Roads", [f"{left:<{width}}{right}".rstrip() for left, right in pairs]),
        ("Items", [f"{name}: {_item_use(edition.item[name])}" for name in items]),
        ("A turn", wrap(turn, _WIDTH)),
        ("Places", _PLACES),
        ("Answer", _RACE_ANSWER),
    ]


def _item_use(item: Item) -> str:
    uses = [f"before a walk, {counted(item.steps, 'more free step')}"] * bool(item.steps)
    deeds = [f"pay {say_goods(item.pay)}"] * bool(item.pay)
    deeds += [f"gain {say_goods(item.gain)}"] * bool(item.gain)
    uses += [f"at the end of a turn, {' and '.join(deeds)}"] * bool(deeds)
    return f"once, {'; or '.join(uses)}" if uses else "no use in a race"

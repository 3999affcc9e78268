"""What each part of a turn takes and gives, and which later turn spends it."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kibitz.games.touria import actions, future, upkeep, walking
from kibitz.games.touria.hand import Hand
from kibitz.games.touria.names import GOODS
from kibitz.games.touria.notation import Turn
from kibitz.games.touria.race import Race


class Entry(NamedTuple):
    where: str  # "the trader", "the walk", "the purse"
    paid: Counter[str]  # goods and items
    got: Counter[str]


class Flow(NamedTuple):
    """One thing, got in one turn and spent in a later one. Turns count from 1."""

    thing: str
    got: int
    spent: int
    where: str


def held(hand: Hand) -> Counter[str]:
    return +Counter({good: hand.amount(good) for good in GOODS}) + Counter(hand.items)


def entries(race: Race, turn: Turn) -> list[Entry]:
    hands = [("", race.hand), *_hands(race, turn)]
    return [
        Entry(where, held(before) - held(after), held(after) - held(before))
        for (_, before), (where, after) in pairwise(hands)
    ]


def _hands(race: Race, turn: Turn) -> Iterator[tuple[str, Hand]]:
    edition, luck = race.edition, race.future
    if isinstance(turn.walk, walking.Walk) and turn.walk.sword:
        yield "a tower", race.hand.pay(actions.ONE_SWORD, "")
    board, hand = walking.set_out(edition, race.board, race.hand, turn.walk)
    yield "the walk", hand
    if turn.flight:
        board, hand = actions.fly(board, hand, turn.flight)
        yield "the flight", hand
    for repeat, action in enumerate(turn.actions):
        if repeat:
            hand = actions.pay_repeat(edition, hand, action.repeat)
            yield "the repeat", hand
        board, hand, luck = future.act(edition, (board, hand, luck), action)
        yield f"the {action.place}", hand
    for item in turn.items:
        hand = upkeep.use_item(edition, hand, item)
        yield f"the {item.partition(' (')[0]}", hand


def flows(race: Race, ledger: Sequence[list[Entry]]) -> list[Flow]:
    """What has been held longest is spent first."""
    since: defaultdict[str, deque[int]] = defaultdict(deque)
    for thing in held(race.hand).elements():
        since[thing].append(0)
    found = []
    for number, turn in enumerate(ledger, 1):
        for where, paid, got in turn:
            found += [Flow(one, since[one].popleft(), number, where) for one in paid.elements()]
            for thing in got.elements():
                since[thing].append(number)
    return [flow for flow in found if 0 < flow.got < flow.spent]

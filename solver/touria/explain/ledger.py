"""What each part of a turn takes and gives, and which later turn spends it."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kibitz.games.touria.race import future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import actions, upkeep, walking
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.rules.names import GOODS
from kibitz.games.touria.rules.notation import Turn
from kibitz.solver.touria.explain.details import FLIGHT_FEE, REPEAT_FEE, TOWER_FEE, WALK_FEE, Where


class Entry(NamedTuple):
    where: Where
    paid: Counter[str]  # goods and items
    got: Counter[str]


class Flow(NamedTuple):
    """One thing, got in one turn and spent in a later one. Turns count from 1."""

    thing: str
    got: int
    spent: int
    where: Where


def held(hand: Hand) -> Counter[str]:
    return +Counter({good: hand.amount(good) for good in GOODS}) + Counter(hand.items)


def entries(race: Race, turn: Turn) -> list[Entry]:
    found, before = [], held(race.hand)
    for where, hand in _hands(race, turn):
        after = held(hand)
        found.append(Entry(where, before - after, after - before))
        before = after
    return found


def _hands(race: Race, turn: Turn) -> Iterator[tuple[Where, Hand]]:
    edition, luck = race.edition, race.future
    if isinstance(turn.walk, walking.Walk) and turn.walk.sword:
        yield TOWER_FEE, race.hand.pay(actions.ONE_SWORD, "")
    board, hand = walking.set_out(edition, race.board, race.hand, turn.walk)
    yield WALK_FEE, hand
    if turn.flight:
        board, hand = actions.fly(board, hand, turn.flight)
        yield FLIGHT_FEE, hand
    for repeat, action in enumerate(turn.actions):
        if repeat:
            hand = actions.pay_repeat(edition, hand, action.repeat)
            yield REPEAT_FEE, hand
        board, hand, luck = future.act(edition, (board, hand, luck), action)
        yield Where("place", action.place), hand
    for item in turn.items:
        hand = upkeep.use_item(edition, hand, item)
        yield Where("item", item.partition(" (")[0]), hand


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

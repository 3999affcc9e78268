"""Small maps of Touria, and races on them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from typing import Any

from kibitz.games.core.dice import Dice
from kibitz.games.core.graphs import steps_from
from kibitz.games.ids import small
from kibitz.games.touria.race.future import Future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Door, Edition, Item, Stack, Start
from kibitz.games.touria.rules.hand import Gems, Hand, sort_gems
from kibitz.puzzles.tour.trial import ProblemTrial, Trial
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.race.study import RaceStudy

GOAL = 5
PLACES = small.ACTIONS.split()
_PLAIN = ("red", "green", "blue", "yellow")
_MINES = 3
_BATCH = 12  # races on one map with the same orders, items and rolls, which share their bounds
# By grade: the turns, each with the swords in hand.
_SIZES = {
    1: ((2, 0),),
    2: ((2, 0), (2, 1)),
    3: ((2, 1), (3, 0), (3, 0)),
    4: ((3, 0), (3, 1)),
    5: ((3, 1), (3, 1), (4, 0)),
}

Spot = tuple[int, int]


def dealt_box(dice: Dice, items: int) -> tuple[Edition, list[str]]:
    """A map with its tiles, and the gems to deal from: of few colours, so that pairs are found."""
    places, roads = _map(dice)
    colours = dice.shuffled(_PLAIN)[:3]
    golds = sorted(dice.shuffled((2, 4, 4, 6))[:2])
    orders = {gold: sort_gems(dice.choice(colours) for _ in range(gold // 2)) for gold in golds}
    names = sorted(dice.shuffled(small.ITEMS)[:items])
    edition = Edition(
        name=small.NAME,
        free_steps=3,
        refill_below=0,
        die=tuple(small.COLOURS.split()),
        doors=(Door(True, ()),),
        start=Start(),
        seat_bonus=(),
        bag=tuple(small.BAG.items()),
        towers=tuple(chain(_two_towers(dice), _two_towers(dice))),
        stacks=tuple(Stack(gold, (tile,)) for gold, tile in orders.items()),
        items=tuple(map(_item, names)),
        **_map_fields(places, roads),
    )
    return edition, [*colours * 3, *["purple"] * dice.choice((0, 0, 1, 2))]


def _item(name: str) -> Item:
    table = small.ITEMS[name]
    trade = {key: tuple(table.get(key, {}).items()) for key in ("pay", "gain")}
    return Item(name, 1, table.get("steps", 0), pay=trade["pay"], gain=trade["gain"])


def _two_towers(dice: Dice) -> list[tuple[str, ...]]:
    faces = dice.shuffled(PLACES)
    return [tuple(faces[:4]), tuple(faces[4:])]


def _map(dice: Dice) -> tuple[dict[Spot, str], list[tuple[Spot, Spot]]]:
    """A random spanning tree (Kruskal), and a few more roads. No mine is a dead end."""
    while True:
        tournament, *spots = dice.shuffled(small.SPOTS)[: len(PLACES) + 2 + _MINES]
        part, roads, spare = {spot: spot for spot in spots}, [], []
        for a, b in dice.shuffled(small.NEIGHBOURS):
            if a in part and b in part and part[a] == part[b]:
                spare.append((a, b))
            elif a in part and b in part:
                part = {spot: part[a] if old == part[b] else old for spot, old in part.items()}
                roads.append((a, b))
        if len(roads) == len(spots) - 1 and len(spare) >= 3:
            roads += spare[: dice.choice((2, 3))]
            spots.sort(key=lambda spot: sum(spot in road for road in roads) < 2)
            names = [*[small.MINE] * _MINES, "castle", *dice.shuffled(PLACES)]
            return dict(zip(spots, names, strict=True)) | {tournament: "tournament"}, roads


def _map_fields(places: Mapping[Spot, str], roads: Sequence[tuple[Spot, Spot]]) -> dict[str, Any]:
    table = small.map_of(places, roads)
    return {
        "mines": tuple(table["mines"]),
        "crossroads": tuple(table.get("crossroads", ())),
        "roads": tuple(map(tuple, table["roads"])),
        "layout": tuple((place, x, y) for place, (x, y) in sorted(table["layout"].items())),
    }


def dealt_board(edition: Edition, gems: list[str], pawn: str, dice: Dice) -> Board:
    def mine() -> Gems:
        second = dice.choice(((), (), ("black",), (dice.choice(gems),), (dice.choice(gems),)))
        return sort_gems((dice.choice(gems), *second))

    return Board(
        pawn=pawn,
        towers=tuple(dice.below(4) for _ in range(4)),
        die=dice.choice([*gems[:3], "black", "purple"]),
        mines=tuple(mine() for _ in edition.mines),
        offer=tuple(item.name for item in edition.items),
        orders=tuple(stack.tiles[0] for stack in edition.stacks),
    )


def races(grade: int, question: str, dice: Dice, oracle: Oracle) -> Iterator[Trial | None]:
    rules = question != "no-toll", question != "no-sword"
    while True:
        edition, gems = dealt_box(dice, dice.choice((0, 1, 2, 2)))
        edition = replace(edition, stacks=edition.stacks * (dice.below(5) > 0))
        grounded = dice.below(3) > 0  # or most races would fly
        rolls = tuple(dice.choice([*gems[:3], "black"]) for _ in range(dice.choice((0, 1, 1, 2))))
        future = Future((), rolls, (), ((),) * len(edition.stacks))
        for _ in range(_BATCH):
            turns, swords = dice.choice(_SIZES[grade])
            held = [dice.choice(gems) for _ in range(dice.below(3))]
            held += ["black"] * (dice.below(4) == 0)
            hearts, gold = (GOAL - dice.below(turns + 1) for _ in range(2))
            if question == "no-toll":  # gold is to spare, so that a toll tempts
                gold, swords = GOAL + 2, dice.below(2)
            hand = Hand(hearts, gold, 1 if question == "no-sword" else swords, sort_gems(held))
            board = dealt_board(edition, gems, "castle", dice)
            if grounded:
                board = board._replace(
                    towers=tuple(map(_past_flights, edition.towers, board.towers))
                )
            tight = _tightened(Race(edition, GOAL, board, hand, future, *rules), turns, oracle)
            yield _RaceTrial("race", tight, turns, oracle, _pruned) if tight else None


def _past_flights(faces: Sequence[str], shown: int) -> int:
    """The face to show, so that the observatory comes last."""
    return (faces.index("observatory") + 1) % 4 if "observatory" in faces else shown


class _RaceTrial(ProblemTrial):
    def is_sound(self) -> bool:
        return super().is_sound() and self._rule_tells

    @cached_property
    def _rule_tells(self) -> bool:
        """Whether a toll or a sword, where it is barred, would have offered a way as quick."""
        free = replace(self.position, tolls=True, sword_turns=True)
        if free == self.position or self._oracle.for_race(free).wins_within(free, self.par - 1):
            return True
        return not RaceStudy(free, self.par, self._oracle).has_one_key()


def _tightened(race: Race, turns: int, oracle: Oracle) -> Race | None:
    """With the least hearts and gold that do in so many turns, if no fewer turns do."""
    answers = oracle.for_race(race)

    def holding(hearts: int, gold: int) -> Race:
        return replace(race, hand=race.hand._replace(hearts=hearts, gold=gold))

    @cache
    def wins(hearts: int, gold: int, turns: int = turns) -> bool:
        return answers.wins_within(holding(hearts, gold), turns)

    hearts, gold = race.hand.hearts, race.hand.gold
    while not wins(hearts, gold):
        if hearts + min(gold, GOAL) >= 2 * GOAL - 1:
            return None
        hearts, gold = (hearts + 1, gold) if hearts <= gold else (hearts, gold + 1)
    while hearts and wins(hearts - 1, gold):
        hearts -= 1
    while gold and race.tolls and wins(hearts, gold - 1):
        gold -= 1
    return None if wins(hearts, gold, turns - 1) else holding(hearts, gold)


def only(
    edition: Edition, board: Board, mines: Collection[int], orders: Collection[int], items: Any
) -> tuple[Edition, Board]:
    """With just these mines and orders, by their numbers, and these items.

    Another mine becomes a crossroads, if some shortest walk needs it.
    """
    spots = {place: (int(x), int(y)) for place, x, y in edition.layout}
    kinds = {
        name: small.MINE if at in mines else small.CROSSROADS
        for at, name in enumerate(edition.mines)
    }
    kinds |= dict.fromkeys(edition.crossroads, small.CROSSROADS)
    places = {spot: kinds.get(place, place) for place, spot in spots.items()}
    roads = [(spots[a], spots[b]) for a, b in edition.roads]
    for spot in [spot for spot in places if places[spot] == small.CROSSROADS]:
        others, fewer = places.keys() - {spot}, [road for road in roads if spot not in road]
        if _distances(fewer, others) == _distances(roads, others):
            places, roads = {at: places[at] for at in others}, fewer
    barer = replace(
        edition,
        stacks=tuple(stack for at, stack in enumerate(edition.stacks) if at in orders),
        items=tuple(item for item in edition.items if item.name in items),
        **_map_fields(places, roads),
    )
    return barer, board._replace(
        mines=tuple(gems for at, gems in enumerate(board.mines) if at in mines),
        orders=tuple(tile for at, tile in enumerate(board.orders) if at in orders),
        offer=tuple(name for name in board.offer if name in items),
    )


def _distances(roads: Sequence[tuple[Spot, Spot]], spots: set[Spot]) -> set[tuple[Spot, Spot, int]]:
    near = {a: [b for road in roads if a in road for b in road] for a in small.SPOTS}
    steps = ((a, b, n) for a in spots for b, n in steps_from(a, near.__getitem__).items())
    return {one for one in steps if one[1] in spots}


def touched(start: Board, ends: Sequence[Board]) -> tuple[set[int], set[int], set[str]]:
    """The mines that were passed, the orders that were filled, and the items that were taken."""
    return (
        {at for end in ends for at, gems in enumerate(start.mines) if end.mines[at] != gems},
        {at for end in ends for at, tile in enumerate(start.orders) if end.orders[at] != tile},
        {name for end in ends for name in start.offer if name not in end.offer},
    )


def _paid(start: Race, end: Race, gem: str) -> bool:
    before, after = (sum(at.board.mines, at.hand.gems).count(gem) for at in (start, end))
    return after < before


def _pruned(race: Race, ends: Sequence[Race]) -> Iterator[Race]:
    """A black gem that no line takes may still be needed, to bar a way; and so may a mine
    that tempts to a barred toll."""
    mines, orders, items = touched(race.board, [end.board for end in ends])
    rolls = len(race.future.rolls) - min(len(end.future.rolls) for end in ends)
    future = Future((), race.future.rolls[:rolls], (), ((),) * len(orders))
    hand = race.hand._replace(
        gems=tuple(gem for gem in race.hand.gems if any(_paid(race, end, gem) for end in ends))
    )
    barring = {at for at, gems in enumerate(race.board.mines) if "black" in gems} - mines
    tries = [mines, mines | barring, set(range(_MINES))][: 2 if race.tolls else 3]
    for kept in dict.fromkeys(map(frozenset, tries)):
        if kept:
            edition, board = only(race.edition, race.board, kept, orders, items)
            yield replace(race, edition=edition, board=board, hand=hand, future=future)

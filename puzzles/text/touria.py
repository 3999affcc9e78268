"""A race or a duel of Touria in print, with its rules."""

from collections.abc import Collection
from itertools import zip_longest
from textwrap import wrap

from kibitz.games.core.language import marktr, tr, trc, trn
from kibitz.games.core.nouns import noun
from kibitz.games.core.position import Position
from kibitz.games.core.words import capital, listing
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.edition import Item
from kibitz.games.touria.rules.hand import say_goods
from kibitz.games.touria.rules.names import say_item_name, say_place
from kibitz.games.touria.rules.writers import TRANSLATED
from kibitz.games.touria.table.moves import Act
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.check.judging import goal_of
from kibitz.puzzles.text.rows import Rows, lines, paragraph

_OFFER_WIDTH = 42

_SWORD = marktr("You may first pay a sword to turn any tower to its next face.")
_RACE_TURN = marktr(
    "Walk to the place that a tower shows, or stay if you are there. Any way will do, even a loop,"
    " that uses no road twice: {steps} free, then 1 gold a step. From each mine that you pass,"
    " take one coloured gem and any black. That tower then turns. You may do the place's action,"
    " and pay a purple gem to do it again."
)
_BLACK = marktr("After a roll of black, the dragon gives a heart for a black gem.")
_NO_TOLL = marktr("In this race only the free steps are allowed.")
_NO_SWORD = marktr("In this race no sword may turn a tower.")
_REFILLS = (
    marktr("No mine is filled up."),
    marktr("Last, an empty mine is filled up to two from the draws."),
    marktr("Last, a mine that is not full is filled up to two from the draws."),
)
_PLACES = {
    "swordmaster": marktr("2 swords"),
    "trader": marktr("an order's gold, for its gems"),
    "fairy": marktr("an item of the offer"),
    "fountain": marktr("be rid of a black gem"),
    "thief": marktr("a coloured gem of the next 3 draws"),
    "goldsmith": marktr("1 gold for a coloured gem; or 2 hearts for a pair, 3 in the die's colour"),
    "dragon": marktr(
        "the next roll sets the die, and a sword buys another; a heart for that colour"
    ),
    "observatory": marktr("for 1 gold, fly to any other place, where you may act"),
    "tournament": marktr("by flight: a heart or 3 gold for a sword; you end at the observatory"),
}
_WITH_LUCK = {
    "thief": marktr("a coloured gem of 3 from the bag"),
    "dragon": marktr("roll the die, and again for a sword; a heart for that colour"),
}
_EXAMPLES = (
    Action("swordmaster"),
    Action("fountain"),
    Action("thief", "red"),
    Action("goldsmith", "red", "gold"),
    Action("goldsmith", "red", "hearts"),
    Action("dragon"),
    Action("dragon", "red", rerolls=1),
    Action("tournament", prize="hearts"),
    Action("tournament", prize="gold"),
)
_RACE_ANSWER = (
    marktr("One text for each turn, with the parts that apply:"),
    marktr(
        "turn TOWER; use ITEM; TOWER to PLACE via STOP, MINE (GEM); ACTION; again ACTION; use ITEM"
    ),
)
_DUEL_ANSWER = marktr("Your one turn, with the parts that apply:"), _RACE_ANSWER[1]
_AT_THE_TABLE = marktr(
    "At the table, the goal is so many hearts and gold, and no black gem. Each player sees another"
    " face of each tower; when it turns, each sees the face that follows theirs. A rival who has an"
    " elixir may give it to you to do your action too. Any gem, roll, item or order may come, so"
    " two places differ:"
)
_DUEL = marktr(
    "The goal is {goal} hearts, {goal} gold and no black gem. Each player sees another face of each"
    " tower; when it turns, each sees the face that follows theirs. Any gem, roll, item or order"
    " may come, and your answer must hold for them all."
)
_ELIXIR = marktr("The rival may give you an elixir to do your action too.")


def with_rules(position: Position) -> tuple[str, Rows]:
    if isinstance(position, Race):
        items = *position.hand.items, *position.board.offer, *position.future.items
        said = [tr("Only the draws, rolls, items and orders listed above will come.")]
        return str(position), _rules(position, items, said, _RACE_ANSWER)
    assert isinstance(position, Touria)
    items = tuple(position.edition.item)  # any may come
    shown = "\n".join(paragraph(goal_of(position)))
    table = position.brief_text().removesuffix(position.prompt).rstrip()
    elixirs = any(p.elixirs for p in position.players) or any(
        i.elixirs for i in position.edition.items
    )
    said = [tr(_DUEL, goal=position.goal), *[tr(_ELIXIR)] * elixirs]
    return f"{shown}\n\n{table}", _rules(position, items, said, _DUEL_ANSWER)


def _special(position: Race | Touria) -> list[str]:
    """What differs among editions and races, besides the free steps."""
    edition = position.edition
    rolls = position.future.rolls if isinstance(position, Race) else edition.die
    return [
        *[tr(_NO_TOLL)] * (isinstance(position, Race) and not position.tolls),
        tr(_REFILLS[min(edition.refill_below, 2)]),
        *[tr(_BLACK)] * (edition.dragon_takes_black and "black" in rolls),
    ]


def _turns_towers(position: Race | Touria) -> bool:
    return not isinstance(position, Race) or position.sword_turns


def _idle(position: Race | Touria) -> list[str]:
    """The places that have nothing to give."""
    edition, board = position.edition, position.board
    stock: dict[str, object] = {"trader": edition.stacks, "fairy": edition.items}
    if isinstance(position, Race):
        stock = {"trader": any(board.orders), "fairy": board.offer}
        stock |= {"thief": position.future.draws, "dragon": position.future.rolls}
    return [place for place, some in stock.items() if not some]


def common_rules(games: Collection[str]) -> list[str]:
    """For a booklet with these kinds of position. `own_rules` has what an edition settles."""
    if not (race := Race.game in games) and Touria.game not in games:
        return []
    rules = [tr(_SWORD), tr(_RACE_TURN, steps=tr("the first few steps"))]
    rules += (f"{capital(noun(place))}: {tr(offer)}." for place, offer in _PLACES.items())
    rules += [tr("In a race, only the draws, rolls, items and orders shown will come.")] * race
    if Touria.game in games:
        rules.append(tr(_AT_THE_TABLE))
        rules += (f"{capital(noun(place))}: {tr(offer)}." for place, offer in _WITH_LUCK.items())
    return rules


def own_rules(position: Position) -> list[str]:
    assert isinstance(position, Race | Touria)
    edition = position.edition
    items = (
        (*position.hand.items, *position.board.offer, *position.future.items)
        if isinstance(position, Race)
        else edition.item
    )
    return [
        trn("{n} step is free.", "{n} steps are free.", edition.free_steps),
        *[tr(_NO_SWORD)] * (not _turns_towers(position)),
        *_special(position),
        *(
            f"{capital(say_item_name(n))}: {_item_use(edition.item[n])}."
            for n in dict.fromkeys(items)
        ),
    ]


def _rules(
    position: Race | Touria, items: tuple[str, ...], said: list[str], answer: tuple[str, ...]
) -> Rows:
    edition, graph = position.edition, position.edition.map.graph
    roads = [
        f"{say_place(place)}: {', '.join(sorted(map(say_place, graph[place])))}"
        for place in sorted(graph, key=lambda place: (say_place(place).islower(), say_place(place)))
    ]
    half = (len(roads) + 1) // 2
    width = max(map(len, roads[:half])) + 3
    pairs = zip_longest(roads[:half], roads[half:], fillvalue="")
    turn = paragraph(
        tr(_SWORD if _turns_towers(position) else _NO_SWORD),
        tr(_RACE_TURN, steps=trn("{n} step", "{n} steps", edition.free_steps)),
        *_special(position),
        *said,
    )
    return [
        (trc("map", "Roads"), [f"{left:<{width}}{right}".rstrip() for left, right in pairs]),
        (
            trc("heading", "Items"),
            [
                f"{say_item_name(name)}: {_item_use(edition.item[name])}"
                for name in dict.fromkeys(items)
            ],
        ),
        (trc("heading", "A turn"), turn),
        (trc("heading", "Places"), _places(position)),
        (trc("heading", "Answer"), lines(answer)),
    ]


def _places(position: Race | Touria) -> list[str]:
    """Each place, what it offers, and how that is written."""
    rows, width = [], max(len(noun(place)) for place in _PLACES) + 2
    with_luck, idle = isinstance(position, Touria), _idle(position)
    orders = zip(position.edition.stacks, position.board.orders, strict=True)
    examples = [
        *_EXAMPLES,
        *[Action("trader", order=stack.gold) for stack, tile in orders if tile][:1],
        *(Action("fairy", item=name) for name in position.board.offer[:1]),
    ]
    for place, offer in _PLACES.items():
        moves = [TRANSLATED.action(action) for action in examples if action.place == place]
        moves += [TRANSLATED.fly("trader")] * (place == "observatory")
        if with_luck and place in _WITH_LUCK:
            offer, moves = _WITH_LUCK[place], [Act(Action(place)).say()]
        if place in idle:
            offer, moves = marktr("nothing in this puzzle"), []
        columns = zip_longest([noun(place)], wrap(tr(offer), _OFFER_WIDTH), moves, fillvalue="")
        rows += [f"{a:<{width}}{b:<{_OFFER_WIDTH}} {c}".rstrip() for a, b, c in columns]
    return rows


def _item_use(item: Item) -> str:
    uses, goods = [], {"paid": say_goods(item.pay), "gained": say_goods(item.gain)}
    if item.steps:
        uses.append(
            trn(
                "before a walk, {n} more free step",
                "before a walk, {n} more free steps",
                item.steps,
            )
        )
    if item.pay and item.gain:
        uses.append(tr("at the end of a turn, pay {paid} and gain {gained}", **goods))
    elif item.pay:
        uses.append(tr("at the end of a turn, pay {paid}", **goods))
    elif item.gain:
        uses.append(tr("at the end of a turn, gain {gained}", **goods))
    return tr("once, {use}", use=listing(uses, "or")) if uses else tr("no use in a race")

"""A puzzle in print: all that is needed to solve it, and nothing of its answer."""

import datetime
from itertools import groupby, zip_longest
from textwrap import wrap

from babel.dates import format_date

from kibitz.games.core.language import current_language, marktr, tr, trc, trn
from kibitz.games.core.nouns import noun
from kibitz.games.core.position import Problem
from kibitz.games.core.words import capital, labelled, listing
from kibitz.games.rajas.combo import Combo
from kibitz.games.touria.actions import Action
from kibitz.games.touria.edition import Item
from kibitz.games.touria.hand import say_goods
from kibitz.games.touria.labels import say_item_name, say_place
from kibitz.games.touria.race import Race
from kibitz.games.touria.writers import TRANSLATED
from kibitz.puzzles.wording import say_date, say_kind, say_score

Rows = list[tuple[str, list[str]]]

_WIDTH = 88
_OFFER_WIDTH = 42

_RACE_TURN = marktr(
    "You may first pay a sword to turn any tower to its next face. Walk to the place that a tower"
    " shows, using no road twice: {steps} free, then 1 gold a step. From each mine that you pass,"
    " take one coloured gem and any black. That tower then turns. You may do the place's action,"
    " and pay a purple gem to do it again."
)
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
    "observatory": marktr("for 1 gold, go and act at any other place"),
    "tournament": marktr("by flight: a heart or 3 gold for a sword"),
}
_EXAMPLES = (
    Action("swordmaster"),
    Action("trader", order=4),
    Action("fairy", item="boots"),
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
_PIECES = marktr(
    "A straight or a curve starts a cell, and must meet an arm that leads there. Halves are a"
    " straight, a curve, or two arms added to cells with a road. A half adds one arm. A building or"
    " a market counts when its cell gets a road, and a prize * when an arm points at it."
)
_ROADS_RULES = marktr("Any piece may be passed. Markets sell each kind in the order shown.")
_ROADS_ANSWER = (
    marktr("One text for each piece, with its cell and its arms, from N, E, S and W:"),
    marktr("curve CELL NE | straight CELL NS | halves CELL N, CELL W | half CELL S | pass"),
)
_COMBO_RULES = marktr(
    "Pick one die in each turn, and use its bonuses, in any order, before the next. Purple takes"
    " its goods. Green draws its piece. Blue sails to the next such symbol. Orange marks its"
    " person, if a box is left. A building gives its level in fame; a market sells at once."
)
_PERSONS = (
    marktr("mogul: visit another person       raja: 1 money and an upgrade"),
    marktr("maharani: sail 1 or 2 spaces      builder: draw two halves"),
    marktr("merchant: sell 1 or 2 goods, or take one"),
    marktr("portuguese: mark the 1st or 2nd free space behind the ship, or take a good"),
)
_COMBO_ANSWER = (
    marktr("One text for each pick and each choice; what leaves no choice is done for you:"),
    marktr("pick COLOUR FACE | take GOOD | sell GOOD, GOOD | sell nothing | upgrade BUILDING"),
    marktr("visit PERSON | sail 1 | back 2 | curve CELL NE | halves CELL N, CELL W | pass | done"),
)


def heading(kind: str, day: datetime.date | None, series: str | None) -> str:
    title = tr("Practice {kind} puzzle", kind=say_kind(kind))
    if day:
        title = tr(
            "{kind} puzzle for {weekday} {date}",
            kind=capital(say_kind(kind)),
            weekday=format_date(day, "EEEE", current_language()),
            date=say_date(day.isoformat()),
        )
    return tr("{title}, series {series}", title=title, series=series) if series else title


def puzzle_text(title: str, puzzle_id: str, position: Problem, par: int, grade: int) -> str:
    level = tr("Grade {grade} of 5. Par: {par}.", grade=grade, par=say_score(position, par))
    if isinstance(position, Race):
        rows, answer = _race_rows(position), _lines(_RACE_ANSWER)
    elif isinstance(position, Combo):
        rows = [
            (trc("heading", "Rules"), _paragraph(tr(_COMBO_RULES), *_points(position))),
            (trc("heading", "Persons"), _lines(_PERSONS)),
            (trc("heading", "Roads"), _paragraph(tr(_PIECES))),
        ]
        answer = _lines(_COMBO_ANSWER)
    else:
        rows = [(trc("heading", "Rules"), _paragraph(tr(_PIECES), tr(_ROADS_RULES)))]
        answer = _lines(_ROADS_ANSWER)
    rows += [(trc("heading", "Answer"), answer), ("ID", [puzzle_id])]
    return "\n\n".join([f"{title}\n{level}", str(position), labelled(rows)])


def _paragraph(*sentences: str) -> list[str]:
    return wrap(" ".join(sentences), _WIDTH)


def _lines(messages: tuple[str, ...]) -> list[str]:
    return [line for message in messages for line in wrap(tr(message), _WIDTH + 5)]


def _points(combo: Combo) -> list[str]:
    """What the spaces ahead are worth, with each change of width."""
    sentences = []
    for name, track in (("fame", trc("track", "fame")), ("money", trc("track", "money"))):
        widths, marked = getattr(combo.edition, name).widths, getattr(combo.sheet, name)
        runs = groupby(enumerate(widths[marked:], marked + 1), lambda space: space[1])
        ends = listing(
            tr("{score} up to space {last}", score=say_score(combo, width), last=list(run)[-1][0])
            for width, run in runs
        )
        sentences.append(
            tr("Each {track} scores {points}.", track=track, points=ends)
            if ends
            else tr("More {track} scores nothing.", track=track)
        )
    return sentences


def _race_rows(race: Race) -> Rows:
    edition = race.edition
    graph = edition.map.graph
    roads = [
        f"{say_place(place)}: {', '.join(sorted(map(say_place, graph[place])))}"
        for place in sorted(graph, key=lambda place: (say_place(place).islower(), say_place(place)))
    ]
    half = (len(roads) + 1) // 2
    width = max(map(len, roads[:half])) + 3
    pairs = zip_longest(roads[:half], roads[half:], fillvalue="")
    items = dict.fromkeys((*race.hand.items, *race.board.offer, *race.future.items))
    turn = _paragraph(
        tr(_RACE_TURN, steps=trn("{n} step", "{n} steps", edition.free_steps)),
        tr(_REFILLS[min(edition.refill_below, 2)]),
        tr("Only the draws, rolls, items and orders listed above will come."),
    )
    return [
        (trc("map", "Roads"), [f"{left:<{width}}{right}".rstrip() for left, right in pairs]),
        (
            trc("heading", "Items"),
            [f"{say_item_name(name)}: {_item_use(edition.item[name])}" for name in items],
        ),
        (trc("heading", "A turn"), turn),
        (trc("heading", "Places"), _places()),
    ]


def _places() -> list[str]:
    """Each place, what it offers, and how that is written."""
    rows, width = [], max(len(noun(place)) for place in _PLACES) + 2
    for place, offer in _PLACES.items():
        moves = [TRANSLATED.action(action) for action in _EXAMPLES if action.place == place]
        moves += [TRANSLATED.fly("trader")] * (place == "observatory")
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

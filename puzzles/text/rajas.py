"""A road problem, a combo or a duel of The Dice Charmers in print, with its rules."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from kibitz.games.core.language import marktr, tr, trc, trn
from kibitz.games.core.position import Position
from kibitz.games.core.words import capital, labelled, listing
from kibitz.games.ids import kind_of
from kibitz.games.rajas.combo.parts import Parts, parts_of, parts_text
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.edition.text import filled
from kibitz.games.rajas.rules import choices
from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.table.position import Rajas
from kibitz.puzzles.check.judging import goal_of
from kibitz.puzzles.text.rows import Rows, lines, paragraph
from kibitz.puzzles.wording import say_kind
from kibitz.solver.core.solution import say_value

_PIECES = marktr(
    "A straight or a curve starts a cell, and must meet an arm that leads there. Halves are a"
    " straight, a curve, or two arms added to cells with a road. A half adds one arm to a road;"
    " the residence takes none. A building or a market counts when its cell gets a road, and a"
    " prize * when an arm points at it."
)
_ROADS_RULES = marktr(
    "Any piece may be passed, at no cost. Markets sell each kind in the order shown."
)
_ROADS_ANSWER = (
    marktr("One text for each piece, with its cell and its arms, from N, E, S and W:"),
    marktr("curve CELL NE | straight CELL NS | half CELL S | pass"),
    marktr("halves CELL NE | halves CELL N, CELL W"),
)
_COMBO_RULES = marktr(
    "Pick one die in each turn. Do its action, and then use the bonuses in any order."
)
_DUEL_RULES = marktr(
    "The die that you pick is gone for your rival. Do its action, and then use the bonuses in any"
    " order. The most points win, and then the most karma."
)
_DICE = {
    "purple": marktr("Purple takes its goods."),
    "green": marktr("Green draws its piece."),
    "blue": marktr("Blue sails to the next such symbol."),
    "orange": marktr("Orange marks its person, if a box is left."),
}
_SITES = marktr(
    "A building gives its level in fame. At a market, your next move is the sale. Goods sell from"
    " the left."
)
_TENTS = marktr("A tent gives its bonus when those goods have been sold.")
_PALACE = marktr(
    "In the palace, x is a visit made, and 1x gives a bonus once each of those persons has one."
)
_PERSONS = {
    "mogul": marktr("mogul: visit another person"),
    "maharani": marktr("maharani: sail 1 or 2 spaces"),
    "merchant": marktr("merchant: sell 1 or 2 goods, or take one"),
    "raja": marktr("raja: 1 money and an upgrade"),
    "builder": marktr("builder: draw two halves"),
    "portuguese": marktr(
        "portuguese: mark the 1st or 2nd free space behind the ship, or take a good"
    ),
}
_COMBO_ANSWER = (
    marktr("One text for each pick and each choice; what leaves no choice is done for you:"),
    marktr("pick COLOUR FACE | take GOOD | sell GOOD, GOOD | sell nothing | upgrade BUILDING"),
    marktr(
        "visit PERSON | sail 1 | back 2 | curve CELL NE | halves CELL NE | halves CELL N, CELL W"
    ),
    marktr("pass, to draw no road for a die | done, to leave the other bonuses"),
)


def with_rules(position: Position) -> tuple[str, Rows]:
    if isinstance(position, Combo):
        return _combo(position)
    if isinstance(position, Rajas):
        return _duel(position)
    return str(position), [
        (trc("heading", "Rules"), paragraph(tr(_PIECES), tr(_ROADS_RULES))),
        (trc("heading", "Answer"), lines(_ROADS_ANSWER)),
    ]


def common_rules(games: Collection[str]) -> list[str]:
    """For a booklet with these kinds of position."""
    own = {"rajas-roads": _ROADS_RULES, "rajas-combo": _COMBO_RULES, "rajas": _DUEL_RULES}
    kinds = [game for game in own if game in games]
    rules = [tr(_PIECES)] * bool(kinds)
    rules += (f"{capital(say_kind(kind_of(game)))}: {tr(own[game])}" for game in kinds)
    if set(kinds) - {"rajas-roads"}:
        rules.append(" ".join(map(tr, [*_DICE.values(), _SITES])))
        rules += (f"{capital(tr(words))}." for words in _PERSONS.values())
    return rules


def _combo(combo: Combo) -> tuple[str, Rows]:
    parts = parts_of(combo)
    turns: Rows = [(trc("sheet", "Now"), [choices.prompt(combo.work)] if combo.work else [])]
    turns += [(trc("sheet", "Turn {n}", n=n), _dice(dice)) for n, dice in enumerate(combo.turns, 1)]
    shown = f"{combo.question}\n{labelled(turns)}\n\n{parts_text(parts)}"
    dice = (die for dice in combo.turns for die in dice)
    return shown, _rules([parts], dice, tr(_COMBO_RULES), *_points(parts))


def _duel(game: Rajas) -> tuple[str, Rows]:
    seats = game.turn, 1 - game.turn
    parts = [parts_of(game.last_turn(seat)) for seat in seats]
    blocks = [
        "\n".join(
            [
                *paragraph(goal_of(game)),
                labelled([(trc("sheet", "Table"), _dice(game.draft.table))]),
            ]
        )
    ]
    for seat, some in zip(seats, parts, strict=True):
        sheet = game.sheets[seat]
        heading = trn(
            "{player}: {n} point, {karma} karma",
            "{player}: {n} points, {karma} karma",
            sheet.width(game.edition),
            player=game.say_seat(seat),
            karma=sheet.karma,
        )
        blocks.append(f"== {heading} ==\n{parts_text(some)}")
    scoring = [game.last_turn(game.turn).scoring, *dict.fromkeys(_points(parts[0]))]
    return "\n\n".join(blocks), _rules(parts, game.draft.table, tr(_DUEL_RULES), *scoring)


def _dice(dice: Iterable[Die]) -> list[str]:
    return [", ".join(map(Die.say, dice))]


def _rules(parts: Sequence[Parts], dice: Iterable[Die], *first: str) -> Rows:
    """Only those that some line can meet."""
    colours, builds = {die.colour for die in dice}, any(some.cells for some in parts)
    persons = {person for some in parts for person in some.persons}
    dice_do = _DICE | ({} if builds else {"green": marktr("Green gains nothing here.")})
    said = (tr(words) for colour, words in dice_do.items() if colour in colours)
    keys = {
        _SITES: builds,
        _TENTS: any(p.tents for p in parts),
        _PALACE: any(p.rows for p in parts),
    }
    return [
        (trc("heading", "Rules"), paragraph(*first, *said, *(tr(k) for k in keys if keys[k]))),
        (trc("heading", "Persons"), filled([tr(_PERSONS[p]) for p in _PERSONS if p in persons])),
        (trc("heading", "Roads"), paragraph(tr(_PIECES)) if builds else []),
        (trc("heading", "Answer"), lines(_COMBO_ANSWER)),
    ]


def _points(parts: Parts) -> Iterator[str]:
    """What the spaces ahead are worth, where they differ or the track may end."""
    for name, track in (("fame", trc("track", "fame")), ("money", trc("track", "money"))):
        widths, marked = getattr(parts.edition, name).widths, getattr(parts.start, name)
        if len(set(widths)) == 1 and getattr(parts.furthest, name) < len(widths):
            continue
        runs = groupby(enumerate(widths[marked:], marked + 1), lambda space: space[1])
        ends = listing(
            tr("{score} up to space {last}", score=say_value(width, "point"), last=list(run)[-1][0])
            for width, run in runs
        )
        if ends:
            yield tr("Each {track} scores {points}.", track=track, points=ends)
        else:
            yield tr("More {track} scores nothing.", track=track)

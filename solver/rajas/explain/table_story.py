"""What a turn of The Dice Charmers does at the table, what it is for, and how things stand."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import prod

from kibitz.games.core.events import Gained, Paid
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.core.table import Outcome
from kibitz.games.rajas.rules import events as e
from kibitz.games.rajas.rules.choices import Choice
from kibitz.games.rajas.rules.edition import ALL_DICE, Die, sort_dice
from kibitz.games.rajas.rules.names import COLOURS, say_name
from kibitz.games.rajas.rules.narrator import say_die, say_gifts
from kibitz.games.rajas.rules.notation import Karma, Pick
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.rajas.table.state import Draft
from kibitz.solver.explain.facts import Fact, Thing
from kibitz.solver.explain.stories import Lookahead, Turn
from kibitz.solver.explain.table_facts import Outlook, Serves, Things, say_things, things
from kibitz.solver.rajas.explain import prospects
from kibitz.solver.rajas.explain import table_facts as f
from kibitz.solver.rajas.explain.aims import say_chief, say_site

Look = Lookahead[Rajas]
_MOST_HOPES, _MOST_PURPOSES, _MOST_WISHES = 3, 2, 2
_CLEARLY_MORE = 4, 1, 1  # money in goods, upgrades and karma


def trade(turn: Turn[Rajas]) -> tuple[Things, Things]:
    got, paid = Counter[Thing](), Counter[Thing]()
    for event in turn.events:
        match event:
            case Gained() | Paid():
                (got if isinstance(event, Gained) else paid)[f.Marked(event.what)] += event.amount
            case e.Drew(starts=True):
                got[f.Marked("road", str(event.arms[0][0]))] += 1
            case e.Upgraded():
                got[f.Marked("upgrade", event.building)] += 1
            case e.Visited():
                got[f.Marked("visit", event.person)] += 1
    return things(got), things(paid)


def gist(move: Move) -> Hashable:
    """The move without its arms, the kinds that it sells, or the face that it rolls again."""
    if isinstance(move, Placement):
        return move.piece, move.cells
    if isinstance(move, Karma):
        return move.die.colour, move.elephant and move.elephant.colour
    return len(move.words) if isinstance(move, Choice) and move.verb == "sell" else str(move)


def is_open(turn: Turn[Rajas]) -> bool:
    """Whether the turn waits for a reroll."""
    return turn.end.at_chance and turn.end.draft.rerolled is not None


def describe(turn: Turn[Rajas], look: Look) -> Iterable[Fact]:
    if is_open(turn):
        return [_hope(turn, look)]
    return [*islice(_purposes(turn), _MOST_PURPOSES)] or [_idle(turn)]


def _purposes(turn: Turn[Rajas]) -> Iterator[Serves]:
    """The most telling first."""
    edition, events = turn.start.edition, turn.events
    before, after = (game.sheets[turn.seat] for game in (turn.start, turn.end))
    if points := e.points(events):
        was = before.width(edition)
        said = tr("Your points rise from {was} to {now}.", was=was, now=was + points)
        yield Serves("points", said)
    if turn.end.over:
        return
    if isinstance(levels := prospects.levels(edition, after, before), f.Upgraded):
        words = {"building": say_name(levels.building), "n": levels.level}
        yield Serves("upgrade", tr("Each {building} that you reach later gives {n} fame.", **words))
    elif isinstance(levels, f.Bonus):
        prize = say_gifts(levels.prize)
        yield Serves("levels", tr("One more upgrade then earns {prize}.", prize=prize))
    if e.only(e.Drew, events) and (nearer := prospects.roads(edition, after, before)):
        site = say_site(nearer.targets[0].source)
        yield Serves("road", tr("You build towards {site}.", site=site))
    was, now = (prospects.stock_money(edition, sheet) for sheet in (before, after))
    if now > was:
        said = tr("You stock up for a sale: your goods then sell for {n} money.", n=now)
        yield Serves("goods", said)
    if isinstance(bonus := prospects.palace(edition, after, before), f.Bonus):
        said = tr("You work towards {prize} from the palace.", prize=say_gifts(bonus.prize))
        yield Serves("palace", said)
    if after.karma_left > before.karma_left:
        yield Serves("karma", tr("With karma, you can have dice rolled again later."))


def _idle(turn: Turn[Rajas]) -> Serves:
    """The purpose of a turn that brings nothing nearer."""
    first, sheet = turn.steps[0], turn.end.sheets[turn.seat]
    if turn.end.over:
        return Serves("finishing", tr("The game ends as things stand."))
    if first == Choice("sell") and any(sheet.stock):
        return Serves("keeping", tr("You keep your goods for a later sale."))
    if e.only(e.Drew, turn.events):
        return Serves("road", tr("You extend your roads."))
    if isinstance(first, Pick) and turn.end.mover is not None:
        return Serves("die", tr("You take this die before anybody else can."))
    return Serves("finishing", tr("Your turn ends with no more points."))


def _hope(turn: Turn[Rajas], look: Look) -> Fact:
    """A face that is on offer already is nothing to hope for."""
    start, rolling = turn.start, turn.end
    offered = start.draft.rerolled or start.draft.table
    values = {die: v for die, v in face_values(rolling, look).items() if die not in offered}
    if not values:
        return Serves("die", tr("You change the dice that are left for the others."))
    best = max(look.evaluate([start.play(Pick(die)) for die in offered]))
    middle = (best + max(values.values())) / 2
    better = [die for die, value in values.items() if value >= middle > best]
    dice = better or list(values)[:2]
    for colour in rolling.draft.rolling:
        if chance_of(rolling, some := tuple(die for die in dice if die.colour == colour)) == 1:
            return f.KarmaHope(Fraction(1), some, bool(better))
    return f.KarmaHope(chance_of(rolling, some := tuple(dice[:_MOST_HOPES])), some, bool(better))


def face_values(game: Rajas, look: Look) -> dict[Die, float]:
    """Of acting with each face that a reroll can show, the best first."""
    edition, colours = game.edition, game.draft.rolling
    picked = {}
    for own, other in (colours, colours[::-1]):
        rolled = game.play(Outcome("roll", str(Die(other, edition.faces(other)[0]))))
        for die in dict.fromkeys(Die(own, face) for face in edition.faces(own)):
            picked[die] = rolled.play(Outcome("roll", str(die))).play(Pick(die))
    return _ranked(picked, look)


def _ranked(picked: dict[Die, Rajas], look: Look) -> dict[Die, float]:
    values = zip(picked, look.evaluate(list(picked.values())), strict=True)
    return dict(sorted(values, key=lambda pair: -pair[1]))


def chance_of(game: Rajas, dice: Iterable[Die]) -> Fraction:
    """That one of the dice in the air shows one of these faces."""
    wanted, misses = set(dice), []
    for colour in game.draft.rolling:
        faces = game.edition.faces(colour)
        misses.append(Fraction(sum(Die(colour, face) not in wanted for face in faces), len(faces)))
    return 1 - Fraction(prod(misses))


def pick_of(turn: Turn[Rajas]) -> f.Pick | None:
    """None for a turn that does not start with a die."""
    if not isinstance(first := turn.steps[0], Pick):
        return None
    return f.Pick(turn.seat, turn.start.say_seat(turn.seat), first.die, turn.steps, *trade(turn))


def _rivals(game: Rajas, seat: int) -> list[int]:
    return [(seat + later) % len(game.sheets) for later in range(1, len(game.sheets))]


def outlook(turn: Turn[Rajas], look: Look) -> Iterator[Outlook]:
    game, seat, rivals = turn.start, turn.seat, _rivals(turn.start, turn.seat)
    points = tuple(game.sheets[at].width(game.edition) for at in (seat, *rivals))
    yield f.Points(points, tuple(map(game.say_seat, rivals)), game.edition.way_round + 1)
    if not game.last_round:
        yield from _reserves(game, seat)
    if not turn.end.last_round and (
        wishes := [*islice(_wishes(turn.end, seat, look), _MOST_WISHES)]
    ):
        yield f.Wishes(*map(tuple, zip(*wishes, strict=True)))


def _reserves(game: Rajas, seat: int) -> Iterator[f.Reserves]:
    """Beside the rival who would have most if everyone's goods were sold."""
    edition, sheets = game.edition, game.sheets
    held = [
        (prospects.stock_money(edition, s), s.count_of(edition, "upgrades"), s.karma_left)
        for s in sheets
    ]
    rival = max(_rivals(game, seat), key=lambda at: sheets[at].width(edition) + held[at][0])
    for one, other in (rival, seat), (seat, rival):
        pairs = zip(held[one], held[other], _CLEARLY_MORE, strict=True)
        goods, upgrades, karma = ((a, b) if a - b >= least else None for a, b, least in pairs)
        if goods or upgrades or karma:
            yield f.Reserves(rival, game.say_seat(rival), one == seat, goods, upgrades, karma)


def first_pick(game: Rajas, seat: int, die: Die) -> Rajas:
    """As if that seat began a round now, with this die among the others."""
    dice = [Die(colour, game.edition.faces(colour)[0]) for colour in ALL_DICE]
    dice[ALL_DICE.index(die.colour)] = die
    return replace(game, turn=seat, draft=Draft(sort_dice(dice), None, ()), work=Work())


def _wishes(game: Rajas, seat: int, look: Look) -> Iterator[tuple[str, f.Pick]]:
    """The face of each colour that the engine values most on this sheet, the best first."""
    dice = dict.fromkeys(Die(c, face) for c in COLOURS for face in game.edition.faces(c))
    starts = {die: first_pick(game, seat, die) for die in dice}
    colours = set(COLOURS)
    for die in _ranked({die: start.play(Pick(die)) for die, start in starts.items()}, look):
        if die.colour in colours:
            colours.remove(die.colour)
            turn = look.finished(starts[die], [Pick(die)])
            if (pick := pick_of(turn)) and (got := tuple(t for t in pick.got if t.what != "visit")):
                later = tr("goods to sell later") if die.colour == "purple" else say_things(got)
                gain = say_chief(turn.played) or tr("for {things}", things=later)
                yield f"{say_die(die)}, {gain}", pick


def standing(turn: Turn[Rajas]) -> f.Tracks:
    game, seat, gaps = turn.end, turn.seat, turn.end.gaps
    rival = min(_rivals(game, seat), key=gaps.__getitem__)
    own, theirs = (prospects.stock_money(game.edition, game.sheets[at]) for at in (seat, rival))
    return f.Tracks(
        gaps[seat] + 1,
        gaps[rival] - gaps[seat],
        game.sheets[seat].width(game.edition),
        game.say_seat(rival),
        0 if game.last_round else theirs - own,
    )

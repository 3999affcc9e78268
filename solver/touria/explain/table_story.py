"""What a turn of Touria does at the table, what it is for, and what it hopes for."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import islice
from math import comb

from kibitz.games.core.events import Gained, Paid
from kibitz.games.core.language import marktr, tr, trn
from kibitz.games.core.position import Move
from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.edition import Item
from kibitz.games.touria.rules.events import Declined
from kibitz.games.touria.rules.hand import sort_gems
from kibitz.games.touria.rules.names import COLOURED, COLOURS, TOWERS, say_place
from kibitz.games.touria.rules.narrator import say_amount, say_amounts
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.moves import Act, Go, Keep, Pass, Pay
from kibitz.games.touria.table.position import Touria
from kibitz.solver.core.percent import LongFraction
from kibitz.solver.explain.facts import Fact
from kibitz.solver.explain.stories import Lookahead, Turn
from kibitz.solver.explain.table_facts import Hope, Serves, Things
from kibitz.solver.touria.explain import table_facts as f
from kibitz.solver.touria.explain.prospects import exchange, new_use, turns_needed, uses

LUCK = ("draw", "roll", "door")  # the steps of chance that decide what an action brings
_MOST_PURPOSES = 2
_KEEPS = {
    "fly": marktr("It saves the gold for the flight."),
    "dragon": marktr("It keeps your gems and swords for later."),
    "again": marktr("It keeps the price of a double action for later."),
    "elixir": marktr("It keeps your elixir for a later action."),
    "use": marktr("It keeps your items for later."),
    "demand": marktr("It keeps what the door asks for."),
    "action": marktr("It keeps all that you hold for later."),
}


def trade(turn: Turn[Touria]) -> tuple[Things, Things]:
    return exchange(turn.events)


def gist(move: Move) -> Hashable:
    """The move without its route, and without the colours of its gems."""
    if isinstance(move, Go):
        return move.sword, move.tower, move.place
    if isinstance(move, Act):
        return move.action._replace(gem=None, gems=())
    return type(move).__name__ if isinstance(move, Keep | Pay) else str(move)


def is_incidental(game: Touria, seat: int) -> bool:
    """The next order or item, and the luck of another player's elixir."""
    return game.step.name in ("order", "item") or (
        game.step.name in ("draw", "roll") and game.actor != seat
    )


def is_open(turn: Turn[Touria]) -> bool:
    """Whether the turn waits for its player's own luck."""
    end = turn.end
    own = end.step.name in LUCK and end.actor == turn.seat
    return own and not end.begins_turn(turn.played[-1].before)


def describe(turn: Turn[Touria], look: Lookahead[Touria]) -> Iterator[Fact]:
    for side, sign in (Gained, 1), (Paid, -1):
        if n := sum(e.amount for e in turn.events if isinstance(e, side) and e.what == "black"):
            yield f.Blacks(sign * n)
    purposes, wish = [*islice(_purposes(turn), _MOST_PURPOSES)], hope(turn, look)
    if not wish and (not purposes or _only_waits(turn)):
        yield _waiting(turn)
    yield from [wish, *purposes] if wish else purposes
    yield from _sword(turn)
    yield from _skipped(turn)
    yield from followers(turn)


def _purposes(turn: Turn[Touria]) -> Iterator[Serves]:
    """The most telling first."""
    start, end, seat = turn.start, turn.end, turn.seat
    if end.has_goal(seat):
        if not start.has_goal(seat):
            yield Serves("goal", tr("That reaches the goal."))
        return
    before, after = (game.players[seat].hand for game in (start, end))
    if before.hearts < min(after.hearts, end.goal):
        hearts = {"was": before.hearts, "now": after.hearts}
        yield Serves("hearts", tr("Your hearts rise from {was} to {now}.", **hearts))
    if before.gold < min(after.gold, end.goal):
        gold = {"was": before.gold, "now": after.gold}
        yield Serves("gold", tr("Your gold rises from {was} to {now}.", **gold))
    if after.amount("black") < before.amount("black"):
        yield Serves("blacks", tr("You can reach the goal only with no black gem."))
    if use := new_use(end, after, before):
        yield Serves(
            "sale", tr("With the gems that you collect, you can later get {use}.", use=use)
        )
    yield from _towers(turn)
    for thing in trade(turn)[0]:
        if thing.name in after.items:
            yield Serves("item", _item_use(end.edition.item[thing.name]))
    if after.swords > before.swords:
        yield Serves("swords", tr("Swords turn towers, and buy prizes at the tournament."))
    if not use and sum(map(after.amount, COLOURED)) > sum(map(before.amount, COLOURED)):
        yield Serves("gems", tr("You collect gems for the goldsmith and the trader."))


def _item_use(item: Item) -> str:
    words = {"item": say_amount(item.name, 1), "prize": say_amounts(item.gain)}
    if item.gain:
        words["prize"] += " " + tr("for {price}", price=say_amounts(item.pay)) if item.pay else ""
        return tr("You can hand in {item} in any turn, and get {prize}.", **words)
    if item.steps:
        return trn(
            "Later you can hand in {item} for {n} more free step.",
            "Later you can hand in {item} for {n} more free steps.",
            item.steps,
            **words,
        )
    if item.pay == (("black", 1),):
        return tr("Later you can hand in {item} to get rid of a black gem.", **words)
    if item.door:
        return tr("In the castle you can hand in {item} to open another door.", **words)
    return tr("You keep {item} for later.", **words)


def _towers(turn: Turn[Touria]) -> Iterator[Serves]:
    """A place for a sale that the towers bring nearer to the player, or hide from the next."""
    start, end, seat = turn.start, turn.end, turn.seat
    for use in {use.place: use for use in uses(end, end.players[seat].hand)[::-1]}.values():
        needed, words = turns_needed(end, seat, use.place), {"place": say_place(use.place)}
        if needed == 0 < turns_needed(start, seat, use.place):
            said = tr("A tower then shows you the {place}, who buys your gems.", **words)
            yield Serves("tower", said)
        elif needed < turns_needed(start, seat, use.place):
            said = tr(
                "Your towers are then nearer to showing the {place}, who buys your gems.", **words
            )
            yield Serves("tower", said)
    if (rival := (start.turn + 1) % len(start.players)) != seat and not end.has_goal(rival):
        for use in uses(end, end.players[rival].hand)[:1]:
            if turns_needed(start, rival, use.place) == 0 < turns_needed(end, rival, use.place):
                names = {"player": end.say_seat(rival), "place": say_place(use.place)}
                said = tr(
                    "No tower then shows {player} the {place}, who would buy their gems.", **names
                )
                yield Serves("hiding", said)


def _only_waits(turn: Turn[Touria]) -> bool:
    """Every mine has a black gem, and the walk takes no gem and leads to no action."""
    walk, mines = turn.steps[0], turn.start.board.mines
    return (
        isinstance(walk, Go)
        and not walk.gems
        and all("black" in mine for mine in mines)
        and not any(isinstance(move, Act) for move in turn.own)
        and "black" not in (event.what for event in turn.events if isinstance(event, Gained))
    )


def _waiting(turn: Turn[Touria]) -> Serves:
    """For a turn that brings nothing, or only what its items give."""
    first = turn.events[0]
    if isinstance(first, Declined):
        return Serves("keeping", tr(_KEEPS[first.step]))
    if not isinstance(turn.steps[0], Go):
        return Serves("finishing", tr("It makes the most of what is left of this turn."))
    if _only_waits(turn):
        said = tr(
            "It is a waiting move: it turns a tower, and takes none of the mines' black gems."
        )
        return Serves("waiting", said)
    pawn = say_place(turn.end.board.pawn)
    return Serves(
        "waiting", tr("It turns a tower, and leaves the pawn at the {place}.", place=pawn)
    )


def _sword(turn: Turn[Touria]) -> Iterator[f.Sword]:
    _, before, walk, _, after = turn.played[0]
    if isinstance(walk, Go) and walk.sword and walk.sword != walk.tower:
        seat, edition = (turn.seat + 1) % len(before.players), before.edition
        was, now = (game.view(seat).shows(edition, walk.sword) for game in (before, after))
        shown = (after.view(seat).shows(edition, tower) for tower in TOWERS)
        player = None if before.solo else before.say_seat(seat)
        yield f.Sword(walk.sword, seat, player, was, now, was not in shown)


def _skipped(turn: Turn[Touria]) -> Iterator[f.Skips]:
    for _, game, move, _, _ in turn.played:
        if isinstance(move, Pass) and game.step.name == "action" and game.actor == turn.seat:
            able = (n for n, p in enumerate(game.players) if p.elixirs and not p.in_castle)
            rivals = tuple(game.say_seat(seat) for seat in able if seat != turn.seat)
            yield f.Skips(game.step.place or "", rivals)


def followers(turn: Turn[Touria]) -> Iterator[f.Follows]:
    """What a rival gets is left out once it may be a new order or item, which nobody knows yet."""
    known = True
    for _, game, move, events, _ in turn.played:
        known &= game.step.name not in ("order", "item")
        if isinstance(move, Act) and move.step == "elixir" and (seat := game.actor) != turn.seat:
            action = (e for e in events if known and getattr(e, "reason", None) != "elixir")
            yield f.Follows(seat, game.say_seat(seat), *exchange(action))


def hope(turn: Turn[Touria], look: Lookahead[Touria]) -> Hope | None:
    if not is_open(turn):
        return None
    game = turn.end
    if game.step.name == "door":
        return f.DoorHope(Fraction(1, len(game.supply.closed)))
    return _thief_hope(game, look) if game.step.name == "draw" else _dragon_hope(game)


def _thief_hope(game: Touria, look: Lookahead[Touria]) -> f.ThiefHope:
    """The colours that the engine values above the middle of its range."""
    bag, hand = dict(zip(COLOURS, game.supply.bag, strict=True)), game.hand
    colours = [colour for colour in COLOURED if bag[colour]]
    kept = [
        game.at(
            flow.after_action(game),
            hand=hand.gain(((colour, 1),)),
            supply=game.supply.exchanged(taken=[colour]),
        )
        for colour in colours
    ]
    values = dict(zip(colours, look.evaluate([*map(flow.settled, kept)]), strict=True))
    middle = (max(values.values()) + min(values.values())) / 2
    wanted = sorted((c for c in colours if values[c] >= middle), key=lambda c: -values[c])
    hits, total = sum(bag[colour] for colour in wanted), sum(bag.values())
    draws = min(actions.THIEF_DRAWS, total)
    misses, blacks = (
        Fraction(comb(n, draws), comb(total, draws)) for n in (total - hits, bag["black"])
    )
    chance = 1 - misses + blacks * hits / (total - bag["black"])
    return f.ThiefHope(chance, tuple(wanted), new_use(game, hand.gain(((wanted[0], 1),)), hand))


def _dragon_hope(game: Touria) -> f.DragonHope:
    edition, hand = game.edition, game.hand
    colours = sort_gems(
        {gem for gem in hand.gems if gem in edition.die and actions.dragon_takes(edition, gem)}
    )
    chance = Fraction(sum(face in colours for face in edition.die), len(edition.die))
    rerolls = hand.swords + game.step.rolls + sum(edition.item[i].rerolls for i in hand.items)
    return f.DragonHope(chance, colours, rerolls, LongFraction(1 - (1 - chance) ** (1 + rerolls)))

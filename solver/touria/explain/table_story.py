"""What a turn of Touria does at the table, and what it hopes for."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import comb

from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.hand import Hand, sort_gems
from kibitz.games.touria.rules.names import COLOURED, COLOURS, TOWERS
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.moves import Act, Go, Pass
from kibitz.games.touria.table.position import Touria
from kibitz.solver.core.percent import LongFraction
from kibitz.solver.explain.facts import Fact
from kibitz.solver.explain.stories import Lookahead, Turn
from kibitz.solver.explain.table_facts import Hope, Thing, Things, things
from kibitz.solver.touria.explain import table_facts as f
from kibitz.solver.touria.explain.table_facts import Held

LUCK = ("draw", "roll", "door")  # the steps of chance that decide what an action brings


def held(hand: Hand) -> Counter[Thing]:
    """Black gems are a burden, and are told apart."""
    goods = {Held(good): hand.amount(good) for good in ("hearts", "gold", "swords", *COLOURED)}
    return +Counter[Thing](goods) + Counter[Thing](Held("item", item) for item in hand.items)


def holdings(game: Touria, seat: int) -> Counter[Thing]:
    player = game.players[seat]
    price = game.goal * game.edition.castle_takes_goal * player.in_castle  # it is no loss
    extra = {Held("elixirs"): player.elixirs, Held("hearts"): price, Held("gold"): price}
    return held(player.hand) + Counter[Thing](extra)


def is_incidental(game: Touria, seat: int) -> bool:
    """The next order or item, and the luck of another player's elixir."""
    return game.step.name in ("order", "item") or (
        game.step.name in ("draw", "roll") and game.actor != seat
    )


def is_open(turn: Turn[Touria]) -> bool:
    """Whether the turn waits for its player's own luck."""
    end = turn.end
    own = end.step.name in LUCK and end.actor == turn.seat
    return own and not end.begins_turn(turn.positions[-2])


def describe(turn: Turn[Touria], look: Lookahead[Touria]) -> Iterator[Fact]:
    yield from _blacks(turn)
    yield from _sword(turn)
    yield from _skipped(turn)
    if wish := hope(turn, look):
        yield wish
    yield from followers(turn)


def _blacks(turn: Turn[Touria]) -> Iterator[f.Blacks]:
    """Those picked up and those got rid of are told apart, as they may cancel out."""
    counts = [game.players[turn.seat].hand.amount("black") for game in turn.positions]
    changes = [after - before for before, after in pairwise(counts)]
    for change in (sum(n for n in changes if n > 0), sum(n for n in changes if n < 0)):
        if change:
            yield f.Blacks(change)


def _sword(turn: Turn[Touria]) -> Iterator[f.Sword]:
    walk, (before, after) = turn.steps[0], turn.positions[:2]
    if isinstance(walk, Go) and walk.sword and walk.sword != walk.tower:
        seat, edition = (turn.seat + 1) % len(before.players), before.edition
        was, now = (game.view(seat).shows(edition, walk.sword) for game in (before, after))
        shown = (after.view(seat).shows(edition, tower) for tower in TOWERS)
        player = None if before.solo else before.say_seat(seat)
        yield f.Sword(walk.sword, seat, player, was, now, was not in shown)


def _skipped(turn: Turn[Touria]) -> Iterator[f.Skips]:
    for move, game in zip(turn.steps, turn.positions, strict=False):
        if isinstance(move, Pass) and game.step.name == "action" and game.actor == turn.seat:
            able = (n for n, p in enumerate(game.players) if p.elixirs and not p.in_castle)
            rivals = tuple(game.say_seat(seat) for seat in able if seat != turn.seat)
            yield f.Skips(game.step.place or "", rivals)


def followers(turn: Turn[Touria]) -> Iterator[f.Follows]:
    for move, before, after in zip(turn.steps, turn.positions, turn.positions[1:], strict=False):
        if isinstance(move, Act) and move.step == "elixir" and (seat := before.actor) != turn.seat:
            trade = _trade(*(game.players[seat].hand for game in (before, after)))
            yield f.Follows(seat, before.say_seat(seat), *trade)


def _trade(before: Hand, after: Hand) -> tuple[Things, Things]:
    return things(held(after) - held(before)), things(held(before) - held(after))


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


def new_use(game: Touria, hand: Hand, other: Hand) -> f.Use | None:
    """The best sale of gems that one hand allows and the other does not."""
    uses = []
    for place in ("goldsmith", "trader"):
        own, others = (
            actions.choices(game.edition, game.board, h, place, ()) for h in (hand, other)
        )
        for action in own:
            if action not in others and action.prize != "gold":
                _, after = actions.act(game.edition, game.board, hand, action, ())
                # A heart costs about twice as much as a gold.
                size = 2 * (after.hearts - hand.hearts) + after.gold - hand.gold
                uses.append((size, f.Use(place, *_trade(hand, after))))
    return max(uses, key=lambda use: use[0])[1] if uses else None


def standing(turn: Turn[Touria]) -> f.Needs:
    player, goal = turn.end.players[turn.seat], turn.end.goal
    short = {Held(good): goal - player.hand.amount(good) for good in ("hearts", "gold")}
    return f.Needs(things(+Counter[Thing](short)), player.hand.amount("black"), player.in_castle)

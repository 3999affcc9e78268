"""What sets one turn of Touria apart from another.

Each cause is tested by ablation: the position after the better turn gets one part from that after
the worse, and a short search says what is lost.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.board import OFFER, Board, replaced
from kibitz.games.touria.rules.hand import Hand, sort_gems
from kibitz.games.touria.rules.names import COLOURED
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.moves import Act
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import Player, Step
from kibitz.solver.explain.facts import Thing
from kibitz.solver.explain.stories import Lookahead, Turn
from kibitz.solver.explain.table_facts import Ahead, Cause, Gamble, counted, things
from kibitz.solver.touria.explain import table_facts as f
from kibitz.solver.touria.explain.prospects import (
    new_use,
    next_turn,
    start_of_turn,
    turns_needed,
)
from kibitz.solver.touria.explain.table_facts import Held
from kibitz.solver.touria.explain.table_story import followers, hope, is_open, trade

Look = Lookahead[Touria]


def causes(one: Turn[Touria], other: Turn[Touria], look: Look) -> Iterator[Cause]:
    if one.end.has_goal(one.seat) and not other.end.has_goal(one.seat) and not is_open(other):
        yield f.HoldsGoal()
        return
    yield from _hands(one, other, look)
    yield from _luck(one, other, look)
    yield from _following(one, other, look)
    if one.end.shares is None and other.end.shares is None:
        yield from _boards(one, other, look)


def _worth(actual: Touria, changed: Touria, look: Look) -> float:
    """A change can leave a step with nothing to choose or draw, which the kernels never expect."""
    return look.worth(flow.settled(actual), flow.settled(changed))


def _with_player(game: Touria, seat: int, player: Player) -> Touria:
    """Gems that the player loses go into the bag, and new ones come from it while it has them."""
    supply = game.supply.exchanged(game.players[seat].hand.gems, player.hand.gems)
    supply = supply._replace(bag=tuple(max(count, 0) for count in supply.bag))
    return replace(game, players=replaced(game.players, seat, player), supply=supply)


def _lead(one: Turn[Touria], other: Turn[Touria]) -> Counter[Thing]:
    """What the player's own moves leave more of."""
    (got, paid), (others_got, others_paid) = (map(counted, trade(turn)) for turn in (one, other))
    return got + others_paid - paid - others_got


def _hands(one: Turn[Touria], other: Turn[Touria], look: Look) -> Iterator[Cause]:
    """The goal's own goods; the means of later turns; and the coloured gems."""
    game, seat, luck = one.end, one.seat, is_open(one) or is_open(other)
    player, theirs = game.players[seat], other.end.players[seat].hand
    hand, more = player.hand, _lead(one, other)

    def worth(changed: Hand, elixirs: int = 0) -> float:
        poorer = player._replace(hand=changed, elixirs=player.elixirs - elixirs)
        return _worth(game, _with_player(game, seat, poorer), look)

    def part(*names: str) -> Counter[Thing]:
        return Counter({thing: n for thing, n in more.items() if thing.what in names})

    blacks = max(theirs.amount("black") - hand.amount("black"), 0)
    if (goods := part("hearts", "gold")) or blacks:
        poorer = hand._replace(
            hearts=min(hand.hearts, theirs.hearts), gold=min(hand.gold, theirs.gold)
        )
        fewer = (Held("black", amount=blacks),) if blacks else ()
        yield Ahead(things(goods), fewer, luck, worth=worth(poorer.gain((("black", blacks),))))
    if means := part("swords", "item", "elixirs"):
        items = tuple((Counter(hand.items) & Counter(theirs.items)).elements())
        poorer = hand._replace(swords=min(hand.swords, theirs.swords), items=items)
        yield Ahead(things(means), (), luck, worth=worth(poorer, means[Held("elixirs")]))
    if gems := part(*COLOURED):
        swapped = [gem for gem in theirs.gems if gem != "black"] + ["black"] * hand.amount("black")
        common = Counter(hand.gems) - Counter({thing.what: n for thing, n in gems.items()})
        # One colour in place of another is a swap. Otherwise the extra gems are just taken away.
        same_count = len(swapped) == len(hand.gems)
        value = worth(hand._replace(gems=sort_gems(swapped if same_count else common.elements())))
        if use := new_use(game, hand, theirs):
            yield f.Affords(use, worth=value)
        else:
            less = things(_lead(other, one))
            instead = tuple(thing for thing in less if same_count and thing.what in COLOURED)
            yield Ahead(things(gems), (), luck, instead=instead, worth=value)


def _luck(one: Turn[Touria], other: Turn[Touria], look: Look) -> Iterator[Cause]:
    if (wish := hope(one, look)) and wish.chance:
        game, theirs = one.end, hope(other, look)
        step = Step("restock") if game.step.name == "door" else flow.after_action(game)
        worth = _worth(game, game.at(step), look)
        alike = theirs.chance if theirs and type(theirs) is type(wish) else None
        if alike is not None:  # the same luck, so only its odds set it apart
            worth *= max(1 - float(alike / wish.chance), 0)
        # At the thief the two hopes may be for different colours, so their odds do not compare.
        yield Gamble(wish.chance, None if isinstance(wish, f.ThiefHope) else alike, worth=worth)


def _following(one: Turn[Touria], other: Turn[Touria], look: Look) -> Iterator[Cause]:
    also = {follows.seat for follows in followers(one)}
    for follows in followers(other):
        if follows.seat not in also and not is_open(one):
            game, seat = one.end, follows.seat
            changed = _with_player(game, seat, other.end.players[seat])
            payee = changed.players[game.turn]
            changed = _with_player(changed, game.turn, payee._replace(elixirs=payee.elixirs + 1))
            yield f.NoFollowing(follows, worth=_worth(game, changed, look))


def _boards(one: Turn[Touria], other: Turn[Touria], look: Look) -> Iterator[Cause]:
    """What the towers, the pawn and the things on the board leave the next turns."""
    seat, start = one.seat, one.start
    rival = (start.turn + 1) % len(start.players)
    after, otherwise = (start_of_turn(turn.end, rival) for turn in (one, other))
    board = _as_after(after, otherwise.board)
    worth = _worth(after, replace(after, board=board), look)
    denial = None
    if rival != seat and (wanted := _next_turn(otherwise, look)):
        left = _next_turn(after, look)
        denial = _denial(after, otherwise, wanted, left, worth)
    if denial and (denial.by != "board" or denial.turn.goal):
        yield denial
        denial, worth = None, 0
    mine, theirs = (start_of_turn(turn.end, seat) for turn in (one, other))
    if (plan := _next_turn(mine, look)) and not is_open(other):
        if plan.goal and not ((instead := _next_turn(theirs, look)) and instead.goal):
            yield f.Prepares(plan)
        elif (
            turns_needed(mine, seat, plan.place) == 0 < turns_needed(theirs, seat, plan.place)
            and not denial
        ):
            yield f.Prepares(plan, worth=worth)
    if denial:
        yield denial


def _as_after(game: Touria, other: Board) -> Board:
    """The other board, but for what is about to be filled up on either."""
    own, least = game.board, game.edition.refill_below
    return other._replace(
        mines=tuple(
            b if min(len(a), len(b)) >= least else a
            for a, b in zip(own.mines, other.mines, strict=True)
        ),
        orders=tuple(b if a and b else a for a, b in zip(own.orders, other.orders, strict=True)),
        offer=other.offer if len(other.offer) == OFFER else own.offer,
    )


def _next_turn(game: Touria, look: Look) -> f.NextTurn | None:
    """None for a player who has no walk to make."""
    return None if game.has_goal(game.turn) else next_turn(look.turn(game))


def _denial(
    after: Touria, otherwise: Touria, wanted: f.NextTurn, left: f.NextTurn | None, worth: float
) -> f.Denies | None:
    if left and (
        left.goal or ((left.place, left.got) == (wanted.place, wanted.got) and not wanted.goal)
    ):
        return None
    distance, place = after.edition.map.distance, wanted.place
    steps = distance[after.board.pawn][place], distance[otherwise.board.pawn][place]
    if turns_needed(after, after.turn, place) > turns_needed(otherwise, after.turn, place):
        by = "towers"
    elif steps[0] > max(steps[1], after.edition.free_steps):
        by = "steps"
    elif _is_taken(after, otherwise, wanted):
        by = "taken"
    elif left:
        by = "board"
    else:
        return None
    return f.Denies(wanted, by, steps, left, worth=None if wanted.goal else worth)


def _is_taken(after: Touria, otherwise: Touria, wanted: f.NextTurn) -> bool:
    """Whether the order or the item that the turn is after has gone."""
    for action in (move.action for move in wanted.steps if isinstance(move, Act)):
        if action.place == "trader":
            stack = actions.stack_of(after.edition, action.order)
            return after.board.orders[stack] != otherwise.board.orders[stack]
        return action.place == "fairy" and action.item not in after.board.offer
    return False

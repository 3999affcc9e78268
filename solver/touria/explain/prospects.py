"""What a player of Touria lacks, and could do next: how things stand, and the plan."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from kibitz.games.core.events import Event, Gained, Log, Paid, Transfer
from kibitz.games.core.language import tr
from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.rules.names import ANY, FACES, GOODS, TOWERS, say_place, say_word
from kibitz.games.touria.rules.narrator import say_amount, say_amounts
from kibitz.games.touria.table.moves import Go
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import Step
from kibitz.solver.explain.facts import Thing
from kibitz.solver.explain.stories import Lookahead, Turn
from kibitz.solver.explain.table_facts import Aims, Outlook, Things, counted, things
from kibitz.solver.touria.explain import table_facts as f
from kibitz.solver.touria.explain.table_facts import Held

_WITHIN_A_TURN = 12  # hearts and gold together: a rival who lacks more is not looked at
_MOST_AIMS = 4


def exchange(events: Iterable[Event]) -> tuple[Things, Things]:
    """All that is got, and all that is paid. Black gems have a fact of their own."""
    sides = {Gained: Counter[Thing](), Paid: Counter[Thing]()}
    for event in events:
        if isinstance(event, Transfer) and event.what != "black" and event.reason != "castle":
            what = event.what
            thing = Held(what) if what in (*GOODS, "elixirs") else Held("item", what)
            sides[Gained if isinstance(event, Gained) else Paid][thing] += event.amount
    return things(sides[Gained]), things(sides[Paid])


def short(game: Touria, hand: Hand) -> Counter[Thing]:
    return +Counter[Thing]({Held(good): game.goal - hand.amount(good) for good in GOODS[:2]})


def uses(game: Touria, hand: Hand) -> list[f.Use]:
    """The sales of gems that bring what the hand lacks, the largest first."""
    found, lacks = [], short(game, hand)
    for place in ("goldsmith", "trader"):
        for action in actions.choices(game.edition, game.board, hand, place, ()):
            actions.act(game.edition, game.board, hand, action, (), log := Log())
            use = f.Use(place, *exchange(log.events))
            if action.prize != "gold" and counted(use.got) & lacks:
                found.append(use)
    # A heart costs about twice as much as a gold.
    return sorted(found, key=lambda use: -use.got[0].amount * (1 + (use.place == "goldsmith")))


def new_use(game: Touria, hand: Hand, other: Hand) -> f.Use | None:
    """The best sale that one hand's gems allow, and the other's do not."""
    others = uses(game, hand._replace(gems=other.gems))
    return next((use for use in uses(game, hand) if use not in others), None)


def start_of_turn(game: Touria, seat: int) -> Touria:
    """As if that seat's turn began now: with no more luck, and no refill."""
    supply = game.supply.exchanged(game.step.drawn)
    return replace(game, board=game.view(seat), turn=seat, step=Step(), supply=supply)


def turns_needed(game: Touria, seat: int, place: str) -> int:
    """Of one tower, until it shows the place to that seat."""
    faces = zip(game.edition.towers, game.view(seat).towers, strict=True)
    needs = [(tower.index(place) - at) % FACES for tower, at in faces if place in tower]
    return min(needs, default=len(TOWERS))


def next_turn(turn: Turn[Touria]) -> f.NextTurn | None:
    """None for the stuck turn."""
    walk, seat = turn.played[0], turn.seat
    if not isinstance(walk.move, Go) or walk.move.place is None:
        return None
    trade = exchange(turn.events[len(walk.events) :])
    name, goal = turn.start.say_seat(seat), turn.end.has_goal(seat)
    return f.NextTurn(seat, name, turn.steps, walk.move.place, *trade, goal)


def outlook(turn: Turn[Touria], look: Lookahead[Touria]) -> Iterator[Outlook]:
    game, end, own = turn.start, turn.end, turn.seat
    seats = [(own + later) % len(game.players) for later in range(len(game.players))]
    lacks = {seat: _lacks(game, seat, own) for seat in seats}
    counts = {seat: counted(one.short).total() + one.blacks for seat, one in lacks.items()}
    yield from lacks.values()
    nearest = [seat for seat in seats if counts[seat] == min(counts.values())]
    if len(nearest) == 1 < len(seats) and counts[nearest[0]]:
        yield f.Nearest(nearest[0], lacks[nearest[0]].player)
    if end.shares is not None:
        return
    for rival in seats[1:]:
        if counts[rival] <= _WITHIN_A_TURN and not end.has_goal(rival):
            reply = next_turn(look.finished(start_of_turn(end, rival), ()))
            if reply and reply.goal:
                yield f.Danger(reply)
    if not end.has_goal(own):
        first = next_turn(look.finished(start_of_turn(end, own), ()))
        aims = sorted(_aims(end, own), key=lambda aim: not first or aim[0] != first.place)
        yield Aims(tuple(dict.fromkeys(words for _, words in aims))[:_MOST_AIMS])
    elif not game.solo:
        yield Aims((tr("search the castle for the royal couple"),))


def _lacks(game: Touria, seat: int, advised: int) -> f.Lacks:
    player, name = game.players[seat], None if seat == advised else game.say_seat(seat)
    if player.in_castle:
        return f.Lacks(seat, name, (), 0, True, None)
    hand, use = player.hand, next(iter(uses(game, player.hand)), None)
    return f.Lacks(seat, name, things(short(game, hand)), hand.amount("black"), False, use)


def _aims(game: Touria, seat: int) -> Iterator[tuple[str | None, str]]:
    """The nearest ways to what is lacking, each with its place if it is ready."""
    hand = game.players[seat].hand
    lacks = short(game, hand)
    while use := next((use for use in uses(game, hand) if counted(use.got) & lacks), None):
        yield use.place, tr("get {use}", use=use)
        hand = hand.pay(tuple((thing.what, thing.amount) for thing in use.paid))
        lacks -= counted(use.got)
        if use.place == "trader":  # the next order is not known
            game = replace(game, board=game.board._replace(orders=((),) * len(game.board.orders)))
    for item in (game.edition.item[name] for name in dict.fromkeys(hand.items)):
        prizes = Counter[Thing]({Held(what): amount for what, amount in item.gain})
        if prizes & lacks and not item.pay:
            words = {"items": say_amount(item.name, 1), "prize": say_amounts(item.gain)}
            yield None, tr("hand in {items} for {prize}", **words)
            lacks -= prizes
    if lacks[Held("hearts")] and (die := game.board.die) != "black" and die in hand.gems:
        pair = {"colour": say_word(die), "n": actions.DIE_PAIR_HEARTS}
        yield None, tr("complete your pair in {colour}, for {n} hearts at the goldsmith", **pair)
    elif lacks[Held("hearts")]:
        yield None, tr("collect a pair of gems, for hearts at the goldsmith")
    if lacks[Held("gold")]:
        yield None, _for_gold(game, hand)
    if blacks := hand.amount("black"):
        shed = {"shed": say_amount("black", blacks), "source": say_place("fountain")}
        yield "fountain", tr("get rid of {shed} at the {source}", **shed)


def _for_gold(game: Touria, hand: Hand) -> str:
    """The order that pays most for each gem that it lacks."""
    orders = zip(game.edition.stacks, game.board.orders, strict=True)
    missing = {s.gold: Counter(tile) - Counter(hand.gems) for s, tile in orders if ANY not in tile}
    if not (open_orders := [gold for gold in missing if missing[gold]]):
        return tr("collect gems, and sell them for gold")
    gold = max(open_orders, key=lambda gold: gold / missing[gold].total())
    gems = say_amounts(missing[gold].items())
    return tr("collect {gems}, for the trader's order worth {gold} gold", gems=gems, gold=gold)


def standing(turn: Turn[Touria]) -> f.Needs:
    lacks = _lacks(turn.end, turn.seat, turn.seat)
    return f.Needs(lacks.short, lacks.blacks, lacks.in_castle)

"""The order of a turn's steps, and skipping those at which nothing is left to choose or draw."""

from dataclasses import replace

from kibitz.games.core.events import Log, Luck
from kibitz.games.touria.rules import actions, upkeep
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.board import OFFER, replaced
from kibitz.games.touria.rules.events import Entered, Won
from kibitz.games.touria.rules.hand import Gems, Hand
from kibitz.games.touria.rules.names import COLOURED
from kibitz.games.touria.rules.text import tile_name
from kibitz.games.touria.rules.walking import coloured
from kibitz.games.touria.table.state import OVER, StateT, Step, TouriaState


def settled(game: StateT, log: Log | None = None) -> StateT:
    """The first position from here on that waits for a player or for chance, or ends the game."""
    while (later := _skipped(game, log)) is not None:
        game = later
    return game


def following(game: TouriaState) -> Step:
    """The step after this one, once it is over or declined."""
    match game.step.name:
        case "fly" | "action":
            return Step("use")  # an action that is left cannot be repeated
        case "use" | "demand":
            return Step("restock")
        case "again" | "elixir":
            return _next_follower(game)
        case _:
            return after_action(game)


def after_action(game: TouriaState) -> Step:
    step = game.step
    return _next_follower(game) if step.again or step.follower else Step("again", step.place)


def _next_follower(game: TouriaState) -> Step:
    for follower in range(game.step.follower + 1, len(game.players)):
        player = game.players[(game.turn + follower) % len(game.players)]
        if player.elixirs and not player.in_castle:
            return Step("elixir", game.step.place, follower)
    return Step("use")


def possible_actions(game: TouriaState) -> list[Action]:
    """What the actor can do at the steps 'action', 'again' and 'elixir'."""
    step, player = game.step, game.players[game.actor]
    hand = player.hand
    if step.name == "elixir" and (player.in_castle or not player.elixirs):
        return []
    if step.name != "again":
        return _actions(game, hand, game.supply.has_coloured)
    return [
        action._replace(repeat=item)
        for item in actions.repeat_payments(game.edition, hand)
        # The purple that pays for a repeat is in the bag before the thief draws.
        for action in _actions(
            game, actions.pay_repeat(game.edition, hand, item), game.supply.has_coloured or not item
        )
    ]


def _actions(game: TouriaState, hand: Hand, thief_has_gems: bool) -> list[Action]:
    if game.step.place == "thief":
        return [Action("thief")] * thief_has_gems
    if game.step.place == "dragon":
        return [Action("dragon")]
    return actions.choices(game.edition, game.board, hand, game.step.place or "", ())


def can_pay_dragon(game: TouriaState) -> bool:
    return game.board.die in game.hand.gems and actions.dragon_takes(game.edition, game.board.die)


def reroll_items(game: TouriaState) -> list[str]:
    return [name for name in dict.fromkeys(game.hand.items) if game.edition.item[name].rerolls]


def item_uses(game: TouriaState) -> list[str]:
    """Gems that are gained as `any` are chosen among those that the bag has."""
    edition, lacking = game.edition, {}
    for use in upkeep.usable_items(edition, game.hand):
        pay, gain = (dict(goods) for goods in (edition.variant[use].pay, edition.variant[use].gain))
        bag = zip(COLOURED, game.supply.bag, strict=False)
        short = sum(max(gain.get(gem, 0) - pay.get(gem, 0) - held, 0) for gem, held in bag)
        lacking[use] = (edition.variant[use].name, edition.variant[use].pay), short
    least = dict(sorted(lacking.values(), reverse=True))
    return [use for use, (trade, short) in lacking.items() if short == least[trade]]


def door_items(game: TouriaState) -> list[str]:
    return [name for name in dict.fromkeys(game.hand.items) if game.edition.item[name].door]


def door_payments(game: TouriaState) -> list[Gems]:
    """The choices for `any` with which the open door can be paid."""
    door, player = game.step.door, game.players[game.turn]
    if not door or not door.can_be_paid or player.elixirs < door.elixirs:
        return []
    return player.hand.payments(door.demand) if door.item in ("", *player.hand.items) else []


def empty_stack(game: TouriaState) -> int | None:
    """The stack whose next order is due to open."""
    for at, tile in enumerate(game.board.orders):
        if not tile and game.edition.stacks[at].tiles:
            return at
    return None


def kept(game: StateT, gem: str, log: Log | None) -> StateT:
    """The position once the actor has kept this gem at the thief."""
    drawn = game.step.drawn
    _, hand = actions.act(game.edition, game.board, game.hand, Action("thief", gem), drawn, log)
    return game.at(following(game), hand=hand, supply=game.supply.exchanged(drawn, [gem]))


def _skipped(game: StateT, log: Log | None) -> StateT | None:
    """The position after a step with nothing to choose or draw; None if the step waits."""
    step = game.step
    match step.name:
        case "walk" | "restock" | "refill" if game.solo and game.hand.holds_goal(game.goal):
            if log:
                log.add(Won, "goal")
            return game.at(Step(OVER))
        case "action" | "again" | "elixir":
            waits = bool(possible_actions(game))
        case "use":
            waits = bool(game.hand.items and upkeep.usable_items(game.edition, game.hand))
        case "refill":
            return _next_mine(game)
        case "walk":
            return _to_castle(game, log)
        case "item" | "restock":
            return _next_item(game)
        case "fly":
            waits = game.hand.gold > 0
        case "dragon":
            waits = bool(
                game.hand.swords or step.rolls or can_pay_dragon(game) or reroll_items(game)
            )
        case "demand":
            waits = bool(door_payments(game) or door_items(game))
        case "draw" if actions.thief_is_done(step.drawn) or not any(game.supply.bag):
            return game.at(step._replace(name="keep"))
        case "keep" if len(colours := coloured(step.drawn)) == 1:
            return kept(game, colours[0], log)
        case "order":
            return _next_order(game, log)
        case _:
            waits = True
    return None if waits else game.at(following(game))


def _to_castle(game: StateT, log: Log | None) -> StateT | None:
    player = game.players[game.turn]
    if player.in_castle:
        return game.at(Step("door"))
    if not player.hand.holds_goal(game.goal):
        return None
    price = (("hearts", game.goal), ("gold", game.goal)) * game.edition.castle_takes_goal
    if log:
        log.seat = game.turn
        log.add(Entered)
        log.pay(price, "castle")
    inside = player._replace(hand=player.hand.pay(price), in_castle=True)
    return replace(game, players=replaced(game.players, game.turn, inside))


def _next_order(game: StateT, log: Log | None) -> StateT | None:
    stack, supply = empty_stack(game), game.supply
    if stack is None:
        return game.at(following(game))
    if supply.orders[stack]:
        return None
    tile, *rest = supply.under[stack]
    if log:
        log.add(Luck, "order", tile_name(tile), game.edition.stacks[stack].gold)
    supply = supply._replace(under=replaced(supply.under, stack, tuple(rest)))
    return game.at(game.step, board=game.board.with_order(stack, tile), supply=supply)


def _next_item(game: StateT) -> StateT | None:
    supply = game.supply
    if len(game.board.offer) < OFFER:
        if supply.items:
            return None
        if supply.used:
            return game.at(game.step, supply=supply._replace(items=supply.used, used=()))
    if game.step.name == "item":
        return game.at(following(game))
    return _next_turn(game) if game.players[game.turn].in_castle else _refill_from(game, 0)


def _next_mine(game: StateT) -> StateT | None:
    mine, supply = game.step.mine, game.supply
    if len(game.board.mines[mine]) < upkeep.FULL_MINE and (
        supply.has_coloured or (any(supply.bag) and upkeep.fits(game.board, mine, "black"))
    ):
        return None
    return _refill_from(game, mine + 1)


def _refill_from(game: StateT, first: int) -> StateT:
    for mine in upkeep.short_mines(game.edition, game.board):
        if mine >= first:
            return game.at(Step("refill", mine=mine))
    return _next_turn(game)


def _next_turn(game: StateT) -> StateT:
    turn = (game.turn + 1) % len(game.players)
    return replace(game, board=game.view(turn), turn=turn, step=Step())

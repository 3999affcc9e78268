"""What a player may decide at each step, and what comes of it."""

from collections import Counter
from dataclasses import replace

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Gained, Log
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Move, listable, say_move
from kibitz.games.core.table import Outcome
from kibitz.games.core.words import quoted
from kibitz.games.touria.rules import actions, upkeep, walking
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.board import replaced
from kibitz.games.touria.rules.edition import Door
from kibitz.games.touria.rules.events import Acted, Declined, Rerolled
from kibitz.games.touria.rules.hand import Gems, Hand, cannot_pay, say_good
from kibitz.games.touria.rules.names import COLOURS, FLIGHTS, say_item_name
from kibitz.games.touria.rules.walking import Stuck, Walk
from kibitz.games.touria.rules.writers import TRANSLATED
from kibitz.games.touria.table import flow, text
from kibitz.games.touria.table.moves import Act, Decision, Fly, Go, Keep, Pass, Pay, Reroll, Use
from kibitz.games.touria.table.state import CHANCES, StateT, Step, TouriaState

# The chance step that follows each of these actions.
_CHANCE_STEPS = {"thief": "draw", "dragon": "roll", "trader": "order", "fairy": "item"}


def listed(game: TouriaState) -> list[Decision]:
    step, hand = game.step, game.hand
    moves: list[Decision] = []
    match step.name:
        case "walk":
            return listable(map(Go, walking.walks(game.edition, game.board, hand)))
        case "keep":
            return [Keep(gem) for gem in walking.coloured(step.drawn)]
        case "fly":
            moves += map(Fly, FLIGHTS)
        case "dragon":
            moves += [Pay(game.board.die)] if flow.can_pay_dragon(game) else []
            moves += [Reroll()] if hand.swords or step.rolls else []
            moves += [Use((name,)) for name in flow.reroll_items(game)]
        case "use":
            moves += [Use((name,)) for name in flow.item_uses(game)]
        case "demand":
            moves += [Pay("+".join(gems) or None) for gems in flow.door_payments(game)]
            moves += [Use((name,)) for name in flow.door_items(game)]
        case _:
            moves += [Act(action, step.name) for action in flow.possible_actions(game)]
    return [*moves, Pass()]


def after(game: StateT, move: Move, log: Log | None) -> StateT:
    step = game.step
    match step.name, move:
        case "walk", Go(walk):
            game = _go(game, walk, log)
        case "action" | "again" | "elixir", Act(action, name) if name == step.name:
            game = _act(
                _pay_for_repeat(game, action.repeat, log), action._replace(repeat=None), log
            )
        case name, Pass() if name not in ("walk", "keep", *CHANCES):
            if log:
                log.add(Declined, name, step.place)
            game = game.at(flow.following(game))
        case "fly", Fly(to):
            board, hand = actions.fly(game.board, game.hand, to, log)
            game = game.at(Step("action", to), board=board, hand=hand)
        case "keep", Keep(gem):
            game = flow.kept(game, gem, log)
        case "dragon", Reroll():
            hand = actions.pay_rerolls(game.edition, game.hand, 0 if step.rolls else 1, (), log)
            if log:
                log.add(Rerolled, 1)
            game = game.at(step._replace(name="roll", rolls=max(step.rolls - 1, 0)), hand=hand)
        case "dragon", Use((item,)) if item in game.edition.item:
            hand = actions.pay_rerolls(game.edition, game.hand, 0, (item,), log)
            if log:
                log.add(Rerolled, 1)
            step = step._replace(
                name="roll", rolls=step.rolls + game.edition.item[item].rerolls - 1
            )
            game = game.at(step, hand=hand, supply=game.supply.with_used([item]))
        case "dragon", Pay(gem):
            action = Action("dragon", gem or game.board.die)
            _, hand = actions.act(game.edition, game.board, game.hand, action, (), log)
            game = _paid(game, flow.following(game), hand)
        case "use", Use(items) if items:
            for item in items:
                game = _use(game, item, log)
        case "demand", Pay(gems) if step.door:
            game = _pay_door(game, step.door, tuple(gems.split("+")) if gems else (), log)
        case "demand", Use((item,)):
            game = _unlock(game, item, log)
        case _:
            raise IllegalMoveError(_out_of_place(game, move))
    return flow.settled(game, log)


def _out_of_place(game: TouriaState, move: Move) -> str:
    if not isinstance(move, Decision | Outcome):
        return f"{quoted(move)} is not a move of Touria at the table"
    return text.not_now(game, say_move(move))


def _paid(game: StateT, step: Step, hand: Hand) -> StateT:
    """With the actor's new hand, and the gems that it has lost back in the bag."""
    return game.at(step, hand=hand, supply=game.supply.exchanged(game.hand.gems, hand.gems))


def _go(game: StateT, walk: Walk | Stuck, log: Log | None) -> StateT:
    board, hand = walking.set_out(game.edition, game.board, game.hand, walk, log)
    if isinstance(walk, Stuck):
        return game.at(Step("use"), board=board)
    step = Step("fly") if walk.to == "observatory" else Step("action", walk.to)
    supply = game.supply.with_used(walk.items) if walk.items else None
    return game.at(step, board=board, hand=hand, supply=supply)


def _with_elixirs(game: StateT, at: int, change: int) -> StateT:
    player = game.players[at]._replace(elixirs=game.players[at].elixirs + change)
    return replace(game, players=replaced(game.players, at, player))


def _pay_for_repeat(game: StateT, item: str | None, log: Log | None) -> StateT:
    if game.step.name == "again":
        hand = actions.pay_repeat(game.edition, game.hand, item, log)
        game = _paid(game, game.step._replace(again=True), hand)
        return game.at(game.step, supply=game.supply.with_used([item])) if item else game
    if game.step.name == "elixir":
        if log:
            log.pay((("elixirs", 1),), "elixir", game.turn)
            log.events.append(Gained(game.turn, "elixirs", 1, "elixir", game.actor))
        return _with_elixirs(_with_elixirs(game, game.actor, -1), game.turn, 1)
    return game


def _pay_door(game: StateT, door: Door, chosen: Gems, log: Log | None) -> StateT:
    if not door.can_be_paid:
        raise IllegalMoveError(tr("this room is empty: only an item that opens doors gets past it"))
    cost = marktr("this door costs {price}")
    if (held := game.players[game.turn].elixirs) < door.elixirs:
        raise cannot_pay(tr(cost, price=say_good("elixirs", door.elixirs)), str(held))
    price = game.hand.price(door.demand, chosen, cost)
    hand = game.hand.pay(price)
    if log:
        log.pay((*price, ("elixirs", door.elixirs), (door.item, int(bool(door.item)))), "door")
    if door.item:
        hand, game = (
            hand.hand_in(door.item),
            replace(game, supply=game.supply.with_used([door.item])),
        )
    return _with_elixirs(_paid(game, Step("door"), hand), game.turn, -door.elixirs)


def _act(game: StateT, action: Action, log: Log | None) -> StateT:
    place = action.place
    if log:
        log.add(Acted, place)
    actions.check_place(action, game.step.place or "")
    step = (
        game.step._replace(name=_CHANCE_STEPS[place])
        if place in _CHANCE_STEPS
        else flow.after_action(game)
    )
    if place in ("thief", "dragon"):
        if action != Action(place):
            raise IllegalMoveError(
                tr(
                    "at the table, luck comes first: play '{move}'",
                    move=say_move(Act(Action(place))),
                )
            )
        if place == "thief" and not game.supply.has_coloured:
            raise IllegalMoveError(tr("the thief cannot act: the bag holds no coloured gem"))
        return game.at(step)
    board, hand = actions.act(game.edition, game.board, game.hand, action, (), log)
    supply = game.supply
    if place == "fountain":
        supply = supply._replace(gone=supply.gone + 1)
    elif hand.gems != game.hand.gems:
        supply = supply.exchanged(game.hand.gems, hand.gems)
    if place == "trader":
        at = actions.stack_of(game.edition, action.order)
        under = (*supply.under[at], game.board.orders[at])
        supply = supply._replace(under=replaced(supply.under, at, under))
    return game.at(step, board=board, hand=hand, supply=supply)


def _use(game: StateT, use: str, log: Log | None) -> StateT:
    item = upkeep.variant_of(game.edition, game.hand, use)
    hand, name = upkeep.use_item(game.edition, game.hand, use), item.name
    if use != name and use not in flow.item_uses(game):
        raise IllegalMoveError(
            tr(
                "the bag lacks the gems for {item}; choose other colours",
                item=TRANSLATED.variant(use),
            )
        )
    if elixirs := 0 if game.solo else item.elixirs:
        game = _with_elixirs(game, game.turn, elixirs)
    black = dict(item.pay).get("black", 0)
    supply = game.supply.exchanged(game.hand.gems, hand.gems + ("black",) * black)
    # Gems that an item gives come out of the bag, as far as it has them.
    lacking = tuple((gem, -n) for gem, n in zip(COLOURS, supply.bag, strict=True) if n < 0)
    supply = supply._replace(bag=tuple(max(n, 0) for n in supply.bag), gone=supply.gone + black)
    if log:
        gained = Counter(dict(item.gain) | {"elixirs": elixirs}) - Counter(dict(lacking))
        log.pay(((name, 1), *item.pay), "item", name)
        log.gain(gained.items(), "item", name)
    return game.at(game.step, hand=hand.pay(lacking), supply=supply.with_used([name]))


def _unlock(game: StateT, name: str, log: Log | None) -> StateT:
    hand = game.hand.hand_in(name)
    if log:
        log.pay(((name, 1),), "door")
    if not game.edition.item[name].door:
        raise IllegalMoveError(
            tr(
                "the {item} opens no door, and the castle takes no other item",
                item=say_item_name(name),
            )
        )
    return game.at(Step("door"), hand=hand, supply=game.supply.with_used([name]))

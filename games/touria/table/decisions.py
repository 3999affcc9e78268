"""What a player may decide at each step, and what comes of it."""

from dataclasses import replace

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.position import Move, listable
from kibitz.games.core.table import Outcome
from kibitz.games.core.words import quoted
from kibitz.games.touria import actions, upkeep, walking
from kibitz.games.touria.actions import Action
from kibitz.games.touria.board import replaced
from kibitz.games.touria.hand import Hand
from kibitz.games.touria.names import COLOURS, FLIGHTS
from kibitz.games.touria.table import flow, text
from kibitz.games.touria.table.moves import Act, Decision, Fly, Go, Keep, Pass, Pay, Reroll, Use
from kibitz.games.touria.table.state import CHANCES, StateT, Step, TouriaState
from kibitz.games.touria.walking import Stuck, Walk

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
            moves += [Pay(game.board.die)] if game.board.die in hand.gems else []
            moves += [Reroll()] if hand.swords else []
        case "use":
            moves += [Use((name,)) for name in upkeep.usable_items(game.edition, hand)]
        case "demand":
            moves += [Pay()] if flow.can_pay_door(game) else []
            moves += [Use((name,)) for name in flow.door_items(game)]
        case _:
            moves += [Act(action, step.name) for action in flow.possible_actions(game)]
    return [*moves, Pass()]


def after(game: StateT, move: Move) -> StateT:
    step = game.step
    match step.name, move:
        case "walk", Go(walk):
            game = _go(game, walk)
        case "action" | "again" | "elixir", Act(action, name) if name == step.name:
            game = _act(_pay_for_repeat(game), action)
        case name, Pass() if name not in ("walk", "keep", *CHANCES):
            game = game.at(flow.following(game))
        case "fly", Fly(to):
            board, hand = actions.fly(game.board, game.hand, to)
            game = game.at(Step("action", to), board=board, hand=hand)
        case "keep", Keep(gem):
            game = flow.kept(game, gem)
        case "dragon", Reroll():
            game = game.at(step._replace(name="roll"), hand=actions.pay_rerolls(game.hand, 1))
        case "dragon", Pay(gem):
            action = Action("dragon", gem or game.board.die)
            _, hand = actions.act(game.edition, game.board, game.hand, action, ())
            game = _paid(game, flow.following(game), hand)
        case "use", Use(items) if items:
            for item in items:
                game = _use(game, item)
        case "demand", Pay(None) if step.door:
            game = _paid(game, Step("door"), game.hand.pay(step.door.demand, "this door"))
        case "demand", Use((item,)):
            game = _unlock(game, item)
        case _:
            raise IllegalMoveError(_out_of_place(game, move))
    return flow.settled(game)


def _out_of_place(game: TouriaState, move: Move) -> str:
    if not isinstance(move, Decision | Outcome):
        return f"{quoted(move)} is not a move of Touria at the table"
    return text.not_now(game, str(move))


def _paid(game: StateT, step: Step, hand: Hand) -> StateT:
    """With the actor's new hand, and the gems that it has lost back in the bag."""
    return game.at(step, hand=hand, supply=game.supply.exchanged(game.hand.gems, hand.gems))


def _go(game: StateT, walk: Walk | Stuck) -> StateT:
    board, hand = walking.set_out(game.edition, game.board, game.hand, walk)
    if isinstance(walk, Stuck):
        return game.at(Step("use"), board=board)
    step = Step("fly") if walk.to == "observatory" else Step("action", walk.to)
    supply = game.supply.with_used(walk.items) if walk.items else None
    return game.at(step, board=board, hand=hand, supply=supply)


def _pay_for_repeat(game: StateT) -> StateT:
    if game.step.name == "again":
        return _paid(game, game.step._replace(again=True), actions.pay_repeat(game.hand))
    if game.step.name == "elixir":
        players = game.players
        for at, change in ((game.actor, -1), (game.turn, 1)):
            elixirs = players[at].elixirs + change
            players = replaced(players, at, players[at]._replace(elixirs=elixirs))
        return replace(game, players=players)
    return game


def _act(game: StateT, action: Action) -> StateT:
    place = action.place
    actions.check_place(action, game.step.place or "")
    step = (
        game.step._replace(name=_CHANCE_STEPS[place])
        if place in _CHANCE_STEPS
        else flow.after_action(game)
    )
    if place in ("thief", "dragon"):
        if action != Action(place):
            raise IllegalMoveError(f"at the table, luck comes first: play '{Act(Action(place))}'")
        return game.at(step)
    board, hand = actions.act(game.edition, game.board, game.hand, action, ())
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


def _use(game: StateT, name: str) -> StateT:
    hand = upkeep.use_item(game.edition, game.hand, name)
    black = dict(game.edition.item[name].pay).get("black", 0)
    supply = game.supply.exchanged(game.hand.gems, hand.gems + ("black",) * black)
    # Gems that an item gives come out of the bag, as far as it has them.
    lacking = tuple((gem, -n) for gem, n in zip(COLOURS, supply.bag, strict=True) if n < 0)
    supply = supply._replace(bag=tuple(max(n, 0) for n in supply.bag), gone=supply.gone + black)
    return game.at(game.step, hand=hand.pay(lacking, name), supply=supply.with_used([name]))


def _unlock(game: StateT, name: str) -> StateT:
    hand = game.hand.hand_in(name)
    if not game.edition.item[name].door:
        raise IllegalMoveError(f"the {name} opens no door, and the castle takes no other item")
    return game.at(Step("door"), hand=hand, supply=game.supply.with_used([name]))

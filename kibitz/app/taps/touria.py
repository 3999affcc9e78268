"""The taps of Touria."""

from typing import Any

from kibitz.app.taps.menus import Menu, Tap, Way, said, tap
from kibitz.app.taps.walks import WalkTaps
from kibitz.games.core.language import tr, trc
from kibitz.games.core.position import Move, Position, say_move
from kibitz.games.core.table import Outcome
from kibitz.games.core.words import capital
from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.names import say_item_name, say_place
from kibitz.games.touria.rules.writers import STORED
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.chance import say_result
from kibitz.games.touria.table.moves import Act, Fly, Keep, Pass, Pay, Reroll
from kibitz.games.touria.table.position import Touria

_PRICES = {"again": "purple", "elixir": "elixirs"}
_ACTING = ("action", "again", "elixir")


def implies_pass(game: Position) -> bool:
    """Leaving these steps out is usual, and takes no tap."""
    return isinstance(game, Touria) and game.step.name in ("again", "elixir", "use")


def aside(game: Touria) -> Tap:
    """The button that goes back to a step whose pass is implied."""
    player = capital(game.say_seat(game.actor))
    match game.step.name:
        case "again":
            key, icon = "again", "purple"
            label = tr("{player} repeats the action", player=player)
            brief = tr("{player}: again", player=player)
        case "elixir":
            key, icon = f"elixir {game.actor}", "elixirs"
            label = tr("{player} gives an elixir", player=player)
            brief = tr("{player}: elixir", player=player)
        case _:
            key, icon = "hand in", f"item-{game.edition.variant[flow.item_uses(game)[0]].name}"
            label = tr("{player} hands in an item", player=player)
            brief = tr("{player}: item", player=player)
    return tap(key, label, icons=[icon], brief=brief, tone="aside")


def table_menu(game: Touria, with_luck: bool = False) -> Menu:
    """`with_luck`, the first gem drawn at the thief or the dragon's roll implies the action."""
    player, step = capital(game.say_seat(game.actor)), game.step.name
    if step == "walk":
        prompt = tr("{player}: tap the gems on the way, then the place.", player=player)
        walks = WalkTaps(game.edition, game.board, game.hand, prompt)
        return Menu(prompt, walks.ways())
    moves = game.moves()
    ways = [Way((_table_tap(game, move),), (move,)) for move in moves]
    if with_luck and step in _ACTING and game.step.place in ("thief", "dragon") and len(moves) == 2:
        prompt, luck = table_menu(game.play(moves[0]))
        prompt = prompt if step == "action" else f"{game.prompt} {prompt}"
        return Menu(prompt, [*(way.after(moves[:1]) for way in luck), ways[-1]])
    return Menu(game.prompt, ways)


def _table_tap(game: Touria, move: Move) -> Tap:
    label = said(game, move)
    match move:
        case Outcome(event="draw" | "roll"):
            return tap(move, label, icons=[move.result], brief="")
        case Outcome(event="order"):
            return tap(move, label, icons=move.result.split("+"), brief="")
        case Outcome():
            icons = [f"item-{move.result}"] if move.event == "item" else []
            return tap(move, label, icons=icons, brief=capital(say_result(move)))
        case Act(action):
            brief = capital(say_move(Act(action)))
            made = _action(game.edition, game.board, action, str(move), label, brief)
            if (price := _PRICES.get(game.step.name)) and not action.repeat:
                made.look["icons"] = [price, ":", *made.look.get("icons", ())]
            return made
        case Fly(to):
            return _flight(to)
        case Keep(gem):
            return tap(move, label, icons=[gem], brief=capital(say_move(move)))
        case Pay() if game.step.name == "dragon":
            return tap(move, label, icons=[game.board.die, "→", "hearts"], brief="")
        case Reroll():
            return tap(move, label, icons=["dice" if game.step.rolls else "swords"])
        case Pass():
            return tap(move, label, brief=trc("tap", "Pass"), tone="quiet")
        case _:
            return tap(move, label)


def _flight(to: str) -> Tap:
    label = tr("Fly to the {place}", place=say_place(to))
    return tap(STORED.fly(to), label, f"place {to}")


def _action(
    edition: Edition, board: Board, action: Action, key: str, label: str, brief: str
) -> Tap:
    gem = action.gem
    icons: list[Any]
    match action.place:
        case "fairy":
            return tap(
                key,
                label,
                icons=[f"item-{action.item}"],
                brief=capital(say_item_name(action.item or "")),
            )
        case "trader":
            stack = actions.stack_of(edition, action.order)
            paid = [*(gem for gem in board.orders[stack] if gem != "any"), *action.gems]
            icons = [*paid, "→", ["gold", action.order]]
            if not paid or action.repeat:
                return tap(key, label)
            return tap(key, label, icons=icons, brief="")
        case "goldsmith" if action.prize == "hearts":
            hearts = actions.DIE_PAIR_HEARTS if gem == board.die else actions.PAIR_HEARTS
            icons = [gem, gem, "→", ["hearts", hearts]]
        case "goldsmith":
            icons = [gem, "→", "gold"]
        case "tournament" if action.prize == "hearts":
            icons = ["swords", "→", "hearts"]
        case "tournament":
            icons = ["swords", "→", ["gold", actions.TOURNAMENT_GOLD]]
        case _:
            return tap(
                key, label, icons=[gem or action.place], brief=label if action.repeat else brief
            )
    return tap(key, label, icons=icons, brief=label if action.repeat else "")

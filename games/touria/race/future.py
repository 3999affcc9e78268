"""The race's luck, face up, and the steps of a turn that use it up."""

from collections.abc import Iterator
from typing import NamedTuple

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Log, Luck
from kibitz.games.core.language import tr, trn
from kibitz.games.touria.rules import actions, upkeep
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.board import Board, replaced
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.events import Acted, Rerolled
from kibitz.games.touria.rules.hand import Gems, Hand, subsets
from kibitz.games.touria.rules.text import tile_name
from kibitz.games.touria.rules.walking import coloured


class Future(NamedTuple):
    """What will come, next first. What is not listed never comes."""

    draws: Gems
    rolls: tuple[str, ...]
    items: tuple[str, ...]
    orders: tuple[tuple[Gems, ...], ...]  # for each of the edition's stacks


Stage = tuple[Board, Hand, Future]  # a race in the middle of a turn


def thief_draws(draws: Gems) -> Gems:
    for count in range(len(draws)):
        if actions.thief_is_done(draws[:count]):
            return draws[:count]
    return draws


def choices(edition: Edition, stage: Stage, place: str) -> Iterator[Action]:
    """What a player who sees the future can do at a place."""
    board, hand, future = stage
    if place == "dragon" and not future.rolls:
        return
    if place != "dragon":
        drawn = thief_draws(future.draws) if place == "thief" else ()
        yield from actions.choices(edition, board, hand, place, drawn)
        return
    for items in subsets(name for name in hand.items if edition.item[name].rerolls):
        most = hand.swords + sum(edition.item[name].rerolls for name in items)
        for rerolls, colour in enumerate(future.rolls[: most + 1]):
            for action in actions.choices(edition, board._replace(die=colour), hand, place, ()):
                yield action._replace(rerolls=rerolls, items=items)


def act(edition: Edition, stage: Stage, action: Action, log: Log | None = None) -> Stage:
    board, hand, future = stage
    if log:
        log.add(Acted, action.place)
    drawn: Gems = ()
    if action.place == "thief":
        drawn = thief_draws(future.draws)
        if not coloured(drawn):
            raise IllegalMoveError(tr("the thief cannot act: no coloured gem is left to draw"))
        future = future._replace(draws=future.draws[len(drawn) :])
        if log:
            log.events += (Luck(0, "draw", gem) for gem in drawn)
    elif action.place == "dragon":
        if action.rerolls >= len(future.rolls):
            raise IllegalMoveError(
                trn(
                    "the dragon needs a listed roll for each throw; {n} roll left",
                    "the dragon needs a listed roll for each throw; {n} rolls left",
                    len(future.rolls),
                )
            )
        if log:
            log.add(Luck, "roll", future.rolls[0])
        hand = actions.pay_rerolls(edition, hand, action.rerolls, action.items, log)
        if log and action.rerolls:
            log.add(Rerolled, action.rerolls)
            log.events += (Luck(0, "roll", face) for face in future.rolls[1 : action.rerolls + 1])
        board = board._replace(die=future.rolls[action.rerolls])
        future = future._replace(rolls=future.rolls[action.rerolls + 1 :])
    board, hand = actions.act(edition, board, hand, action, drawn, log)
    if action.place == "fairy" and future.items:
        if log:
            log.add(Luck, "item", future.items[0])
        board, future = board.with_offer(future.items[0]), future._replace(items=future.items[1:])
    elif action.place == "trader":
        stack = actions.stack_of(edition, action.order)
        if tiles := future.orders[stack]:
            if log:
                log.add(Luck, "order", tile_name(tiles[0]), action.order)
            board = board.with_order(stack, tiles[0])
            future = future._replace(orders=replaced(future.orders, stack, tiles[1:]))
    return board, hand, future


def refill(
    edition: Edition, board: Board, future: Future, log: Log | None = None
) -> tuple[Board, Future]:
    drawn = 0
    for mine in upkeep.short_mines(edition, board):
        while len(board.mines[mine]) < upkeep.FULL_MINE and drawn < len(future.draws):
            if upkeep.fits(board, mine, future.draws[drawn]):
                board = upkeep.put_gem(board, mine, future.draws[drawn])
                if log:
                    log.add(Luck, "refill", future.draws[drawn], edition.mines[mine])
            elif log:
                log.add(Luck, "refill", "black")
            drawn += 1
    return board, future._replace(draws=future.draws[drawn:]) if drawn else future

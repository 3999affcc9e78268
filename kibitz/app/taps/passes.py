"""Implied passes: a step that is usually declined is offered together with the steps after it."""

from collections.abc import Collection
from dataclasses import replace

from kibitz.app.taps import touria
from kibitz.app.taps.menus import Menu, Way
from kibitz.games.core.position import Move
from kibitz.games.touria.table.moves import Pass
from kibitz.games.touria.table.position import Touria


def steps_on_offer(game: Touria, seats: Collection[int], chance: bool) -> list[Touria]:
    """This position and those after each implied pass, as far as they are for the user to enter."""
    steps = [game]
    while seats and touria.implies_pass(steps[-1]):
        after = steps[-1].play(Pass())
        if not (chance if after.at_chance else after.mover in seats):
            break
        steps.append(after)
    return steps


def joined_menu(steps: list[Touria], chance: bool) -> Menu:
    """The pass that is left declines all that the first player is offered in a row."""
    first, menus = steps[0], [touria.table_menu(step, chance) for step in steps]
    if len(steps) == 1:
        return menus[0]
    ways: list[Way] = []
    passes: tuple[Move, ...] = ()
    for menu in menus:
        taken = {one for way in ways for one in way.taps}
        own = (way for way in menu.ways if way.moves != (Pass(),) and taken.isdisjoint(way.taps))
        ways += [way.after(passes) for way in own]
        passes += (Pass(),)
    in_a_row = (step.mover == first.mover and touria.implies_pass(step) for step in steps)
    declined = [*in_a_row, False].index(False)
    ways.append(replace(menus[0].ways[-1], moves=passes[:declined]))
    # The buttons of a repeat or an item speak for themselves; a roll or a door needs its words.
    telling = first.step.name in ("dragon", "demand") or touria.implies_pass(steps[-1])
    return Menu(menus[0 if telling else -1].prompt, ways)

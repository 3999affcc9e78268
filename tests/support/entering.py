"""Entering a position of The Dice Charmers by taps, as someone who reads it off the sheets."""

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.rajas.table.position import Rajas


def mid_game(seed, picks):
    """Two players, after so many picks by the engine."""
    position, dice = kibitz.new("rajas", 2, seed), Dice("mid-game", seed)
    while picks:
        move = kibitz.best(position, 1, nodes=1, workers=1).moves[0].move
        after: Rajas = position.play(move).deal(dice)[0]
        position, picks = after, picks - after.begins_turn(position)
    return position


def _roads(user, sheet):
    left = dict(sheet.get("roads", {}))
    while left:
        opened = user.page.locator(".cell.selected")
        if (cell := opened.count() and opened.get_attribute("data-cell")) not in left:
            user.step(f"cell {(cell := next(iter(left)))}")
        shape = f'[data-key="shape {left[cell]}"]'
        if user.page.locator(shape).count():
            user.press(shape)
            del left[cell]
        else:  # its road comes from a cell that is not drawn yet
            left[cell] = left.pop(cell)
            user.step(f"cell {next(iter(left))}")


def _boxes(sheet):
    """By tab."""

    def row(key, spot):
        return [f"{spot} {name} {count}" for name, count in sheet.get(key, {}).items()]

    rows = ("goods", "price"), ("sold", "price"), ("levels", "level"), ("palace", "visit")
    return {
        "goods": [box for key, spot in rows for box in row(key, spot)],
        "river": [f"river {space}" for space in sheet.get("river", ())],
        "tracks": [f"space {name} {sheet[name]}" for name in ("fame", "money") if name in sheet]
        + [f"karma {sheet[key]}" for key in ("karma", "karma_spent") if key in sheet],
    }


def enter_rajas(user, position):
    """Into a new position whose dice are open. A sheet is begun on the tab that is shown."""
    table, shown = position.to_dict(), "province"
    for die in table["dice"]:
        user.choose(f"Add {die}")
    if "elephant" in table:
        user.choose("On the elephant")
        user.choose(f"Add {table['elephant']}")
    for seat, sheet in enumerate(table["players"]):
        if seat:
            user.press(f'[data-key="seat {seat}"]')
            if table["turn"] == seat + 1:
                user.choose(f"Player {seat + 1} is on turn")
        tabs = {"province": sheet.get("roads"), **_boxes(sheet)}
        for tab in sorted(filter(tabs.get, tabs), key=shown.__ne__):
            if tab != shown:
                user.press(f'[data-key="pane {(shown := tab)}"]')
            if tab == "province":
                _roads(user, sheet)
            else:
                user.step(*tabs[tab])

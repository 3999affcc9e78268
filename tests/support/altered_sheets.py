"""Random editions of The Dice Charmers, and positions from games on them."""

from kibitz.games.rajas.edition.file import MAX_FACES, MAX_SIDE
from kibitz.games.rajas.rules import names
from kibitz.games.rajas.rules.province import COUNTS
from kibitz.games.rajas.rules.tasks import CHOICE_PRIZES, PLAIN_PRIZES
from kibitz.games.rajas.table import setup
from support import simple_rajas as simple


def _prize(dice, rich, rare=False):
    if rare and not dice.below(5):
        return _rare_prize(dice, rich)
    prize = {dice.choice(PLAIN_PRIZES): 1 + dice.below(4) for _ in range(dice.below(3))}
    if dice.below(4) < rich:
        kinds = [kind for kind in (*CHOICE_PRIZES, "half") if rare or kind != "sail"]
        prize[dice.choice(kinds)] = 1 + dice.below(3) // 2 * dice.below(3)
    return prize


def _rare_prize(dice, rich):
    """With `per` or `one_of`, which the house sheets have no use for."""
    counted = {dice.choice(["fame", "money"]): 1, "per": dice.choice(list(COUNTS))}
    if dice.below(2):
        return _prize(dice, rich) | counted
    options = [counted, {"sail": 1}, *(_prize(dice, 4) for _ in range(3))]
    return {"one_of": dice.shuffled(options)[: 2 + dice.below(2)]}


def _province(dice, rows, columns, rich, rare):
    marks = "ABCDEFGH"[: 1 + dice.below(8)]
    legend = {mark: {"building": f"hall {mark.lower()}"} for mark in marks}
    for mark, kind in zip("tscaxy" if rare else "tsca", names.MARKET_WORDS, strict=False):
        legend[mark] = {"market": kind, "sells": 1 + dice.below(3)}
    cells = [[dice.choice([*legend, ".", "#"]) for _ in range(columns)] for _ in range(rows)]
    cells[rows - 1 - dice.below(2)][columns - 2] = "R"  # near the cell whose bit is the sign
    sides = [(r, c, s) for r in range(rows) for c, s in ((0, "W"), (columns - 1, "E"))]
    sides += [(r, c, s) for c in range(columns) for r, s in ((0, "N"), (rows - 1, "S"))]
    return {
        "province": [" ".join(row) for row in cells],
        "legend": legend,
        "residence": dice.choice(["NESW", "EW", "NE", "E"]),
        "edges": [
            {"cell": f"{'abcdefgh'[c]}{r + 1}", "side": side} | _prize(dice, rich, rare)
            for r, c, side in sides
            if cells[r][c] not in "R#" and not dice.below(3)
        ],
    }


def altered_edition(dice, small=False, rare=True):
    """Its table, as a position's `edition` key takes it."""
    rich, symbols = 1 + dice.below(3), ["sun", "moon", "star"]
    sizes = [(2, 3), (3, 3), (2, 4)] + ([] if small else [(4, 5), (MAX_SIDE, MAX_SIDE)] * 2)

    def some(make, least, most):
        return [make() for _ in range(least + dice.below(most - least + 1))]

    def prize():
        return _prize(dice, rich, rare)

    def track(spaces):
        bonuses = {str(1 + dice.below(spaces)): prize() for _ in range(spaces // 4)}
        return {"spaces": spaces, "width": some(lambda: 1 + dice.below(3), spaces, spaces)} | {
            "bonuses": bonuses
        }

    def group():
        persons = dice.shuffled(names.PERSONS)[: 1 + dice.below(3)]
        return {"persons": persons, "bonuses": some(prize, 3, 3)}

    return _province(dice, *dice.choice(sizes), rich, rare) | {
        "name": "altered",
        "way_round": 30 + dice.below(19),
        "karma": some(lambda: dice.below(3), 3, 9),
        "start_karma": dice.below(4),
        "upgrades": some(prize, 2, 2),
        "tents": [
            {"tea": 3, "silk": 3, "bonus": prize()},
            {"tea": 1, "silk": 1, "spice": 4, "bonus": prize()},
        ],
        "palace": some(group, 0, 4),
        "river": [{"symbol": symbols[n % 3], **prize()} for n in range(dice.choice([3, 9, 60]))],
        "dice": {
            "purple": some(lambda: "+".join(some(lambda: dice.choice(names.GOODS), 2, 2)), 1, 6),
            "green": some(lambda: dice.choice(names.PIECES), 3, MAX_FACES),
            "blue": some(lambda: dice.choice(symbols), 1, 6),
            "orange": dice.shuffled(names.PERSONS * 2)[: 6 + dice.below(7)],
        },
        "goods": {good: some(lambda: dice.below(5), 4, 6) for good in names.GOODS},
        "fame": track(dice.choice([10, 30])),
        "money": track(40),
    }


def positions(players, edition, dice, most):
    """Each position of a game between players who are half careless, chance steps included."""
    game = setup.new(players, dice, edition)
    for _ in range(most):
        yield game
        if game.shares:
            return
        careful = game.mover is not None and dice.below(2)
        game = game.play(simple.choose(game, dice) if careful else dice.choice(game.moves()))

"""Random sheets of The Dice Charmers that use all that a file may say, and positions on them.

A bonus can have several pieces and choices, rows and tracks can be empty or nearly so, and now and
then an amount is at its limit. The provinces are small, so that the referee can try everything.
"""

import kibitz
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.edition.file import MAX_CHOICES, MAX_PRIZE, MAX_SAIL, MAX_SIDE
from kibitz.games.rajas.rules import names
from kibitz.games.rajas.rules.edition import Die, sort_dice
from kibitz.games.rajas.rules.province import COUNTS
from kibitz.games.rajas.rules.tasks import CHOICE_PRIZES, PLAIN_PRIZES

SYMBOLS = "sun", "moon"


def _amount(rng, least=1):
    return rng.choices([least, 2, 3, 5, MAX_PRIZE], [8, 5, 3, 2, 1])[0]


def _bonus(rng, choices, nested=False):
    """`choices` is the list from which those that need a choice are drawn."""
    bonus = (
        {rng.choice([*PLAIN_PRIZES, "fame", "money"]): _amount(rng)} if rng.random() < 0.7 else {}
    )
    for kind in rng.choices(choices, k=rng.choice([0, 0, 0, 1, 1, 2])):
        most = MAX_SAIL if kind == "sail" else MAX_CHOICES
        bonus[kind] = rng.choices([1, 2, most], [10, 3, 1])[0]
    if bonus.keys() & {"fame", "money"} and rng.random() < 0.15:
        bonus["per"] = rng.choice(COUNTS)
    if not nested and rng.random() < 0.1:
        bonus["one_of"] = [_bonus(rng, choices, nested=True) for _ in range(rng.randint(1, 3))]
    return bonus


def _province(rng, bonus):
    """In the far corner of a large sheet, the last cell's bit is the sign."""
    rows, columns = rng.choice([(1, 3), (1, 4), (2, 2), (2, 2), (2, 3), (2, 3), (3, 2), (3, 3)])
    legend = {mark: {"building": f"hall {mark.lower()}"} for mark in "ABC"[: rng.randint(1, 3)]}
    for mark in "xy":
        legend[mark] = {"market": rng.choice(names.MARKET_WORDS.words), "sells": rng.randint(1, 3)}
    cells = [rng.choices([*legend, "A", ".", "#"], k=columns) for _ in range(rows)]
    cells[rng.randrange(rows)][rng.randrange(columns)] = "R"
    if rng.random() < 0.15:
        cells = [["#"] * columns] * (MAX_SIDE - rows) + cells
        cells, rows, columns = (
            [["#"] * (MAX_SIDE - columns) + row for row in cells],
            *[MAX_SIDE] * 2,
        )
    sides = [(r, c, s) for r in range(rows) for c, s in ((0, "W"), (columns - 1, "E"))]
    sides += [(r, c, s) for c in range(columns) for r, s in ((0, "N"), (rows - 1, "S"))]
    share = rng.choice([0.15, 0.3, 0.6])
    return {
        "province": [" ".join(row) for row in cells],
        "legend": legend,
        "residence": "".join(rng.sample("NESW", rng.randint(1, 4))),
        "edges": [
            {"cell": f"{'abcdefgh'[c]}{r + 1}", "side": side} | bonus()
            for r, c, side in sides
            if cells[r][c] != "#" and rng.random() < share
        ],
    }


def wild_edition(rng):
    """Its table, as a position's `edition` key takes it."""
    choices = rng.choice([CHOICE_PRIZES, CHOICE_PRIZES, names.PIECES, ("straight", "curve")])

    def bonus():
        return _bonus(rng, choices)

    def some(make, least, most):
        return [make() for _ in range(rng.randint(least, most))]

    def track():
        spaces = rng.choice([2, 8, 30, 30, 250])
        widths = some(lambda: _amount(rng), spaces, spaces) if rng.random() < 0.5 else [2] * spaces
        bonuses = {str(rng.randint(1, min(spaces, 12))): bonus() for _ in range(rng.randint(0, 3))}
        return {"spaces": spaces, "width": widths, "bonuses": bonuses}

    def group():
        return {
            "persons": rng.sample(names.PERSONS, rng.randint(1, 2)),
            "bonuses": some(bonus, 3, 3),
        }

    goods = {good: some(lambda: _amount(rng, least=0), 0, 5) for good in names.GOODS}
    boxes = [good for good, row in goods.items() for _ in row]
    tent = rng.sample(boxes, 6) if len(boxes) >= 6 else []
    river = some(lambda: {"symbol": rng.choice(SYMBOLS)} | bonus(), 1, 6)
    karma, fame, money = some(lambda: _amount(rng, least=0), 0, 4), track(), track()
    return _province(rng, bonus) | {
        "game": "rajas",
        "name": "wild",
        "way_round": min(rng.randint(1, 30), sum(fame["width"] + money["width"]) - 1),
        "karma": karma,
        "start_karma": rng.randint(0, min(len(karma), 1)),
        "upgrades": some(bonus, 2, 2),
        "tents": [{good: tent.count(good) for good in goods} | {"bonus": bonus()}] * bool(tent),
        "palace": some(group, 0, 3),
        "river": river,
        "dice": {
            "purple": some(lambda: "+".join(rng.choices(names.GOODS, k=2)), 1, 2),
            "green": some(lambda: rng.choice(names.PIECES), 1, 4),
            "blue": some(lambda: rng.choice(river)["symbol"], 1, 2),
            "orange": some(lambda: rng.choice(names.PERSONS), 1, 4),
        },
        "goods": goods,
        "fame": fame,
        "money": money,
    }


def wild_positions(rng, players, most):
    """Each position of a game of random moves, chance steps included."""
    game = kibitz.new("rajas", players, rng.randrange(10**6), edition=wild_edition(rng))
    for _ in range(most):
        yield game
        if game.shares:
            return
        game = game.play(rng.choice(game.moves()))


def wild_combo(rng, turns, offered, most=30):
    """On a sheet that a short game has marked, which may be in the middle of a turn."""
    *_, game = wild_positions(rng, 2, min(rng.choice([1, 1, 12, 16, 30]), most))
    edition = game.edition

    def offer():
        colours = rng.choices([*names.COLOURS, "green", "blue"], k=offered)
        return sort_dice(
            list({Die(colour, rng.choice(edition.faces(colour))) for colour in colours})
        )

    offers = tuple(offer() for _ in range(turns))
    return Combo(edition, game.sheets[game.turn], offers, game.work, rng.random() < 0.5)


def wild_ending(rng):
    """The last round of a short game, if it has come to that."""
    return (game for game in wild_positions(rng, rng.randint(2, 3), 60) if game.last_round)


def wild_roads(rng):
    """Prices may rise or fall, a prize may be worth nothing, and roads may be drawn already."""

    def amount():
        return rng.choices([0, 1, 2, 3, 5, 99], [2, 3, 3, 2, 2, 1])[0]

    table = _province(rng, lambda: {"fame": amount(), "money": amount()})
    for site in table["legend"].values():
        site |= {"fame": amount()} if "building" in site else {"sells": rng.choice([1, 2, 3, 9])}
    rows = [row.split() for row in table["province"]]
    cells = {f"{'abcdefgh'[c]}{r + 1}": m for r, row in enumerate(rows) for c, m in enumerate(row)}
    table |= {
        "game": "rajas-roads",
        "roads": {next(c for c in cells if cells[c] == "R"): table.pop("residence")},
        "pieces": rng.choices(names.PIECES, k=rng.randint(0, 2)),
        "goods": {good: [amount() for _ in range(rng.randint(0, 4))] for good in names.GOODS},
        "weights": {"fame": amount(), "money": amount() or 1},
    }
    problem = kibitz.load(table)
    while moves := problem.moves():
        problem = problem.play(rng.choice(moves))
    land = [cell for cell, mark in cells.items() if mark != "#"]
    return kibitz.load(
        problem.to_dict()
        | {
            "pieces": rng.choices(names.PIECES, k=rng.randint(1, 4)),
            "order": rng.choice(["fixed", "free"]),
            "targets": rng.sample(land, min(len(land), rng.choice([0, 0, 0, 1, 2]))),
        }
    )


def pieces_combo(rng):
    """Three turns on a blank sheet whose river gives several pieces at once, and little else."""
    edition = wild_edition(rng) | _province(rng, lambda: {"money": rng.randint(1, 9)})

    def space():
        pieces = rng.sample(rng.choice([names.PIECES, names.PIECES[:2], names.PIECES[:2]]), 2)
        return rng.choice([dict.fromkeys(pieces, 1), {"money": rng.randint(1, 5)}])

    edition["river"] = [{"symbol": symbol} | space() for symbol in SYMBOLS * 2]
    edition["dice"]["blue"] = list(SYMBOLS)
    idle = edition["dice"]["purple"][:1]
    turns = [rng.sample([*SYMBOLS, *idle], rng.randint(1, 3)) for _ in range(3)]
    track = {"spaces": 60, "width": 1}
    edition |= {"fame": track, "money": track}
    return kibitz.load({"game": "rajas-combo", "edition": edition, "turns": turns})

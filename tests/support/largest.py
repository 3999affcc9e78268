"""Editions and positions with every count at its limit."""

from itertools import pairwise

import kibitz
from kibitz.games.touria.rules.names import COLOURS, STANDS
from support.stored import table_of

MINES = [f"m{n}" for n in range(1, 13)]
GOLDS = [str(gold) for gold in range(15, 21)]


def touria_edition():
    """One long road with the mines at its far end, so that the walks are few."""
    places = [*STANDS[-1:], *STANDS[:-2], *MINES, STANDS[-2]]
    items = {f"relic{n:02}": {"copies": 1, "door": True} for n in range(13)}
    return table_of("touria-edition") | {
        "name": "n" * 80,
        "free_steps": 40,
        "refill_below": 2,
        "mines": MINES,
        "roads": list(map(list, pairwise(places))),
        "doors": [{"royal": True}, *({"gold": n, "red": 20} for n in range(2, 21))],
        "start": {"hearts": 0, "gold": 20, "swords": 20, "elixirs": 20},
        "seat_bonus": [{"gold": 20, "swords": 20, "elixirs": 20}] * 4,
        "bag": dict.fromkeys(COLOURS, 99),
        "orders": {gold: [["red"]] * 98 + [["blue"] * 20] for gold in GOLDS},
        "items": items
        | {
            "wand": {"copies": 45, "door": True},
            "wings": {"steps": 20},
            "wish": {"pay": {"swords": 20}, "gain": {"hearts": 19, "gold": 20, "purple": 20}},
        },
        "layout": {},
    }


def race():
    return {
        "game": "touria-race",
        "edition": touria_edition(),
        "goal": 20,
        "pawn": "dragon",
        "die": "blue",
        "offer": ["wish", "wand"],
        "towers": {"nw": "trader", "ne": "thief", "se": "dragon", "sw": "fairy"},
        "mines": {"m1": "red, black", "m12": "blue, green"},
        "orders": dict.fromkeys(GOLDS, "red"),
        "hand": {"gold": 9999, "swords": 9999, "gems": "98 red", "items": ["wand"] * 44},
        "future": {
            "draws": "249 black, yellow",
            "rolls": "249 green, red",
            "items": ["wand"] * 250,
            "orders": {gold: [["red"]] * 250 for gold in GOLDS},
        },
    }


def rajas_edition():
    every = dict.fromkeys(("fame", "money", "karma", "tea", "silk", "spice"), 20)
    choices = dict.fromkeys(
        ("straight", "curve", "halves", "half", "goods", "sell", "upgrade", "palace"), 3
    )
    legend = {mark: {"building": mark * 40} for mark in "ABCDEFGH"}
    track = {"spaces": 250, "width": 20, "bonuses": {"250": {"karma": 20}}}
    persons = ["mogul", "maharani", "merchant", "raja", "builder", "portuguese"]
    return {
        "game": "rajas",
        "way_round": 9999,
        "karma": [20] * 30,
        "start_karma": 20,
        "province": ["ABCDEFGH"] * 7 + ["ABCDEFRa"],
        "legend": legend | {"a": {"market": "any", "sells": 3}},
        "residence": "NEW",
        "edges": [{"cell": "h8", "side": "E", **every}, {"cell": "h8", "side": "S", "sell": 3}],
        "upgrades": [every, every],
        "tents": [{"tea": 2, "silk": 2, "spice": 2, "bonus": {"fame": 20}}] * 12,
        "palace": [{"persons": persons, "bonuses": [every | choices] * 3}] * 12,
        "river": [{"symbol": "sun", "money": 20}] * 59 + [{"symbol": "moon", **every}],
        "dice": {
            "purple": ["tea+tea"] * 11 + ["spice+spice"],
            "green": ["straight", "halves"] * 5 + ["half", "curve"],
            "blue": ["sun"] * 11 + ["moon"],
            "orange": persons * 2,
        },
        "goods": {good: [20] * 24 for good in ("tea", "silk", "spice")},
        "fame": track,
        "money": track,
    }


def roads():
    rim = [(f"{column}12", "S") for column in "abcdefghijkl"]
    return {
        "game": "rajas-roads",
        "pieces": ["curve", "halves", "half"],
        "weights": {"fame": 99, "money": 99},
        "province": ["T" * 12] * 10 + ["T" * 11 + "a", "T" * 10 + "aR"],
        "roads": {"l12": "NW"},
        "legend": {"T": {"building": "temple", "fame": 99}, "a": {"market": "any", "sells": 9}},
        "edges": [{"cell": cell, "side": side, "fame": 99, "money": 99} for cell, side in rim],
        "goods": {good: [99] * 24 for good in ("tea", "silk", "spice")},
    }


def richest_tables():
    """Positions at the table with as many moves as can be."""
    rich = {"gold": 40, "swords": 9, "gems": "2 red, 2 green, purple"}
    house = kibitz.new("touria", 4, 1).to_dict()
    house["offer"] = ["key", "key"]
    house["players"][0] |= rich | {"items": ["boots"] * 3}

    # A chain of loops, each with a mine on either side, has a walk for every set of mines.
    stands = [*STANDS[-1:], *STANDS[:-1]]
    roads = list(map(list, pairwise(stands[6:])))
    for at, mine in enumerate(MINES):
        roads += [[stands[at // 2], mine], [mine, stands[at // 2 + 1]]]
    items = {f"boots{n:02}": {"copies": 3, "steps": 1 + n} for n in range(16)}
    edition = touria_edition() | {"roads": roads, "items": items, "free_steps": 3}
    large = kibitz.new("touria", 4, 1, edition=edition).to_dict()
    large["players"][0] |= rich | {"items": [*items]}

    rows = {f"{column}{row}": "EW" for column in "abcdefgh" for row in range(1, 9)}
    rows |= {f"g{row}": "NESW" for row in range(1, 8)} | {"g8": "NEW"}
    players = [{"roads": rows}, {}, {}, {}, {}]
    dice = ["tea+tea", "spice+spice", "halves", "halves", "sun", "moon", "mogul", "mogul"]
    sheet = {"game": "rajas", "edition": rajas_edition(), "players": players, "dice": dice}
    return {
        "a rich hand on the house edition": kibitz.load(house),
        "a map with 12 mines, and 16 items with steps": kibitz.load(large),
        "two halves in a full province of 8 by 8": kibitz.load(sheet).play("pick halves"),
    }

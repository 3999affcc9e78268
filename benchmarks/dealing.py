"""Fresh cases from a seed, as data that every release can load."""

import random
from typing import Any

import kibitz

Table = dict[str, Any]


def opening(seed: int) -> Table:
    """The race from a set-up, with the whole bag and every tile listed."""
    return kibitz.derive(kibitz.new("touria", 2, seed), seed=seed).problem.to_dict()


def middle(seed: int, hearts: range, gold: range) -> Table:
    """A race from the middle of a game, with a short future, as in `touria-race-deep`."""
    rng, race = random.Random(seed), opening(seed)
    future, towers = race["future"], kibitz.new("touria", 2, seed + 1)
    race["towers"] = kibitz.derive(towers).problem.to_dict()["towers"]
    race["pawn"] = rng.choice(sorted(race["towers"].values()))
    race["hand"] = {
        "hearts": rng.choice(hearts),
        "gold": rng.choice(gold),
        "swords": rng.randrange(3),
        "gems": future["draws"][-3:][: rng.randrange(4)],
        "items": future["items"][-2:][: rng.randrange(3)],
    }
    race["future"] = {
        "draws": future["draws"][: rng.randint(4, 12)],
        "rolls": future["rolls"][: rng.randint(1, 4)],
        "items": future["items"][:3],
        "orders": {gold: tiles[:2] for gold, tiles in future["orders"].items()},
    }
    return race


def deep(seed: int) -> Table:
    return middle(seed, range(3), range(8))


def late(seed: int) -> Table:
    return middle(seed, range(2, 5), range(2, 7))


def province(seed: int, shape: str) -> Table:
    """A lopsided one: a few `equal` prizes, a few `unequal` ones, or `dense` equal ones."""
    rng = random.Random(f"{shape} {seed}")
    side = rng.randint(6, 8)
    sites = rng.randint(side * 2, side * 3) if shape == "dense" else rng.randint(5, 10)
    marks = rng.choices("TFM" if shape == "unequal" else "T", k=sites)
    marks += "R" + "#" * rng.randint(0, 8)
    marks += "." * (side * side - len(marks))
    rng.shuffle(marks)
    row, column = divmod(marks.index("R"), side)
    weights = rng.choice([(0, 0, 2, 1), (1, 1, 4, 1), (2, 2, 2, 1)])
    return {
        "game": "rajas-roads",
        "order": rng.choice(["free", "free", "fixed"]),
        "pieces": rng.choices(
            ["straight", "curve", "halves", "half"], weights, k=rng.randint(14, 22)
        ),
        "province": [" ".join(marks[at : at + side]) for at in range(0, side * side, side)],
        "roads": {f"{'abcdefgh'[column]}{row + 1}": "NESW"},
        "legend": {
            "T": {"building": "temple", "fame": 1},
            "F": {"building": "fort", "fame": 2},
            "M": {"building": "mill", "fame": 5},
        },
    }


def crowded_sheet(seed: int) -> Table:
    """6 by 5 with no closed cell, a residence of four arms, and every kind of market."""
    rng = random.Random(f"sheet {seed}")
    marks = rng.choices("TFMP.tscaxy", [3, 3, 3, 3, 4, 1, 1, 1, 1, 1, 1], k=30)
    row, column = rng.randint(1, 3), rng.randint(1, 4)
    marks[6 * row + column] = "R"
    markets = zip("tscaxy", ("tea", "silk", "spice", "any", "alike", "different"), strict=True)
    rim = [(f"{letter}{n}", side) for letter in "abcdef" for n, side in ((1, "N"), (5, "S"))]
    rim += [(f"{letter}{n}", side) for n in range(1, 6) for letter, side in ("aW", "fE")]
    return {
        "game": "rajas-roads",
        "pieces": [],
        "province": [" ".join(marks[at : at + 6]) for at in range(0, 30, 6)],
        "roads": {f"{'abcdef'[column]}{row + 1}": "NESW"},
        "legend": {mark: {"building": mark, "fame": rng.randint(1, 3)} for mark in "TFMP"}
        | {mark: {"market": goods, "sells": rng.randint(1, 3)} for mark, goods in markets},
        "edges": [
            {"cell": cell, "side": side, "money": rng.randint(1, 7)}
            for cell, side in rng.sample(rim, 12)
        ],
        "goods": {
            good: sorted(rng.choices(range(2, 6), k=rng.randint(1, 4)))
            for good in ("tea", "silk", "spice")
        },
    }


def large_province(seed: int) -> Table:
    """8 by 8 with 16 to 24 pieces, as in `rajas-roads-large`. Odd seeds have a fixed order."""
    rng = random.Random(f"large {seed}")
    marks = rng.choices(".#TFMPtsca", [30, 3, 11, 11, 11, 11, 6, 6, 6, 6], k=64)
    row, column = rng.randint(1, 6), rng.randint(1, 6)
    marks[8 * row + column] = "R"
    rim = [(n, 0, "W") for n in range(8)] + [(n, 7, "E") for n in range(8)]
    rim += [(0, n, "N") for n in range(8)] + [(7, n, "S") for n in range(8)]
    rim = [(f"{'abcdefgh'[x]}{y + 1}", side) for y, x, side in rim if marks[8 * y + x] != "#"]
    markets = zip("tsca", ("tea", "silk", "spice", "any"), strict=True)
    prizes = [{"fame": 1}, {"fame": 2}, {"fame": 2}, {"money": 2}, {"money": 3}, {"money": 5}]
    return {
        "game": "rajas-roads",
        "order": "fixed" if seed % 2 else "free",
        "pieces": rng.choices(
            ["straight", "curve", "halves", "half"], [3, 3, 3, 1], k=rng.randint(16, 24)
        ),
        "province": [" ".join(marks[at : at + 8]) for at in range(0, 64, 8)],
        "roads": {f"{'abcdefgh'[column]}{row + 1}": rng.choice(["ES", "ESW", "NESW"])},
        "legend": {mark: {"building": mark, "fame": rng.randint(1, 3)} for mark in "TFMP"}
        | {mark: {"market": goods, "sells": rng.randint(1, 3)} for mark, goods in markets},
        "edges": [
            {"cell": c, "side": side} | rng.choice(prizes) for c, side in rng.sample(rim, 10)
        ],
        "goods": {
            good: sorted(rng.choices(range(2, 6), k=rng.randint(0, 4)))
            for good in ("tea", "silk", "spice")
        },
    }

"""Road problems for tests: plain ones to alter, random ones, and their answers by trying all."""

from functools import cache

import kibitz

LEGEND = {
    "T": {"building": "temple", "fame": 2},
    "F": {"building": "fort", "fame": 1},
    "t": {"market": "tea", "sells": 2},
    "s": {"market": "silk", "sells": 1},
    "a": {"market": "any", "sells": 2},
}


def road_table(**changes):
    return {
        "game": "rajas-roads",
        "pieces": ["straight", "curve", "halves", "half"],
        "order": "free",
        "province": ["T R t", "F . a", ". # s"],
        "roads": {"b1": "ESW"},
        "legend": LEGEND,
    } | changes


def problem(**changes):
    return kibitz.load(road_table(**changes))


def random_problem(rng, most_pieces=5, targets=False, rare=True):
    """Small enough to try everything. It may start with roads drawn and markets selling."""
    width, height = rng.choice([(2, 3), (3, 3), (4, 3), (3, 4), (5, 2), (4, 1)])
    cells = [f"{'abcde'[column]}{row + 1}" for row in range(height) for column in range(width)]
    marks = rng.choices("...TTFtsa#" + "xy" * rng.randint(0, 2 * rare), k=len(cells))
    home = rng.randrange(len(cells))
    marks[home] = "R"
    rim = [(cell, "N") for cell in cells[:width]] + [(cell, "S") for cell in cells[-width:]]
    rim += [(cell, "W") for cell in cells[::width]]
    rim += [(cell, "E") for cell in cells[width - 1 :: width]]
    start = problem(
        pieces=rng.choices(["straight", "curve", "curve", "halves"], k=rng.randint(0, 2)),
        province=["".join(marks[at : at + width]) for at in range(0, len(cells), width)],
        legend=LEGEND
        | {"x": {"market": "alike", "sells": rng.randint(1, 3)}}
        | {"y": {"market": "different", "sells": rng.randint(1, 3)}},
        roads={cells[home]: "".join(rng.sample("NESW", rng.randint(2, 4)))},
        edges=[
            {"cell": cell, "side": side, "fame": rng.randint(0, 2), "money": rng.randint(0, 4)}
            for cell, side in rng.sample(rim, rng.randint(0, 6))
        ],
        goods={
            good: rng.choices(range(6), k=rng.randint(0, 3)) for good in ("tea", "silk", "spice")
        },
        weights={"fame": rng.randint(0, 3), "money": rng.randint(1, 2)},
    )
    while start.moves():
        start = start.play(rng.choice(start.moves()))
    pieces = rng.choices(
        ["straight", "curve", "halves", "half"], [3, 4, 2, 1], k=rng.randint(1, most_pieces)
    )
    changes = {"pieces": pieces, "order": rng.choice(["fixed", "free"])}
    if targets:
        changes["targets"] = rng.sample(cells, rng.randint(1, 2))
    return kibitz.load(start.to_dict() | changes)


def every_network(start):
    """Each set of roads that can be drawn, with the fewest pieces that draw it."""
    fewest, layer = {start.roads: 0}, {start: 0}
    while layer:
        following = {}
        for position, used in layer.items():
            for move in position.moves():
                after, count = position.play(move), used + bool(move.arms)
                following[after] = min(count, following.get(after, count))
                fewest[after.roads] = min(count, fewest.get(after.roads, count))
        layer = following
    return fewest


@cache
def by_trying_everything(start):
    """(value, score) of the best line; None where the targets cannot be reached."""
    networks = every_network(start)
    if not start.targets:
        return (max(map(start.score, networks)),) * 2
    reaching = [
        (used, start.score(roads))
        for roads, used in networks.items()
        if set(start.targets) <= set(dict(roads))
    ]
    return min(reaching, key=lambda answer: (answer[0], -answer[1]), default=None)

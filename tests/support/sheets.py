"""A plain sheet of The Dice Charmers for rule tests, so that they do not depend on the house's."""

import kibitz

PLAIN = {
    "game": "rajas",
    "name": "plain",
    "way_round": 30,
    "karma": [0, 0, 2],
    "start_karma": 1,
    "province": ["T R t", "F a ."],
    "residence": "ESW",
    "edges": [
        {"cell": "a1", "side": "W", "money": 1},
        {"cell": "b2", "side": "S", "upgrade": 1, "curve": 1},
    ],
    "upgrades": [{"fame": 1}, {"fame": 3}],
    "tents": [{"tea": 2, "silk": 2, "spice": 2, "bonus": {"fame": 2}}],
    "palace": [{"persons": ["raja", "builder"], "bonuses": [{"money": 2}, {}, {"fame": 1}]}],
    "river": [
        {"symbol": "sun", "money": 1},
        {"symbol": "moon", "karma": 1},
        {"symbol": "sun", "money": 3},
        {"symbol": "moon", "palace": 1},
        {"symbol": "star", "sell": 2},
    ],
    "legend": {
        "T": {"building": "temple"},
        "F": {"building": "fort"},
        "t": {"market": "tea", "sells": 2},
        "a": {"market": "any", "sells": 1},
    },
    "dice": {
        "purple": ["tea+tea", "tea+silk", "silk+spice"],
        "green": ["straight", "curve", "curve", "halves"],
        "blue": ["sun", "moon", "star"],
        "orange": ["mogul", "maharani", "merchant", "raja", "builder", "portuguese"],
    },
    "goods": {"tea": [1, 2, 4], "silk": [2, 3], "spice": [1, 5]},
    "fame": {"spaces": 20, "width": 2, "bonuses": {"10": {"money": 2}}},
    "money": {"spaces": 40, "width": 1, "bonuses": {"12": {"karma": 1}}},
}
DICE = ["tea+tea", "tea+silk", "curve", "halves", "sun", "moon", "raja", "merchant"]


def combo(*dice, **sheet):
    """One turn for each die."""
    return kibitz.load(
        {"game": "rajas-combo", "edition": PLAIN, "turns": [[d] for d in dice], "sheet": sheet}
    )


def after(position, *moves):
    return position.replay(moves)[-1]


def table(players=3, **changes):
    listed = [{}] * players if isinstance(players, int) else players
    return kibitz.load(
        {"game": "rajas", "edition": PLAIN, "dice": DICE, "players": listed} | changes
    )


def check_a_random_line(combo, furthest, rng):
    """It must mark nothing beyond that sheet."""
    while moves := combo.moves():
        combo = combo.play(rng.choice(moves))
    sheet = combo.sheet
    assert all(map(int.__le__, sheet[:3], furthest[:3]))
    for name in ("goods", "sold", "levels", "palace"):
        assert all(map(int.__le__, getattr(sheet, name), getattr(furthest, name)))
    assert set(sheet.river) <= set(furthest.river)
    assert all(not arms & ~dict(furthest.roads)[cell] for cell, arms in sheet.roads)

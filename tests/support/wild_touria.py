"""Random editions of Touria that use all that a file may say, and positions on them.

Any gem can be in any price, an item can have several effects, a bag can be tiny or empty, and now
and then an amount is at its limit. The maps are small, so that the referee can try everything.
"""

from collections import Counter
from dataclasses import replace

import kibitz
from kibitz.games.touria.edition.tables import MAX_ANY, MAX_ITEM_AMOUNT, MAX_STACKS
from kibitz.games.touria.rules.names import ACTION_PLACES, COLOURS, GOODS, STANDS, TOWERS
from kibitz.games.touria.rules.walking import coloured
from kibitz.games.touria.table import flow


def _amount(rng):
    return rng.choices([1, 2, 3, MAX_ITEM_AMOUNT], [14, 5, 2, 1])[0]


def _goods(rng, names):
    goods = {name: _amount(rng) for name in rng.choices(names, k=rng.choice([0, 1, 1, 1, 2]))}
    if "any" in goods:
        goods["any"] = min(goods["any"], rng.choice([1, 1, 2, MAX_ANY]))
    return goods


def _item(rng, prices):
    if rng.random() < 0.05:
        return {"manual": True}
    effects = {
        "steps": _amount(rng),
        "turns": rng.choice([1, 1, 1, 2]),
        "flight": True,
        "rerolls": _amount(rng),
        "repeats": 1,
        "door": True,
    }
    item = dict(rng.sample(list(effects.items()), rng.choice([0, 0, 1, 1, 2])))
    if not item or rng.random() < 0.4:
        gains = [*GOODS, "any", "elixirs", *["hearts", "gold"] * 4]
        item |= {"pay": _goods(rng, prices), "gain": _goods(rng, gains)}
    return item


def _map(rng):
    """A ring or a chain, with some roads across."""
    mines = [f"m{n + 1}" for n in range(rng.choice([0, 1, 2, 2, 3, 3, 4]))]
    crossroads = ["x1"] * (rng.random() < 0.2)
    places = [*STANDS, *mines, *crossroads]
    rng.shuffle(places)
    pairs = list(zip(places, places[1:] + places[:1], strict=True))[rng.randint(0, 1) :]
    pairs += [rng.sample(places, 2) for _ in range(rng.choice([0, 0, 1, 2]))]
    roads = sorted({tuple(sorted(pair)) for pair in pairs})
    return {"mines": mines, "crossroads": crossroads, "roads": list(map(list, roads))}


def wild_edition(rng):
    """Its table, as a position's `edition` key takes it."""
    colours = [*rng.sample(COLOURS[:-1], rng.choice([1, 2, 2, 3, 5])), "black"]
    # The engines take other shortcuts where no item is paid for with gems.
    prices = ["hearts", "gold", "swords", "black", *[*colours, "any"] * rng.randint(0, 1)]
    items = {
        f"item{n}": _item(rng, prices) | {"copies": rng.choice([1, 1, 2, 3])}
        for n in range(rng.randint(0, 5))
    }
    sizes = rng.choice([[0, 1], [0, 1, 2], [1, 2, 3], [2, 4, 6], [4, 9, 99]])
    faces = rng.sample(ACTION_PLACES, 8) + rng.sample(ACTION_PLACES, 8)
    towers = {tower: faces[4 * n : 4 * n + 4] for n, tower in enumerate(TOWERS)}

    def tile():
        size = rng.choices([1, 2, 3, MAX_ITEM_AMOUNT], [10, 6, 2, 1])[0]
        return rng.choices(colours + ["any"] * (size <= MAX_ANY), k=size)

    def door():
        item = {"item": rng.choice(list(items))} if items and rng.random() < 0.2 else {}
        return _goods(rng, [*GOODS, "any", "elixirs"]) | item

    golds = rng.sample([1, 2, 3, 4, 6, MAX_ITEM_AMOUNT], rng.choice([0, 1, 2, 2, 3, MAX_STACKS]))
    return _map(rng) | {
        "game": "touria",
        "name": "wild",
        "free_steps": rng.choice([0, 1, 2, 2, 3, 3, 4, 40]),
        "refill_below": rng.randint(0, 2),
        "die": rng.choices([*colours, rng.choice(COLOURS)], k=rng.randint(1, 4)),
        "towers": towers,
        "turning": rng.choice(["clockwise", "anticlockwise"]),
        "start_towers": {tower: rng.choice(towers[tower]) for tower in TOWERS[: rng.randint(0, 4)]},
        "bag": {colour: rng.choice(sizes) for colour in colours},
        "orders": {
            str(gold): [tile() for _ in range(rng.choice([0, 1, 2, 2, 3]))] for gold in golds
        },
        "items": items,
        "doors": [{"royal": True}, *(door() for _ in range(rng.randint(0, 4)))],
        "start": _goods(rng, ["gold", "swords", "elixirs"]),
        "seat_bonus": [_goods(rng, ["gold", "elixirs"]) for _ in range(rng.randint(0, 4))],
        "rules": {rule: rng.random() < 0.7 for rule in ("castle_takes_goal", "dragon_takes_black")},
    }


def _some(rng, things, most):
    return rng.sample(things, rng.randint(0, min(most, len(things))))


def wild_race(rng, goals=(1, 2, 3, 4)):
    """Usually a few turns long, if it can be won."""
    edition = wild_edition(rng)
    edition["bag"] = dict.fromkeys(edition["bag"], 99)  # a race draws only from its future
    colours, goal = list(edition["bag"]), rng.choice(goals)
    items = [name for name, item in edition["items"].items() for _ in range(item["copies"])]
    rng.shuffle(items)
    offer = items[: rng.choice([0, 1, 2, 2])]
    stacks = {gold: tiles for gold, tiles in edition["orders"].items() if tiles}

    def gems(most):
        return rng.choices(colours, k=rng.randint(0, most))

    def mine():
        found = rng.choices(colours, k=rng.choice([0, 1, 2, 2]))
        return found[:1] if found == ["black", "black"] else found

    table = {
        "game": "touria-race",
        "edition": edition,
        "goal": goal,
        "pawn": rng.choice(STANDS),
        "die": rng.choice(edition["die"]),
        "offer": offer,
        "towers": {tower: rng.choice(faces) for tower, faces in edition["towers"].items()},
        "mines": {name: mine() for name in edition["mines"]},
        "orders": {gold: rng.choice(tiles) for gold, tiles in stacks.items()},
        "hand": {
            "hearts": rng.randint(0, goal),
            "gold": rng.randint(0, goal),
            "swords": rng.choice([0, 0, 1, 2]),
            "gems": gems(4),
            "items": _some(rng, items[2:], 2),
        },
        "future": {
            "draws": gems(8),
            "rolls": rng.choices(edition["die"], k=rng.randint(0, 4)),
            "items": _some(rng, items, 2) if offer else [],
            "orders": {gold: _some(rng, tiles, 2) for gold, tiles in stacks.items()},
        },
    }
    return kibitz.load(table)


def wild_table(rng, players):
    """At the start of a turn, with every player close to a low goal: that leaves few walks."""
    game = kibitz.new("touria", players, rng.randrange(10**6), edition=wild_edition(rng))
    table, goal = game.to_dict(), rng.randint(1, 3)
    gems, items = list(game.supply.gems), list(game.supply.items)
    for player in table["players"]:
        player |= {
            "hearts": max(goal - rng.choice([0, 0, 1, 1, 2, 3]), 0),
            "gold": max(goal - rng.choice([-1, 0, 0, 1, 2]), 0),
            "swords": rng.choice([0, 0, 0, 1, 2]),
            "gems": _some(rng, gems, 4),
            "items": _some(rng, items, 2),
        }
        for held, supply in (player["gems"], gems), (player["items"], items):
            for thing in held:
                supply.remove(thing)
        if min(player["hearts"], player["gold"]) >= goal and "black" not in player["gems"]:
            player[rng.choice(["hearts", "gold"])] = goal - 1
    return replace(kibitz.load(table | {"pawn": rng.choice(STANDS)}), goal=goal)


def wild_positions(rng, players, most):
    """Each position of a game of random moves, chance steps included."""
    game = kibitz.new("touria", players, rng.randrange(10**6), edition=wild_edition(rng), goal=5)
    for _ in range(most):
        yield game
        if game.shares:
            return
        game = game.play(rng.choice(game.moves()))


def wild_duel(rng):
    """The rival lacks what one more gem can buy, and the bag is nearly empty: refills decide."""
    edition = wild_edition(rng)
    while not edition["mines"]:
        edition |= _map(rng)
    colours = [*rng.sample(COLOURS[:-1], rng.choice([2, 2, 3])), "black"]
    edition |= {"bag": dict.fromkeys(colours, 9), "refill_below": rng.randint(1, 2)}
    edition |= {"free_steps": rng.choice([3, 4, 6]), "start": {"elixirs": 1}, "seat_bonus": []}
    edition["orders"] = {"2": [[rng.choice(colours)]]}
    table = kibitz.new("touria", 2, rng.randrange(10**6), edition=edition).to_dict()
    table["mines"] = {mine: [rng.choice(colours)] for mine in edition["mines"]}
    if edition["refill_below"] == 2:
        table["mines"] = {mine: [*gems, colours[0]] for mine, gems in table["mines"].items()}
    held = [rng.choices(colours, k=rng.randint(0, 1)), [rng.choice(colours[:-1])]]
    gems = Counter(rng.choices(colours, k=rng.choice([0, 1, 2, 2, 3, 3, 4, 12])))
    for some in *held, *table["mines"].values():
        gems.update(some)
    table["edition"]["bag"] = dict(gems)
    items = [name for name, item in edition["items"].items() for _ in range(item["copies"])]
    items = list((Counter(items) - Counter(table["offer"])).elements())
    rng.shuffle(items)
    mover, rival = table["players"]
    mover |= {"gems": held[0], "items": items[:1], "elixirs": rng.choice([2, 2, 1])}
    rival["elixirs"] = 2 - mover["elixirs"]
    hearts, gold = rng.choice([(0, 2), (0, 2), (2, 0)])
    rival |= {"gems": held[1], "items": _some(rng, items[1:], 1), "hearts": hearts, "gold": gold}
    return replace(kibitz.load(table | {"pawn": rng.choice(STANDS)}), goal=2)


def wild_ending(rng):
    """Each position of a game of random moves from where every player holds the goal."""
    game = wild_table(rng, rng.randint(2, 3))
    rich = tuple((good, 4 if good in ("hearts", "gold") else 1) for good in GOODS[:-1])
    hands = (one.hand._replace(gems=coloured(one.hand.gems)).gain(rich) for one in game.players)
    players = (one._replace(hand=hand) for one, hand in zip(game.players, hands, strict=True))
    game = flow.settled(replace(game, players=tuple(players)))
    while not game.shares:
        yield game
        game = game.play(rng.choice(game.moves()))

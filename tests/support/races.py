"""Races for tests: plain ones to alter, and random ones on random editions."""

import tomllib

import kibitz
from kibitz.games.touria.edition.file import house_text
from kibitz.games.touria.rules.names import ACTION_PLACES, COLOURS, GOODS, STANDS, TOWERS


def house_table(**changes):
    return tomllib.loads(house_text()) | changes


def race_table(**changes):
    """A bare board: the pawn at the goldsmith, no gems, no tiles and no future."""
    return {
        "game": "touria-race",
        "pawn": "goldsmith",
        "die": "blue",
        "towers": {"nw": "goldsmith", "ne": "trader", "se": "dragon", "sw": "thief"},
    } | changes


def race(**changes):
    return kibitz.load(race_table(**changes))


def race_at(place, **changes):
    """A race in which the pawn stands at `place`, and exactly one tower shows it."""
    faces = house_table()["towers"]
    tower = next(tower for tower in TOWERS if place in faces[tower])
    towers = {t: next(face for face in faces[t] if face != place) for t in TOWERS}
    return race(pawn=place, towers=towers | {tower: place}, **changes)


def random_edition(rng, rare=True):
    mines = [f"m{n}" for n in range(1, rng.randint(2, 6) + 1)]
    ring = rng.sample([*STANDS, *mines], len(STANDS) + len(mines))
    roads = {frozenset(pair) for pair in zip(ring, ring[1:] + ring[:1], strict=True)}
    roads |= {frozenset(rng.sample(ring, 2)) for _ in range(rng.randint(0, 2))}
    faces = rng.sample(ACTION_PLACES, 8) + rng.sample(ACTION_PLACES, 8)

    def goods():
        names = rng.sample([*GOODS, "gold", "swords", "black", "hearts"], rng.randint(0, 2))
        return {name: rng.randint(1, 2) for name in names}

    def tile():
        return rng.choices([*COLOURS, "red", "green"], k=rng.randint(1, 3))

    items = house_table()["items"]
    if rng.random() < 0.6:
        items = {
            f"item{n}": {
                "copies": 9,
                "steps": rng.choice([0, 0, 1, 2]),
                "pay": goods(),
                "gain": goods(),
            }
            for n in range(rng.randint(1, 5))
        }
    edition = house_table(
        name="random",
        free_steps=rng.randint(1, 4),
        refill_below=rng.choice([0, 1, 1, 2, 2]),
        mines=mines,
        roads=sorted(sorted(road) for road in roads),
        towers={tower: faces[4 * n : 4 * n + 4] for n, tower in enumerate(TOWERS)},
        orders={
            str(gold): [tile(), tile(), tile()]
            for gold in rng.sample(range(1, 8), rng.randint(1, 3))
        },
        items={name: item | {"copies": 9} for name, item in items.items()},
        bag=dict.fromkeys(COLOURS, 50),
        layout={},
    )
    return with_rare_keys(edition, rng) if rare and rng.random() < 0.5 else edition


def with_rare_keys(edition, rng, share=0.5):
    """With that share of the keys that the house edition has no use for."""
    effects = [
        {"turns": rng.choice([1, 1, 2])},
        {"flight": True},
        {"rerolls": rng.randint(1, 2)},
        {"repeats": 1},
        {"pay": {"any": 1}, "gain": {rng.choice(["hearts", "gold"]): 2}},
        {"gain": {"any": rng.randint(1, 2), "elixirs": 1}, "pay": rng.choice([{}, {"any": 1}])},
    ]
    items = edition["items"]
    for number, effect in enumerate(effects):
        if rng.random() < share:
            other = rng.choice([{}, {}, {}, {"steps": 1}, {"gain": {"gold": 1}}, *effects[:4]])
            items[f"rare{number}"] = other | effect
    if rng.random() < share:
        items["riddle"] = {"manual": True}
    for item in items.values():
        item["copies"] = 60 // len(items)
    if rng.random() < share:
        for tiles in edition["orders"].values():
            rng.choice(tiles)[rng.randint(0, 1) :] = ["any"] * rng.randint(1, 2)
    if rng.random() < share:
        one, other = edition["roads"].pop(rng.randrange(len(edition["roads"])))
        edition["crossroads"] = ["x1"]
        edition["roads"] += [[one, "x1"], ["x1", other]]
    optional = {
        "turning": "anticlockwise",
        "start_towers": {tower: rng.choice(faces) for tower, faces in edition["towers"].items()},
        "start": {"gold": 3, "elixirs": 1, rng.choice(COLOURS): 1},
        "seat_bonus": [{}, {"gems": [rng.choice(COLOURS)]}],
        "rules": {
            "castle_takes_goal": rng.random() < 0.3,
            "dragon_takes_black": rng.random() < 0.3,
        },
        "doors": [{"royal": True}, {}, {"elixirs": 1}, {"any": 1, "red": 1}, {"any": 2}]
        + [{"item": name} for name in rng.choices(list(items), k=3)],
    }
    return edition | {key: value for key, value in optional.items() if rng.random() < share}


def random_race(rng, goals=(2, 3, 4), rare=True):
    """A small race, usually a few turns long; two in three are on a random edition."""
    edition = (
        house_table(bag=dict.fromkeys(COLOURS, 50))
        if rng.random() < 1 / 3
        else random_edition(rng, rare)
    )
    kinds = list(edition["items"])
    for item in edition["items"].values():
        item["copies"] = min(9, 60 // len(kinds))

    def gems(most):
        return rng.choices([*COLOURS, "black", "red"], k=rng.randint(0, most))

    def mine():
        found = gems(2)
        return found[:1] if found == ["black", "black"] else found

    goal = rng.choice(goals)
    offer = rng.choices(kinds, k=rng.randint(0, 2))
    orders = {
        gold: rng.choice(tiles) for gold, tiles in edition["orders"].items() if rng.random() < 0.8
    }
    return kibitz.load(
        {
            "game": "touria-race",
            "edition": edition,
            "goal": goal,
            "pawn": rng.choice(STANDS),
            "die": rng.choice(COLOURS),
            "offer": offer,
            "towers": {tower: rng.choice(faces) for tower, faces in edition["towers"].items()},
            "mines": {name: mine() for name in edition["mines"]},
            "orders": orders,
            "hand": {
                "hearts": rng.randint(0, goal - 1),
                "gold": rng.randint(0, goal),
                "swords": rng.choice([0, 0, 1, 2]),
                "gems": gems(4),
                "items": rng.choices(kinds, k=rng.randint(0, 2)),
            },
            "future": {
                "draws": gems(8),
                "rolls": gems(3),
                "items": rng.choices(kinds, k=rng.randint(0, 2)) if offer else [],
                "orders": {
                    gold: rng.choices(edition["orders"][gold], k=rng.randint(0, 2))
                    for gold in orders
                },
            },
        }
    )

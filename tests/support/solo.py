"""Solo games for tests, and the best chance to finish by trying everything with the referee."""

from fractions import Fraction
from functools import cache

import kibitz
from kibitz.games.touria.rules.names import COLOURS, STANDS
from support.races import house_table, random_edition
from support.touria import read, table_dict
from support.trials import TooFarError

BETWEEN_TURNS = ("walk", "restock", "refill")


def solo(place="swordmaster", hand=(), **changes):
    table = table_dict(place, hand, **changes)
    return read(table | {"players": table["players"][:1]})


def small_solo(rng):
    """A turn or two from a low goal. With few colours, the referee can try everything."""
    edition = random_edition(rng) if rng.random() < 0.7 else house_table()
    colours = [*rng.sample(COLOURS[:-1], 2), "black"]
    edition["bag"] = {colour: rng.randint(2, 9) * (colour in colours) for colour in COLOURS}
    edition["die"] = rng.choices(colours, k=3)
    edition["start"] = {"gold": rng.randint(0, 2), "swords": rng.choice([0, 0, 0, 1])}
    edition["seat_bonus"] = []
    edition["free_steps"] = min(edition["free_steps"], 3)
    edition["orders"] = {
        gold: [rng.choices([*colours, "any"], k=rng.randint(1, 2)) for _ in tiles[:2]]
        for gold, tiles in edition["orders"].items()
    }
    for item in edition["items"].values():
        item["copies"] = rng.randint(1, 2)
    game = kibitz.new("touria", 1, rng.randrange(10**6), edition=edition)
    table, goal = game.to_dict(), rng.randint(2, 4)
    table["players"][0] |= {
        "hearts": rng.randint(goal - 2, goal),
        "gems": rng.sample(game.supply.gems, min(len(game.supply.gems), rng.randint(0, 3))),
        "items": rng.sample(game.supply.items, min(len(game.supply.items), rng.randint(0, 1))),
    }
    return kibitz.load(table | {"goal": goal, "pawn": rng.choice(STANDS)})


def turns_after(before, after, turns):
    return turns - (after.step.name in BETWEEN_TURNS and before.step.name not in BETWEEN_TURNS[1:])


def trying_everything(steps, worth=lambda turns: 1):
    """A function of a position and its turns: the most that finishing is `worth` on average."""

    @cache
    def value(here, turns):
        nonlocal steps
        if here.shares or not turns:
            return Fraction(worth(turns) if here.shares else 0)
        found = []
        for move in here.moves():
            if (steps := steps - 1) < 0:
                raise TooFarError
            after = here.play(move)
            found.append(
                getattr(move, "probability", 1) * value(after, turns_after(here, after, turns))
            )
            if found[-1] == worth(turns):
                break
        return sum(found) if here.at_chance else max(found)

    return value


def finish_is_right(position, turns, steps):
    """Whether the referee got through. The kernel must then agree, and its move must be a best."""
    value = trying_everything(steps)
    try:
        expected = value(position, turns)
        odds = kibitz.odds.finish(position, turns)
        assert odds.value == expected
        if expected and position.mover is not None:
            after = position.play(odds.move)
            assert value(after, turns_after(position, after, turns)) == expected
    except TooFarError:
        return None
    return expected

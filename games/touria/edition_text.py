"""An edition of Touria as text."""

from collections import Counter
from collections.abc import Iterable

from kibitz.games.core.words import counted, labelled, listing
from kibitz.games.touria.edition import Edition, Item
from kibitz.games.touria.hand import say_goods
from kibitz.games.touria.names import TOWERS
from kibitz.games.touria.text import door_name, tile_name


def edition_text(edition: Edition) -> str:
    """A summary to compare with the box."""
    graph = edition.map.graph
    bonuses = [
        f"player {n}: {say_goods(b.goods)} more"
        for n, b in enumerate(edition.seat_bonus, 1)
        if any(b)
    ]
    refill = f"a mine with fewer than {counted(edition.refill_below, 'gem')} is filled up to two"
    towers = zip(TOWERS, edition.towers, strict=True)
    rows = [
        ("Start", [say_goods(edition.start.goods), *bonuses]),
        ("Steps", [f"{edition.free_steps} free"]),
        ("Bag", [say_goods(edition.bag)]),
        ("Die", [", ".join(edition.die)]),
        ("Mines", [", ".join(edition.mines) or "none"]),
        ("Refill", [refill if edition.refill_below else "never"]),
        ("Roads", [f"{place}: {', '.join(graph[place])}" for place in sorted(graph)]),
        ("Towers", [f"{tower} {', '.join(faces)}" for tower, faces in towers]),
        ("Orders", [f"{n} gold: {_tally(map(tile_name, tiles))}" for n, tiles in edition.stacks]),
        ("Items", [f"{item.copies} x {item.name}: {say_item(item)}" for item in edition.items]),
        ("Doors", [_tally(map(door_name, edition.doors))]),
        ("Rules", special_rules(edition)),
    ]
    return f"Touria, edition {edition.name}\n\n{labelled(rows)}"


def special_rules(edition: Edition) -> list[str]:
    """Where it differs from the rules that an edition has by default."""
    faces = listing(f"{tower} {face}" for tower, face in edition.start_towers)
    rules = {
        "The towers turn anticlockwise.": not edition.clockwise,
        f"At set-up south sees {faces}.": faces,
        f"Crossroads: {listing(edition.crossroads)}.": edition.crossroads,
        "A player keeps the goal's hearts and gold in the castle.": not edition.castle_takes_goal,
        "The dragon takes no black gem.": not edition.dragon_takes_black,
    }
    return [rule for rule, applies in rules.items() if applies]


def _tally(names: Iterable[str]) -> str:
    counts = Counter(names).items()
    return ", ".join(name if n == 1 else f"{name} ({n} times)" for name, n in counts) or "none"


def say_item(item: Item) -> str:
    gain = tuple(good for good in (*item.gain, ("elixirs", item.elixirs)) if good[1])
    trade = [f"{verb} {say_goods(g)}" for verb, g in (("pay", item.pay), ("gain", gain)) if g]
    effects = [
        item.steps and counted(item.steps, "more step"),
        item.turns and f"{counted(item.turns, 'free turn')} of a tower",
        item.flight and "fly straight to the tower's place",
        item.rerolls and f"{counted(item.rerolls, 'more roll')} at the dragon",
        item.repeats and "do an action again",
        item.door and "meets a door's demand",
        ", ".join(trade),
        item.manual and "you enter its effect yourselves",
    ]
    return "; ".join(str(effect) for effect in effects if effect) or "no use"

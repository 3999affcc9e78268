"""An edition of Touria as text."""

from collections import Counter
from collections.abc import Iterable

from kibitz.games.core.words import counted, labelled
from kibitz.games.touria.edition import Edition, Item, Start
from kibitz.games.touria.hand import say_goods
from kibitz.games.touria.names import TOWERS
from kibitz.games.touria.text import door_name, tile_name


def edition_text(edition: Edition) -> str:
    """A summary to compare with the box."""
    graph = edition.map.graph
    bonuses = [
        f"player {n}: {_start(b)} more" for n, b in enumerate(edition.seat_bonus, 1) if any(b)
    ]
    refill = f"a mine with fewer than {counted(edition.refill_below, 'gem')} is filled up to two"
    towers = zip(TOWERS, edition.towers, strict=True)
    rows = [
        ("Start", [_start(edition.start), *bonuses]),
        ("Steps", [f"{edition.free_steps} free"]),
        ("Bag", [say_goods(edition.bag)]),
        ("Die", [", ".join(edition.die)]),
        ("Mines", [", ".join(edition.mines) or "none"]),
        ("Refill", [refill if edition.refill_below else "never"]),
        ("Roads", [f"{place}: {', '.join(graph[place])}" for place in sorted(graph)]),
        ("Towers", [f"{tower} {', '.join(faces)}" for tower, faces in towers]),
        ("Orders", [f"{n} gold: {_tally(map(tile_name, tiles))}" for n, tiles in edition.stacks]),
        ("Items", [f"{item.copies} x {item.name}: {_effect(item)}" for item in edition.items]),
        ("Doors", [_tally(map(door_name, edition.doors))]),
    ]
    return f"Touria, edition {edition.name}\n\n{labelled(rows)}"


def _start(start: Start) -> str:
    goods = tuple(zip(("hearts", "gold", "swords"), start, strict=False))
    elixirs = (("elixir" if start.elixirs == 1 else "elixirs", start.elixirs),)
    return say_goods(tuple(good for good in goods + elixirs if good[1]))


def _tally(names: Iterable[str]) -> str:
    counts = Counter(names).items()
    return ", ".join(name if n == 1 else f"{name} ({n} times)" for name, n in counts) or "none"


def _effect(item: Item) -> str:
    effects = [
        item.steps and counted(item.steps, "more free step"),
        item.door and "opens another door",
        item.pay and f"pay {say_goods(item.pay)}",
        item.gain and f"gain {say_goods(item.gain)}",
    ]
    return "; ".join(str(effect) for effect in effects if effect) or "no effect"

"""An edition of Touria as text."""

from collections import Counter
from collections.abc import Iterable

from kibitz.games.core.language import tr, trc, trn
from kibitz.games.core.words import labelled, listing
from kibitz.games.touria.rules.edition import Edition, Item
from kibitz.games.touria.rules.hand import say_good, say_goods
from kibitz.games.touria.rules.names import (
    TOWERS,
    say_item_name,
    say_place,
    say_places,
    say_tile,
    say_word,
    say_words,
)
from kibitz.games.touria.rules.text import say_door


def edition_text(edition: Edition) -> str:
    """A summary to compare with the box."""
    graph = edition.map.graph
    bonuses = [
        tr("player {number}: {goods} more", number=n, goods=say_goods(bonus.goods))
        for n, bonus in enumerate(edition.seat_bonus, 1)
        if any(bonus)
    ]
    refill = trn(
        "a mine with fewer than {n} gem is filled up to two",
        "a mine with fewer than {n} gems is filled up to two",
        edition.refill_below,
    )
    roads = [
        f"{say_place(place)}: {say_places(graph[place])}" for place in sorted(graph, key=say_place)
    ]
    towers = [
        f"{say_word(tower)} {say_places(faces)}"
        for tower, faces in zip(TOWERS, edition.towers, strict=True)
    ]
    orders = [
        f"{say_good('gold', n)}: {_tally(map(say_tile, tiles))}" for n, tiles in edition.stacks
    ]
    items = [f"{it.copies} x {say_item_name(it.name)}: {say_item(it)}" for it in edition.items]
    rows = [
        (trc("touria", "Start"), [say_goods(edition.start.goods), *bonuses]),
        (trc("touria", "Steps"), [trc("steps", "{count} free", count=edition.free_steps)]),
        (trc("touria", "Bag"), [say_goods(edition.bag)]),
        (trc("touria", "Die"), [say_words(edition.die)]),
        (trc("touria", "Mines"), [", ".join(edition.mines) or trc("things", "none")]),
        (trc("touria", "Refill"), [refill if edition.refill_below else tr("never")]),
        (trc("touria", "Roads"), roads),
        (trc("touria", "Towers"), towers),
        (trc("touria", "Orders"), orders),
        (trc("touria", "Items"), items),
        (trc("touria", "Doors"), [_tally(map(say_door, edition.doors))]),
        (trc("touria", "Rules"), special_rules(edition)),
    ]
    return tr("Touria, edition {name}", name=edition.name) + f"\n\n{labelled(rows)}"


def special_rules(edition: Edition) -> list[str]:
    """Where it differs from the rules that an edition has by default."""
    faces = listing(f"{say_word(tower)} {say_place(face)}" for tower, face in edition.start_towers)
    rules = {
        tr("The towers turn anticlockwise."): not edition.clockwise,
        tr("At set-up south sees {faces}.", faces=faces): faces,
        tr("Crossroads: {names}.", names=listing(edition.crossroads)): edition.crossroads,
        tr(
            "A player keeps the goal's hearts and gold in the castle."
        ): not edition.castle_takes_goal,
        tr("The dragon takes no black gem."): not edition.dragon_takes_black,
    }
    return [rule for rule, applies in rules.items() if applies]


def _tally(names: Iterable[str]) -> str:
    counted = (
        name if n == 1 else tr("{name} ({count} times)", name=name, count=n)
        for name, n in Counter(names).items()
    )
    return ", ".join(counted) or trc("things", "none")


def say_item(item: Item) -> str:
    """What it does."""
    gain = tuple(good for good in (*item.gain, ("elixirs", item.elixirs)) if good[1])
    trade = [trc("item", "pay {goods}", goods=say_goods(item.pay))] if item.pay else []
    trade += [trc("item", "gain {goods}", goods=say_goods(gain))] if gain else []
    effects = [
        item.steps and trn("{n} more step", "{n} more steps", item.steps),
        item.turns and trn("{n} free turn of a tower", "{n} free turns of a tower", item.turns),
        item.flight and tr("fly straight to the tower's place"),
        item.rerolls
        and trn("{n} more roll at the dragon", "{n} more rolls at the dragon", item.rerolls),
        item.repeats and tr("do an action again"),
        item.door and tr("meets a door's demand"),
        ", ".join(trade),
        item.manual and tr("you enter its effect yourselves"),
    ]
    return "; ".join(str(effect) for effect in effects if effect) or tr("no use")

"""Counting the components: nothing may appear, and nothing may get lost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from kibitz.games.core.errors import Fault
from kibitz.games.touria.names import COLOURS
from kibitz.games.touria.table.state import TouriaState, starting_goods
from kibitz.games.touria.text import door_name, tile_name


def faults(position: TouriaState) -> list[str]:
    """Each way in which the position differs from the contents of the box."""
    return [str(fault) for fault in miscounts(position)]


def miscounts(game: TouriaState) -> Iterator[Fault]:
    """Play updates the supply apart from the hands and the board, so this count checks it."""
    edition, board, supply = game.edition, game.board, game.supply
    hands = [player.hand for player in game.players]

    gems = [*supply.gems, *game.step.drawn, *["black"] * supply.gone]
    gems += [gem for heap in (*board.mines, *(hand.gems for hand in hands)) for gem in heap]
    yield from _compare("gems", gems, dict(edition.bag))
    for colour, count in zip(COLOURS, supply.bag, strict=True):
        if count < 0:
            yield Fault("gems", f"the bag holds {count} {colour}")

    items = [*supply.items, *supply.used, *board.offer]
    items += [name for hand in hands for name in hand.items]
    yield from _compare("items", items, {item.name: item.copies for item in edition.items})

    for at, stack in enumerate(edition.stacks):
        tiles = filter(None, (board.orders[at], *supply.orders[at], *supply.under[at]))
        box = Counter(map(tile_name, stack.tiles))
        yield from _compare(f"orders.{stack.gold}", map(tile_name, tiles), box)

    doors = map(door_name, supply.closed + supply.opened)
    yield from _compare("doors", doors, Counter(map(door_name, edition.doors)))

    held = sum(player.elixirs for player in game.players)
    dealt = sum(starting_goods(edition, at, len(hands)).elixirs for at in range(len(hands)))
    if held != dealt and edition.keeps_elixirs and not game.resigned:
        yield Fault(
            "players", f"elixirs only change hands: {dealt} were dealt, but {held} are held"
        )
    for seat, hand, elixirs, *_ in game.players:
        if min(hand.hearts, hand.gold, hand.swords, elixirs) < 0:
            yield Fault("players", f"{seat} holds less than none of something")


def _compare(where: str, things: Iterable[str], box: Mapping[str, int]) -> Iterator[Fault]:
    found = Counter(things)
    for name in {**box, **found}:
        if found[name] != box.get(name, 0):
            yield Fault(where, f"{name}: {found[name]} counted, but the box has {box.get(name, 0)}")

"""Counting the components: nothing may appear, and nothing may get lost."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from kibitz.games.core.errors import Fault
from kibitz.games.core.language import tr
from kibitz.games.touria.labels import (
    say_item_name,
    say_tile,
    say_word,
)
from kibitz.games.touria.names import COLOURS
from kibitz.games.touria.table.state import TouriaState, starting_goods
from kibitz.games.touria.text import say_door

T = TypeVar("T")


def faults(position: TouriaState) -> list[str]:
    """Each way in which the position differs from the contents of the box."""
    return [str(fault) for fault in miscounts(position)]


def miscounts(game: TouriaState) -> Iterator[Fault]:
    """Play updates the supply apart from the hands and the board, so this count checks it."""
    edition, board, supply = game.edition, game.board, game.supply
    hands = [player.hand for player in game.players]

    gems = [*supply.gems, *game.step.drawn, *["black"] * supply.gone]
    gems += [gem for heap in (*board.mines, *(hand.gems for hand in hands)) for gem in heap]
    yield from _compare("gems", gems, dict(edition.bag), say_word)
    for colour, count in zip(COLOURS, supply.bag, strict=True):
        if count < 0:
            yield Fault(
                "gems", tr("the bag holds {count} {colour}", count=count, colour=say_word(colour))
            )

    items = [*supply.items, *supply.used, *board.offer]
    items += [name for hand in hands for name in hand.items]
    yield from _compare(
        "items", items, {item.name: item.copies for item in edition.items}, say_item_name
    )

    for at, stack in enumerate(edition.stacks):
        tiles = filter(None, (board.orders[at], *supply.orders[at], *supply.under[at]))
        yield from _compare(f"orders.{stack.gold}", tiles, Counter(stack.tiles), say_tile)

    yield from _compare("doors", supply.closed + supply.opened, Counter(edition.doors), say_door)

    held = sum(player.elixirs for player in game.players)
    dealt = sum(starting_goods(edition, at, len(hands)).elixirs for at in range(len(hands)))
    if held != dealt and edition.keeps_elixirs and not game.resigned:
        yield Fault(
            "players",
            tr(
                "elixirs only change hands: {dealt} were dealt, but {held} are held",
                dealt=dealt,
                held=held,
            ),
        )
    for seat, hand, elixirs, *_ in game.players:
        if min(hand.hearts, hand.gold, hand.swords, elixirs) < 0:
            yield Fault(
                "players", tr("{player} holds less than none of something", player=say_word(seat))
            )


def _compare(
    where: str, things: Iterable[T], box: Mapping[T, int], say: Callable[[T], str]
) -> Iterator[Fault]:
    found = Counter(things)
    for name in {**box, **found}:
        if found[name] != box.get(name, 0):
            yield Fault(
                where,
                tr(
                    "{thing}: {count} counted, but the box has {in_box}",
                    thing=say(name),
                    count=found[name],
                    in_box=box.get(name, 0),
                ),
            )

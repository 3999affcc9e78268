"""What lies open on the board."""

from typing import NamedTuple, TypeVar

from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Gems
from kibitz.games.touria.rules.names import FACES, TOWERS

OFFER = 2  # the items that the fairy shows
T = TypeVar("T")


def replaced(things: tuple[T, ...], at: int, thing: T) -> tuple[T, ...]:
    return (*things[:at], thing, *things[at + 1 :])


class Board(NamedTuple):
    pawn: str
    towers: tuple[int, ...]  # which face of each tower the player on turn sees
    die: str
    mines: tuple[Gems, ...]  # in the edition's order, each sorted
    offer: tuple[str, ...]  # sorted
    orders: tuple[Gems, ...]  # the open tile of each of the edition's stacks; () for none

    def shows(self, edition: Edition, tower: str) -> str:
        at = TOWERS.index(tower)
        return edition.towers[at][self.towers[at]]

    def turned(self, tower: str) -> "Board":
        at = TOWERS.index(tower)
        towers = replaced(self.towers, at, (self.towers[at] + 1) % FACES)
        return Board(self.pawn, towers, *self[2:])

    def with_order(self, stack: int, tile: Gems) -> "Board":
        return self._replace(orders=replaced(self.orders, stack, tile))

    def with_offer(self, item: str) -> "Board":
        return self._replace(offer=tuple(sorted((*self.offer, item))))

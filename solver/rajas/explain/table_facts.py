"""The facts of The Dice Charmers at the table. Their sentences are in `table_wording.py`."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from kibitz.games.core.position import Move
from kibitz.solver.explain.facts import Fact, Thing
from kibitz.solver.explain.table_facts import Cause, Hope, Standing, Things
from kibitz.solver.rajas.explain.rendering import Rendered

if TYPE_CHECKING:
    from kibitz.games.rajas.rules.edition import Die
    from kibitz.games.rajas.rules.grid import Cell
    from kibitz.games.rajas.rules.province import Building, Edge, Market, Prize


@dataclass(frozen=True)
class Marked(Rendered, Thing):
    """`what` is "fame", "money", "karma" or a good; or with a name "road", "upgrade" or "visit"."""


@dataclass(frozen=True)
class KarmaHope(Rendered, Hope):
    """If `better`, the engine prefers each of these faces to every die that could be picked."""

    kind = "karma_hope"
    dice: "tuple[Die, ...]"  # the best first
    better: bool


@dataclass(frozen=True)
class Reroll(Rendered, Cause):
    """The chance that a reroll shows a face that the engine prefers to `die`."""

    kind = "reroll"
    own: bool  # this move rerolls; otherwise the worse one does
    die: "Die"
    dice: "tuple[Die, ...]"
    chance: Fraction


@dataclass(frozen=True)
class Ending(Rendered, Cause):
    """One of the two turns crosses the tracks, and so makes this round the last."""

    kind = "ending"
    crosses: bool
    lead: int  # after that turn, over the best of the others


@dataclass(frozen=True)
class Pick(Rendered, Fact):
    """A turn that a player is expected to take with a die."""

    kind = "pick"
    seat: int
    player: str
    die: "Die"
    steps: tuple[Move, ...]
    got: Things
    paid: Things


@dataclass(frozen=True)
class TakesDie(Rendered, Cause):
    """The worse move leaves a rival this pick, and this one does not."""

    kind = "takes_die"
    pick: Pick


@dataclass(frozen=True)
class LeavesDie(Rendered, Cause):
    """This move leaves the player's own later pick on the table, and the worse one does not."""

    kind = "leaves_die"
    pick: Pick


@dataclass(frozen=True)
class Target(Rendered, Fact):
    """The fewest pieces to a site or a prize after each turn. None where there is no way."""

    kind = "target"
    cell: "Cell"
    what: "Building | Market | Edge"
    pieces: int
    otherwise: int | None
    taken: bool  # by the worse turn


@dataclass(frozen=True)
class Nearer(Rendered, Cause):
    kind = "nearer"
    targets: tuple[Target, ...]


@dataclass(frozen=True)
class Upgraded(Rendered, Cause):
    kind = "upgraded"
    building: str
    level: int
    left: int  # such buildings that a road can still reach
    pieces: int  # to the nearest


@dataclass(frozen=True)
class Stock(Rendered, Cause):
    """What the goods in stock sell for, after each turn."""

    kind = "stock"
    money: int
    otherwise: int


@dataclass(frozen=True)
class Buyer(Rendered, Cause):
    """It has more of a good, and the nearest market for that good alone is so far away."""

    kind = "buyer"
    good: str
    cell: "Cell"
    pieces: int


@dataclass(frozen=True)
class Bonus(Rendered, Cause):
    """So many more sales, visits or upgrades earn a prize that is further off otherwise."""

    kind = "bonus"
    by: str  # "sales", "visits" or "upgrades"
    missing: int
    prize: "Prize"
    persons: tuple[str, ...] = ()


@dataclass(frozen=True)
class FreeBoxes(Rendered, Cause):
    kind = "free_boxes"
    person: str
    boxes: int


@dataclass(frozen=True)
class RiverLeft(Rendered, Cause):
    """The spaces ahead of the ship, after each turn."""

    kind = "river_left"
    spaces: int
    otherwise: int


@dataclass(frozen=True)
class NextSpace(Rendered, Cause):
    """What a blue die brings next, after each turn."""

    kind = "next_space"
    die: "Die"
    prize: "Prize"
    otherwise: "Prize"


@dataclass(frozen=True)
class Tracks(Rendered, Standing):
    json_keys = ("gap", "lead", "parts")
    gap: int  # the width that the tracks need to cross
    lead: int  # over the best of the others

"""Touria's facts at the table. Their sentences are in `table_wording.py`."""

from dataclasses import dataclass
from fractions import Fraction

from kibitz.games.core.position import Move
from kibitz.games.touria.rules.hand import Gems
from kibitz.solver.explain.table_facts import Cause, Hope, Standing, TableFact, Thing, Things


@dataclass(frozen=True)
class Held(Thing):
    """`what` is one of GOODS, "elixirs" or "item"."""


@dataclass(frozen=True)
class Blacks(TableFact):
    kind = "blacks"
    change: int


@dataclass(frozen=True)
class Sword(TableFact):
    """A sword turns a tower that the walk does not use. It showed the next player `was`."""

    kind = "sword"
    tower: str
    seat: int
    player: str | None  # None in a solo game
    was: str
    now: str
    hidden: bool  # no other tower shows them that place


@dataclass(frozen=True)
class Skips(TableFact):
    """The player could do the place's action, and leaves it. So no rival can follow."""

    kind = "skips"
    place: str
    followers: tuple[str, ...]  # the rivals who hold an elixir


@dataclass(frozen=True)
class Follows(TableFact):
    """A rival is expected to pay an elixir and do the same action."""

    kind = "follows"
    seat: int
    player: str
    got: Things
    paid: Things


@dataclass(frozen=True)
class Use(TableFact):
    """What a hand's gems buy at the trader or the goldsmith, as the board is."""

    kind = "use"
    place: str
    got: Things
    paid: Things


@dataclass(frozen=True)
class ThiefHope(Hope):
    kind = "thief_hope"
    colours: Gems  # the best first
    use: Use | None  # that the first would make possible


@dataclass(frozen=True)
class DragonHope(Hope):
    """`chance` is for one roll, and `with_rerolls` for all that the player can pay."""

    kind = "dragon_hope"
    colours: Gems
    rerolls: int
    with_rerolls: Fraction


@dataclass(frozen=True)
class DoorHope(Hope):
    kind = "door_hope"


@dataclass(frozen=True)
class HoldsGoal(Cause):
    kind = "holds_goal"


@dataclass(frozen=True)
class Affords(Cause):
    """Its gems allow a later action that those of the worse move do not."""

    kind = "affords"
    use: Use


@dataclass(frozen=True)
class NextTurn(TableFact):
    """A turn that a player is expected to take, with the mines as they are before any refill."""

    kind = "next_turn"
    seat: int
    player: str
    steps: tuple[Move, ...]
    place: str
    got: Things
    paid: Things
    goal: bool  # it reaches the goal


@dataclass(frozen=True)
class Denies(Cause):
    """The next player's turn after the worse move, and what stands in its way after this one."""

    kind = "denies"
    turn: NextTurn
    by: str  # "towers", "steps", "taken", or "board" where only `instead` shows it
    steps: tuple[int, int]  # from the pawn to the place, after this move and the worse one
    instead: NextTurn | None


@dataclass(frozen=True)
class Prepares(Cause):
    """The player's own next turn, if the board stayed as it is. After the worse move there is
    none that reaches the goal, or else no tower shows them the place."""

    kind = "prepares"
    turn: NextTurn


@dataclass(frozen=True)
class NoFollowing(Cause):
    """After the worse move a rival is expected to follow with an elixir, and not after this."""

    kind = "no_following"
    follows: Follows


@dataclass(frozen=True)
class Needs(Standing):
    short: Things
    blacks: int
    in_castle: bool

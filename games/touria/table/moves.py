"""The decisions of a player at the table."""

from dataclasses import dataclass

from kibitz.games.touria.actions import Action
from kibitz.games.touria.notation import write_action, write_again, write_walk
from kibitz.games.touria.walking import Stuck, Walk, Walking


class Decision:
    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class Go(Decision, Walking):
    """The sword, the walk, its gems and the tower; or the stuck turn."""

    walk: Walk | Stuck

    def __str__(self) -> str:
        return write_walk(self.walk)


@dataclass(frozen=True, slots=True, repr=False)
class Fly(Decision):
    to: str

    def __str__(self) -> str:
        return f"fly to {self.to}"


@dataclass(frozen=True, slots=True, repr=False)
class Act(Decision):
    """An action. The thief's and the dragon's only begin here, so they name no gem."""

    action: Action
    step: str = "action"  # or "again" for a purple gem, or "elixir"

    def __str__(self) -> str:
        words = "draw" if self.action.place == "thief" else write_action(self.action)
        if self.step == "again":
            return write_again(self.action, words)
        return words if self.step == "action" else f"{self.step} {words}"


@dataclass(frozen=True, slots=True, repr=False)
class Keep(Decision):
    gem: str

    def __str__(self) -> str:
        return f"keep {self.gem}"


@dataclass(frozen=True, slots=True, repr=False)
class Reroll(Decision):
    def __str__(self) -> str:
        return "reroll"


@dataclass(frozen=True, slots=True, repr=False)
class Pay(Decision):
    """Pay the dragon a gem; or a door's demand, with the colours for its `any` joined by +."""

    gem: str | None = None

    def __str__(self) -> str:
        return f"pay {self.gem}" if self.gem else "pay"


@dataclass(frozen=True, slots=True, repr=False)
class Use(Decision):
    """Hand in items, at the end of a turn, at the dragon or at a door."""

    items: tuple[str, ...]

    def __str__(self) -> str:
        return f"use {', '.join(self.items)}"


@dataclass(frozen=True, slots=True, repr=False)
class Pass(Decision):
    """Decline whatever the step offers."""

    def __str__(self) -> str:
        return "pass"

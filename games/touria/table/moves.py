"""The decisions of a player at the table."""

from dataclasses import dataclass

from kibitz.games.core.language import marktrc
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.walking import Stuck, Walk, Walking
from kibitz.games.touria.rules.writers import Writer, Written


class Decision(Written):
    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class Go(Decision, Walking):
    """The sword, the walk, its gems and the tower; or the stuck turn."""

    walk: Walk | Stuck

    def _write(self, writer: Writer) -> str:
        return writer.walk(self.walk)


@dataclass(frozen=True, slots=True, repr=False)
class Fly(Decision):
    to: str

    def _write(self, writer: Writer) -> str:
        return writer.fly(self.to)


@dataclass(frozen=True, slots=True, repr=False)
class Act(Decision):
    """An action. The thief's and the dragon's only begin here, so they name no gem."""

    action: Action
    step: str = "action"  # or "again" for a purple gem, or "elixir"

    def _write(self, writer: Writer) -> str:
        if self.action.place == "thief":
            words = writer.phrase(marktrc("touria move", "draw"))
        else:
            words = writer.action(self.action)
        if self.step == "again":
            return writer.again(words, self.action.repeat)
        if self.step == "elixir":
            return writer.phrase(marktrc("touria move", "elixir {action}"), action=words)
        return words


@dataclass(frozen=True, slots=True, repr=False)
class Keep(Decision):
    gem: str

    def _write(self, writer: Writer) -> str:
        return writer.action(Action("thief", self.gem))


@dataclass(frozen=True, slots=True, repr=False)
class Reroll(Decision):
    def _write(self, writer: Writer) -> str:
        return writer.phrase(marktrc("touria move", "reroll"))


@dataclass(frozen=True, slots=True, repr=False)
class Pay(Decision):
    """Pay the dragon a gem; or a door's demand, with the colours for its `any` joined by +."""

    gem: str | None = None

    def _write(self, writer: Writer) -> str:
        if not self.gem:
            return writer.phrase(marktrc("touria move", "pay"))
        gems = writer.gems(self.gem.split("+"))
        return writer.phrase(marktrc("touria move", "pay {gems}"), gems=gems)


@dataclass(frozen=True, slots=True, repr=False)
class Use(Decision):
    """Hand in items, at the end of a turn, at the dragon or at a door."""

    items: tuple[str, ...]

    def _write(self, writer: Writer) -> str:
        return writer.use(self.items)


@dataclass(frozen=True, slots=True, repr=False)
class Pass(Decision):
    """Decline whatever the step offers."""

    def _write(self, writer: Writer) -> str:
        return writer.phrase(marktrc("touria move", "pass"))

"""What an explanation says at the table."""

from dataclasses import dataclass
from fractions import Fraction

from kibitz.solver.core.facts import Fact
from kibitz.solver.core.percent import about, about_turns, more_turns, points


@dataclass(frozen=True)
class Chance(Fact):
    """A player's winning chance after a move at the table, with its 95% interval."""

    kind = "chance"
    move: str
    value: float
    lower: float
    upper: float
    exact: bool
    loss: float  # against the best move
    tied: bool
    reason: str

    def __str__(self) -> str:
        if self.exact:
            return f"Wins {self.value:.1%}, worked out exactly. {self.reason}"
        return f"Wins {about(self.value, self.lower, self.upper)}. {self.reason}"

    @property
    def against_best(self) -> str:
        if self.tied:
            return "It is just as good." if self.exact else "It cannot be told from the best."
        less = f"{100 * self.loss:.1f} points" if self.exact else points(self.loss)
        return f"That is {less} less."


@dataclass(frozen=True)
class Turns(Chance):
    """The same for a solo game, where the value is the turns that it takes on average."""

    kind = "turns"
    fraction: Fraction | None = None  # the value, where it is exact

    def __str__(self) -> str:
        turns = about_turns(self.value, self.lower, self.upper, self.fraction)
        return f"Takes {turns}. {self.reason}"

    @property
    def against_best(self) -> str:
        return super().against_best if self.tied else f"That is {more_turns(self.loss)}."


@dataclass(frozen=True)
class Standing(Fact):
    """Where the line leaves the player at the table."""

    kind = "standing"
    parts: tuple[str, ...]

    def __str__(self) -> str:
        return f"After this, {'; '.join(self.parts)}."

"""Touria's own events.

The reason of a payment or a gain is a place, or `mine`, `tower` (the sword that turns one), `toll`,
`walk` (an item handed in for it), `repeat`, `reroll`, `elixir`, `item` (one handed in at the end of
the turn, with its price and gain), `castle` or `door`. Luck is a `draw` at the thief, a `refill`,
a `roll`, an `order`, an `item` or a `door`. A refill `at` no mine is a second black that goes back.
"""

from dataclasses import dataclass

from kibitz.games.core.events import Event


@dataclass(frozen=True, slots=True)
class Turned(Event):
    """A tower turns a quarter, and then `shows` this player a new place."""

    kind = "turn"
    tower: str
    shows: str
    reason: str  # "sword", "item", "walk" or "stuck"


@dataclass(frozen=True, slots=True)
class Walked(Event):
    kind = "walk"
    tower: str
    start: str
    path: tuple[str, ...]  # every place after the start, so one for each step
    flight: bool  # by an item, straight to the end


@dataclass(frozen=True, slots=True)
class Flew(Event):
    """From the observatory."""

    kind = "fly"
    to: str


@dataclass(frozen=True, slots=True)
class Acted(Event):
    """A place's action begins. What it costs and brings follows."""

    kind = "act"
    place: str


@dataclass(frozen=True, slots=True)
class Rerolled(Event):
    kind = "reroll"
    times: int


@dataclass(frozen=True, slots=True)
class Declined(Event):
    kind = "decline"
    step: str  # "fly", "action", "dragon", "again", "elixir", "use" or "demand"
    place: str | None


@dataclass(frozen=True, slots=True)
class Entered(Event):
    """Into the castle. What it costs follows."""

    kind = "enter"


@dataclass(frozen=True, slots=True)
class Won(Event):
    kind = "win"
    by: str  # "door", or alone "goal"

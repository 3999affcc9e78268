"""One printed sheet of The Dice Charmers, and the dice."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from kibitz.games.core.words import listing
from kibitz.games.rajas.rules.names import COLOURS, say_colour, say_face
from kibitz.games.rajas.rules.province import ONE_OF, PER, Prize, Province
from kibitz.games.rajas.rules.roads import Roads
from kibitz.games.rajas.rules.tasks import Task, tasks_of

DICE_PER_COLOUR = 2
PALACE_BOXES = 3
TOP_LEVEL = 3
TENT = 6


class Die(NamedTuple):
    colour: str
    face: str  # "tea+silk", a road piece, a river symbol or a person

    def __str__(self) -> str:
        return f"{self.colour} {self.face}"

    def say(self) -> str:
        return f"{say_colour(self.colour)} {say_face(self.face)}"


def sort_dice(dice: "tuple[Die, ...] | list[Die]") -> tuple[Die, ...]:
    return tuple(sorted(dice, key=lambda die: (COLOURS.index(die.colour), die.face)))


def say_dice(dice: Iterable[Die], last: str = "and") -> str:
    return listing(map(Die.say, dice), last)


class RiverSpace(NamedTuple):
    symbol: str
    prize: Prize


class Tent(NamedTuple):
    boxes: tuple[int, ...]  # how many of the next boxes of each row of goods it covers
    prize: Prize


class PalaceGroup(NamedTuple):
    """A column of the palace, or a marked part of one."""

    persons: tuple[str, ...]
    prizes: tuple[Prize, ...]  # when each person has been visited once, twice, three times


@dataclass(frozen=True)
class Track:
    widths: tuple[int, ...]
    prizes: tuple[tuple[int, Prize], ...]  # by space, counted from 1

    @cached_property
    def reach(self) -> tuple[int, ...]:
        """For each number of marked spaces, their total width."""
        return (0, *accumulate(self.widths))


@dataclass(frozen=True)
class Edition:
    name: str
    dice: tuple[tuple[str, ...], ...]  # the faces of each of COLOURS
    province: Province  # its buildings have no fame of their own: their level gives it
    residence: Roads
    buildings: tuple[str, ...]
    upgrade_prizes: tuple[Prize, ...]  # when every building has been upgraded once, twice
    prices: tuple[tuple[int, ...], ...]  # the row of each of GOODS
    tents: tuple[Tent, ...]
    river: tuple[RiverSpace, ...]
    palace: tuple[PalaceGroup, ...]
    karma: tuple[int, ...]  # the fame that each karma box gives
    start_karma: int
    fame: Track
    money: Track
    way_round: int  # the distance between the starts of the two tracks

    def __hash__(self) -> int:
        # Every position's hash includes this one, so it covers only a few fields, for speed.
        return hash((self.name, self.way_round, self.province.rows))

    def __repr__(self) -> str:
        return f"<Dice Charmers edition {self.name!r}>"

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Edition, tuple(getattr(self, field.name) for field in fields(self))

    def faces(self, colour: str) -> tuple[str, ...]:
        return self.dice[COLOURS.index(colour)]

    @cached_property
    def prizes(self) -> tuple[Prize, ...]:
        return (
            *(space.prize for space in self.river),
            *(tent.prize for tent in self.tents),
            *(prize for group in self.palace for prize in group.prizes),
            *(prize for track in (self.fame, self.money) for _, prize in track.prizes),
            *self.upgrade_prizes,
            *(edge.prize for edge in self.province.edges),
        )

    @cached_property
    def choices(self) -> tuple[Task, ...]:
        """The different tasks of the kind ONE_OF that its prizes can give."""
        parts = (part for prize in self.prizes for part in prize if part[0] in (ONE_OF, PER))
        return tuple(dict.fromkeys(task for part in parts for task in tasks_of(*part)))

    @cached_property
    def voyages(self) -> set[int]:
        """How far its bonuses let a player sail."""
        options = (option for choice in self.choices for option in choice.options)
        return {dict(prize).get("sail", 0) for prize in (*self.prizes, *options)} - {0}

    @cached_property
    def tent_ends(self) -> tuple[tuple[int, ...], ...]:
        """For each tent, how many of each kind must be sold to finish it."""
        ends, passed = [], [0] * len(self.prices)
        for tent in self.tents:
            passed = [before + boxes for before, boxes in zip(passed, tent.boxes, strict=True)]
            ends.append(tuple(end if n else 0 for end, n in zip(passed, tent.boxes, strict=True)))
        return tuple(ends)


ALL_DICE = tuple(colour for colour in COLOURS for _ in range(DICE_PER_COLOUR))

"""Taps, and how they narrow a menu of moves down to one."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, NamedTuple

from kibitz.games.core.position import Move, Position


@dataclass(frozen=True)
class Tap:
    """A choice as the page's picture takes it. With no `spot` it is a button."""

    key: str
    label: str = field(compare=False)
    spot: str | None = field(default=None, compare=False)
    look: dict[str, Any] = field(default_factory=dict, compare=False)

    def to_dict(self) -> dict[str, Any]:
        spot = {"spot": self.spot} if self.spot else {}
        return {"key": self.key, "label": self.label, **spot, **self.look}


def tap(key: object, label: str, spot: str | None = None, **look: Any) -> Tap:
    return Tap(str(key), label, spot, look)


def said(position: Position, move: Move) -> str:
    """A move in the narrator's words, without what it leads to."""
    return position.narrate([move])[0].text


@dataclass(frozen=True)
class Way:
    """The taps, in any order, that make some moves or open a further menu."""

    taps: tuple[Tap, ...]
    moves: tuple[Move, ...] = ()
    then: "Callable[[], Menu] | None" = None
    closing: Tap | None = None  # needed last, where another way may have these taps and more
    optional: tuple[Tap, ...] = ()  # they name the way, and are needed only to tell two apart

    def after(self, moves: Sequence[Move]) -> "Way":
        return replace(self, moves=(*moves, *self.moves))

    def lacks(self, tapped: Sequence[Tap]) -> list[Tap]:
        return list((Counter(self.taps) - Counter(tapped)).elements()) if tapped else [*self.taps]

    def next_taps(self, tapped: Sequence[Tap]) -> list[Tap]:
        lacking = self.lacks(tapped)
        closing = [self.closing] if self.closing and not lacking else []
        return [*lacking, *closing, *(one for one in self.optional if one not in tapped)]


class Menu(NamedTuple):
    prompt: str
    ways: list[Way]


def opening(first: Tap, prompt: str, ways: Callable[[], Iterable[Way]]) -> Way:
    """A tap that opens a menu, which is made only then."""
    return Way((first,), then=cache(lambda: Menu(prompt, list(ways()))))


def in_order(prompt: str, spelt: Iterable[tuple[Sequence[Tap], Move]]) -> list[Way]:
    """A trie of moves that are spelt with taps in a fixed order. No spelling may begin another."""
    groups: dict[Tap, list[tuple[Sequence[Tap], Move]]] = {}
    for (first, *rest), move in spelt:
        groups.setdefault(first, []).append((rest, move))
    return [
        Way((first,), (group[0][1],))
        if len(group) == 1
        else opening(first, prompt, partial(in_order, prompt, group))
        for first, group in groups.items()
    ]


@dataclass(frozen=True)
class Narrowed:
    """What is left of a menu after some taps. With no way left, `moves` are to be played."""

    prompt: str
    ways: list[Way]
    tapped: tuple[Tap, ...] = ()  # in this menu
    moves: tuple[Move, ...] = ()
    closed: bool = False  # the closing tap is made, and several ways have it

    @property
    def taps(self) -> list[Tap]:
        found: dict[Tap, Tap] = {}
        for way in self.ways:
            for one in way.next_taps(self.tapped):
                if one is way.closing or one not in found:
                    found[one] = one
        return [one for one in found.values() if not (self.closed and one in self.tapped)]

    def after(self, one: Tap) -> "Narrowed":
        tapped = (*self.tapped, one)
        ways = [way for way in self.ways if one in way.next_taps(self.tapped)]
        closed = _closed_by(one, ways, tapped)
        first, *others = ways = closed or ways
        named = closed or not first.closing or set(first.optional) & set(tapped)
        if others or not named:
            return replace(self, ways=ways, tapped=tapped, closed=self.closed or bool(closed))
        return self._along(first)

    def _along(self, way: Way) -> "Narrowed":
        prompt, ways = way.then() if way.then else ("", [])
        after = Narrowed(prompt, ways, (), self.moves + way.moves)
        return after._along(ways[0]) if len(ways) == 1 else after


def _closed_by(one: Tap, ways: list[Way], tapped: Sequence[Tap]) -> list[Way]:
    """The ways that this tap finishes. Taps that all of them need are implied."""
    closing = [(way, set(way.lacks(tapped))) for way in ways if way.closing == one]
    shared = set.intersection(*(lacking for _, lacking in closing)) if closing else set()
    return [way for way, lacking in closing if lacking == shared]

"""The taps of a walk in Touria: the gems on the way, and then the place."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

from kibitz.app.taps.menus import Tap, Way, opening, tap
from kibitz.games.core.language import tr
from kibitz.games.core.words import capital, listing
from kibitz.games.touria.rules import walking
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.rules.names import TOWERS, say_place, say_word
from kibitz.games.touria.rules.narrator import say_amount, say_mine
from kibitz.games.touria.rules.walking import Stuck, Walk, coloured
from kibitz.games.touria.rules.writers import TRANSLATED
from kibitz.games.touria.table.moves import Go


def walk_marks(edition: Edition, board: Board, walk: Walk | Stuck) -> dict[str, Any]:
    """`turned` has the new face of each tower that is turned first."""
    start = board.pawn
    if isinstance(walk, Stuck):
        return {"path": [start], "to": start, "tower": walk.tower}
    path = [start, *walk.path(start)]
    first = [*walk.turns, *filter(None, [walk.sword])]
    board = reduce(Board.turned, first, board)
    return {
        "turned": {tower: board.shows(edition, tower) for tower in first},
        "path": path,
        "to": walk.to,
        "tower": walk.tower,
        "sword": walk.sword,
        "gems": walk.gems,
    }


def _turned(tower: str) -> Tap:
    label = tr("Turn the {tower} tower", tower=say_word(tower))
    return tap(f"stuck {tower}", label, f"tower {tower}")


def _sword(tower: str) -> Tap:
    label = tr("Pay a sword to turn the {tower} tower", tower=say_word(tower))
    return tap(f"sword {tower}", label, f"sword {tower}", turns=[tower])


@dataclass(frozen=True)
class WalkTaps:
    """A sword and items come first, so that a plain walk needs no tap for them."""

    edition: Edition
    board: Board
    hand: Hand
    prompt: str

    def ways(self) -> list[Way]:
        ways = self._with_sword(None)
        ways += (
            opening(_sword(tower), self.prompt, partial(self._with_sword, tower))
            for tower in (TOWERS if self.hand.swords else ())
            if any(self._walks(tower))
        )
        if walking.is_stuck(self.edition, self.board):
            which = tr("Tap the tower to turn.")
            stuck = [Way((_turned(tower),), (Go(Stuck(tower)),)) for tower in TOWERS]
            ways.append(
                opening(
                    tap("stuck", tr("Or do not walk, and only turn a tower"), tone="quiet"),
                    which,
                    lambda: stuck,
                )
            )
        return ways

    def _walks(self, sword: str | None) -> Iterator[Walk]:
        """A rich hand has thousands of walks, so those of one sword are listed alone."""
        board = self.board.turned(sword) if sword else self.board
        for walk in walking.walks(self.edition, board, self.hand._replace(swords=0)):
            if isinstance(walk, Walk):
                yield walk._replace(sword=sword) if sword else walk

    def _with_sword(self, sword: str | None) -> list[Way]:
        groups: dict[tuple[str, ...], list[Walk]] = {}
        for walk in self._walks(sword):
            groups.setdefault(walk.items, []).append(walk)
        ways = self._routes(groups.pop((), []))
        for items, walks in groups.items():
            first = tap(f"walk with {', '.join(items)}", capital(TRANSLATED.use(items)))
            turning = any(walk.turns for walk in walks)
            prompt = tr("Which towers are turned?") if turning else self.prompt
            ways.append(opening(first, prompt, partial(self._with_items, walks)))
        return ways

    def _with_items(self, walks: list[Walk]) -> Iterator[Way]:
        for turns in dict.fromkeys(walk.turns for walk in walks):
            routes = partial(self._routes, [walk for walk in walks if walk.turns == turns])
            label = listing(map(say_word, turns)) if turns else tr("No tower")
            yield opening(
                tap(f"turn {', '.join(turns) or 'none'}", label, turns=turns), self.prompt, routes
            )

    def _routes(self, walks: Iterable[Walk]) -> list[Way]:
        """Of walks that take the same gems, the dearer ones only waste gold: they are put aside."""
        tolls: dict[int, int] = {}
        alike: dict[tuple[str, str, frozenset[tuple[str, str]]], dict[int, Walk]] = {}
        for walk in walks:
            if (steps := len(walk.path(self.board.pawn))) not in tolls:
                after = walking.set_out(self.edition, self.board, self.hand, walk)[1]
                tolls[steps] = self.hand.gold - after.gold
            effect = walk.tower, walk.to, frozenset(self._takings(walk))
            alike.setdefault(effect, {}).setdefault(tolls[steps], walk)
        cheapest: list[tuple[Walk, int]] = []
        dearer: dict[int, list[tuple[Walk, int]]] = {}
        for by_toll in alike.values():
            (toll, walk), *others = sorted(by_toll.items())
            cheapest.append((walk, toll))
            for toll, walk in others:
                dearer.setdefault(toll, []).append((walk, toll))
        ways = self._spelt(cheapest)
        if dearer:
            first = tap("detour", tr("Go a longer way round"), tone="quiet")
            ways.append(opening(first, tr("What does it cost?"), partial(self._detours, dearer)))
        return ways

    def _detours(self, dearer: dict[int, list[tuple[Walk, int]]]) -> Iterator[Way]:
        for toll, walks in sorted(dearer.items()):
            first = tap(f"toll {toll}", tr("Pay {n} gold", n=toll), icons=["gold"])
            yield opening(first, self.prompt, partial(self._spelt, walks))

    def _takings(self, walk: Walk) -> Iterator[tuple[str, str]]:
        """Each mine that yields anything, with the gem that is tapped for it."""
        chosen = dict(walk.gems)
        for mine in self.edition.map.mines_on(walk.via):
            if self._gems(mine):
                yield mine, chosen.get(mine, "black")

    def _gems(self, mine: str) -> tuple[str, ...]:
        return self.board.mines[self.edition.mines.index(mine)]

    def _spelt(self, walks: list[tuple[Walk, int]]) -> list[Way]:
        made: dict[tuple[object, ...], Tap] = {}

        def once(make: Callable[..., Tap], *of: object) -> Tap:
            return made.get((make, *of)) or made.setdefault((make, *of), make(*of))

        return [
            Way(
                tuple(once(self._gem, *taking) for taking in self._takings(walk)),
                (Go(walk),),
                closing=once(_place, walk.to, toll),
                optional=(once(_shown, walk.tower, walk.to), once(_place, walk.to, 0)),
            )
            for walk, toll in walks
        ]

    def _gem(self, mine: str, gem: str) -> Tap:
        spot = f"gem {mine} {gem}" if len(coloured(self._gems(mine))) > 1 else f"place {mine}"
        label = tr("Take {gems} at {mine}", gems=say_amount(gem, 1), mine=say_mine(mine))
        return tap(f"gem {mine} {gem}", label, spot)


def _shown(tower: str, place: str) -> Tap:
    label = tr("The {tower} tower: {place}", tower=say_word(tower), place=say_place(place))
    return tap(f"tower {tower}", label, f"tower {tower}")


def _place(place: str, toll: int) -> Tap:
    key, to = f"place {place}", say_place(place)
    if not toll:
        return tap(key, tr("Walk to the {place}", place=to), key)
    label = tr("Walk to the {place} for {n} gold", place=to, n=toll)
    return tap(key, label, key, badge=tr("{n} gold", n=toll))

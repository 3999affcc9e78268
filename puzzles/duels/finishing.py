"""Whether a player of Touria can hold the goal after one turn: a depth-first search.

The referee plays every move. A route is skipped only if it fails even with a hand that has all
the gems on its way, since more gold and more coloured gems are never worse.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from kibitz.games.core.position import Move
from kibitz.games.touria.rules import walking
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Gems, Hand
from kibitz.games.touria.rules.names import COLOURED, TOWERS
from kibitz.games.touria.rules.routes import Route
from kibitz.games.touria.rules.walking import Stuck
from kibitz.games.touria.table.moves import Go, Pass
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import Step
from kibitz.puzzles.duels.bound import KNOWN_EFFECTS, in_reach
from kibitz.puzzles.duels.duel import Line

TURN_ENDS = ("restock", "refill")
_PLENTY = tuple((gem, 20) for gem in COLOURED)  # more than any turn can spend at its place


def on_turn(game: Touria, seat: int) -> Touria:
    """The null move: the board as it stands, at the start of this seat's turn."""
    return replace(game, board=game.view(seat), turn=seat, step=Step())


class Finisher:
    """For the games of one edition and goal."""

    def __init__(self, edition: Edition, checkpoint: Callable[[], None]) -> None:
        edition.refuse_unknown(KNOWN_EFFECTS)
        self._checkpoint = checkpoint
        self._lines: dict[tuple[object, ...], Line | None] = {}
        self._bounds: dict[tuple[object, ...], dict[tuple[object, ...], bool]] = {}
        self._history = Counter[str]()  # how often a walk to each place has led to the goal
        # Once the walk is over, the bag counts only if an item costs its gems, or draws a black.
        paid = {good for item in edition.items for good, _ in item.pay}
        gives_black = any("black" in dict(item.gain) for item in edition.items)
        self.bag_matters = gives_black or not paid <= {"hearts", "gold", "swords", "black"}

    def line(self, game: Touria, seat: int, sure: bool) -> Line | None:
        """To the goal in this turn: if `sure`, whatever the luck, and otherwise with some luck.

        It leaves out the other player's passes.
        """
        if game.has_goal(seat):
            return ()
        if game.turn != seat or game.step.name in TURN_ENDS:
            return None
        if game.mover not in (seat, None):  # an elixir takes nothing from the player on turn
            return self.line(game.play(Pass()), seat, sure)
        board = game.board if game.step.name == "walk" else _counters(game.board)
        key = sure, game.step, game.hand, board, self.supply_key(game)
        if key not in self._lines:
            self._checkpoint()
            self._lines[key] = line = self._search(game, seat, sure)
            if line and isinstance(line[0], Go):
                self._history[line[0].place or ""] += 1
        return self._lines[key]

    def supply_key(self, game: Touria) -> object:
        supply = game.supply
        stacks = supply.items, supply.used, supply.orders, supply.under
        return stacks, self.bag_matters and supply.bag

    def _search(self, game: Touria, seat: int, sure: bool) -> Line | None:
        lines = (
            None if (rest := self.line(game.play(move), seat, sure)) is None else (move, *rest)
            for move in self._moves(game)
        )
        if not (sure and game.at_chance):
            return next(filter(None, lines), None)
        first = next(lines)
        return first if first and all(lines) else None

    def _moves(self, game: Touria) -> Iterable[Move]:
        step = game.step
        if game.at_chance:
            return game.moves()
        if step.name == "walk":
            return self.walks(game)
        if step.name in ("fly", "action", "use"):
            place = "observatory" if step.name == "fly" else step.place
            if not in_reach(game.edition, game.goal, game.board, game.hand, place):
                return []
            if step.place == "thief" and not self.bag_matters:
                return [Pass()]
        return sorted(game.moves(), key=lambda move: move != Pass())

    def walks(self, game: Touria) -> Iterator[Go]:
        """All that may lead to the goal in this turn. A sword on another tower never helps."""
        edition, board, hand = game.edition, game.board, game.hand
        if _has_shortcut(game):
            yield from map(Go, walking.walks(edition, board, hand))
            return
        for sword, tower, route in self._routes(game):
            yield from map(Go, walking.walks_along(edition, board, hand, sword, tower, route))
        if hand.items and walking.is_stuck(edition, board):
            yield Go(Stuck(TOWERS[0]))

    def may_finish(self, game: Touria, unknown: Sequence[int], sure: bool) -> bool:
        """False only if no turn reaches the goal, whatever is drawn for the `unknown` mines.

        Each has a black gem or none: the dragon may want it.
        """
        if self.bag_matters:
            return True
        blacks = (((), ("black",))["black" in game.board.mines[at] :] for at in unknown)
        filled = (dict(zip(unknown, some, strict=True)) for some in product(*blacks))
        return any(self.with_every_colour(game, mines, sure) is not None for mines in filled)

    def with_every_colour(
        self, game: Touria, blacks: Mapping[int, Gems], sure: bool
    ) -> Line | None:
        """A line to the goal, if these mines held a gem of each colour beside their `blacks`."""
        mines = (
            COLOURED + blacks[at] if at in blacks else gems
            for at, gems in enumerate(game.board.mines)
        )
        filled = game.at(game.step, board=game.board._replace(mines=tuple(mines)))
        return self.line(filled, game.turn, sure)

    def _routes(self, game: Touria) -> Iterator[tuple[str | None, str, Route]]:
        edition, board, hand = game.edition, game.board, game.hand
        free = edition.free_steps + sum(edition.item[name].steps for name in hand.items)
        found = {
            mine: tuple(dict.fromkeys(gems))
            for mine, gems in zip(edition.mines, board.mines, strict=True)
        }
        known = self._bounds.setdefault((_counters(board), hand), {})
        shown = [
            ((board.turned(tower) if swords else board).shows(edition, tower), swords, tower)
            for swords in range(min(hand.swords, 1) + 1)
            for tower in TOWERS
        ]
        for place, swords, tower in sorted(shown, key=lambda one: -self._history[one[0]]):
            if (place, swords) not in known:
                rich = hand.gain(_PLENTY)._replace(swords=hand.swords - swords)
                known[place, swords] = in_reach(edition, game.goal, board, rich, place)
            for route in edition.routes(board.pawn, place) if known[place, swords] else ():
                if (gold := hand.gold - max(len(route.path) - free, 0)) < 0:
                    break
                gems = sum((found[mine] for mine in route.mines), hand.gems)
                if (key := (place, swords, gold, gems)) not in known:
                    rich = Hand(hand.hearts, gold, hand.swords - swords, gems, hand.items)
                    known[key] = in_reach(edition, game.goal, board, rich, place)
                if known[key]:
                    yield tower if swords else None, tower, route


def _has_shortcut(game: Touria) -> bool:
    items = (game.edition.item[name] for name in game.hand.items)
    return any(item.turns or item.flight for item in items)


def _counters(board: Board) -> tuple[object, ...]:
    """What is left to matter of the board, once the walk is over."""
    return board.die, board.orders, board.offer

"""A duel of Touria: its key, its solution, its grade and its themes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from kibitz.games.core.position import Move
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.walking import Walk
from kibitz.games.touria.table.moves import Act, Fly, Go, Pass, Use
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.v1.oracle import Oracle, TouriaDuelOracle
from kibitz.puzzles.v1.ordering import sort_key
from kibitz.puzzles.v1.race.routes import routes

THEMES = ("hold-back", "snatch", "far-away", "turn-away", "first-home")
Key = tuple[str, str | None, str | None]  # the tower, its place, and where any flight leads


class TouriaStudy:
    def __init__(self, game: Touria, oracle: Oracle) -> None:
        self._game, self._oracle = game, oracle.for_duel(game)
        self._seat, self._rival = game.turn, 1 - game.turn
        self._walks = iter(self._oracle.winning_walks())
        self._keys: set[Key] = set()

    def is_duel(self) -> bool:
        """Whether some move is an answer, and has one key."""
        return self._note(next(self._walks, None))

    def _note(self, walk: Move | None) -> bool:
        """Whether all the winning walks so far have one key."""
        if isinstance(walk, Go):
            after = self._game.play(walk)
            onward = after.moves() if after.step.name == "fly" else ()
            flights = [getattr(m, "to", None) for m in onward if self._oracle.wins(after.play(m))]
            self._keys |= {(walk.tower, walk.place, to) for to in flights or [None]}
        return len(self._keys) == 1

    def has_one_key(self) -> bool:
        return all(map(self._note, self._walks))

    def _is_over(self, game: Touria) -> bool:
        return game.turn != self._seat or game.step.name in ("restock", "refill")

    def _in_order(self, game: Touria) -> list[Move]:
        """Of the walks, only those of the key."""
        ((tower, place, _),) = self._keys
        keyed = (
            self._by_own_route(move)
            for move in game.moves()
            if not isinstance(move, Go) or (move.tower, move.place) == (tower, place)
        )
        return sorted(keyed, key=lambda move: (_effort(move), sort_key(move)))

    def _by_own_route(self, move: Move) -> Move:
        edition, pawn = self._game.edition, self._game.board.pawn
        if not isinstance(move, Go) or not isinstance(walk := move.walk, Walk) or not walk.via:
            return move
        path = walk.path(pawn)
        route = routes(edition, pawn, walk.to)[len(path), frozenset(edition.map.mines_on(path))]
        gems = sorted(walk.gems, key=lambda taken: route.mines.index(taken[0]))
        return Go(walk._replace(via=route.path[:-1], gems=tuple(gems)))

    @cached_property
    def line(self) -> list[Move]:
        """The first move in order that wins. The rival passes, and luck is the first in order."""
        game, line = self._game, list[Move]()
        while not self._is_over(game):
            line.append(next(m for m in self._in_order(game) if self._oracle.wins(game.play(m))))
            game = game.play(line[-1])
        return line

    def is_tidy(self) -> bool:
        """The solution walks, and needs nothing that luck has yet to show."""
        walk, board = self.line[0], self._game.board
        done = [move.action for move in self.line if isinstance(move, Act)]
        orders = [action.order for action in done if action.order]
        items = Counter(action.item for action in done if action.item)
        lucky = any(action.place in ("thief", "dragon") for action in done)
        in_sight = len(set(orders)) == len(orders) and items <= Counter[str](board.offer)
        return isinstance(walk, Go) and bool(walk.place) and in_sight and not lucky

    def grade(self, wanted: int | None) -> int:
        """It is 0 as soon as it must be another than the `wanted` one."""
        twists = sum(self._twists())
        easy, hard = 1 + (twists > 0), 3 + (twists > 1) + (twists > 2)
        if wanted not in (None, easy, hard):
            return 0
        return easy if self._obvious_wins() else hard

    def _twists(self) -> Iterator[bool]:
        line = self.line
        (walk,) = (move.walk for move in line if isinstance(move, Go))
        assert isinstance(walk, Walk)
        yield walk.sword is not None
        yield walk.sword not in (None, walk.tower)
        yield self._is_detour(walk)
        yield any(isinstance(move, Fly) for move in line)
        yield any(isinstance(move, Act) and move.step == "again" for move in line)
        yield bool(walk.items) or any(isinstance(move, Use) for move in line)
        yield "hold-back" in self.themes
        yield len({"snatch", "far-away", "turn-away"}.intersection(self.themes)) > 1

    def _is_detour(self, walk: Walk) -> bool:
        game = self._game
        steps = len(walk.path(game.board.pawn))
        return steps > int(game.edition.map.distance[game.board.pawn][walk.to])

    def _obvious_wins(self) -> bool:
        """Of the plain turns, those that gain most: a shortest walk, with no sword or flight."""
        game, turns = self._game, list[tuple[Touria, ...]]()
        for move in game.moves():
            walk = move.walk if isinstance(move, Go) else None
            if isinstance(walk, Walk) and not walk.sword and not self._is_detour(walk):
                turns += self._turns(game.play(move))
        most = max((self._progress(turn[-1]) for turn in turns), default=None)
        obvious = (turn for turn in turns if self._progress(turn[-1]) == most)
        return any(all(map(self._oracle.wins, turn[::-1])) for turn in obvious)

    def _turns(self, game: Touria) -> Iterator[tuple[Touria, ...]]:
        """The positions of each way to go on, as far as the thief's or the dragon's luck."""
        if self._is_over(game) or game.step.name in ("draw", "roll"):
            yield (game,)
            return
        chooses = game.mover == self._seat and game.step.name != "fly"
        for move in game.moves() if chooses else self._in_order(game)[:1]:
            yield from ((game, *rest) for rest in self._turns(game.play(move)))

    def _progress(self, game: Touria) -> tuple[int, int]:
        hand, goal = game.players[self._seat].hand, game.goal
        blacks = hand.amount("black")
        return min(hand.hearts, goal) + min(hand.gold, goal) - blacks, len(hand.gems) - blacks

    @cached_property
    def themes(self) -> tuple[str, ...]:
        return themes_of(self._game, self.line, self._oracle)


def _effort(move: Move) -> int:
    if isinstance(move, Go) and isinstance(walk := move.walk, Walk):
        return 4 * bool(walk.sword) + 2 * len(walk.via) + len(walk.items)
    return move != Pass()


def themes_of(game: Touria, line: Sequence[Move], oracle: TouriaDuelOracle) -> tuple[str, ...]:
    """Of a winning turn. A stop has each theme without whose change the rival could finish."""
    seat, rival, positions = game.turn, 1 - game.turn, game.replay(line)
    end = positions[-1]
    before, after = game.view(rival), end.view(rival)

    def finishes(board: Board) -> bool:
        return oracle.finishes(replace(end, board=board, turn=rival), rival, False)

    def is_followed(at: Touria, move: Move) -> bool:
        acted = at.play(move)
        return acted.mover == rival and acted.step.name == "elixir" and not oracle.wins(acted)

    declined = (at for at, move in zip(positions, line, strict=False) if move == Pass())
    holds_back = any(
        is_followed(at, move) for at in declined if at.step.name == "action" for move in at.moves()
    )
    home = end.players[seat].hand.holds_goal(game.goal)
    shown = (
        holds_back,
        not home and finishes(before._replace(pawn=after.pawn, towers=after.towers)),
        not home and finishes(after._replace(pawn=before.pawn)),
        not home and finishes(after._replace(towers=before.towers)),
        home,
    )
    return tuple(name for name, holds in zip(THEMES, shown, strict=True) if holds)

"""A duel of Touria: the rival must not be the first to hold the goal."""

from collections.abc import Iterator
from itertools import chain

from kibitz.games.core.position import Move
from kibitz.games.touria.rules import upkeep
from kibitz.games.touria.rules.actions import THIEF_DRAWS
from kibitz.games.touria.rules.names import COLOURS
from kibitz.games.touria.rules.walking import Walk
from kibitz.games.touria.table.moves import Go, Pass
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.duels.bound import in_reach
from kibitz.puzzles.duels.duel import Duel, Line
from kibitz.puzzles.duels.finishing import TURN_ENDS, Finisher, on_turn
from kibitz.puzzles.tour.winning import is_won, winning_turns
from kibitz.solver.core.budget import Budget


class TouriaDuel(Duel[Touria]):
    def __init__(self, start: Touria, budget: Budget) -> None:
        super().__init__(start, budget)
        self.finisher = Finisher(start.edition, self.checkpoint)
        self._wins: dict[Touria, bool] = {}

    @property
    def threat(self) -> Line | None:
        """How the rival would surely reach the goal, if it were their turn."""
        start = on_turn(self.start, self.rival)
        line = self.finisher.line(start, self.rival, sure=True)
        return line and spelt_out(start, line, self.seat)

    def finishes(self, position: Touria, seat: int, sure: bool) -> bool:
        return self.finisher.line(on_turn(position, seat), seat, sure) is not None

    def is_over(self, position: Touria) -> bool:
        return position.turn != self.seat or position.step.name in TURN_ENDS

    def in_order(self, position: Touria) -> list[Move]:
        return sorted(position.moves(), key=_effort)

    def wins(self, position: Touria) -> bool:
        if position.has_goal(self.rival):  # they enter the castle as their turn begins
            return False
        if self.is_over(position):
            return position.has_goal(self.seat) or not self._is_refuted(position)
        if position not in self._wins:
            self.checkpoint()
            if position.step.name == "walk":
                self._wins[position] = any(self.winning_walks())
            else:
                results = (self.wins(position.play(move)) for move in self._tries(position))
                self._wins[position] = (any if position.mover == self.seat else all)(results)
        return self._wins[position]

    @property
    def _decides(self) -> bool:
        """Whether the game is as simple as a duel of the tour, so that a win can be proved."""
        edition = self.start.edition
        elixirs = any(p.elixirs for p in self.start.players) or any(
            i.elixirs for i in edition.items
        )
        simple = not (elixirs or edition.refill_below or self.finisher.bag_matters)
        return simple and len(edition.doors) == 1

    def wins_the_game(self, end: Touria) -> bool:
        return self._decides and is_won(end, self.seat, self)

    def best_line(self, position: Touria) -> list[Move]:
        """Of the stops, one that wins the game comes first."""
        turns = winning_turns(position, self.seat, self, self.in_order) if self._decides else ()
        return next(iter(turns), None) or super().best_line(position)

    def _tries(self, game: Touria) -> list[Move]:
        """An action does more than a pass only if it reaches the goal, or changes an offer or
        what luck can do."""
        place = game.step.place
        idle = game.step.name == "action" and place not in ("trader", "fairy")
        if idle and not in_reach(game.edition, game.goal, game.board, game.hand, place):
            return [Pass()] if self._luck_is_free(game) else self.in_order(game)
        return self.in_order(game)

    def _luck_is_free(self, game: Touria) -> bool:
        """Whether, after any action, the die can fall as it lay and the mines get the same gems.

        The thief may show the commonest colour alone, twice. Enough of it must then be left for
        every mine, and enough coloured gems to fill them all.
        """
        edition, coloured = game.edition, game.supply.bag[:-1]
        mines, kept = len(upkeep.short_mines(edition, game.board)), 2
        gained = {good for name in game.hand.items for good, _ in edition.item[name].gain}
        return (
            not self.finisher.bag_matters
            and gained <= {"hearts", "gold", "swords"}
            and game.board.die in edition.die
            and max(coloured) >= kept + max(mines, THIEF_DRAWS - 1)
            and sum(coloured) >= kept + upkeep.FULL_MINE * mines
        )

    def winning_walks(self) -> Iterator[Move]:
        """Those that may reach the goal are tried first."""
        start, tried = self.start, set[Move]()
        for move in chain(self.finisher.walks(start), self._walks()):
            if move not in tried and self.wins(start.play(move)):
                yield move
            tried.add(move)

    def _walks(self) -> Iterator[Move]:
        yield from self.in_order(self.start)

    def reply(self, position: Touria) -> Line:
        """One that needs no luck in the rival's own turn, if the mines allow it."""
        if position.has_goal(self.rival):
            return ()
        found = self._search(position, sure=True) or self._search(position, sure=False)
        return spelt_out(position, found or (), self.seat)

    def _is_refuted(self, position: Touria) -> bool:
        """If the bag can give the gems that a reply wants, the draws need not be gone through."""
        mines, bag = position.board.mines, position.supply.bag
        unfilled = _unfilled(position) if position.step.name == "refill" else []
        plain = sum(bag[:-1]) >= upkeep.FULL_MINE * len(unfilled) and not self.finisher.bag_matters
        if unfilled and plain and not any("black" in mines[at] for at in unfilled):
            start = on_turn(position, self.rival)
            line = self.finisher.with_every_colour(start, dict.fromkeys(unfilled, ()), sure=False)
            if line and isinstance(go := line[0], Go) and isinstance(go.walk, Walk):
                names = {position.edition.mines[at] for at in unfilled}
                wanted = [gem for mine, gem in go.walk.gems if mine in names]
                if all(wanted.count(gem) <= bag[COLOURS.index(gem)] for gem in wanted):
                    return True
        return self._search(position, sure=False) is not None

    def _search(self, position: Touria, sure: bool) -> Line | None:
        """Some luck for the mines, and a turn with which the rival then holds the goal."""
        if position.turn == self.rival:
            return self.finisher.line(position, self.rival, sure)
        self.checkpoint()
        if position.step.name == "refill" and not self.finisher.may_finish(
            on_turn(position, self.rival), _unfilled(position), sure
        ):
            return None
        for outcome in position.moves():
            if (rest := self._search(position.play(outcome), sure)) is not None:
                return outcome, *rest
        return None


def spelt_out(position: Touria, line: Line, passer: int) -> Line:
    """With the passes of a player who does not follow."""
    moves: list[Move] = []
    for move in line:
        while position.mover == passer:
            moves.append(Pass())
            position = position.play(Pass())
        moves.append(move)
        position = position.play(move)
    return tuple(moves)


def _unfilled(game: Touria) -> list[int]:
    now = game.step.mine
    return [now, *(at for at in upkeep.short_mines(game.edition, game.board) if at > now)]


def _effort(move: Move) -> int:
    if isinstance(move, Go) and isinstance(walk := move.walk, Walk):
        return 4 * bool(walk.sword) + 2 * len(walk.via) + len(walk.items)
    return move != Pass()

"""A duel of The Dice Charmers: the last two picks of the game, and the first must win it."""

from dataclasses import replace

from kibitz.games.core.position import Move
from kibitz.games.rajas.alike import after_all, earning_alike, without_idle_arms
from kibitz.games.rajas.game import Rajas
from kibitz.games.rajas.game_state import Rank
from kibitz.games.rajas.tasks import Work
from kibitz.puzzles.duels.duel import Duel, Line
from kibitz.puzzles.lines import effort
from kibitz.solver.core.budget import Budget

BestTurns = dict[tuple[object, ...], tuple[Rank, Line]]


class RajasDuel(Duel[Rajas]):
    """Once a die is picked, neither turn can change the other, so each is maximised alone."""

    def __init__(self, start: Rajas, budget: Budget, known: BestTurns | None = None) -> None:
        """Duels of one edition may share what is `known`."""
        super().__init__(start, budget)
        self._known = {} if known is None else known

    def is_over(self, position: Rajas) -> bool:
        return position.turn != self.seat

    def in_order(self, position: Rajas) -> list[Move]:
        roads = position.sheets[position.turn].roads
        moves = without_idle_arms(position.edition.province, roads, position.moves())
        return sorted(moves, key=effort)

    def wins(self, position: Rajas) -> bool:
        if self.is_over(position):
            return position.rank(self.seat) > self.best_turn(position)[0]
        if position.work:
            return self.best_turn(position)[0] > self.to_beat(position)
        results = (self.wins(position.play(move)) for move in position.moves())
        return all(results) if position.at_chance else any(results)

    def to_beat(self, position: Rajas) -> Rank:
        """The most that the rival can come to with the dice that are left."""
        return self.best_turn(replace(position, turn=self.rival, work=Work()))[0]

    def reply(self, position: Rajas) -> Line:
        return self.best_turn(position)[1]

    def best_try(self, position: Rajas) -> Move:
        return self.best_turn(position)[1][0]

    def best_turn(self, position: Rajas) -> tuple[Rank, Line]:
        """For the player on turn, with the best of luck."""
        key = position.sheets[position.turn], position.work or position.draft
        if key not in self._known:
            self.checkpoint()
            roads = position.sheets[position.turn].roads
            groups = earning_alike(position.edition.province, roads, self.in_order(position))
            turns = (self._best_of(position, moves) for moves in groups)
            self._known[key] = max(turns, key=lambda turn: turn[0])
        return self._known[key]

    def _best_of(self, position: Rajas, moves: list[Move]) -> tuple[Rank, Line]:
        """Ways to draw that earn the same do no better than with the arms of them all."""
        seat = position.turn
        best, rest = self._rest(position.play(moves[0]), seat)
        line = (moves[0], *rest)
        if len(moves) > 1:
            sheet, work = after_all(position.edition, position.sheets[seat], position.work, moves)
            sheets = (*position.sheets[:seat], sheet, *position.sheets[seat + 1 :])
            widest = replace(position, sheets=sheets, work=work)
            ceiling = self.best_turn(widest)[0] if work else widest.rank(seat)
            for move in moves[1:]:
                if best >= ceiling:
                    break
                rank, rest = self._rest(position.play(move), seat)
                if rank > best:
                    best, line = rank, (move, *rest)
        return best, line

    def _rest(self, position: Rajas, seat: int) -> tuple[Rank, Line]:
        done = position.over or position.turn != seat
        return (position.rank(seat), ()) if done else self.best_turn(position)

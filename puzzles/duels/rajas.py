"""A duel of The Dice Charmers: the last two picks of the game, and the first must win it."""

from dataclasses import replace

from kibitz.games.core.position import Move
from kibitz.games.rajas.rules.alike import after_all, earning_alike, without_idle_arms
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.rajas.table.state import Rank
from kibitz.puzzles.duels.duel import Duel, Line
from kibitz.puzzles.proofs import effort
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

    def best_rank(self, game: Rajas, seat: int) -> Rank:
        return game.rank(seat) if game.over or game.turn != seat else self.best_turn(game)[0]

    def best_try(self, position: Rajas) -> Move:
        return self.best_turn(position)[1][0]

    def best_turn(self, position: Rajas) -> tuple[Rank, Line]:
        """For the player on turn, with the best of luck."""
        key = position.sheets[position.turn], position.work or position.draft
        if key not in self._known:
            self.checkpoint()
            roads = position.sheets[position.turn].roads
            groups = earning_alike(position.edition.province, roads, self.in_order(position))
            best = max((self._after(position, moves[0]) for moves in groups), key=_rank)
            for moves in groups:
                ceiling = self._ceiling(position, moves) if moves[1:] else best[0]
                for move in moves[1:]:
                    if best[0] < ceiling:
                        best = max(best, self._after(position, move), key=_rank)
            self._known[key] = best
        return self._known[key]

    def _ceiling(self, position: Rajas, moves: list[Move]) -> Rank:
        """Ways to draw that earn the same do no better than with the arms of them all."""
        seat = position.turn
        sheet, work = after_all(position.edition, position.sheets[seat], position.work, moves)
        sheets = (*position.sheets[:seat], sheet, *position.sheets[seat + 1 :])
        widest = replace(position, sheets=sheets, work=work)
        return self.best_turn(widest)[0] if work else widest.rank(seat)

    def _after(self, position: Rajas, move: Move) -> tuple[Rank, Line]:
        seat, after = position.turn, position.play(move)
        done = after.over or after.turn != seat
        rank, rest = (after.rank(seat), ()) if done else self.best_turn(after)
        return rank, (move, *rest)


def _rank(turn: tuple[Rank, Line]) -> Rank:
    return turn[0]

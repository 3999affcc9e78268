"""The answer of `review`."""

from dataclasses import dataclass, field
from typing import Any

from kibitz.solver.analysis.review_rows import ReviewedMove, Tally

MARKS = {"blunder": 0.08, "mistake": 0.04, "doubtful": 0.02}  # the least loss for each


def mark_for(loss: float, noise: float) -> str | None:
    """Never for a loss within the noise."""
    return next((mark for mark, least in MARKS.items() if loss >= least and loss > noise), None)


@dataclass(frozen=True)
class Review:
    seats: tuple[str, ...]
    moves: list[ReviewedMove]
    result: tuple[float, ...] | None  # each seat's share of the win, if the game is over
    complete: bool  # False if it was cancelled
    _steps: int = field(repr=False)

    @property
    def players(self) -> list[Tally]:
        return [self._tally(seat, name) for seat, name in enumerate(self.seats)]

    def _tally(self, seat: int, name: str) -> Tally:
        own = [move for move in self.moves if move.player == name]
        later = [(move.number, move.before) for move in self.moves[1:]]
        later += [(self._steps + 1, self.result)] if self.result else []
        luck = sum(
            chances[seat] - move.after[seat]
            for move, (number, chances) in zip(self.moves, later, strict=False)
            if number > move.number + 1  # chance came between them
        )
        loss = sum(move.loss for move in own if move.loss > move.noise)
        blunders, mistakes, doubtful = (sum(move.mark == mark for move in own) for mark in MARKS)
        return Tally(name, len(own), loss, luck, doubtful, mistakes, blunders)

    def to_dict(self) -> dict[str, Any]:
        return {
            "complete": self.complete,
            "result": self.result,
            "players": [tally._asdict() for tally in self.players],
            "moves": [m._asdict() | {"move": str(m.move), "best": str(m.best)} for m in self.moves],
        }

    def svg(self) -> str:
        """A plot of the winning chances."""
        from kibitz.solver.analysis.plot import plot

        return plot(self.seats, self.moves, self.result, self.players)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        width = max(map(len, (*self.seats, "Player")))
        rows = [f"{'Step':>4}  {'Player':<{width}}  Chance   Loss  Move"]
        for move in self.moves:
            chance = move.after[self.seats.index(move.player)]
            loss = f"{100 * move.loss:.1f}" if move.loss > move.noise else "-"
            mark = f"   <- {move.mark}; best was {move.best}" if move.mark else ""
            figures = f"{move.number:>4}  {move.player:<{width}}  {chance:>6.1%}  {loss:>5}"
            rows.append(f"{figures}  {move.move}{mark}")
        rows += ["", f"{'Player':<{width}}  Decisions   Lost   Luck  Doubtful  Mistakes  Blunders"]
        rows += [
            f"{t.player:<{width}}  {t.decisions:>9}  {100 * t.loss:>5.1f}  {100 * t.luck:>+5.1f}"
            f"  {t.doubtful:>8}  {t.mistakes:>8}  {t.blunders:>8}"
            for t in self.players
        ]
        rows += [
            "",
            "Loss and luck are estimates, in points of winning chance; - is within the noise.",
        ]
        return "\n".join(rows + ["The review was stopped early."] * (not self.complete))

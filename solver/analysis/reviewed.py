"""The answer of `review`."""

from dataclasses import dataclass, field
from typing import Any

from kibitz.solver.analysis.review_rows import Account, ReviewedMove, Tally
from kibitz.solver.core.percent import percent

MARKS = {"blunder": 0.08, "mistake": 0.04, "doubtful": 0.02}  # the least loss for each
_TURNS_PER_CHANCE = 5  # so that a solo game's marks start at 0.1, 0.2 and 0.4 turns
_REST = "The rest is the losses too small to be sure of (-), and what the engine saw only later."


def mark_for(loss: float, noise: float, solo: bool = False) -> str | None:
    """Never for a loss within the noise."""
    size = loss / _TURNS_PER_CHANCE if solo else loss
    return next((mark for mark, least in MARKS.items() if size >= least and loss > noise), None)


@dataclass(frozen=True)
class Review:
    seats: tuple[str, ...]
    moves: list[ReviewedMove]
    result: tuple[float, ...] | None  # each seat's share of the win, if the game is over
    complete: bool  # False if it was cancelled
    _steps: int = field(repr=False)

    @property
    def unit(self) -> str:
        """What the figures count: "chance", or in a solo game "turns"."""
        return "turns" if len(self.seats) == 1 else "chance"

    @property
    def players(self) -> list[Tally]:
        return [self._tally(seat, name) for seat, name in enumerate(self.seats)]

    @property
    def accounts(self) -> list[Account]:
        return [self._account(seat, tally) for seat, tally in enumerate(self.players) if self.moves]

    def _account(self, seat: int, tally: Tally) -> Account:
        start, end = self.moves[0].before[seat], (self.result or self.moves[-1].after)[seat]
        by_rivals = (m for m in self.moves if m.player != tally.player and m.loss > m.noise)
        rivals = sum(move.after[seat] - move.before[seat] for move in by_rivals)
        own = tally.loss if self.unit == "turns" else -tally.loss
        rest = end - start - tally.luck - own - rivals
        return Account(tally.player, start, tally.luck, own, rivals, rest, end)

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
            "unit": self.unit,
            "result": self.result,
            "players": [tally._asdict() for tally in self.players],
            "accounts": [account._asdict() for account in self.accounts],
            "moves": [m._asdict() | {"move": str(m.move), "best": str(m.best)} for m in self.moves],
        }

    def svg(self) -> str:
        """A plot of the winning chances."""
        from kibitz.solver.analysis.plot import plot

        return plot(self.seats, self.moves, self.result, self.players)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        rows = self._solo_rows() if self.unit == "turns" else self._table_rows()
        return "\n".join(rows + ["The review was stopped early."] * (not self.complete))

    def _solo_rows(self) -> list[str]:
        rows = ["Step  Turns  Loss  Move"]
        for move in self.moves:
            loss = f"{move.loss:.1f}" if move.loss > max(move.noise, 0.05) else "-"
            mark = f"   <- {move.mark}; best was {move.best}" if move.mark else ""
            rows.append(f"{move.number:>4}  {move.after[0]:>5.1f}  {loss:>4}  {move.move}{mark}")
        for account in self.accounts:
            terms = account.start, account.luck, account.own_moves, account.end
            start, luck, own, end = (round(10 * turns) for turns in terms)
            rest = end - start - luck - own  # so that the rounded figures add up too
            rows += [
                "",
                "Start  Luck  Own moves  Rest   End",
                f"{start / 10:>5}  {luck / 10:>+4}  {own / 10:>+9}  {rest / 10:>+4}  {end / 10:>4}",
            ]
        about = "These are estimates of the turns that the whole game takes, so fewer is better."
        return [*rows, "", about, _REST]

    def _table_rows(self) -> list[str]:
        width = max(map(len, (*self.seats, "Player")))
        rows = [f"{'Step':>4}  {'Player':<{width}}    Chance  Loss  Move"]
        for move in self.moves:
            chance = move.after[self.seats.index(move.player)]
            shown = f"{chance:.0%}" if move.exact else percent(chance)
            loss = f"{100 * move.loss:.0f}" if move.loss > max(move.noise, 0.005) else "-"
            mark = f"   <- {move.mark}; best was {move.best}" if move.mark else ""
            figures = f"{move.number:>4}  {move.player:<{width}}  {shown:>8}  {loss:>4}"
            rows.append(f"{figures}  {move.move}{mark}")
        rows += ["", f"{'Player':<{width}}  Decisions  Doubtful  Mistakes  Blunders"]
        rows += [
            f"{t.player:<{width}}  {t.decisions:>9}  {t.doubtful:>8}  {t.mistakes:>8}"
            f"  {t.blunders:>8}"
            for t in self.players
        ]
        rows += ["", f"{'Player':<{width}}  Start  Luck  Own moves  Rivals' moves  Rest   End"]
        for player, *shares in self.accounts:
            start, luck, own, rivals, _, end = (round(100 * share) for share in shares)
            rest = end - start - luck - own - rivals  # so that the rounded figures add up too
            rows.append(
                f"{player:<{width}}  {start:>4}%  {luck:>+4}  {own:>+9}  {rivals:>+13}  {rest:>+4}"
                f"  {end:>3}%"
            )
        return [*rows, "", "These are estimates, in points of winning chance.", _REST]

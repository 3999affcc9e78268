"""The answer of `review`."""

from collections.abc import Iterable, Iterator, Mapping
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


def _under(headings: Iterable[str], cells: Iterable[str]) -> str:
    return "  ".join(cell.rjust(len(name)) for name, cell in zip(headings, cells, strict=True))


@dataclass(frozen=True)
class Review:
    seats: tuple[str, ...]
    moves: list[ReviewedMove]
    result: tuple[float, ...] | None  # each seat's share of the win, if the game is over
    complete: bool  # False if it was cancelled
    _steps: int = field(repr=False)
    # By the number of each move that a correction follows: the figures just before that correction.
    _corrected: Mapping[int, tuple[float, ...]] = field(repr=False)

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
        edits = sum(correction for _, correction in self._between_moves(seat))
        rest = end - start - tally.luck - own - rivals - edits
        return Account(tally.player, start, tally.luck, own, rivals, edits, rest, end)

    def _between_moves(self, seat: int) -> Iterator[tuple[float, float]]:
        """After each decision: the change by luck, and that by corrections."""
        later = [(move.number, move.before) for move in self.moves[1:]]
        later += [(self._steps + 1, self.result)] if self.result else []
        for move, (number, figures) in zip(self.moves, later, strict=False):
            if number > move.number + 1:
                between = self._corrected.get(move.number, figures)[seat]
                yield between - move.after[seat], figures[seat] - between

    def _tally(self, seat: int, name: str) -> Tally:
        own = [move for move in self.moves if move.player == name]
        luck = sum(luck for luck, _ in self._between_moves(seat))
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

    def _terms(self, account: Account, scale: int) -> dict[str, int]:
        """By heading. The rest is worked out anew, so that the rounded figures add up too."""
        terms = {"Start": account.start, "Luck": account.luck, "Own moves": account.own_moves}
        terms |= {"Rivals' moves": account.rivals_moves} if self.unit == "chance" else {}
        terms |= {"Corrections": account.corrections} if self._corrected else {}
        whole, end = (
            {name: round(scale * n) for name, n in terms.items()},
            round(scale * account.end),
        )
        return whole | {"Rest": end - sum(whole.values()), " End": end}

    def _solo_rows(self) -> list[str]:
        rows = ["Step  Turns  Loss  Move"]
        for move in self.moves:
            loss = f"{move.loss:.1f}" if move.loss > max(move.noise, 0.05) else "-"
            mark = f"   <- {move.mark}; best was {move.best}" if move.mark else ""
            rows.append(f"{move.number:>4}  {move.after[0]:>5.1f}  {loss:>4}  {move.move}{mark}")
        for account in self.accounts:
            terms = self._terms(account, 10)
            cells = [
                f"{n / 10:{'+' * (0 < at < len(terms) - 1)}}" for at, n in enumerate(terms.values())
            ]
            rows += ["", "  ".join(terms), _under(terms, cells)]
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
        for number, account in enumerate(self.accounts):
            start, *changes, end = (terms := self._terms(account, 100)).values()
            rows += [] if number else ["", "  ".join([f"{'Player':<{width}}", *terms])]
            cells = f"{start}%", *(f"{change:+}" for change in changes), f"{end}%"
            rows.append(f"{account.player:<{width}}  {_under(terms, cells)}")
        return [*rows, "", "These are estimates, in points of winning chance.", _REST]

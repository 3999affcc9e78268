"""What a review has found, as figures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import cast

from kibitz.games.core.language import current_language
from kibitz.games.core.records import Record
from kibitz.games.core.table import Outcome, TablePosition
from kibitz.solver.analysis.review.rows import (
    MARKS,
    Account,
    Moment,
    ReviewedMove,
    Swing,
    Tally,
    biggest_swings,
    key_moments,
)

Figures = tuple[float, ...]  # one for each seat


@dataclass(frozen=True)
class Findings:
    """`Review` adds the text, the page and the plot."""

    seats: tuple[str, ...]  # each player's latest name
    moves: list[ReviewedMove]
    result: Figures | None  # each seat's share of the win, if the game is over
    complete: bool  # False if it was cancelled
    record: Record = field(repr=False)
    turns: int  # of the whole record
    _seated: Sequence[Sequence[int]] = field(repr=False)  # at each position, who sits where
    # By the number of each move that a correction follows: the figures just before that correction.
    _corrected: Mapping[int, Figures] = field(repr=False)
    _shortlist: Sequence[Moment] = field(repr=False)
    player: str | None = None  # the one whose moments, swings and table are shown
    lang: str = field(default_factory=current_language, repr=False, compare=False)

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
        edits = sum(later[seat] - dealt[seat] for _, dealt, later in self._between_moves())
        rest = end - start - tally.luck - own - rivals - edits
        return Account(tally.player, start, tally.luck, own, rivals, edits, rest, end)

    def _between_moves(self) -> Iterator[tuple[ReviewedMove, Figures, Figures]]:
        """A decision, with the figures after the luck that follows, and after any corrections."""
        later = [(move.number, move.before) for move in self.moves[1:]]
        later += [(len(self.record.moves) + 1, self.result)] if self.result else []
        for move, (number, figures) in zip(self.moves, later, strict=False):
            if number > move.number + 1:
                yield move, self._corrected.get(move.number, figures), figures

    def _tally(self, seat: int, name: str) -> Tally:
        own = [move for move in self.moves if move.player == name]
        luck = sum(dealt[seat] - move.after[seat] for move, dealt, _ in self._between_moves())
        loss = sum(move.loss for move in own if move.loss > move.noise)
        marks = [move.mark for move in own if not move.lead_loss]
        blunders, mistakes, doubtful = map(marks.count, MARKS)
        slips = len(own) - len(marks)
        return Tally(name, len(own), loss, luck, doubtful, mistakes, blunders, slips)

    @property
    def moments(self) -> list[Moment]:
        """The few moves that there is most to learn from, in the order of play."""
        return key_moments([one for one in self._shortlist if self.player in (None, one.player)])

    @property
    def swings(self) -> list[Swing]:
        """The biggest strokes of luck, good or bad, in the order of play."""
        found = []
        for move, dealt, _ in self._between_moves():
            # To two digits, so that of two players it is told of the one who has just moved.
            sizes = {
                name: (round(abs(after - before), 2), name == move.player)
                for name, before, after in zip(self.seats, move.after, dealt, strict=True)
            }
            seat = self.seats.index(name := self.player or max(sizes, key=sizes.__getitem__))
            if outcomes := tuple(self._outcomes_from(move.number)):
                before, after = move.after[seat], dealt[seat]
                found.append(Swing(move.turn, move.number, name, outcomes, before, after))
        return biggest_swings(found, solo=self.unit == "turns")

    def _outcomes_from(self, at: int) -> Iterator[Outcome]:
        steps = self.record.moves
        while at < len(steps) and isinstance(step := steps[at], Outcome):
            yield step
            at += 1

    @property
    def solo(self) -> bool:
        return len(self.seats) == 1

    def position_at(self, at: int) -> TablePosition:
        """Of the record, with the names that the players have in `seats`."""
        position = cast(TablePosition, self.record.positions[at])
        return position.with_names([self.seats[player] for player in self._seated[at]])

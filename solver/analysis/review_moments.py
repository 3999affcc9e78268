"""Picking what a review shows: the few largest losses, and the largest swings of luck."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from kibitz.solver.analysis.review_rows import TURNS_PER_CHANCE, Moment, ReviewedMove, Swing

_MOMENTS, _SWINGS = 3, 3
_LEAST_SWING = 0.1
_LOSS, _NUMBER = attrgetter("loss"), attrgetter("number")


class Shortlist:
    """Each player's largest losses so far, one for a turn. Only these are worth explaining."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []

    def _displaced_by(self, move: ReviewedMove | Moment) -> Moment | None:
        own = [moment for moment in self.moments if moment.player == move.player]
        same_turn = [moment for moment in own if moment.turn == move.turn]
        return min(same_turn or own, key=_LOSS) if same_turn or len(own) == _MOMENTS else None

    def wants(self, move: ReviewedMove) -> bool:
        other = self._displaced_by(move)
        return other is None or move.loss > other.loss

    def add(self, moment: Moment) -> None:
        other = self._displaced_by(moment)
        self.moments = [*(kept for kept in self.moments if kept is not other), moment]


def key_moments(shortlist: Sequence[Moment]) -> list[Moment]:
    """Each player's worst mistake, and then the largest other losses. No two share a turn."""
    largest = sorted(shortlist, key=_LOSS, reverse=True)
    worst = {moment.player: moment for moment in reversed(largest) if moment.mark != "doubtful"}
    most = max(_MOMENTS + (len(worst) > 1), len(worst))
    by_turn: dict[int, Moment] = {}
    for moment in (*sorted(worst.values(), key=_LOSS, reverse=True), *largest):
        if len(by_turn) < most:
            by_turn.setdefault(moment.turn, moment)
    return sorted(by_turn.values(), key=_NUMBER)


def biggest_swings(swings: Iterable[Swing], solo: bool) -> list[Swing]:
    def size(swing: Swing) -> float:
        return abs(swing.after - swing.before) / (TURNS_PER_CHANCE if solo else 1)

    large = sorted((swing for swing in swings if size(swing) >= _LEAST_SWING), key=size)
    by_turn = {swing.turn: swing for swing in large}  # the largest comes last, and stays
    return sorted(sorted(by_turn.values(), key=size)[-_SWINGS:], key=_NUMBER)

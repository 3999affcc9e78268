"""The rows of a review: its decisions, players, key moments and swings of luck.

In a solo game, each figure is in turns, not in winning chance: the turns in all, from the start of
the record. So good luck is below 0 there, and a player's own moves add to the account.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from kibitz.games.core.position import Move
from kibitz.games.core.table import Outcome, TablePosition
from kibitz.solver.analysis.table.reasons import Reasons
from kibitz.solver.core.percent import Lead

MARKS = {"blunder": 0.08, "mistake": 0.04, "doubtful": 0.02}  # the least loss for each
TURNS_PER_CHANCE = 5  # so that a solo game's marks start at 0.1, 0.2 and 0.4 turns
_LEAD_WEIGHT = 0.25  # beside a loss of chance with the same mark, one of margin teaches less


def mark_for(loss: float, noise: float, solo: bool = False) -> str | None:
    """Never for a loss within the noise."""
    size = loss / TURNS_PER_CHANCE if solo else loss
    return next((mark for mark, least in MARKS.items() if size >= least and loss > noise), None)


def mark_for_lead(loss: float, step: float) -> tuple[str | None, float]:
    """In a decided game: from 1, 2 and 4 steps. Also its weight, as a loss of chance."""
    size = MARKS["doubtful"] * loss / step
    return mark_for(size + 1e-9, 0), _LEAD_WEIGHT * min(size, 2 * MARKS["blunder"]) + size / 1000


class ReviewedMove(NamedTuple):
    number: int  # in the record, counted from 1 with the chance steps
    player: str
    move: Move
    best: Move
    loss: float
    noise: float  # the loss's 95% margin
    mark: str | None
    exact: bool
    before: tuple[float, ...]  # each seat's winning chance with the best move
    after: tuple[float, ...]  # and with the move played
    turn: int  # every player's turns count, from 1 at the start of the record
    lead_loss: Lead | None = None  # where the game was decided, and the mark is for the margin
    weight: float = 0  # for choosing the key moments: the loss, or what stands for it

    def to_dict(self) -> dict[str, Any]:
        moves = {"move": str(self.move), "best": str(self.best)}
        return self._asdict() | moves | {"lead_loss": self.lead_loss and self.lead_loss._asdict()}


class Tally(NamedTuple):
    """One player's game, in winning chance."""

    player: str
    decisions: int
    loss: float  # by the moves whose loss is beyond the noise
    luck: float  # the change over all chance steps
    doubtful: int
    mistakes: int
    blunders: int
    lead_slips: int = 0  # the moves that are marked for their margin; they count in none of those


class Account(NamedTuple):
    """How one player's chance got from `start` to `end`: the five terms between them add up."""

    player: str
    start: float  # at the first decision
    luck: float
    own_moves: float  # this and the next count only the losses beyond the noise
    rivals_moves: float
    corrections: float  # and resigning
    rest: float  # the smaller losses, and what the engine saw only later
    end: float  # the result; in an unfinished game, the chance after the last decision


class Moment(NamedTuple):
    """A move to learn from. `position` is the one before it, so it can be tried again."""

    turn: int
    number: int
    player: str
    position: TablePosition
    played: Reasons  # its `turn` is the move played, with the best decisions after it
    better: Reasons
    loss: float
    mark: str
    exact: bool
    before: float  # the player's figure with the better move
    after: float  # and with the move played
    lead_loss: Lead | None = None
    weight: float = 0

    def to_dict(self) -> dict[str, Any]:
        lines = {
            key: {
                "turn": [str(move) for move in reasons.turn],
                "steps": list(reasons.steps),
                "facts": [fact.to_dict() for fact in reasons.facts],
            }
            for key, reasons in (("played", self.played), ("better", self.better))
        }
        lead_loss = self.lead_loss and self.lead_loss._asdict()
        return (
            self._asdict() | lines | {"position": self.position.to_dict(), "lead_loss": lead_loss}
        )


class Swing(NamedTuple):
    """What the chance steps between two decisions did to one player's figure."""

    turn: int
    number: int  # of the decision before them
    player: str
    outcomes: tuple[Outcome, ...]
    before: float
    after: float

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"outcomes": [str(outcome) for outcome in self.outcomes]}


_MOMENTS, _SWINGS = 3, 3
_LEAST_SWING = 0.1
_LOSS, _NUMBER = attrgetter("weight"), attrgetter("number")


class Shortlist:
    """Each player's largest losses of chance so far, and of margin. Only these are explained."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []

    def _displaced_by(self, move: ReviewedMove | Moment) -> Moment | None:
        own = [moment for moment in self.moments if moment.player == move.player]
        own = [moment for moment in own if bool(moment.lead_loss) == bool(move.lead_loss)]
        same_turn = [moment for moment in own if moment.turn == move.turn]
        return min(same_turn or own, key=_LOSS) if same_turn or len(own) == _MOMENTS else None

    def wants(self, move: ReviewedMove) -> bool:
        other = self._displaced_by(move)
        return other is None or move.weight > other.weight

    def add(self, moment: Moment) -> None:
        other = self._displaced_by(moment)
        self.moments = [*(kept for kept in self.moments if kept is not other), moment]


def key_moments(shortlist: Sequence[Moment]) -> list[Moment]:
    """Each player's worst mistake, the worst in a decided game, and then the largest other losses.

    No two share a turn.
    """
    largest = sorted(shortlist, key=_LOSS, reverse=True)
    worst = {moment.player: moment for moment in reversed(largest) if moment.mark != "doubtful"}
    late = [moment for moment in largest if moment.lead_loss and moment.mark != "doubtful"]
    most = max(_MOMENTS + (len(worst) > 1), len(worst))
    by_turn: dict[int, Moment] = {}
    for moment in (*sorted(worst.values(), key=_LOSS, reverse=True), *late[:1], *largest):
        if len(by_turn) < most:
            by_turn.setdefault(moment.turn, moment)
    return sorted(by_turn.values(), key=_NUMBER)


def biggest_swings(swings: Iterable[Swing], solo: bool) -> list[Swing]:
    def size(swing: Swing) -> float:
        return abs(swing.after - swing.before) / (TURNS_PER_CHANCE if solo else 1)

    large = sorted((swing for swing in swings if size(swing) >= _LEAST_SWING), key=size)
    by_turn = {swing.turn: swing for swing in large}  # the largest comes last, and stays
    return sorted(sorted(by_turn.values(), key=size)[-_SWINGS:], key=_NUMBER)

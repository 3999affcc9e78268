"""A review of several games: the loss by kind of decision, and the mistakes that recur."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from kibitz.games.core.events import wrapped
from kibitz.games.core.language import current_language, in_own_language, number, tr, trn
from kibitz.games.core.words import capital, escaped
from kibitz.solver.analysis.review.results import Review
from kibitz.solver.analysis.review.rows import ReviewedMove
from kibitz.solver.entries import table_entry
from kibitz.solver.explain.stories import Sort

_HABITS = 5


class KindLoss(NamedTuple):
    decision: str
    decisions: int
    marked: int  # as doubtful or worse
    loss: float  # by the moves whose loss is beyond the noise, in all the games


class Habit(NamedTuple):
    """A sort of move that was played when another was better, or `missed` when it was the best."""

    move: str
    missed: bool
    times: int
    games: int
    loss: float
    worst: tuple[int, int]  # the game, from 1, and the turn


class _Judged(NamedTuple):
    game: int
    move: ReviewedMove
    played: Sort
    best: Sort


@dataclass(frozen=True)
class Habits:
    """Of one player if the `reviews` are for one, and otherwise of all."""

    reviews: list[Review] = field(repr=False)
    complete: bool
    lang: str = field(default_factory=current_language, repr=False, compare=False)

    def _judged(self) -> Iterator[_Judged]:
        for game, review in enumerate(self.reviews, 1):
            for move in review.moves:
                position = review.position_at(move.number - 1)
                if review.player in (None, move.player) and position.moves()[1:]:
                    sort_of = table_entry(position).story().sort_of
                    yield _Judged(
                        game, move, sort_of(position, move.move), sort_of(position, move.best)
                    )

    @property
    @in_own_language
    def losses(self) -> list[KindLoss]:
        """The largest first. A forced move is no decision."""
        kinds: dict[str, list[ReviewedMove]] = defaultdict(list)
        for one in self._judged():
            kinds[one.played.decision].append(one.move)
        rows = (
            KindLoss(kind, len(moves), sum(map(_is_marked, moves)), sum(map(_loss, moves)))
            for kind, moves in kinds.items()
        )
        return sorted(rows, key=attrgetter("loss"), reverse=True)

    @property
    @in_own_language
    def habits(self) -> list[Habit]:
        """The costliest first. Each is marked in two games or more."""
        alike: dict[tuple[str, bool], list[_Judged]] = defaultdict(list)
        for one in self._judged():
            if _is_marked(one.move) and one.played.move != one.best.move:
                alike[one.played.move, False].append(one)
                alike[one.best.move, True].append(one)
        found = []
        for (move, missed), some in alike.items():
            worst, games = max(some, key=lambda one: one.move.loss), {one.game for one in some}
            loss, where = sum(one.move.loss for one in some), (worst.game, worst.move.turn)
            if len(games) > 1:
                found.append(Habit(move, missed, len(some), len(games), loss, where))
        return sorted(found, key=attrgetter("loss"), reverse=True)[:_HABITS]

    def to_dict(self) -> dict[str, Any]:
        return {
            "complete": self.complete,
            "losses": [row._asdict() for row in self.losses],
            "habits": [habit._asdict() for habit in self.habits],
            "reviews": [review.to_dict() for review in self.reviews],
        }

    @in_own_language
    def __str__(self) -> str:
        games, names = len(self.reviews), {review.player for review in self.reviews}
        if not games:
            return tr("The review was stopped before its first move.")
        rows = [trn("Review of {n} game", "Review of {n} games", games)]
        if len(names) == 1 and (name := names.pop()):
            rows[0] += f": {escaped(name)}"
        rows += [] if self.complete else [tr("It was stopped before the end.")]
        solo, losses = self.reviews[0].unit == "turns", self.losses
        form = ".1f" if solo else ".0%"
        lost = tr("Turns lost in a game") if solo else tr("Winning chance lost in a game")
        heads = [tr("Decisions"), tr("Doubtful or worse"), lost]
        width = max((len(row.decision) for row in losses), default=0)
        rows += ["", "  ".join([" " * width, *heads])]
        for kind, decisions, marked, loss in losses:
            cells = map(
                str.rjust,
                (str(decisions), str(marked), number(loss / games, form)),
                map(len, heads),
            )
            rows.append("  ".join([capital(kind).ljust(width), *cells]))
        said = [f"- {_say(habit, form)}" for habit in self.habits]
        heading = tr("What recurs:") if said else tr("No mistake recurs from one game to another.")
        return "\n".join([*rows, "", heading, *wrapped(said)])


def _is_marked(move: ReviewedMove) -> bool:
    return bool(move.mark and not move.lead_loss)


def _loss(move: ReviewedMove) -> float:
    return move.loss if move.loss > move.noise else 0.0


def _say(habit: Habit, form: str) -> str:
    if habit.missed:
        what = tr("Not choosing {move}, where that was best", move=habit.move)
    else:
        what = tr("Choosing {move}, where something else was better", move=habit.move)
    return tr(
        "{what}: {times} times in {games} games, for a loss of {loss} in all."
        " The worst is turn {turn} of game {game}.",
        what=what,
        times=habit.times,
        games=habit.games,
        loss=number(habit.loss, form),
        game=habit.worst[0],
        turn=habit.worst[1],
    )

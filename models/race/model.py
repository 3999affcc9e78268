"""The race over a fixed number of turns, open to constraints of the user's own."""

from collections.abc import Callable

from ortools.sat.python.cp_model import FEASIBLE, OPTIMAL, CpModel, CpSolver, IntVar

from kibitz.games.core.arguments import as_whole
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.notation import Turn
from kibitz.models.race.turns import Decisions, TurnSequence

MAX_TURNS = 200
_KNOWN_EFFECTS = "steps turns flight rerolls repeats door pay gain elixirs manual"

_PLACE_WORDS = Vocabulary(
    "a place that a turn can go to", (*names.ACTION_PLACES, names.TOURNAMENT), names.OTHER_NAMES
)


class RaceModel:
    """The lines that hold the goal after exactly `turns` turns, and not before.

    `cp` is the `CpModel`; it has no objective. Turns count from 1. `checkpoint` is called often
    while the model is built, and may raise to abandon it.
    """

    def __init__(
        self, race: Race, turns: int, *, checkpoint: Callable[[], None] = lambda: None
    ) -> None:
        if not isinstance(race, Race):
            raise KibitzError(f"this model is of a touria-race position, not {quoted(race)}")
        race.edition.refuse_unknown(_KNOWN_EFFECTS)
        self.turns = _number("turns", turns, 1, MAX_TURNS)
        self.cp = CpModel()
        self._goal = race.goal
        self.sequence = TurnSequence(self.cp, race, checkpoint)
        for turn in range(self.turns):
            self._short_of_goal(self.sequence.hands[-1])
            if turn:
                self.sequence.refill()
            self.sequence.add_turn()
        self._at_goal(self.sequence.hands[-1])

    def visits(self, turn: int, place: str) -> IntVar:
        """A literal: the turn walks or flies to the place. Passing through does not count."""
        decisions, place = self._decisions(turn), _word(_PLACE_WORDS, place)
        if place == "observatory":
            return decisions.tower_choice.to[place]
        return decisions.movement.acts_at[place]

    def uses(self, turn: int, tower: str) -> IntVar:
        """A literal: the turn chooses the tower, for its walk or as the stuck turn."""
        return self._decisions(turn).tower_choice.tower[_word(names.TOWER_WORDS, tower)]

    def holds(self, turn: int, good: str) -> IntVar:
        """The hearts, gold, swords or gems of a colour held after the turn; 0 is the start."""
        hand = self.sequence.hands[_number("turn", turn, 0, self.turns)]
        return hand[_word(names.GOOD_WORDS, good)]

    def line(self, solver: CpSolver) -> list[Turn]:
        """The turns of the solution that the solver found for `cp`."""
        if not isinstance(solver, CpSolver):
            raise KibitzError(f"a line is read from a CpSolver, not {quoted(solver)}")
        try:
            response = solver.response_proto
        except RuntimeError:
            raise KibitzError("the solver has not run yet: call solver.solve(model.cp)") from None
        solved = response.status in (OPTIMAL, FEASIBLE)
        if not solved or len(response.solution) != len(self.cp.proto.variables):
            raise KibitzError("the solver holds no solution of this model")
        return [decisions.read(solver.value) for decisions in self.sequence.turns]

    def _decisions(self, turn: int) -> Decisions:
        return self.sequence.turns[_number("turn", turn, 1, self.turns) - 1]

    def _at_goal(self, hand: dict[str, IntVar]) -> None:
        self.cp.add(hand["hearts"] >= self._goal)
        self.cp.add(hand["gold"] >= self._goal)
        self.cp.add(hand["black"] == 0)

    def _short_of_goal(self, hand: dict[str, IntVar]) -> None:
        lacks = []
        for lack in hand["hearts"] < self._goal, hand["gold"] < self._goal, hand["black"] > 0:
            lacks.append(self.cp.new_bool_var(""))
            self.cp.add(lack).only_enforce_if(lacks[-1])
        self.cp.add_bool_or(lacks)


def _number(name: str, value: object, least: int, most: int) -> int:
    if (number := as_whole(value)) is None or not least <= number <= most:
        raise KibitzError(
            f"{name} must be a whole number from {least} to {most}, not {quoted(value)}"
        )
    return number


def _word(words: Vocabulary, typed: object) -> str:
    try:
        return words.read(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None

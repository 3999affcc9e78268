"""What every kind of position offers. Code that serves several games knows only this."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar, cast

from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import IllegalMoveError, TooManyMovesError
from kibitz.games.core.events import Corrected, Event, Log, Step
from kibitz.games.core.language import ENGLISH, current_language, takes_lang, tr
from kibitz.games.core.pickling import Storable
from kibitz.games.core.words import quoted

MAX_NOTATION = 5000
MAX_LISTED = 500_000

T = TypeVar("T")


class Move(Protocol):
    """Immutable and hashable. `str(move)` is its notation, which `play` reads back."""

    def __str__(self) -> str: ...


def say_move(move: Move) -> str:
    """The move as players read it, which `play` reads back too. In English it is `str(move)`."""
    say = getattr(move, "say", None)
    return str(move) if say is None or current_language() == ENGLISH else str(say())


def say_turn(moves: Iterable[Move]) -> str:
    """Several moves as one line. Passes are left out, unless there is nothing else."""
    every = list(moves)
    return "; ".join(map(say_move, [move for move in every if str(move) != "pass"] or every[:1]))


@dataclass(frozen=True)
class Correction:
    """A step of a record that is no move under the rules: an edit of the position, or resigning."""

    notation: str
    before: "Position" = field(repr=False)
    after: "Position" = field(repr=False)
    wording: "Callable[[Correction], str]" = field(default=str, repr=False, compare=False)

    def __str__(self) -> str:
        return self.notation

    def say(self) -> str:
        return self.wording(self)


class Played(NamedTuple):
    """One move of a line, with what it did."""

    number: int  # from 0
    before: Any  # the position, of the line's own kind
    move: Move
    events: tuple[Event, ...]
    after: Any


def as_line(moves: object) -> list[Move | str]:
    """A list of moves, where one move alone stands for a list of one."""
    return list(moves) if isinstance(moves, Iterable) and not isinstance(moves, str) else [moves]


def within_limit(moves: Iterable[T]) -> Iterator[T]:
    """The moves, up to a limit: with a very rich hand they would fill the memory."""
    for count, move in enumerate(moves):
        if count == MAX_LISTED:
            raise TooManyMovesError(
                tr(
                    "this position has over {most:,} moves, the limit for listing them",
                    most=MAX_LISTED,
                )
            )
        yield move


def listable(moves: Iterable[T]) -> list[T]:
    return list(within_limit(moves))


class Position(Storable):
    """An immutable, hashable and picklable position that needs no history."""

    game: ClassVar[str]

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """The legal moves; none once the game is over."""

    @abstractmethod
    def __str__(self) -> str:
        """The position as a text picture."""

    @abstractmethod
    def _read(self, notation: str) -> Move:
        """The move that was typed. Raises IllegalMoveError or ValueError."""

    @abstractmethod
    def _after(self, move: Move, log: Log | None = None) -> Self:
        """The position after a move. Raises IllegalMoveError with the rule that it breaks."""

    def _narrate(self, line: Sequence[Played]) -> Iterable[Step]:
        """The steps of a legal line with no corrections, from its events. By default, notation."""
        return (Step(say_move(one.move), 0, one.number, one.events) for one in line)

    @abstractmethod
    def _picture(self, line: Sequence[Move]) -> str:
        """`svg`, for a legal line."""

    @property
    def caveats(self) -> tuple[str, ...]:
        """What every answer about this position has to assume."""
        return ()

    @property
    def at_chance(self) -> bool:
        """Whether `moves()` lists outcomes, each with its `probability`."""
        return False

    def deal(self, dice: Dice) -> tuple[Self, list[Any]]:
        """Let chance act until a player decides or the game ends. Gives its outcomes too."""
        position, dealt = self, []
        while position.at_chance:
            listed: Sequence[Any] = position.moves()
            dealt.append(listed[dice.weighted([outcome.probability for outcome in listed])])
            position = position.play(dealt[-1])
        return position, dealt

    def spelt_correction(self, table: dict[str, Any], words: list[str]) -> list[str]:
        """The words of a correction to this position's `table`, with no short forms left."""
        return words

    def say_numbered(self, number: int) -> str:
        """'move 3', as this kind of position calls its moves."""
        return tr("move {number}", number=number)

    @takes_lang
    def text(self, *, lang: str | None = None) -> str:
        """`str(position)`, in a language."""
        return str(self)

    @takes_lang
    def say(self, move: Move | str, *, lang: str | None = None) -> str:
        """A move of this position as players read it, which `play` reads back."""
        return say_move(self.parse(move) if isinstance(move, str) else move)

    @takes_lang
    def svg(self, line: Iterable[Move | str] = (), *, lang: str | None = None) -> str:
        """The position as a picture, with a line from it drawn in."""
        moves = as_line(line)
        steps = zip(self.replay(moves), moves, strict=False)
        return self._picture([at.parse(m) if isinstance(m, str) else m for at, m in steps])

    def _repr_svg_(self) -> str:
        return self.svg()

    def parse(self, notation: str) -> Move:
        """The move that the notation means here. Only `play` judges whether it is legal."""
        if not isinstance(notation, str):
            raise IllegalMoveError(f"notation is text, not {quoted(notation)}")
        if len(notation) > MAX_NOTATION:
            raise IllegalMoveError(
                tr("a move's notation is limited to {most} characters", most=MAX_NOTATION)
            )
        try:
            return self._read(" ".join(notation.split()))
        except ValueError as error:
            raise IllegalMoveError(str(error)) from None

    def play(self, move: Move | str) -> Self:
        """The position after a move, or after its notation."""
        if isinstance(move, Correction):
            if move.before != self:
                raise IllegalMoveError(
                    tr("{move} was made in another position", move=quoted(say_move(move)))
                )
            return cast(Self, move.after)
        return self._after(self.parse(move) if isinstance(move, str) else move)

    def replay(self, line: Iterable[Move | str]) -> list[Self]:
        """This position, and the one after each move."""
        positions = [self]
        for number, move in enumerate(as_line(line), 1):
            try:
                positions.append(positions[-1].play(move))
            except IllegalMoveError as error:
                raise IllegalMoveError(
                    tr("move {number}: {error}", number=number, error=error)
                ) from None
        return positions

    def events(self, move: Move | str) -> list[Event]:
        """What the move does, in order: each payment, gain and so on, with its reason."""
        return list(self._played(0, move).events)

    def played(self, line: Iterable[Move | str]) -> list[Played]:
        """Each move of a line with its events, and the positions before and after it."""
        found: list[Played] = []
        for number, move in enumerate(as_line(line)):
            try:
                found.append((found[-1].after if found else self)._played(number, move))
            except IllegalMoveError as error:
                raise IllegalMoveError(
                    tr("move {number}: {error}", number=number + 1, error=error)
                ) from None
        return found

    def _played(self, number: int, typed: Move | str) -> Played:
        move, log = self.parse(typed) if isinstance(typed, str) else typed, Log()
        if isinstance(move, Correction):
            return Played(number, self, move, (Corrected(0, move),), self.play(move))
        after = self._after(move, log)
        return Played(number, self, move, tuple(log.events), after)

    def narrate(self, line: Iterable[Move | str]) -> list[Step]:
        """The steps of `describe`, each with its seat, its move and its events."""
        steps: list[Step] = []
        for corrects, run in groupby(self.played(line), lambda p: isinstance(p.move, Correction)):
            moves = list(run)
            if corrects:
                steps += (Step(_correction(p.move), None, p.number, p.events) for p in moves)
            else:
                steps += moves[0].before._narrate(moves)
        return steps

    @takes_lang
    def describe(self, line: Iterable[Move | str], *, lang: str | None = None) -> list[str]:
        """A line, or one move, in plain sentences: one text for each step at the table."""
        return [step.text for step in self.narrate(line)]


def _correction(move: Move) -> str:
    return tr("Entered by hand: {correction}.", correction=say_move(move))


class Problem(Position):
    """A position of one player which has an exact answer."""

    @property
    def has_luck(self) -> bool:
        """Whether chance is still to act. The answer is then a strategy, and its value a mean."""
        return False

    def iter_moves(self) -> Iterator[Move]:
        """Those of `moves`, in order. A problem that can have very many makes them one by one."""
        return iter(self.moves())

    @property
    @abstractmethod
    def question(self) -> str:
        """What `solve` answers, in the game's words."""

    @property
    @abstractmethod
    def unit(self) -> str:
        """What the value counts, in the singular: 'turn', say."""

    @property
    @abstractmethod
    def minimises(self) -> bool:
        """Whether a lower value is a better one."""

    @abstractmethod
    def value(self, line: Sequence[Move]) -> int:
        """Replay a line and give its value. Raises IllegalMoveError if it is no answer."""

    @abstractmethod
    def worth(self, line: Sequence[Move]) -> int:
        """The value gained so far along a line. The value of the position after it adds to this."""

    @property
    def hindsight(self) -> str | None:
        """A warning for when it was derived from a game, where nobody knows the luck to come."""
        return None

    def tie_break(self, line: Sequence[Move]) -> int:
        """Of two lines of equal value, the one for which this is higher is the better."""
        return 0

    @abstractmethod
    def report(self, line: Sequence[Move]) -> str:
        """A line, move by move, for a player to read."""

    @abstractmethod
    def details(self, line: Sequence[Move]) -> dict[str, Any]:
        """What `report` says, as plain data."""

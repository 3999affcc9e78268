"""What every game at the table offers, beyond a position."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, Self

from kibitz.games.core.german import say_word
from kibitz.games.core.language import marktr, takes_lang, trc
from kibitz.games.core.position import Move, Position, as_line
from kibitz.games.core.words import Vocabulary, capital


@dataclass(frozen=True, slots=True)
class Outcome:
    """One thing that chance may do: 'draw red', say."""

    event: str
    result: str
    probability: Fraction = field(default=Fraction(0), compare=False)

    def __str__(self) -> str:
        return f"{self.event} {self.result}"

    def say(self) -> str:
        """Each game marks the words of its outcomes for translation."""
        return " ".join(trc("outcome", word) for word in str(self).split())

    def __repr__(self) -> str:
        return f"<Outcome {self}: {self.probability}>"


def outcomes(event: str, results: Iterable[str]) -> list[Outcome]:
    """The outcomes of picking one of these at random."""
    counts = Counter(results)
    total = counts.total()
    return [Outcome(event, result, Fraction(count, total)) for result, count in counts.items()]


def seat_words(
    seats: Sequence[str],
    others: Mapping[str, str] | None = None,
    say: Callable[[str], str] = say_word,
) -> Vocabulary:
    """A player by name, or by their place at the table now, from 1."""
    numbers = {str(number): seat for number, seat in enumerate(seats, 1)}
    return Vocabulary(marktr("a player"), seats, {**(others or {}), **numbers}, say)


class Derived(NamedTuple):
    """A single-player problem made from a table position, and what was assumed to make it."""

    problem: Position  # a `Problem`, or with real luck a solo game
    assumptions: tuple[str, ...]


class TablePosition(Position):
    """A position with no hidden information. Each step is one player's decision, or chance."""

    @property
    @abstractmethod
    def seats(self) -> tuple[str, ...]:
        """The players' names, in turn order."""

    @property
    @abstractmethod
    def mover(self) -> int | None:
        """The seat that decides now. None at a chance step, and once the game is over."""

    @property
    @abstractmethod
    def shares(self) -> tuple[Fraction, ...] | None:
        """Each seat's share of the win; None until the game is over."""

    @property
    @abstractmethod
    def prompt(self) -> str:
        """What happens next, in a sentence."""

    @abstractmethod
    def derive(self, player: int, seed: int, **options: Any) -> Derived:
        """A seat's single-player problem. Raises KibitzError for options that it has no use for."""

    @abstractmethod
    def after_resigning(self, seat: int) -> Self:
        """Of two players, the other has won. Of more, the others go on without this one."""

    @abstractmethod
    def begins_turn(self, before: Self) -> bool:
        """Whether a new turn starts here, one step after `before`."""

    @abstractmethod
    def with_names(self, names: Sequence[str]) -> Self:
        """The same position with these `seats`, which are not checked."""

    @property
    def numbers(self) -> tuple[int | None, ...]:
        """What each seat's number was before anybody left, as far as the position tells."""
        return tuple(range(1, len(self.seats) + 1))

    def say_numbered(self, number: int) -> str:
        return trc("part of a turn", "move {number}", number=number)

    def say_seat(self, seat: int) -> str:
        """A player's name as players read it. Only the game's own names are translated."""
        return self.seats[seat]

    @takes_lang
    def describe(
        self, line: Iterable[Move | str], *, named: bool = False, lang: str | None = None
    ) -> list[str]:
        """Each step starts with its player's name if `named`, or if several players act."""
        moves = as_line(line)
        steps, positions = self.narrate(moves), self.replay(moves)
        if not named and {step.seat for step in steps} <= {None, self.mover}:
            return [step.text for step in steps]
        return [
            text if seat is None else f"{capital(positions[move].say_seat(seat))}: {text}"
            for text, seat, move, _ in steps
        ]

    def brief_text(self) -> str:
        """What the player who decides has to see, where the whole table is too long to read."""
        return str(self)

    def brief_svg(self) -> str:
        """The same as a picture."""
        return self.svg()

    @property
    def player_words(self) -> Vocabulary:
        return seat_words(self.seats)

    @property
    def passing(self) -> Move | None:
        """The move that declines what this step offers, if it can be declined."""
        return None

    def spelt_out(self, clause: str) -> list[str]:
        """A clause that stands for several steps, as one for each. Empty if it is no such."""
        return []

    @property
    def solo(self) -> bool:
        """One player alone, whose aim is the fewest turns."""
        return len(self.seats) == 1

    @property
    def at_chance(self) -> bool:
        return self.mover is None and self.shares is None

"""Who is who: a number or a name means one player from a record's start to its end.

A position's own `player_words` count the seats as they are now, and so do files. What a user types
is therefore stored with the player's name wherever the two ways of counting differ.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import Vocabulary, fold, quoted


class Roster(NamedTuple):
    """The players so far, each known by their seat at the start. Its methods raise ValueError."""

    start: TablePosition
    position: TablePosition
    seated: tuple[int, ...]  # the player in each seat of `position`
    names: tuple[str, ...]  # each player's latest
    former: dict[str, int]  # all that they have been called, folded
    stored: bool = False  # the steps come from a file

    def after(self, position: TablePosition) -> "Roster":
        """One step later. Players with new names are those whose names are gone, in order."""
        if position.seats == self.position.seats:
            return self._replace(position=position)
        known = dict(zip(self.position.seats, self.seated, strict=True))
        renamed = (player for name, player in known.items() if name not in position.seats)
        seated = tuple(known[name] if name in known else next(renamed) for name in position.seats)
        names = dict(enumerate(self.names)) | dict(zip(seated, position.seats, strict=True))
        former = self.former | _called(position, seated)
        return Roster(self.start, position, seated, tuple(names.values()), former, self.stored)

    def _find(self, typed: object) -> int | None:
        numbers = [str(number or "") for number in self.start.numbers]
        if number := Vocabulary("", filter(None, numbers)).find(typed):
            return numbers.index(number)
        if not isinstance(typed, str) or typed.strip().isdigit():
            return None
        if name := self.position.player_words.find(typed):
            return self.seated[self.position.seats.index(name)]
        return self.former.get(fold(typed))

    def player(self, typed: object) -> int:
        """By number, by side of the board, or by any name that they have had."""
        if (player := self._find(typed)) is None:
            words = Vocabulary(marktr("a player"), map(self._say, self.seated))
            raise ValueError(words.refusal(typed) + words.hint(typed))
        return player

    def seat(self, typed: object) -> int:
        """Where that player sits now."""
        if (player := self.player(typed)) not in self.seated:
            raise ValueError(tr("{player} has left the game", player=self._say(player)))
        return self.seated.index(player)

    def _say(self, player: int) -> str:
        if player in self.seated:
            return self.position.say_seat(self.seated.index(player))
        name = self.names[player]
        return self.start.say_seat(player) if name == self.start.seats[player] else name

    def to_store(self, typed: str) -> str | None:
        """Words for this player that a user and a file read alike. None if they name no player."""
        position, player = self.position, self._find(typed)
        name = position.player_words.find(typed)
        if name is None and (self.stored or player is None):
            return None
        if name is not None and self.seated[position.seats.index(name)] == player:
            return typed
        return name if self.stored else position.seats[self.seat(typed)]

    def check_names(self, renamed: TablePosition) -> None:
        for player, name in zip(self.seated, renamed.seats, strict=True):
            if self.former.get(fold(name), player) != player:
                raise ValueError(
                    tr("{name} already stands for another player in this game", name=quoted(name))
                )


def _called(position: TablePosition, seated: tuple[int, ...]) -> dict[str, int]:
    meanings = position.player_words.meanings.items()
    return {word: seated[position.seats.index(name)] for word, name in meanings}


def rosters(positions: Iterable[TablePosition]) -> Iterator[Roster]:
    """The roster at each position of a record."""
    start, *later = positions
    seated = tuple(range(len(start.seats)))
    first = Roster(start, start, seated, start.seats, _called(start, seated))
    return accumulate(later, Roster.after, initial=first)


def roster_at(*positions: TablePosition) -> Roster:
    *_, last = rosters(positions)
    return last


def seat_in(roster: Roster, typed: object) -> int:
    try:
        return roster.seat(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None


def player_in(roster: Roster, typed: object) -> int:
    try:
        return roster.player(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None

"""The answer of `match`."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError
from kibitz.games.core.kinds import KINDS
from kibitz.games.core.language import current_language, in_own_language, number, tr, trn
from kibitz.games.core.records import Record
from kibitz.games.io.files import read_table

_Z = 1.96

Row = dict[str, Any]
Interval = tuple[float, float]


def wilson(rate: float, games: float) -> Interval:
    """The 95% score interval."""
    middle = (rate * games + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(max(0, games * rate * (1 - rate)) + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def stored_game(file: Path, game: str) -> Record:
    """One that a match has saved."""
    from kibitz.games.io.record_file import read_record

    table = dict(read_table(file))
    moves = table.pop("record", {})
    try:
        return read_record(KINDS[game].read(table, file.parent), moves)
    except BadFileError as error:
        raise BadFileError(error.faults, str(file)) from None


@dataclass(frozen=True)
class Match:
    """Players and seats count from 0. A shared win is split, and so is an unfinished game."""

    game: str
    players: tuple[str, ...]
    rows: list[Row] = field(repr=False)
    _stored: Sequence[Record | Path] = field(repr=False)
    seconds: float
    lang: str = field(default_factory=current_language, repr=False, compare=False)

    @property
    def records(self) -> list[Record]:
        """Those in a folder are read from it."""
        return [
            stored_game(one, self.game) if isinstance(one, Path) else one for one in self._stored
        ]

    @property
    def events(self) -> list[Row]:
        """A row for each event of each game, with whom it concerns and how their game ended."""
        if len(self._stored) < len(self.rows):
            raise KibitzError(tr("the events come from the records: play with records=True"))
        found = []
        for row, record in zip(self.rows, self.records, strict=True):
            players, turn = {row[f"seat_{player}"]: player for player in self._numbers}, 1
            for one in record.start.played(record.moves):
                for event in one.events:
                    player = players[event.seat]
                    who = {"player": self.players[player], "won": row[f"win_{player}"]}
                    when = {"game": row["game"], "turn": turn, "number": one.number + 1}
                    found.append(event.to_dict() | when | who)
                turn += one.after.begins_turn(one.before)
        return found

    @property
    def games(self) -> int:
        return len(self.rows)

    @property
    def wins(self) -> list[float]:
        return [sum(row[f"win_{player}"] for row in self.rows) for player in self._numbers]

    @property
    def intervals(self) -> list[Interval]:
        """Of each player's share of the wins."""
        return [self._interval(_won_by, player) for player in self._numbers]

    @property
    def seat_wins(self) -> list[float]:
        return [sum(won_from(row, seat) for row in self.rows) for seat in self._numbers]

    @property
    def seat_intervals(self) -> list[Interval]:
        return [self._interval(won_from, seat) for seat in self._numbers]

    @property
    def by_seat(self) -> list[list[float]]:
        """Each player's wins from each seat."""
        wins = [[0.0] * len(self.players) for _ in self.players]
        for row in self.rows:
            for player in self._numbers:
                wins[player][row[f"seat_{player}"]] += row[f"win_{player}"]
        return wins

    @property
    def lengths(self) -> list[int]:
        """The turns of each game, of all players together."""
        return [row["turns"] for row in self.rows]

    @property
    def unfinished(self) -> int:
        return sum(not row["finished"] for row in self.rows)

    @property
    def _numbers(self) -> range:
        return range(len(self.players))

    def _interval(self, share: Callable[[Row, int], float], of: int) -> Interval:
        """Games of one deal go alike, so they count for fewer, by the design effect."""
        deals = defaultdict(list)
        for row in self.rows:
            deals[row["deal"]].append(share(row, of))
        if not deals:
            return 0.0, 1.0
        rate = sum(map(sum, deals.values())) / self.games
        spread = sum((sum(won) - rate * len(won)) ** 2 for won in deals.values())
        if not 1e-9 < rate < 1 - 1e-9:
            return wilson(rate, len(deals))
        return wilson(rate, self.games / max(1, spread / (self.games * rate * (1 - rate))))

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "players": list(self.players),
            "games": self.games,
            "wins": self.wins,
            "intervals": list(map(list, self.intervals)),
            "seat_wins": self.seat_wins,
            "seat_intervals": list(map(list, self.seat_intervals)),
            "by_seat": self.by_seat,
            "unfinished": self.unfinished,
            "rows": self.rows,
            "seconds": round(self.seconds, 4),
        }

    @in_own_language
    def __str__(self) -> str:
        if not self.rows:
            return tr("No game was finished.")
        lengths = self.lengths
        lines = [
            trn(
                "{n} game, of {least} to {most} turns: {median:g} at the median,"
                " and {mean:.1f} on average.",
                "{n} games, of {least} to {most} turns each: {median:g} at the median,"
                " and {mean:.1f} on average.",
                self.games,
                least=min(lengths),
                most=max(lengths),
                median=median(lengths),
                mean=sum(lengths) / self.games,
            )
        ]
        if self.unfinished:
            lines.append(
                trn(
                    "{n} of them did not end, and counts as shared.",
                    "{n} of them did not end, and count as shared.",
                    self.unfinished,
                )
            )
        if len(self.players) == 1:
            return "\n".join(lines)
        places = [tr("Seat {number}", number=seat + 1) for seat in self._numbers]
        width = max(map(len, (*self.players, *places)))
        heading = tr("Wins").rjust(7) + "  " + tr("Share (95% interval)") + " "
        lines += ["", f"{'':<{width}}  {heading} " + tr("Wins from each seat")]
        for name, wins, interval, seats in zip(
            self.players, self.wins, self.intervals, self.by_seat, strict=True
        ):
            each = " / ".join(number(round(won, 1), "g") for won in seats)
            lines.append(f"{name:<{width}}  {self._said(wins, interval):<{len(heading)}} {each}")
        lines.append("")
        for place, wins, interval in zip(places, self.seat_wins, self.seat_intervals, strict=True):
            lines.append(f"{place:<{width}}  {self._said(wins, interval)}")
        return "\n".join(lines)

    def _said(self, wins: float, interval: Interval) -> str:
        low, high = math.floor(100 * interval[0]), math.ceil(100 * interval[1])
        share = number(wins / self.games, ">4.0%")
        bounds = tr("{low:.0%} to {high:.0%}", low=low / 100, high=high / 100)
        return f"{number(round(wins, 1), '>7g')}  {share} ({bounds})"


def _won_by(row: Row, player: int) -> float:
    return float(row[f"win_{player}"])


def won_from(row: Row, seat: int) -> float:
    player = next(key[5:] for key, at in row.items() if key.startswith("seat_") and at == seat)
    return _won_by(row, int(player))

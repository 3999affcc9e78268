"""A position of the race. Files and pictures are imported late, as they are slow to load."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.language import tr, trc
from kibitz.games.core.position import Move
from kibitz.games.core.words import labelled
from kibitz.games.touria.race.state import RaceState
from kibitz.games.touria.rules.names import (
    say_items,
    say_tile,
    say_words,
)
from kibitz.games.touria.rules.text import board_rows


def write(race: RaceState) -> dict[str, Any]:
    from kibitz.games.io.schema import FORMAT
    from kibitz.games.touria.edition import board_file
    from kibitz.games.touria.edition.file import write_edition

    orders = zip(race.edition.stacks, race.future.orders, strict=True)
    return {
        "format": FORMAT,
        "game": race.game,
        "edition": write_edition(race.edition),
        "goal": race.goal,
        **({} if race.tolls else {"tolls": False}),
        **({} if race.sword_turns else {"sword_turns": False}),
        **board_file.write_board(race.edition, race.board),
        "hand": board_file.write_hand(race.hand),
        "future": {
            "draws": list(race.future.draws),
            "rolls": list(race.future.rolls),
            "items": list(race.future.items),
            "orders": {str(s.gold): [list(tile) for tile in tiles] for s, tiles in orders if tiles},
        },
    }


def race_text(race: RaceState) -> str:
    future = race.future
    lists = {
        trc("future", "draws"): say_words(future.draws),
        trc("future", "rolls"): say_words(future.rolls),
        trc("future", "items"): say_items(future.items),
    }
    for stack, tiles in zip(race.edition.stacks, future.orders, strict=True):
        lists[trc("future", "orders for {gold}", gold=stack.gold)] = ", ".join(map(say_tile, tiles))
    coming = [f"{name}: {things}" for name, things in lists.items() if things]
    rows = [
        *board_rows(race.edition, race.board),
        (trc("touria", "Hand"), [str(race.hand)]),
        (trc("touria", "Future"), coming or [tr("nothing")]),
    ]
    return f"{race.question}\n\n{labelled(rows)}"


@dataclass(frozen=True)
class Race(RaceState):
    """The race: its rules, with its text, picture and file."""

    @property
    def hindsight(self) -> str | None:
        future = self.future
        if not (future.draws or future.rolls or future.items or any(future.orders)):
            return None
        return tr(
            "This is hindsight: it knows every draw and roll in advance, and no player does."
            " For real luck, run `kibitz best FILE --alone`."
        )

    def details(self, line: Sequence[Move]) -> dict[str, Any]:
        from kibitz.games.touria.edition import board_file

        return {"hands": [board_file.write_hand(after.hand) for after in self.replay(line)[1:]]}

    def to_dict(self) -> dict[str, Any]:
        return write(self)

    def __str__(self) -> str:
        return race_text(self)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.touria.race.picture import race_svg

        return race_svg(self, line)

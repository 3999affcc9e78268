"""A position of The Dice Charmers at the table.

Files and pictures are imported late, since their libraries are slow to load.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.corrections import player_at
from kibitz.games.core.language import tr, trc
from kibitz.games.core.position import Move
from kibitz.games.core.table import Derived
from kibitz.games.core.words import Vocabulary, labelled
from kibitz.games.io.schema import FORMAT
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.edition import sheet_file
from kibitz.games.rajas.edition.file import write_edition
from kibitz.games.rajas.edition.text import (
    _columns,
    _key,
    _marks,
    _river,
    _sheet_rows,
)
from kibitz.games.rajas.rules.names import (
    OTHER_NAMES,
)
from kibitz.games.rajas.rules.sheet import blank_sheet
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.rules.text import diagram
from kibitz.games.rajas.table.state import RajasState


def write(game: RajasState) -> dict[str, Any]:
    table, elephant, rolling, rerolled = game.draft
    optional = {
        "elephant": elephant and str(elephant),
        "rerolled": rerolled is not None and [*map(str, rerolled), *rolling],
        "over": game.over,
        "resigned": game.resigned is not None and game.resigned + 1,
    }
    return {
        "format": FORMAT,
        "game": game.game,
        "edition": write_edition(game.edition),
        "turn": game.turn + 1,  # not the name, which a user may well change
        "dice": [str(die) for die in table],
        **{key: value for key, value in optional.items() if value},
        **sheet_file.write_work(game.work),
        "players": [
            {"name": name, **sheet_file.write_sheet(game.edition, sheet)}
            for name, sheet in zip(game.names, game.sheets, strict=True)
        ],
    }


def table_text(game: RajasState, brief: bool = False) -> str:
    """`brief` shows only the sheet of the player on turn, and not what every sheet has printed."""
    edition, draft, parts, rivals = game.edition, game.draft, [], []
    for seat, sheet in enumerate(game.sheets):
        name, overlap = game.say_seat(seat), sheet.overlap(edition)
        if overlap > 0:
            state = tr("the tracks overlap by {n}", n=overlap)
        else:
            state = tr("the tracks are {n} apart", n=-overlap)
        if brief and seat != game.turn:
            rivals.append(f"{name}: {state}")
            continue
        sailed = ", ".join(map(str, sheet.river))
        river = tr("marked: {spaces}", spaces=sailed) if sailed else tr("marked: none")
        edges, *held, tents, palace = _sheet_rows(edition, sheet)
        rows = [*held, palace] if brief else [edges, *held, tents, palace]
        rows.append((trc("sheet", "River"), [river]))
        parts += [f"== {name}: {state} ==", diagram(edition.province, sheet.roads), labelled(rows)]
    printed = [
        (trc("sheet", "Marks"), _marks(edition)),
        (trc("sheet", "River"), _river(edition, blank_sheet(edition))),
    ]
    dice = {
        trc("sheet", "Table"): draft.table,
        trc("sheet", "Elephant"): (draft.elephant,) if draft.elephant else (),
        trc("sheet", "Rerolled"): draft.rerolled or (),
    }
    rows = [(label, _columns([die.say() for die in some], 4)) for label, some in dice.items()]
    first = game.say_seat(game.start_player)
    if game.last_round:
        started = tr("{player} started it; it is the last", player=first)
    else:
        started = tr("{player} started it", player=first)
    rows.append((trc("sheet", "Round"), [started]))
    if brief:
        return "\n\n".join([*parts, "\n".join([labelled(rows), *rivals]), game.prompt])
    parts += [
        "== " + tr("On every sheet") + " ==",
        labelled(printed),
        _key(),
        labelled(rows),
        game.prompt,
    ]
    return "\n\n".join(parts)


# Corrections know the other keys in German already.
_OWN_KEYS = Vocabulary("", ("now", "rerolled", "over", "karma_spent"), OTHER_NAMES)


@dataclass(frozen=True)
class Rajas(RajasState):
    """The Dice Charmers at the table: its rules, with its text, picture and file."""

    def derive(self, player: int, seed: int, **options: Any) -> Derived:
        from kibitz.games.rajas.table.derive import derive

        return derive(self, player, seed, **options)

    def last_turn(self, seat: int) -> Combo:
        """A combo of one turn, with the dice on the table."""
        dice = tuple(dict.fromkeys(self.draft.table))
        return Combo(self.edition, self.sheets[seat], (dice,), Work(), pair_halves=True)

    def spelt_correction(self, table: dict[str, Any], words: list[str]) -> list[str]:
        if words[0] == "turn" and (name := self.player_words.find(" ".join(words[1:]))):
            return ["turn", str(self.seats.index(name) + 1)]  # the name may change too
        at = len(words) - len(player_at(self, table, words)[1])
        return [*words[:at], _OWN_KEYS.find(words[at]) or words[at], *words[at + 1 :]]

    def to_dict(self) -> dict[str, Any]:

        return write(self)

    def __str__(self) -> str:

        return table_text(self)

    def brief_text(self) -> str:

        return table_text(self, brief=True)

    def brief_svg(self) -> str:
        from kibitz.games.rajas.table.picture import table_svg

        return table_svg(self, brief=True)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.rajas.table.picture import table_svg

        return table_svg(self)

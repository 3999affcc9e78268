"""A position of Touria at the table. Pictures are imported late, as they are slow to load."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Log, Step
from kibitz.games.core.position import Move, Played
from kibitz.games.core.table import Derived, Outcome
from kibitz.games.io.schema import FORMAT
from kibitz.games.touria.edition import board_file
from kibitz.games.touria.edition.file import write_edition
from kibitz.games.touria.rules.narrator import narrate
from kibitz.games.touria.rules.text import door_name
from kibitz.games.touria.table import chance, decisions, text
from kibitz.games.touria.table.mending import after_resigning, spelt_correction
from kibitz.games.touria.table.moves import Pass
from kibitz.games.touria.table.notation import read_move, spelt_out
from kibitz.games.touria.table.state import CHANCES, OVER, STEP_PLACES, TouriaState


def write(game: TouriaState) -> dict[str, Any]:
    edition, supply = game.edition, game.supply
    under = zip(edition.stacks, supply.under, strict=True)
    optional = {
        "gone": supply.gone,
        "used": list(supply.used),
        "doors": [door_name(door) for door in supply.opened],
        "under": {str(s.gold): [list(tile) for tile in tiles] for s, tiles in under if tiles},
        "resigned": list(game.resigned),
        "step": _write_step(game),
    }
    return {
        "format": FORMAT,
        "game": game.game,
        "edition": write_edition(edition),
        "goal": game.goal,
        "turn": game.sides[game.turn],
        **board_file.write_board(edition, game.board),
        **{key: value for key, value in optional.items() if value},
        "players": [
            {
                "seat": seat,
                **({"name": name} if name else {}),
                **board_file.write_hand(hand),
                "elixirs": elixirs,
            }
            | ({"in_castle": True} if in_castle else {})
            for seat, hand, elixirs, in_castle, name in game.players
        ],
    }


def _write_step(game: TouriaState) -> dict[str, Any]:
    step = game.step
    table = {
        "name": step.name != "walk" and step.name,
        "place": step.name not in STEP_PLACES and step.place,
        "actor": step.follower and game.sides[game.actor],
        "again": step.again,
        "drawn": list(step.drawn),
        "mine": step.name == "refill" and game.edition.mines[step.mine],
        "door": step.door and door_name(step.door),
        "rolls": step.rolls,
    }
    return {key: value for key, value in table.items() if value}


@dataclass(frozen=True)
class Touria(TouriaState):
    """Touria at the table: its rules, with its text, picture and file."""

    @property
    def prompt(self) -> str:
        return text.prompt(self)

    def moves(self) -> Sequence[Move]:
        """Of walks with the same effect, one is listed."""
        if self.step.name == OVER:
            return []
        return chance.listed(self) if self.step.name in CHANCES else decisions.listed(self)

    @property
    def passing(self) -> Move | None:
        return None if self.mover is None or self.step.name in ("walk", "keep") else Pass()

    def has_goal(self, seat: int) -> bool:
        player = self.players[seat]
        return player.in_castle or player.hand.holds_goal(self.goal)

    def spelt_out(self, clause: str) -> list[str]:
        return spelt_out(self, clause)

    def after_resigning(self, seat: int) -> "Touria":
        return after_resigning(self, seat)

    def spelt_correction(self, table: dict[str, Any], words: list[str]) -> list[str]:
        return spelt_correction(self, table, words)

    def _read(self, notation: str) -> Move:
        self._check_undecided()
        return read_move(self, notation)

    def _after(self, move: Move, log: Log | None = None) -> "Touria":
        self._check_undecided()
        if log:
            log.seat = self.actor
        if self.step.name in CHANCES and isinstance(move, Outcome):
            return chance.after(self, move, log)
        return decisions.after(self, move, log)

    def _narrate(self, line: Sequence[Played]) -> Iterable[Step]:
        return narrate(self.edition, line)

    def _check_undecided(self) -> None:
        if self.step.name == OVER:
            raise IllegalMoveError(text.game_over(self))

    def derive(self, player: int, seed: int, **options: Any) -> Derived:
        from kibitz.games.touria.table.derive import derive

        return derive(self, player, seed, options)

    def to_dict(self) -> dict[str, Any]:
        return write(self)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.touria.table.picture import table_svg

        return table_svg(self)

    def brief_text(self) -> str:
        return text.table_text(self, brief=True)

    def __str__(self) -> str:
        return text.table_text(self)

"""A game in the app: its record, who plays each seat, and what can be redone."""

from dataclasses import dataclass, replace
from typing import Self, cast

from pydantic import BaseModel, Field, ValidationError

from kibitz.app.formats import Json
from kibitz.app.levels import LevelName
from kibitz.app.storage import Saved, Store
from kibitz.app.taps.offers import Offer, offer
from kibitz.app.taps.touria import implies_pass
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Correction, Move
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.games.touria.table.position import Touria


class Undone(BaseModel):
    moves: list[str]
    notes: dict[int, str]


class Settings(BaseModel):
    """What the record's file does not hold. With none of it, the game is simply followed."""

    seed: int | None = None  # with one, the app rolls and draws
    engines: dict[str, LevelName] = Field(default_factory=dict)  # by the player's name
    tutor: bool = False
    advice: bool = True
    undone: list[Undone] = Field(default_factory=list)
    draft: Json | None = None  # a correction that is being entered


@dataclass(frozen=True)
class Game:
    name: str
    revision: str
    record: Record
    settings: Settings

    @classmethod
    def of(cls, saved: Saved[Record]) -> Self:
        """Damaged settings must not keep a game shut."""
        try:
            settings = Settings.model_validate(saved.settings)
        except ValidationError:
            settings = Settings()
        return cls(saved.name, saved.revision, saved.value, settings)

    def saved(self, store: Store[Record]) -> Self:
        settings = self.settings.model_dump(mode="json", exclude_defaults=True)
        return self.of(store.write(self.name, self.revision, self.record, settings))

    def with_settings(self, **changes: object) -> Self:
        return replace(self, settings=self.settings.model_copy(update=changes))

    @property
    def positions(self) -> tuple[TablePosition, ...]:
        return cast(tuple[TablePosition, ...], self.record.positions)

    @property
    def position(self) -> TablePosition:
        return self.positions[-1]

    def decision(self, at: int) -> TablePosition:
        """The position after so many steps, which must wait for a player."""
        if at >= len(self.positions) or self.positions[at].mover is None:
            raise KibitzError(tr("Nobody has a move to choose here."))
        return self.positions[at]

    def level_at(self, position: TablePosition) -> LevelName | None:
        """Of the engine, if it decides there."""
        mover = position.mover
        return None if mover is None else self.settings.engines.get(position.seats[mover])

    def offer(self, tapped: list[str]) -> Offer:
        position, engines = self.position, self.settings.engines
        if self.level_at(position):
            raise KibitzError(tr("It is the engine's turn."))
        seats = [seat for seat, name in enumerate(position.seats) if name not in engines]
        return offer(position, tapped, seats, chance=self.settings.seed is None)

    def after(self, *moves: Move | str) -> Self:
        return self.continued(self.record.play(*moves))

    def continued(self, record: Record) -> Self:
        seed = self.settings.seed
        dealt = record if seed is None else record.deal(seed)
        return replace(self, record=dealt).with_settings(undone=[], draft=None)

    @property
    def undo_point(self) -> int | None:
        """Before the user's last step, and before any passes that it implied."""
        moves, dealt = self.record.moves, self.settings.seed is not None

        def is_entered(at: int) -> bool:
            position = self.positions[at]
            automatic = dealt if position.at_chance else self.level_at(position)
            return isinstance(moves[at], Correction) or not automatic

        at = next(filter(is_entered, reversed(range(len(moves)))), None)
        while at and self._is_implied(at - 1) and is_entered(at - 1):
            at -= 1
        return at

    def _is_implied(self, at: int) -> bool:
        position = self.positions[at]
        is_pass = self.record.moves[at] == position.passing
        return is_pass and isinstance(position, Touria) and implies_pass(position)

    def undone_to(self, at: int) -> Self:
        record = self.record
        notes = {number: text for number, text in record.notes.items() if number > at}
        undone = Undone(moves=[str(move) for move in record.moves[at:]], notes=notes)
        earlier = replace(self, record=record.undo(len(record.moves) - at))
        return earlier.with_settings(undone=[*self.settings.undone, undone], draft=None)

    def redone(self) -> Self:
        if not self.settings.undone:
            raise KibitzError(tr("There is nothing to redo."))
        *rest, last = self.settings.undone
        record = self.record.play(*last.moves)
        for number, text in last.notes.items():
            record = record.note(text, number)
        return replace(self, record=record).with_settings(undone=rest, draft=None)

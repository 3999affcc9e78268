"""A game in the app: its record, who plays each seat, and the steps that were taken back."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self, cast

from pydantic import BaseModel, Field, ValidationError

from kibitz.app.formats import APP_TABLE, GameFile, Json
from kibitz.app.levels import LevelName
from kibitz.app.storage import Saved, Store, revision_of
from kibitz.app.taps.offers import Offer, offer
from kibitz.app.taps.touria import implies_pass
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.language import tr
from kibitz.games.core.players import rosters
from kibitz.games.core.position import Correction, Move
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.games.io.editions import is_inside
from kibitz.games.io.files import read_text
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.table.moves import Pass
from kibitz.games.touria.table.position import Touria
from kibitz.solver.analysis.review.judging import turn_numbers


class Later(NamedTuple):
    """A step that was taken back. Its turn and question find its place after a change."""

    turn: int
    question: str
    move: str
    entered: bool  # by the user, with a tap of its own
    note: str
    said: str = ""  # as it was told, since it may not be legal any more


class Settings(BaseModel):
    """The table `record.app` of the game's file. With none, the game is simply followed."""

    seed: int | None = None  # with one, the app rolls and draws
    engines: dict[str, LevelName] = Field(default_factory=dict)  # by the player's name
    tutor: bool = False
    advice: bool = True
    draft: Json | None = None  # a correction that is being entered
    unseen: bool = False  # the draft is the set-up, and the record's own start only stands in
    changed: bool = False  # another step was entered before the later ones
    dropped: int = 0  # how many of those the last entry has left no place for
    later: list[Later] = Field(default_factory=list)

    def to_dict(self) -> Json:
        return self.model_dump(mode="json", exclude_defaults=True)


def _question(position: TablePosition) -> str:
    """What a step settles, whichever way."""
    if isinstance(position, Touria):
        step = position.step
        return f"{position.actor} {step.name} {step.place or step.mine}"
    assert isinstance(position, Rajas)
    if position.at_chance:
        return "roll" if position.draft.rerolled is None else "reroll"
    return "mark" if position.work else "pick"


@dataclass(frozen=True)
class Game:
    file: Saved[GameFile]
    record: Record
    settings: Settings

    @classmethod
    def of(cls, file: Saved[GameFile]) -> Self:
        try:
            return cls(file, file.value.record, Settings.model_validate(file.value.settings))
        except ValidationError as error:
            places = (".".join(map(str, ("record.app", *one["loc"]))) for one in error.errors())
            cause = tr("the app cannot read this; delete it from the file")
            raise BadFileError([Fault(place, cause) for place in places], file.name) from None

    @property
    def revision(self) -> str:
        """Of the record alone: a setting that another tab has changed is in no tap's way."""
        return revision_of(self.file.text.partition(APP_TABLE)[0].rstrip())

    def saved(self, store: Store[GameFile]) -> Self:
        value = GameFile(self.record, self.settings.to_dict())
        return self.of(store.write(self.file.name, self.file.revision, value))

    def with_settings(self, **changes: object) -> Self:
        return replace(self, settings=self.settings.model_copy(update=changes))

    @property
    def positions(self) -> tuple[TablePosition, ...]:
        return cast(tuple[TablePosition, ...], self.record.positions)

    @property
    def position(self) -> TablePosition:
        return self.positions[-1]

    @cached_property
    def turns(self) -> list[int]:
        return turn_numbers(self.positions, self.record.moves)

    def until(self, at: int, passes: int = 0) -> Record:
        """The record up to a step, and then so many implied passes."""
        record = self.record.undo(max(len(self.record.moves) - at, 0))
        for _ in range(passes):
            record = record.play(Pass())
        return record

    def decision(self, at: int, passes: int = 0) -> TablePosition:
        position = cast(TablePosition, self.until(at, passes).position)
        if position.mover is None:
            raise KibitzError(tr("Nobody has a move to choose here."))
        return position

    @cached_property
    def engines(self) -> dict[str, LevelName]:
        """By any name that a player has had, as a correction can change it."""
        stored, (start, *_) = self.settings.engines, self.positions
        if not stored or start.seats == self.position.seats:
            return stored
        known = list(rosters(self.positions))
        names = {n: p for one in known for n, p in zip(one.position.seats, one.seated, strict=True)}
        levels = {names[name]: level for name, level in stored.items() if name in names}
        return {name: levels[player] for name, player in names.items() if player in levels}

    def level_at(self, position: TablePosition) -> LevelName | None:
        """Of the engine, if it decides there."""
        mover = position.mover
        return None if mover is None else self.engines.get(position.seats[mover])

    def asks_user(self, position: TablePosition) -> bool:
        if position.at_chance:
            return self.settings.seed is None
        return position.mover is not None and not self.level_at(position)

    def offer(self, tapped: list[str]) -> Offer:
        position, engines = self.position, self.engines
        if self.level_at(position):
            raise KibitzError(tr("It is the engine's turn."))
        seats = [seat for seat, name in enumerate(position.seats) if name not in engines]
        return offer(position, tapped, seats, self.settings.seed is None, self.settings.advice)

    def is_users(self, at: int) -> bool:
        return isinstance(self.record.moves[at], Correction) or self.asks_user(self.positions[at])

    def is_implied(self, at: int) -> bool:
        before, after = self.positions[at : at + 2]
        is_pass = implies_pass(before) and self.record.moves[at] == before.passing
        return is_pass and self.asks_user(before) and self.asks_user(after)

    def before_passes(self, at: int) -> int:
        while at and self.is_implied(at - 1):
            at -= 1
        return at

    @property
    def last_entry(self) -> int | None:
        return next(filter(self.is_users, reversed(range(len(self.record.moves)))), None)

    def undone_to(self, at: int) -> Self:
        notes = self.record.notes
        taken = [
            Later(
                self.turns[step],
                _question(self.positions[step]),
                str(move),
                entered := self.is_users(step) and not self.is_implied(step),
                notes.get(step + 1, ""),
                " ".join(self.positions[step].describe([move])) if entered else "",
            )
            for step, move in enumerate(self.record.moves[at:], at)
        ]
        earlier = replace(self, record=self.until(at))
        return earlier.with_settings(later=[*taken, *self.settings.later], draft=None, dropped=0)

    def entered(self, *moves: Move | str) -> Self:
        """Each takes the place of the later step that answered the same question."""
        game = self.with_settings(changed=bool(self.settings.later), draft=None, dropped=0)
        return game.after(*moves)

    def after(self, *moves: Move | str) -> Self:
        game = self
        for move in moves:
            game = game._stepped(move)
        return game

    def dealt(self) -> Self:
        if self.settings.seed is None:
            return self
        return self.after(*self.record.deal(self.settings.seed).moves[len(self.record.moves) :])

    def corrected(self, record: Record) -> Self:
        """A correction takes no later step's place."""
        changes = {"changed": bool(self.settings.later), "draft": None, "unseen": False}
        return replace(self, record=record).with_settings(**changes).dealt()

    def redone(self, all_steps: bool = False) -> Self | None:
        """With the next entry that was taken back, or with all that are legal. None if none is."""
        game, found = self.with_settings(draft=None), None
        while game.settings.later:
            at = game._next_later()
            if at is None and not implies_pass(game.position):
                break
            done = len(game.record.moves)
            try:
                game = game._stepped(Pass() if at is None else game.settings.later[at].move)
            except KibitzError:
                break
            if len(game.record.moves) > done + 1:  # the text was read as passes and another step
                break
            if not game.is_implied(done):
                found = game
                if not all_steps and game.asks_user(game.position):
                    break
        return found

    @property
    def next_later(self) -> Later | None:
        """The one for the question that is asked now, or else the first."""
        later = self.settings.later[self._next_later() or 0 :]
        return next((one for one in later if one.entered), None)

    def _next_later(self) -> int | None:
        if not self.settings.later:
            return None
        wanted = self.turns[-1], _question(self.position)
        return next((at for at, one in enumerate(self.settings.later) if one[:2] == wanted), None)

    def _stepped(self, move: Move | str) -> Self:
        at, later = self._next_later(), self.settings.later
        game = replace(self, record=self.record.play(move))
        if not later:
            return game.with_settings(changed=False)
        rest = later if at is None else later[at + 1 :]
        rest = [one for one in rest if one.turn >= game.turns[-1] and not game.position.shares]
        lost = sum(one.entered for one in later) - sum(one.entered for one in rest)
        if at is not None:
            game = replace(game, record=game.record.note(later[at].note))
            lost -= later[at].entered and not game.is_implied(len(self.record.moves))
        return game.with_settings(later=rest, dropped=self.settings.dropped + lost)


def adopt_settings(store: Store[GameFile], name: str) -> None:
    """The first release kept a game's settings in a file of their own. They move into the game."""
    root = store.folder.parent
    with suppress(KibitzError, OSError, ValueError, LookupError, TypeError, RecursionError):
        path = root / "settings" / "games" / f"{store.path(name).stem}.json"
        if not (path.is_file() and is_inside(path, root)):
            return
        stored, game = json.loads(read_text(path)), Game.of(store.read(name))
        settings, record = Settings.model_validate(stored), game.record
        for undone in reversed(stored.get("undone", [])):
            with suppress(KibitzError):  # a command may have played on since
                record = record.play(*undone["moves"])
                for number, text in undone["notes"].items():
                    record = record.note(text, int(number))
        whole = replace(game, record=record, settings=settings).undone_to(len(game.record.moves))
        unseen = bool(settings.draft) and not game.record.moves and "die" not in stored["draft"]
        unseen = unseen and isinstance(record.start, Touria)
        whole.with_settings(draft=settings.draft, unseen=unseen).saved(store)
        path.unlink()

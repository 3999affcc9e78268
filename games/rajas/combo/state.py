"""The rules of the combo: with these dice on offer, which picks and bonuses gain most?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Log, Step
from kibitz.games.core.language import tr, trc, trn
from kibitz.games.core.position import Move, Played, Problem
from kibitz.games.core.words import quoted
from kibitz.games.rajas.rules import choices, narrator
from kibitz.games.rajas.rules.choices import Choice
from kibitz.games.rajas.rules.edition import Die, Edition, say_dice
from kibitz.games.rajas.rules.events import Awarded, Picked, only
from kibitz.games.rajas.rules.marking import SheetMarker
from kibitz.games.rajas.rules.notation import Karma, Pick, read_move
from kibitz.games.rajas.rules.province import Prize
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.rules.text import say_weights

MAX_TURNS = 4


@dataclass(frozen=True)
class ComboState(Problem):
    """The fields and the rules. `Combo` adds the text, the picture and the file."""

    game: ClassVar[str] = "rajas-combo"

    edition: Edition
    sheet: Sheet
    turns: tuple[tuple[Die, ...], ...]  # the dice on offer in each turn that has not begun
    work: Work
    pair_halves: bool = False  # as at the table; the first release's puzzles do not

    def moves(self) -> Sequence[Move]:
        if self.work:
            return choices.decisions(self.edition, self.sheet, self.work, self.pair_halves)
        return [Pick(die) for die in self.turns[0]] if self.turns else []

    def _read(self, notation: str) -> Move:
        return read_move(self.edition, notation, self.turns[0] if self.turns else (), self.work)

    def _after(self, move: Move, log: Log | None = None) -> Self:
        marker = SheetMarker(self.edition, self.sheet, self.work, self.pair_halves, log)
        if isinstance(move, Karma):
            raise IllegalMoveError(tr("karma is not spent in a combo"))
        if not isinstance(move, Pick | Choice | Placement):
            raise IllegalMoveError(tr("{typed} is not a move of a combo", typed=quoted(move)))
        if not self.work and not self.turns:
            raise IllegalMoveError(tr("the combo is over: every turn has been played"))
        if isinstance(move, Pick) and self.work:
            raise IllegalMoveError(
                tr("this turn is not over: you are to {task}", task=choices.prompt(self.work))
            )
        if not self.work:
            if not isinstance(move, Pick) or move.die not in self.turns[0]:
                raise IllegalMoveError(
                    tr("this turn starts by picking {dice}", dice=say_dice(self.turns[0], "or"))
                )
            if log:
                log.add(Picked, move.die)
            marker.act(move.die)
        elif not isinstance(move, Pick):
            choices.do(marker, move)
        choices.settle(marker)
        turns = self.turns[isinstance(move, Pick) :]
        return type(self)(self.edition, marker.sheet, turns, marker.work, self.pair_halves)

    def _narrate(self, line: Sequence[Played]) -> Iterable[Step]:
        return narrator.narrate(line)

    def earned_by(self, move: Move) -> list[tuple[str, Prize]]:
        """Each prize that a move earns, with a label for its source."""
        return [(one.source.say(), one.prize) for one in only(Awarded, self.events(move))]

    @property
    def scoring(self) -> str:
        fame, money = set(self.edition.fame.widths), set(self.edition.money.widths)
        if len(fame) == len(money) == 1:
            return say_weights(*fame, *money)
        return tr("Each fame or money scores what its space on the track is worth.")

    @property
    def question(self) -> str:
        turns = len(self.turns) + bool(self.work)
        most = trn("Most points in {n} turn.", "Most points in {n} turns.", turns)
        return f"{most} {self.scoring}"

    @property
    def unit(self) -> str:
        return "point"

    @property
    def minimises(self) -> bool:
        return False

    def value(self, line: Sequence[Move]) -> int:
        if self.replay(line)[-1].moves():
            raise IllegalMoveError(tr("the line ends before the last turn does"))
        return self.worth(line)

    def worth(self, line: Sequence[Move]) -> int:
        return self.replay(line)[-1].sheet.width(self.edition) - self.sheet.width(self.edition)

    def report(self, line: Sequence[Move]) -> str:
        played, rows = self.played(line), []
        for one, told in zip(played, narrator.with_notation(played), strict=True):
            if isinstance(one.move, Pick):
                rows.append(trc("sheet", "Turn {n}", n=len(self.turns) - len(one.after.turns)))
            rows += told
        total = trn(
            "{fame} fame and {money} money: {n} point in all.",
            "{fame} fame and {money} money: {n} points in all.",
            self.worth(line),
            **self.details(line),
        )
        return "\n".join([*rows, "", total])

    def details(self, line: Sequence[Move]) -> dict[str, Any]:
        end = self.replay(line)[-1].sheet
        return {"fame": end.fame - self.sheet.fame, "money": end.money - self.sheet.money}

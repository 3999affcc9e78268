"""The rules of The Dice Charmers at the table: the players, the draft, karma, and the end."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, NamedTuple, Self

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Log, Luck, Step
from kibitz.games.core.language import tr, trn
from kibitz.games.core.position import Move, Played, say_move
from kibitz.games.core.table import Outcome, TablePosition, outcomes, seat_words
from kibitz.games.core.words import Vocabulary, listing, quoted
from kibitz.games.rajas.rules import choices, narrator
from kibitz.games.rajas.rules import events as e
from kibitz.games.rajas.rules.choices import Choice, Decision
from kibitz.games.rajas.rules.edition import ALL_DICE, Die, Edition, say_dice, sort_dice
from kibitz.games.rajas.rules.marking import SheetMarker
from kibitz.games.rajas.rules.names import COLOURS, say_colour
from kibitz.games.rajas.rules.notation import ROLL, Karma, Pick, read_die, read_move
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import Work

PLAYERS = range(2, 6)


def default_name(seat: int) -> str:
    return f"player {seat + 1}"


_DEFAULT_NAMES = {default_name(seat): seat + 1 for seat in range(max(PLAYERS))}


def _say_default(name: str) -> str:
    return tr("player {n}", n=_DEFAULT_NAMES[name]) if name in _DEFAULT_NAMES else name


def player_words(names: Sequence[str]) -> Vocabulary:
    german = {f"Spieler {number}": name for name, number in _DEFAULT_NAMES.items()}
    return seat_words(names, german, _say_default)


def say_result(winners: Sequence[str], resigned: str | None) -> str:
    if resigned:
        return tr(
            "The game is over: {winner} wins, as {loser} has resigned.",
            winner=listing(winners),
            loser=resigned,
        )
    return trn(
        "The game is over: {winners} wins.",
        "The game is over: {winners} share the win.",
        len(winners),
        winners=listing(winners),
    )


Rank = tuple[int, int, int]  # overlap, karma collected and karma spent: the highest wins


def _without(dice: tuple[Die, ...], die: Die) -> tuple[Die, ...]:
    at = dice.index(die)
    return dice[:at] + dice[at + 1 :]


class Draft(NamedTuple):
    """Where the dice are. Those that players have taken are gone for the round."""

    table: tuple[Die, ...] = ()
    elephant: Die | None = None
    rolling: tuple[str, ...] = ALL_DICE  # the colours still to be rolled
    rerolled: tuple[Die, ...] | None = None  # after karma: the two dice to choose from

    @property
    def taken(self) -> int:
        left = len(self.table) + bool(self.elephant) + len(self.rolling) + len(self.rerolled or ())
        return len(ALL_DICE) - left


@dataclass(frozen=True)
class RajasState(TablePosition):
    """The fields and the rules. `Rajas` adds the text, the picture and the file."""

    game: ClassVar[str] = "rajas"

    edition: Edition
    names: tuple[str, ...]
    sheets: tuple[Sheet, ...]
    turn: int  # whose turn it is
    draft: Draft
    work: Work
    over: bool = False
    resigned: int | None = None  # the one of two players who has ended the game so

    @property
    def seats(self) -> tuple[str, ...]:
        return self.names

    def with_names(self, names: Sequence[str]) -> Self:
        return replace(self, names=tuple(names))

    @property
    def numbers(self) -> tuple[int | None, ...]:
        named = tuple(map(_DEFAULT_NAMES.get, self.names))
        in_place = all(number in (None, seat) for seat, number in enumerate(named, 1))
        return super().numbers if in_place else named

    def say_seat(self, seat: int) -> str:
        return self.player_words.say(self.names[seat])

    @property
    def player_words(self) -> Vocabulary:
        return player_words(self.names)

    @property
    def picks_per_round(self) -> int:
        return 4 if len(self.sheets) == 2 else len(self.sheets)

    @property
    def start_player(self) -> int:
        earlier = self.draft.taken - bool(self.work or self.over)
        return (self.turn - earlier) % len(self.sheets)

    @property
    def last_round(self) -> bool:
        return any(sheet.overlap(self.edition) > 0 for sheet in self.sheets)

    @property
    def mover(self) -> int | None:
        return None if self.over or self.draft.rolling else self.turn

    def rank(self, seat: int) -> Rank:
        sheet = self.sheets[seat]
        return sheet.overlap(self.edition), sheet.karma, sheet.karma_spent

    @property
    def shares(self) -> tuple[Fraction, ...] | None:
        if not self.over:
            return None
        if self.resigned is not None:
            return tuple(Fraction(seat != self.resigned) for seat in range(len(self.sheets)))
        ranks = [self.rank(seat) for seat in range(len(self.sheets))]
        return tuple(Fraction(rank == max(ranks), ranks.count(max(ranks))) for rank in ranks)

    @property
    def prompt(self) -> str:
        if shares := self.shares:
            winners = [self.say_seat(seat) for seat, share in enumerate(shares) if share]
            resigned = None if self.resigned is None else self.say_seat(self.resigned)
            return say_result(winners, resigned)
        if self.draft.rolling:
            return tr("To be rolled: {dice}.", dice=listing(map(say_colour, self.draft.rolling)))
        if self.work:
            task = choices.prompt(self.work)
        elif self.draft.rerolled and self._has_karma:
            task = tr("pick one of the two rerolled dice, or spend karma")
        elif self.draft.rerolled:
            task = tr("pick one of the two rerolled dice")
        else:
            task = tr("pick a die, or spend karma") if self._has_karma else tr("pick a die")
        return tr("{player} is to {task}.", player=self.say_seat(self.turn), task=task)

    @property
    def gaps(self) -> tuple[int, ...]:
        """For each seat, the width that is left between its two tracks; below 0 once they cross."""
        return tuple(-sheet.overlap(self.edition) for sheet in self.sheets)

    def begins_turn(self, before: Self) -> bool:
        return self.mover is not None and not self.work and not self.draft.rerolled

    @property
    def _has_karma(self) -> bool:
        return bool(
            self.sheets[self.turn].karma_left and (self.draft.elephant or self.draft.rerolled)
        )

    def moves(self) -> Sequence[Move]:
        draft = self.draft
        if self.over:
            return []
        if draft.rolling:
            colour = draft.rolling[0]
            return outcomes("roll", (f"{colour} {face}" for face in self.edition.faces(colour)))
        if self.work:
            return choices.decisions(self.edition, self.sheets[self.turn], self.work)
        listed: list[Move] = [Pick(die) for die in draft.rerolled or draft.table]
        if self._has_karma and draft.rerolled:
            for kept in draft.rerolled:
                listed += [Karma(die, kept) for die in draft.table + _without(draft.rerolled, kept)]
        elif self._has_karma:
            listed += map(Karma, draft.table)
        return list(dict.fromkeys(listed))

    @property
    def passing(self) -> Move | None:
        return None if self.over else choices.declining(self.work)

    def spelt_out(self, clause: str) -> list[str]:
        """Several dice at once."""
        first, _, rest = clause.partition(" ")
        dice = (rest if ROLL.find(first.removesuffix(":")) else clause).split(",")
        return [f"roll {die.strip()}" for die in dice if die.strip() and self.draft.rolling]

    def after_resigning(self, seat: int) -> Self:
        """The round goes on until as many dice are taken as the players who are left would take."""
        if len(self.sheets) == 2:
            draft, work = Draft(), Work()
            return replace(self, turn=1 - seat, draft=draft, work=work, over=True, resigned=seat)
        if self.draft.rerolled is not None or (self.work and seat != self.turn):
            raise self._refusal(tr("let this turn be finished before resigning."))
        names = self.names[:seat] + self.names[seat + 1 :]
        sheets = self.sheets[:seat] + self.sheets[seat + 1 :]
        turn = (self.turn - (self.turn > seat)) % len(sheets)
        after = replace(self, names=names, sheets=sheets, turn=turn, work=Work())
        if after.draft.taken < after.picks_per_round:
            return after
        if after.last_round:
            return replace(after, over=True)
        return replace(after, turn=(turn + 1) % len(sheets), draft=Draft())

    def _refusal(self, problem: str) -> IllegalMoveError:
        return IllegalMoveError(f"{problem} {self.prompt}")

    def _read(self, notation: str) -> Move:
        first, _, rest = notation.partition(" ")
        if ROLL.find(first):
            return self._outcome(rest)
        if self.draft.rolling:
            with suppress(ValueError):
                return self._outcome(notation)
        offered = None if first.lower() == "karma" else self.draft.rerolled
        dice = offered or self.draft.table + (self.draft.rerolled or ())
        return read_move(self.edition, notation, dice, self.work)

    def _outcome(self, typed: str) -> Outcome:
        die = read_die(self.edition, typed)
        faces = self.edition.faces(die.colour)
        return Outcome("roll", str(die), Fraction(faces.count(die.face), len(faces)))

    def _after(self, move: Move, log: Log | None = None) -> Self:
        if self.over:
            raise IllegalMoveError(tr("the game is over"))
        if not isinstance(move, Outcome | Pick | Karma | Choice | Placement):
            raise IllegalMoveError(
                tr("{typed} is not a move of The Dice Charmers", typed=quoted(move))
            )
        if log:
            log.seat = self.turn
        if isinstance(move, Outcome):
            if self.draft.rolling and move.event == "roll":
                return self._rolled(move.result, log)
        elif isinstance(move, Pick | Karma):
            if not self.draft.rolling and not self.work:
                if isinstance(move, Pick):
                    return self._picked(move.die, log)
                return self._rerolled(move, log)
        elif self.work:
            return self._done(move, log)
        raise self._refusal(tr("'{move}' is out of turn.", move=say_move(move)))

    def _narrate(self, line: Sequence[Played]) -> Iterable[Step]:
        return narrator.narrate(line)

    def _rolled(self, result: str, log: Log | None) -> Self:
        """The dice of one throw may be named in any order."""
        try:
            die = read_die(self.edition, result)
        except ValueError as error:
            raise IllegalMoveError(str(error)) from None
        rolling = list(self.draft.rolling)
        if die.colour not in rolling:
            raise self._refusal(
                tr("no {colour} die is being rolled.", colour=say_colour(die.colour))
            )
        rolling.remove(die.colour)
        draft = self.draft._replace(rolling=tuple(rolling))
        if log:
            log.add(Luck, "roll" if draft.rerolled is None else "reroll", die)
        if draft.rerolled is None:
            return replace(self, draft=draft._replace(table=sort_dice((*draft.table, die))))
        return replace(self, draft=draft._replace(rerolled=sort_dice((*draft.rerolled, die))))

    def _picked(self, die: Die, log: Log | None) -> Self:
        table, elephant, _, rerolled = self.draft
        if die not in (rerolled or table):
            dice = {"dice": say_dice(rerolled or table, "or"), "die": die.say()}
            if rerolled:
                raise IllegalMoveError(
                    tr("after karma you must act with {dice}, not {die}", **dice)
                )
            raise IllegalMoveError(tr("the table has {dice}, not {die}", **dice))
        if rerolled:
            (elephant,) = _without(rerolled, die)
        else:
            table = _without(table, die)
        if elephant is None:
            elephant = next(other for other in table if other.colour == die.colour)
            table = _without(table, elephant)
        if log:
            log.add(e.Picked, die)
            if self.draft.elephant is None:
                log.add(e.Put, elephant, "elephant")
        marker = SheetMarker(self.edition, self.sheets[self.turn], self.work, True, log)
        marker.act(die)
        return self._marked(marker, Draft(table, elephant, ()))

    def _rerolled(self, move: Karma, log: Log | None) -> Self:
        table, elephant, _, rerolled = self.draft
        sheet = self.sheets[self.turn]
        if not self._has_karma:
            cause = tr("the elephant is empty") if sheet.karma_left else tr("you have none left")
            raise IllegalMoveError(tr("no karma can be spent: {cause}", cause=cause))
        if rerolled:
            if move.elephant is None or move.elephant not in rerolled:
                raise IllegalMoveError(
                    tr(
                        "to go again, put {dice} on the elephant, as in '{move}'",
                        dice=say_dice(rerolled, "or"),
                        move=Karma(move.die, rerolled[0]).say(),
                    )
                )
            elephant, table = move.elephant, sort_dice(table + _without(rerolled, move.elephant))
        if elephant is None or move.elephant not in (None, elephant):
            has, named = (die.say() if die else tr("nothing") for die in (elephant, move.elephant))
            raise IllegalMoveError(tr("the elephant has {die}, not {other}", die=has, other=named))
        if move.die not in table:
            raise IllegalMoveError(
                tr("the table has {dice}, not {die}", dice=say_dice(table), die=move.die.say())
            )
        if log:
            if rerolled:
                log.add(e.Put, elephant, "elephant")
                log.add(e.Put, *_without(rerolled, elephant), "table")
            log.pay([("karma", 1)], "reroll")
            log.add(e.Rerolled, move.die, elephant)
        rolling = tuple(sorted((move.die.colour, elephant.colour), key=COLOURS.index))
        sheets = self._with_sheet(sheet._replace(karma_spent=sheet.karma_spent + 1))
        return replace(
            self, sheets=sheets, draft=Draft(_without(table, move.die), None, rolling, ())
        )

    def _done(self, decision: Decision, log: Log | None) -> Self:
        marker = SheetMarker(self.edition, self.sheets[self.turn], self.work, True, log)
        choices.do(marker, decision)
        return self._marked(marker, self.draft)

    def _with_sheet(self, sheet: Sheet) -> tuple[Sheet, ...]:
        return (*self.sheets[: self.turn], sheet, *self.sheets[self.turn + 1 :])

    def _marked(self, marker: SheetMarker, draft: Draft) -> Self:
        choices.settle(marker)
        sheets, work, turn, over = self._with_sheet(marker.sheet), marker.work, self.turn, False
        if not work:
            if draft.taken < self.picks_per_round:
                turn += 1
            elif not (over := any(sheet.overlap(self.edition) > 0 for sheet in sheets)):
                # The last picker sits just before this round's start player.
                turn, draft = turn + 2, Draft()
        if log := marker.log:
            if self.gaps[self.turn] >= 0 and marker.sheet.overlap(self.edition) > 0:
                log.add(e.Crossed)
            if over:
                log.add(e.Ended, tuple(sheet.width(self.edition) for sheet in sheets))
        turn %= len(sheets)
        return replace(self, sheets=sheets, turn=turn, draft=draft, work=work, over=over)

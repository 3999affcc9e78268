"""The rules of the race: one player, all luck face up, and the fewest turns to the goal."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Log, Step, numbered, wrapped
from kibitz.games.core.language import tr, trn
from kibitz.games.core.position import Move, Played, Problem, listable, say_move
from kibitz.games.core.words import quoted
from kibitz.games.touria.race import future
from kibitz.games.touria.race.future import Future, Stage
from kibitz.games.touria.rules import actions, upkeep, walking
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.events import Declined, Won
from kibitz.games.touria.rules.hand import Gems, Hand, without
from kibitz.games.touria.rules.names import FLIGHTS, TOURNAMENT
from kibitz.games.touria.rules.narrator import narrate
from kibitz.games.touria.rules.notation import Turn, read_turn
from kibitz.games.touria.rules.walking import Stuck, Walk


def _less(items: tuple[str, ...], kept: tuple[str, ...]) -> tuple[str, ...]:
    for item in kept:
        items = without(items, item) if item in items else items
    return items


@dataclass(frozen=True)
class RaceState(Problem):
    """The fields and the rules. `Race` adds the text, the picture and the file."""

    game: ClassVar[str] = "touria-race"

    edition: Edition
    goal: int
    board: Board
    hand: Hand
    future: Future
    tolls: bool = True  # whether gold may pay for steps beyond the free ones
    sword_turns: bool = True  # whether a sword may turn a tower

    @property
    def caveats(self) -> tuple[str, ...]:
        return self.edition.caveats

    @property
    def won(self) -> bool:
        return self.hand.holds_goal(self.goal)

    def orders_of(self, stack: int) -> tuple[Gems, ...]:
        """The open order of a stack, and those that follow it."""
        tile = self.board.orders[stack]
        return (tile, *self.future.orders[stack]) if tile else ()

    def moves(self) -> list[Turn]:
        """Every turn, wasteful ones too. Of routes with the same effect, one is listed."""
        return listable(self.iter_moves())

    def iter_moves(self) -> Iterator[Turn]:
        walks = () if self.won else walking.walks(self.edition, self.board, self.hand)
        return (turn for walk in walks for turn, _ in self.turns_after(walk))

    def turns_after(self, walk: Walk | Stuck) -> Iterator[tuple[Turn, Hand]]:
        """Every turn that starts with this walk, and the hand that it leaves."""
        board, hand = walking.set_out(self.edition, self.board, self.hand, walk)
        if not self._allows(hand):
            return
        for flight, done, after in self._visits((board, hand, self.future), walk):
            for left, items in upkeep.item_uses(self.edition, after):
                yield Turn(walk, flight, done, items), left

    def turns_to(
        self, walks: Iterable[Walk | Stuck], ends: Collection[Self]
    ) -> Iterator[tuple[Turn, Self]]:
        """The turns that start with one of the walks and lead to one of the ends.

        It works back from the ends, because a rich hand has too many turns to try them all.
        """
        edition, hands = self.edition, {end.hand for end in ends}
        kept = sorted({hand.items for hand in hands})
        mines = [set(gems) for gems in zip(*(end.board.mines for end in ends), strict=True)]
        pawns = {end.board.pawn for end in ends}
        flights = [to for to in FLIGHTS if ("observatory" if to == TOURNAMENT else to) in pawns]
        for walk in walks:
            board, hand = walking.set_out(edition, self.board, self.hand, walk)
            if not self._allows(hand):
                continue
            left = zip(board.mines, mines, strict=False)
            if any(len(gems) >= edition.refill_below and gems not in fit for gems, fit in left):
                continue
            for flight, done, after in self._visits((board, hand, self.future), walk, flights):
                for items in kept:
                    names = _less(after.items, items)
                    for order in upkeep.orders_to(edition, after, names, hands):
                        if (end := self.play(turn := Turn(walk, flight, done, order))) in ends:
                            yield turn, end

    def _allows(self, walked: Hand) -> bool:
        """Of the hand that a walk leaves: by then only a toll takes gold, and a tower a sword."""
        turns = self.sword_turns or walked.swords == self.hand.swords
        return turns and (self.tolls or walked.gold == self.hand.gold)

    def _visits(
        self, stage: Stage, walk: Walk | Stuck, flights: Sequence[str] = FLIGHTS
    ) -> Iterator[tuple[str | None, tuple[Action, ...], Hand]]:
        board, hand, coming = stage
        if isinstance(walk, Stuck):
            yield None, (), hand
            return
        for done, after in self._actions(stage, walk.to):
            yield None, done, after
        if walk.to == "observatory" and hand.gold:
            for flight in flights:
                for done, after in self._actions(
                    (*actions.fly(board, hand, flight), coming), flight
                ):
                    yield flight, done, after

    def _actions(self, stage: Stage, place: str) -> Iterator[tuple[tuple[Action, ...], Hand]]:
        yield (), stage[1]
        for first in future.choices(self.edition, stage, place):
            board, hand, coming = future.act(self.edition, stage, first)
            yield (first,), hand
            for item in actions.repeat_payments(self.edition, hand):
                paid = board, actions.pay_repeat(self.edition, hand, item), coming
                for second in future.choices(self.edition, paid, place):
                    done = first, second._replace(repeat=item) if item else second
                    yield done, future.act(self.edition, paid, second)[1]

    def _read(self, notation: str) -> Turn:
        return read_turn(self.edition, self.board, notation)

    def _after(self, move: Move, log: Log | None = None) -> Self:
        if not isinstance(move, Turn):
            raise IllegalMoveError(f"{quoted(move)} is not a turn of the race")
        if self.won:
            raise IllegalMoveError(tr("the race is over: you hold the goal"))
        if isinstance(move.walk, Stuck) and (move.flight or move.actions):
            raise IllegalMoveError(tr("the stuck turn has no action"))
        if len(move.actions) > 2:
            raise IllegalMoveError(tr("a purple gem repeats an action only once"))
        board, hand = walking.set_out(self.edition, self.board, self.hand, move.walk, log)
        if move.sword and not self.sword_turns:
            raise IllegalMoveError(tr("in this race no sword may turn a tower"))
        if not self._allows(hand):
            raise IllegalMoveError(tr("this walk costs gold, and the race allows no toll"))
        place, coming = move.flight or board.pawn, self.future
        if move.flight:
            board, hand = actions.fly(board, hand, move.flight, log)
        if log and not move.actions and isinstance(move.walk, Walk):
            log.add(Declined, "action", place)
        for repeat, action in enumerate(move.actions):
            actions.check_place(action, place)
            if repeat:
                hand = actions.pay_repeat(self.edition, hand, action.repeat, log)
            board, hand, coming = future.act(self.edition, (board, hand, coming), action, log)
        for item in move.items:
            hand = upkeep.use_item(self.edition, hand, item, log)
        if log and hand.holds_goal(self.goal):
            log.add(Won, "goal")
        board, coming = future.refill(self.edition, board, coming, log)
        return type(self)(
            self.edition, self.goal, board, hand, coming, self.tolls, self.sword_turns
        )

    def _narrate(self, line: Sequence[Played]) -> Iterable[Step]:
        return narrate(self.edition, line)

    @property
    def question(self) -> str:
        fewest = trn(
            "Fewest turns to {n} heart, {n} gold and no black gem",
            "Fewest turns to {n} hearts, {n} gold and no black gem",
            self.goal,
        )
        if not self.sword_turns:
            fewest = tr("{question}, with no sword on a tower", question=fewest)
        return fewest if self.tolls else tr("{question}, on free steps alone", question=fewest)

    def say_numbered(self, number: int) -> str:
        return tr("turn {number}", number=number)

    @property
    def unit(self) -> str:
        return "turn"

    @property
    def minimises(self) -> bool:
        return True

    def value(self, line: Sequence[Move]) -> int:
        end = self.replay(line)[-1]
        if not end.won:
            raise IllegalMoveError(
                tr("the line ends short of the goal, with {hand}", hand=end.hand)
            )
        return len(line)

    def worth(self, line: Sequence[Move]) -> int:
        return len(line)

    def report(self, line: Sequence[Move]) -> str:
        rows = [tr("Start with {hand}", hand=self.hand)]
        for number, before, turn, _, after in self.played(line):
            held = tr("You now hold {hand}.", hand=after.hand)
            rows.append(f"{number + 1:>2}. {say_move(turn)}")
            rows += wrapped([*numbered(before.describe(turn)), held], 6)
        return "\n".join(rows)

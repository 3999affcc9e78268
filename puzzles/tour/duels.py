"""Duels about winning: each key but the answer's is proved to lose the game.

The castle of a small map has the royal door alone, so the first to hold the goal wins. The answer
wins too, unless it is a stop: both players are then about one action from the goal.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Move
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules.edition import Die, Edition, sort_dice
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.rajas.table.state import Draft
from kibitz.games.touria.rules.hand import Gems, Hand, sort_gems
from kibitz.games.touria.table.moves import Fly, Go, Pass
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import Player, Step, supply_of
from kibitz.puzzles.tour import sheets, touria, work
from kibitz.puzzles.tour.studies import TurnStudy
from kibitz.puzzles.tour.touria import GOAL
from kibitz.puzzles.tour.trial import Trial
from kibitz.puzzles.tour.work import Fork
from kibitz.puzzles.v1.duel import rajas_deal, touria_deal
from kibitz.puzzles.v1.duel.rajas import RajasStudy
from kibitz.puzzles.v1.duel.touria import TouriaStudy
from kibitz.puzzles.v1.ends import without_stubs
from kibitz.puzzles.v1.oracle import Oracle

_YOU, _RIVAL = 0, 1
_BATCH = 16  # deals on one map or sheet
_SWORDS = {1: (0,), 2: (0, 1), 3: (1,), 4: (1, 2)}  # your own on the way to the goal, by grade
_FAME, _MONEY = 3, 5  # at which both tracks start, so that it is the last round
_ELEPHANT = Die("purple", "tea+silk")
_TIES = 6  # one duel of The Dice Charmers in so many ends level, and karma wins it


class TouriaTrial(Trial, TouriaStudy):
    par = 1

    def __init__(self, game: Touria, oracle: Oracle) -> None:
        TouriaStudy.__init__(self, game, oracle)
        self.position, self._solver = game, oracle

    def is_sound(self) -> bool:
        threat = self._oracle.finishes(self.position, _RIVAL, True)
        return threat and self.is_duel() and not self._obvious_wins() and self.has_one_key()

    line, themes = TouriaStudy.line, TouriaStudy.themes

    @cached_property
    def forks(self) -> Sequence[Fork]:
        return work.touria_forks(self.position, self.line, self._solver)

    def is_fair(self) -> bool:
        return (
            self.is_tidy()
            and self.forks[0].false_trails > 0
            and all(map(self._is_lost, self._others()))
        )

    def _others(self) -> Iterator[Touria]:
        """Where each way to set out with another key leads."""
        ((tower, place, flight),) = self._keys
        for move in self.position.moves():
            after = self.position.play(move)
            if isinstance(move, Go) and (move.tower, move.place) != (tower, place):
                yield after
            elif after.step.name == "fly":
                own = Fly(flight) if flight else Pass()
                yield from (after.play(onward) for onward in after.moves() if onward != own)

    def _is_lost(self, game: Touria) -> bool:
        """Whether, however your turn goes on, the rival is sure of the goal in the next.

        The thief's gem gives no goal and stops none, and a restocked offer only helps.
        """
        if game.players[_YOU].hand.holds_goal(GOAL):
            return False
        if game.turn == _RIVAL or game.step.name == "restock":
            return self._oracle.finishes(game, _RIVAL, True)
        at_thief = game.step.name == "action" and game.step.place == "thief"
        moves = [Pass()] if at_thief else game.moves()
        return all(self._is_lost(game.play(move)) for move in moves)

    def pruned(self) -> Iterator[Trial]:
        """What your own tries leave alone goes, part by part, unless the duel needs it."""
        trial: TouriaTrial = self
        for part in "items", "orders", "mines":
            game = trial.position
            ends = [game.replay(trial.line)[-1].board, *(at.board for at in trial.forks[0].wrong)]
            mines, orders, items = touria.touched(game.board, ends)
            every = range(len(game.board.mines)), range(len(game.board.orders)), game.board.offer
            tries: list[tuple[Any, Any, Any]]
            if part == "items":
                tries = [] if items or not every[2] else [(*every[:2], ())]
            elif part == "orders":
                tries = [(every[0], kept, every[2]) for kept in _fewer(orders, every[1])]
            else:
                tries = [(kept, *every[1:]) for kept in _fewer(mines, every[0]) if kept]
            for kept in tries:
                edition, board = touria.only(game.edition, game.board, *kept)
                supply = supply_of(edition, board, game.players)
                barer = TouriaTrial(
                    replace(game, edition=edition, board=board, supply=supply), self._solver
                )
                if barer.is_sound() and barer.themes == self.themes and barer.is_fair():
                    trial = barer
                    break
        yield trial


def _fewer(needed: set[int], every: range) -> list[set[int]]:
    """The needed ones alone, and then with one more, short of all."""
    sets = [needed, *(needed | {at} for at in every if at not in needed)]
    return [some for some in sets if len(some) < len(every)]


def touria_duels(grade: int, dice: Dice, oracle: Oracle) -> Iterator[Trial | None]:
    """Some are dealt for you to get there `first`, and the others for you to stop the rival."""
    while True:
        edition, gems = touria.dealt_box(dice, dice.choice((0, 0, 2)))
        for _ in range(_BATCH):
            first = grade < 5 and dice.below(4) == 0
            board = touria.dealt_board(edition, gems, dice.choice(touria.PLACES), dice)
            if first:  # the rival is to be past stopping
                own = _close(gems, dice)._replace(swords=dice.choice(_SWORDS[grade]))
                other = Hand(
                    GOAL - 1, GOAL + 1 + dice.below(3), 1 + dice.below(2), _pair(gems, dice)
                )
            else:
                own = _ready(gems, dice)
                other = _close(gems, dice)._replace(swords=int(grade + dice.below(2) > 2))
            players = Player("south", own, 0), Player("north", other, 0)
            supply = supply_of(edition, board, players)
            game = Touria(edition, GOAL, board, players, _YOU, supply, Step())
            tight = touria_deal._tightened(game, first, oracle.for_duel(game))
            yield TouriaTrial(tight, oracle) if tight else None


def _pair(gems: list[str], dice: Dice) -> Gems:
    return (dice.choice(gems),) * 2


def _close(gems: list[str], dice: Dice) -> Hand:
    """Short of hearts, short of gold, or left with a black gem."""
    hearts, gold, blacks = dice.choice(
        (
            (GOAL - 1 - dice.below(3), GOAL + dice.below(3), 0),
            (GOAL - 1 - dice.below(3), GOAL + dice.below(3), 0),
            (GOAL, GOAL - 1 - dice.below(3), 0),
            (GOAL, GOAL - 1 - dice.below(3), 0),
            (GOAL, GOAL + dice.below(2), 1),
        )
    )
    held = [dice.choice(gems) for _ in range(dice.below(3))]
    return Hand(hearts, gold, 0, sort_gems(held + ["black"] * blacks))


def _ready(gems: list[str], dice: Dice) -> Hand:
    """A visit to the goldsmith away from the goal, so that a stop leaves you a real chance."""
    if dice.below(3):
        return Hand(GOAL - 1 - dice.below(2), GOAL + 1 + dice.below(3), 0, _pair(gems, dice))
    return Hand(GOAL, GOAL - 1, 0, sort_gems((dice.choice(gems), dice.choice(gems))))


class RajasTrial(Trial, RajasStudy):
    par = 1

    def __init__(self, game: Rajas, oracle: Oracle) -> None:
        RajasStudy.__init__(self, game, oracle)
        self.position, self._solver = game, oracle

    def is_sound(self) -> bool:
        return self.is_duel() and RajasStudy.has_one_key(self)

    line, themes = RajasStudy.line, RajasStudy.themes

    @cached_property
    def forks(self) -> Sequence[Fork]:
        to_beat = self._to_beat(self._keys[0])

        def wins(game: Rajas) -> bool:
            kept = game.draft == self.position.play(self.line[0]).draft
            return kept and self._oracle.best_rank(game, _YOU) > to_beat

        return work.rajas_forks(self.position, self.line, self._solver, wins)

    def is_fair(self) -> bool:
        """The die is not the one that gives most at a glance, to you or to the rival."""
        game = self.position
        for sheet in game.sheets:
            seen: dict[Move, int] = {
                Pick(die): _glance(game.edition, sheet, die) for die in game.draft.table
            }
            if seen[self.line[0]] == max(seen.values()):
                return False
        return len(self.line) > 1 and self.is_tidy()

    def pruned(self) -> Iterator[Trial]:
        """Each die is a trap, or a reply, so what it gives either player stays."""
        game, lines = self.position, []
        for seat, sheet in enumerate(game.sheets):
            for die in dict.fromkeys(game.draft.table):
                at = replace(game, turn=seat).play(Pick(die))
                best = self._oracle.best_rank(at, seat)
                study = TurnStudy(work.last_turn(game, seat), 0, self._solver)
                while at.work:
                    moves = study.in_order(
                        without_stubs(at.edition.province, at.sheets[seat].roads, at.moves())
                    )
                    at = next(
                        a for a in map(at.play, moves) if self._oracle.best_rank(a, seat) == best
                    )
                lines.append((sheet, at.sheets[seat]))
        lines.insert(0, (game.sheets[_YOU], game.replay(self.line)[-1].sheets[_YOU]))
        edition, starts = sheets.only(game.edition, lines, game.draft.table)
        yield RajasTrial(
            replace(game, edition=edition, sheets=(starts[0], starts[-1])), self._solver
        )


def _glance(edition: Edition, sheet: Sheet, die: Die) -> int:
    """The points after a die and the best first choice. The mogul is seen as any other person."""
    if die.face == "mogul":
        others = (Die(die.colour, face) for face in edition.faces(die.colour) if face != die.face)
        return max(_glance(edition, sheet, other) for other in others)
    picked = Combo(edition, sheet, ((die,),), Work(), pair_halves=True).play(Pick(die))
    moves = without_stubs(edition.province, sheet.roads, picked.moves())
    return max(at.sheet.width(edition) for at in (picked, *map(picked.play, moves)))


def rajas_duels(grade: int, dice: Dice, oracle: Oracle) -> Iterator[Trial | None]:
    while True:
        edition = sheets.dealt_edition(dice, min(grade + 1, 4), _FAME, _MONEY)
        own, other = (
            sheets.dealt_sheet(edition, dice)._replace(fame=_FAME, money=_MONEY) for _ in "ab"
        )
        karma = int(dice.below(_TIES) == 0)
        pair = own._replace(karma=karma, karma_spent=karma), other
        game = Rajas(edition, ("player 1", "player 2"), pair, _YOU, Draft(), Work())
        found = _deceptive(game, grade, dice, oracle)
        close = found and rajas_deal.only_just(*found, bool(karma))
        yield RajasTrial(close, oracle) if close and rajas_deal.is_small(close) else None


def _deceptive(game: Rajas, grade: int, dice: Dice, oracle: Oracle) -> tuple[Rajas, int] | None:
    """With dice of which the best pick does not look it, and that pick's margin.

    The purple ones, which score nothing now, have gone.
    """
    edition = game.edition

    @cache
    def glance(seat: int, die: Die) -> int:
        return _glance(edition, game.sheets[seat], die)

    @cache
    def most(seat: int, die: Die) -> int:
        alone = replace(game, turn=seat, draft=Draft((die,) * 5, _ELEPHANT, ()))
        return oracle.best_rank(alone.play(Pick(die)), seat)[0]

    wide = () if grade > 2 else sheets.WIDE
    faces = [
        [
            die
            for face in edition.faces(colour)
            if face not in wide and sheets.has_use(die := Die(colour, face), game.sheets[_YOU])
        ]
        for colour in ("green", "blue", "orange")
    ]
    for _ in range(_BATCH):
        table = dice.shuffled(die for some in faces for die in dice.shuffled(some)[:2])[:5]
        margins = {
            die: most(_YOU, die) - max(most(_RIVAL, left) for left in table if left != die)
            for die in table
        }
        key, second = sorted(table, key=margins.__getitem__, reverse=True)[:2]
        hidden = (glance(seat, key) < max(glance(seat, die) for die in table) for seat in (0, 1))
        if len(table) == 5 and margins[key] > margins[second] and all(hidden):
            return replace(game, draft=Draft(sort_dice(table), _ELEPHANT, ())), margins[key]
    return None

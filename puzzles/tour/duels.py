"""Duels about winning: the answer is proved to win the game, and each other key to lose it.

The castle of a small map has the royal door alone, so the first to hold the goal wins. The answer
stops the rival for a turn, and leaves you so near that no reply stops you.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import permutations
from typing import Any

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Move
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules.edition import DICE_PER_COLOUR, Die, Edition, sort_dice
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.rajas.table.state import Draft
from kibitz.games.touria.table.moves import Fly, Go, Pass
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import supply_of
from kibitz.puzzles.tour import errands, sheets, touria, work
from kibitz.puzzles.tour.studies import TurnStudy
from kibitz.puzzles.tour.touria import GOAL
from kibitz.puzzles.tour.trial import Trial
from kibitz.puzzles.tour.winning import telling_moves, winning_turns
from kibitz.puzzles.tour.work import Fork
from kibitz.puzzles.v1.duel import rajas_deal
from kibitz.puzzles.v1.duel.rajas import RajasStudy
from kibitz.puzzles.v1.duel.touria import TouriaStudy
from kibitz.puzzles.v1.ends import without_stubs
from kibitz.puzzles.v1.oracle import Oracle

_YOU, _RIVAL = 0, 1
_NAMES = "player 1", "player 2"
_SHEETS, _TABLES = 7, 4  # dealt for an edition, and for a die that may be the answer
_FAME, _MONEY = 3, 5  # at which both tracks start, so that it is the last round
_ELEPHANT = Die("purple", "tea+silk")
_MOST_MISS = 3  # points, by which the next best pick falls short
_TIES = 6  # one duel of The Dice Charmers in so many ends level, and karma wins it


class TouriaTrial(Trial, TouriaStudy):
    par = 1

    def __init__(self, game: Touria, oracle: Oracle) -> None:
        TouriaStudy.__init__(self, game, oracle)
        self.position, self._solver = game, oracle

    def is_sound(self) -> bool:
        return self._is_sound

    @cached_property
    def _is_sound(self) -> bool:
        threat = self._oracle.finishes(self.position, _RIVAL, True)
        stop = threat and self.is_duel() and self.has_one_key()
        return stop and bool(self.line) and not self._obvious_wins()

    @cached_property
    def line(self) -> list[Move]:
        """The first turn in order that wins the game; empty if none does."""
        return next(winning_turns(self.position, _YOU, self._oracle, self._in_order), [])

    themes = TouriaStudy.themes

    @cached_property
    def forks(self) -> Sequence[Fork]:
        return work.touria_forks(self.position, self.line, self._solver)

    def is_fair(self) -> bool:
        return self.is_tidy() and self._others_lose

    @cached_property
    def _others_lose(self) -> bool:
        return all(map(self._is_lost, self._others()))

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

        A restocked offer only helps.
        """
        if game.players[_YOU].hand.holds_goal(GOAL):
            return False
        if game.turn == _RIVAL or game.step.name == "restock":
            return self._oracle.finishes(game, _RIVAL, True)
        return all(self._is_lost(game.play(move)) for move in telling_moves(game))

    def pruned(self) -> Iterator[Trial]:
        """What your own tries leave alone goes, part by part, unless the duel needs it."""
        trial: TouriaTrial = self
        for part in "items", "orders", "mines":
            game = trial.position
            ends = [game.replay(trial.line)[-1].board, *(at.board for at in trial.forks[1].wrong)]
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


def touria_duels(dice: Dice, oracle: Oracle) -> Iterator[Trial | None]:
    for game in errands.games(dice):
        yield TouriaTrial(game, oracle) if game else None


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
        return work.rajas_forks(self.position, self.line, self._solver)

    def is_fair(self) -> bool:
        """Your best die is not the rival's, so that both sheets must be counted; and the answer
        is not what gives most at a glance, to either."""
        game = self.position
        if _agree(*({die: rank[0] for die, rank in by.items()} for by in (self._own, self._other))):
            return False
        for sheet in game.sheets:
            seen: dict[Move, int] = {
                Pick(die): work.glance(game.edition, sheet, die) for die in game.draft.table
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


def _agree(own: Mapping[Die, int], other: Mapping[Die, int]) -> bool:
    """Whether there is nothing to weigh: the rival has two best dice, or just yours."""
    mine, theirs = ({d for d in by if by[d] == max(by.values())} for by in (own, other))
    return mine <= theirs or len(theirs) > 1


def rajas_duels(grade: int, denies: bool, dice: Dice, oracle: Oracle) -> Iterator[Trial | None]:
    """The answer `denies` the rival their best die, or else that is the trap.

    Sheets are slow to count, so each meets all the others of its edition.
    """
    while True:
        edition = sheets.dealt_edition(dice, min(grade - 1, 3), _FAME, _MONEY)
        barred = dice.shuffled(sheets.WIDE)[grade > 2 and dice.below(2) :]
        colours = "green", "blue", "orange"  # the purple dice score nothing now
        faces = [Die(c, face) for c in colours for face in edition.faces(c) if face not in barred]
        dealt = (sheets.dealt_sheet(edition, dice) for _ in range(_SHEETS))
        counted = [_Counted(edition, sheet, faces, oracle) for sheet in dealt]
        for own, other in permutations(counted, 2):
            karma, found = (
                int(dice.below(_TIES) == 0),
                _deceptive(own, other, grade, denies, dice),
            )
            if not found:
                yield None
                continue
            pair = own.sheet._replace(karma=karma, karma_spent=karma), other.sheet
            game = Rajas(edition, _NAMES, pair, _YOU, Draft(found[0], _ELEPHANT, ()), Work())
            close = rajas_deal.only_just(game, found[1], bool(karma))
            yield RajasTrial(close, oracle) if close and rajas_deal.is_small(close) else None


class _Counted:
    """What each die gives a sheet: at `most`, and at a `glance`."""

    def __init__(self, edition: Edition, sheet: Sheet, dice: Sequence[Die], oracle: Oracle) -> None:
        self.sheet = sheet = sheet._replace(fame=_FAME, money=_MONEY)
        self.most, self.glance = dict[Die, int](), dict[Die, int]()
        for die in dice:
            turn = Combo(edition, sheet, ((die,),), Work(), pair_halves=True)
            self.most[die] = sheet.width(edition) + (oracle.optimum(turn) or 0)
            self.glance[die] = work.glance(edition, sheet, die)

    def hiding(self) -> list[tuple[Die, list[Die]]]:
        """Each die that gives more than one that looks better, with all that give less."""
        most, glance = self.most, self.glance
        lesser = {key: [die for die in most if most[die] < most[key]] for key in most}
        return [(k, some) for k, some in lesser.items() if any(glance[d] > glance[k] for d in some)]


def _deceptive(
    own: _Counted, other: _Counted, grade: int, denies: bool, dice: Dice
) -> tuple[tuple[Die, ...], int] | None:
    """Dice of which the best pick does not look it, and that pick's margin."""
    for key, lesser in dice.shuffled((other if denies else own).hiding() * _TABLES):
        table = [key]
        for die in dice.shuffled(lesser):
            is_free = sum(one.colour == die.colour for one in table) < DICE_PER_COLOUR
            table += [die] * (is_free and len(table) < 5 and sheets.has_use(die, own.sheet))
        mine, theirs = ({die: one.most[die] for die in table} for one in (own, other))
        if len(table) < 5 or _agree(mine, theirs):
            continue
        margins = {d: mine[d] - max(theirs[left] for left in table if left != d) for d in table}
        close = 0 < margins[key] - max(map(margins.__getitem__, table[1:])) <= _MOST_MISS
        hidden = (one.glance[key] < max(map(one.glance.__getitem__, table)) for one in (own, other))
        chains = sum(one.most[die] > one.glance[die] for one in (own, other) for die in table)
        if close and chains >= grade - 2 and all(hidden):
            return sort_dice(table), margins[key]
    return None

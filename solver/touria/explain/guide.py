"""The questions about a race. A node is a packed position, so only chosen turns are spelled out."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from kibitz.games.core.events import Gained, Paid
from kibitz.games.core.language import marktrc, tr, trc, trn
from kibitz.games.core.position import Move, Problem
from kibitz.games.core.words import listing
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.rules.names import COLOURED, TOURNAMENT, TOWERS, say_place
from kibitz.games.touria.rules.narrator import say_amounts, say_mine
from kibitz.games.touria.rules.walking import Stuck, Walk, walks, walks_along
from kibitz.solver.analysis.problem.guide import BaseGuide
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.solution import Solution
from kibitz.solver.explain.facts import Must, Setback
from kibitz.solver.explain.stories import Edge, TooBigError
from kibitz.solver.touria.explain import story
from kibitz.solver.touria.explain.best_turns import BestTurns, How, pack, unpack
from kibitz.solver.touria.explain.shortfall import Shortfall, shortfall
from kibitz.solver.touria.race.context import TooManySuccessorsError
from kibitz.solver.touria.race.state import NO_TOWER, PLACES, STUCK, decode, encode

Deed = tuple[type[Must], str]  # a sort of Must, and its name

_ONE_MORE = {
    "hearts": marktrc("with", "one more heart"),
    "gold": marktrc("with", "one more gold"),
    "swords": marktrc("with", "one more sword"),
    "red": marktrc("with", "one more red gem"),
    "green": marktrc("with", "one more green gem"),
    "blue": marktrc("with", "one more blue gem"),
    "yellow": marktrc("with", "one more yellow gem"),
    "purple": marktrc("with", "one more purple gem"),
}
_GEM, _TOOL = 0.3, 0.5  # of a heart or a gold: what a gem, and a sword or an item, seem worth
_OTHER_PLACE = 1.5  # a trap that goes elsewhere teaches more than one that takes other gems


class Visits(Must):
    verb = "visits"

    @classmethod
    def say_all(cls, musts: Sequence[Self]) -> str:
        places, turn = listing(story.the(say_place(must.name)) for must in musts), musts[0].turn
        if turn:
            return tr("On turn {turn}, every best line visits {places}.", turn=turn, places=places)
        return tr("Every best line visits {places}.", places=places)


class Passes(Must):
    verb = "passes"

    @classmethod
    def say_all(cls, musts: Sequence[Self]) -> str:
        mines = listing(say_mine(must.name) for must in musts)
        if turn := musts[0].turn:
            return tr("On turn {turn}, every best line passes {mines}.", turn=turn, mines=mines)
        return tr("Every best line passes {mines}.", mines=mines)


class Spends(Must):
    verb = "spends"

    @classmethod
    def say_all(cls, musts: Sequence[Self]) -> str:
        if turn := musts[0].turn:
            return tr("On turn {turn}, every best line spends a sword to turn a tower.", turn=turn)
        return tr("Every best line spends a sword to turn a tower.")


class RaceGuide(BaseGuide[Race]):
    def __init__(self, race: Race, solution: Solution, budget: Budget) -> None:
        super().__init__(race, solution, budget)
        self._length = solution.value or 0
        self.root = self.node(race, 0)
        self._deeds: dict[How, list[Deed]] = {}
        self._items_take_swords = any("swords" in dict(item.pay) for item in race.edition.items)

    @cached_property
    def _turns(self) -> BestTurns:
        return BestTurns(self.problem, self._length, self.budget)

    def node(self, position: Any, played: int) -> Hashable:
        return pack(encode(position, self.problem))[0], self._length - played

    def edges(self, node: Any) -> list[Edge]:
        return super().edges(node) if node[1] else []

    def _find_edges(self, node: Any) -> list[Edge]:
        self.spend(0)
        try:
            edges, work = self._turns.from_node(node, lambda: self.spend(0))
        except TooManySuccessorsError:
            raise TooBigError from None
        self._known[node] = edges  # kept even if it uses up the allowance
        self.spend(work)
        return edges

    def follow(self, before: Any, edge: Any) -> tuple[Move, Problem]:
        (after,) = decode(unpack([edge.after[0]])[0], self.problem)
        turns = (turn for turn, _ in before.turns_to(self._walks(before, edge.how), [after]))
        if (turn := min(turns, key=lambda turn: len(str(turn)), default=None)) is None:
            raise AssertionError("the referee finds no turn for the search's edge")
        return turn, after

    def setback(self, line: Sequence[Any], other: Sequence[Any]) -> list[Setback]:
        return story.setback(self.problem, line, other, lambda: self.spend(0))

    def temptations(self, before: Race, played: int) -> Iterator[tuple[float, Move]]:
        """The turns that need no sword and no item to set out."""
        hows = (edge.how for edge in self.edges(self.node(before, played)))
        best = {(TOWERS[how.tower], PLACES[how.pawn]) for how in hows}
        starts = walks(before.edition, before.board, before.hand._replace(swords=0, items=()))
        for walk in sorted((w for w in starts if isinstance(w, Walk)), key=lambda w: len(w.via)):
            for turn, hand in before.turns_after(walk):
                self.spend(0.02)
                elsewhere = (walk.tower, turn.flight or walk.to) not in best
                if (gain := self._progress(hand) - self._progress(before.hand)) > 0:
                    yield gain + _OTHER_PLACE * elsewhere, turn

    def _progress(self, hand: Hand) -> float:
        goal, blacks = self.problem.goal, hand.amount("black")
        means = _GEM * (len(hand.gems) - blacks) + _TOOL * (hand.swords + len(hand.items))
        return min(hand.hearts, goal) + min(hand.gold, goal) - blacks + means

    def appeal(self, before: Race, move: Move) -> float:
        return self._progress(before.play(move).hand) - self._progress(before.hand)

    def say_appeal(self, before: Race, move: Move) -> str:
        events = before.events(move)
        got = [(e.what, e.amount) for e in events if isinstance(e, Gained) and e.what != "black"]
        prizes = [good for good in got if good[0] not in COLOURED]
        shed = sum(e.amount for e in events if isinstance(e, Paid) and e.what == "black")
        if shed and not prizes:
            return tr("it gets rid of {blacks}", blacks=say_amounts([("black", shed)]))
        return tr("it brings {things}", things=say_amounts(prizes or got))

    def _walks(self, race: Race, how: How) -> Iterator[Walk | Stuck]:
        if how.route == STUCK:
            return iter([Stuck(TOWERS[how.tower])])
        sword = None if how.sword == NO_TOWER else TOWERS[how.sword]
        route = self._turns.routes[how.route]
        return walks_along(race.edition, race.board, race.hand, sword, TOWERS[how.tower], route)

    def plain_line(self) -> list[Move]:
        line, node = [], self.root
        position: Problem = self.problem
        while edges := self.edges(node):
            edge = min(edges, key=lambda edge: edge.effort)
            move, position = self.follow(position, edge)
            line.append(move)
            node = edge.after
        return line

    def shared(self, line: Sequence[Move]) -> Iterator[Must]:
        first = [self._deeds_of(edge) for edge in self.edges(self.root)]
        at_once = [deed for deed in first[0] if all(deed in deeds for deeds in first)]
        yield from (sort(name, turn=1) for sort, name in at_once)
        suspects = [deed for deed in self._line_without(None) or () if deed not in at_once]
        while suspects:
            deed = suspects.pop(0)
            if (other := self._line_without(deed)) is None:
                sort, name = deed
                yield sort(name)
            else:
                suspects = [deed for deed in suspects if deed in other]

    def _line_without(self, banned: Deed | None) -> list[Deed] | None:
        """The deeds of a best line that avoids one; None if it is proved that there is none."""
        dead: set[Hashable] = set()

        def search(node: Any) -> list[Deed] | None:
            if not node[1]:
                return []
            for edge in self.edges(node):
                if edge.after not in dead and banned not in (deeds := self._deeds_of(edge)):
                    if (rest := search(edge.after)) is not None:
                        return list(dict.fromkeys(deeds + rest))
                    dead.add(edge.after)
            return None

        return search(self.root)

    def _deeds_of(self, edge: Edge) -> list[Deed]:
        """What a turn surely does. One that is missed here can only leave a Must unsaid."""
        self.budget.tick()
        how: How = edge.how
        if how.route == STUCK:
            return []
        if how not in self._deeds:
            route, sword = self._turns.routes[how.route], how.sword != NO_TOWER
            places = [*route.path[-1:], PLACES[how.pawn]]
            if places[-1] == "observatory" and how.swords_spent > sword:
                places += [] if self._items_take_swords else [TOURNAMENT]
            deeds: list[Deed] = [(Visits, place) for place in dict.fromkeys(places)]
            deeds += [(Passes, mine) for mine in route.mines] + [(Spends, "sword")] * sword
            self._deeds[how] = deeds
        return self._deeds[how]

    def limits(self, line: Sequence[Move]) -> Iterator[Shortfall]:
        if len(line) > 1:
            with self.budget.limited(self._deadline - self.budget.spent):
                found = shortfall(self.problem, len(line) - 1, self.budget)
            if found is None:
                raise TooBigError
            yield found

    def changes(self) -> Iterator[tuple[str, Race]]:
        race, hand = self.problem, self.problem.hand
        for good, words in _ONE_MORE.items():
            yield trc("with", words), replace(race, hand=hand.gain(((good, 1),)))
        roomier = replace(race.edition, free_steps=race.edition.free_steps + 1)
        yield tr("a free step more each turn"), replace(race, edition=roomier)
        if blacks := hand.amount("black"):
            gone = trn("your black gem gone", "your black gems gone", blacks)
            yield gone, replace(race, hand=hand.pay((("black", blacks),), ""))

"""The rules of the road problem: with these pieces, which network scores most?"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple, Self

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Log, Luck, Step
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, Played, Problem, say_move
from kibitz.games.core.table import Outcome, outcomes
from kibitz.games.core.words import listing, quoted
from kibitz.games.rajas.rules import events as e
from kibitz.games.rajas.rules import markets, narrator, roads
from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.markets import Sale, Stock
from kibitz.games.rajas.rules.names import PIECE_WORDS, PIECES, say_name
from kibitz.games.rajas.rules.notation import COLOUR_WORDS, ROLL
from kibitz.games.rajas.rules.province import Building, Market, Prize, Province
from kibitz.games.rajas.rules.roads import Placement, Roads
from kibitz.games.rajas.rules.tasks import Task
from kibitz.games.rajas.rules.text import say_weights

USUAL_DIE = ("straight", "curve", "halves")


class Gain(NamedTuple):
    fame: int
    money: int


@dataclass(frozen=True)
class RoadState(Problem):
    """The fields and the rules. `RoadProblem` adds the text, the picture and the file."""

    game: ClassVar[str] = "rajas-roads"

    province: Province
    roads: Roads
    pieces: tuple[str, ...]  # sorted, where the order is free
    free_order: bool
    weights: Gain
    stock: Stock
    targets: tuple[Cell, ...] = ()
    # Markets that earlier moves reached. They share the stock with those to come, so what they
    # sell is settled only at the end, and later markets score what they add to the total.
    selling: tuple[Cell, ...] = ()
    rolls: int = 0  # pieces that are rolled, one at a time, after the listed ones
    die: tuple[str, ...] = USUAL_DIE  # its faces, sorted; the usual ones once no roll is left

    @property
    def has_luck(self) -> bool:
        return self.rolls > 0

    @property
    def at_chance(self) -> bool:
        return self.has_luck and not self.pieces

    def with_rolls(self, rolls: int, die: Iterable[str]) -> Self:
        faces = tuple(sorted(die, key=PIECES.index)) if rolls else USUAL_DIE
        return replace(self, rolls=rolls, die=faces)

    @property
    def missing(self) -> tuple[Cell, ...]:
        """The targets that have no road yet."""
        drawn = dict(self.roads)
        return tuple(cell for cell in self.targets if cell not in drawn)

    @property
    def next_pieces(self) -> tuple[str, ...]:
        if self.targets and not self.missing:
            return ()
        return tuple(dict.fromkeys(self.pieces)) if self.free_order else self.pieces[:1]

    def markets_at(self, cells: Sequence[Cell]) -> list[Market]:
        sites = (self.province.sites.get(cell) for cell in cells)
        return [site for site in sites if isinstance(site, Market)]

    def sales(self, cells: Sequence[Cell]) -> int:
        """The money that the markets in these new cells add."""
        if not (new := self.markets_at(cells)):
            return 0
        old = self.markets_at(self.selling)
        before = markets.best_money(self.stock, old) if old else 0
        return markets.best_money(self.stock, old + new) - before

    def gain(self, later: Roads) -> Gain:
        """What the roads of a later position gain beyond these."""
        cells, edges = roads.reached(self.province, self.roads, later)
        sites = (self.province.sites.get(cell) for cell in cells)
        fame = sum(site.fame for site in sites if isinstance(site, Building))
        return Gain(
            fame + sum(edge.amount("fame") for edge in edges),
            self.sales(cells) + sum(edge.amount("money") for edge in edges),
        )

    def score(self, later: Roads) -> int:
        fame, money = self.gain(later)
        return fame * self.weights.fame + money * self.weights.money

    def moves(self) -> list[Any]:
        """Placements; or, where the next piece is still to be rolled, outcomes."""
        return list(self.iter_moves())

    def iter_moves(self) -> Iterator[Any]:
        yield from outcomes("roll", self.die) if self.at_chance else ()
        for piece in self.next_pieces:
            yield from roads.placements(self.province, self.roads, piece)
            yield Placement(piece)

    def _read(self, notation: str) -> Placement | Outcome:
        first, _, rest = notation.partition(" ")
        if ROLL.find(first) or (self.at_chance and PIECE_WORDS.find(notation)):
            colour, _, named = (typed := rest if ROLL.find(first) else notation).partition(" ")
            face = PIECE_WORDS.read(named if COLOUR_WORDS.find(colour) == "green" else typed)
            return Outcome("roll", face, Fraction(self.die.count(face), len(self.die)))
        self._check_not_over()
        return roads.read_placement(notation, self.next_pieces)

    def _check_not_over(self) -> None:
        if self.at_chance:
            raise IllegalMoveError(self.prompt)
        if not self.next_pieces:
            cause = tr("every target has a road") if self.pieces else tr("no piece is left")
            raise IllegalMoveError(tr("the problem is over: {cause}", cause=cause))

    @property
    def prompt(self) -> str:
        """What to type for a roll."""
        rolls = (repr(say_move(roll)) for roll in outcomes("roll", self.die))
        return tr("The next piece is still to be rolled: {rolls}.", rolls=listing(rolls, "or"))

    def _rolled(self, face: str, log: Log | None) -> Self:
        if self.pieces:
            piece = say_name(self.pieces[0])
            raise IllegalMoveError(tr("draw or pass the {piece} before any roll", piece=piece))
        if not self.rolls:
            raise IllegalMoveError(tr("no roll is left"))
        if face not in self.die:
            raise IllegalMoveError(tr("the die has no such face.") + " " + self.prompt)
        if log:
            log.add(Luck, "roll", Die("green", face))
        return replace(self, pieces=(face,)).with_rolls(self.rolls - 1, self.die)

    def _after(self, move: Move, log: Log | None = None) -> Self:
        if isinstance(move, Outcome) and move.event == "roll":
            return self._rolled(move.result, log)
        if not isinstance(move, Placement):
            raise IllegalMoveError(tr("{typed} is not a road piece", typed=quoted(move)))
        self._check_not_over()
        if move.piece not in self.next_pieces:
            said = {"left": listing(map(say_name, self.next_pieces)), "piece": say_name(move.piece)}
            if self.free_order:
                raise IllegalMoveError(tr("the pieces left are: {left}, not {piece}", **said))
            raise IllegalMoveError(
                tr("the order is fixed, and next is: {left}, not {piece}", **said)
            )
        drawn = roads.draw(self.province, self.roads, move)
        if log:
            self._report(move, drawn, log)
        new = [move.arms[0][0]] if len(drawn) > len(self.roads) else []  # a piece starts one cell
        selling = tuple(sorted((*self.selling, *new))) if self.markets_at(new) else self.selling
        at = self.pieces.index(move.piece)
        return replace(
            self, roads=drawn, pieces=self.pieces[:at] + self.pieces[at + 1 :], selling=selling
        )

    def _report(self, move: Placement, later: Roads, log: Log, sale: Sale | None = None) -> None:
        """With no `sale`, a market is credited with what it adds to the best total."""

        def award(source: e.Source, prize: Prize) -> None:
            log.add(e.Awarded, source, prize)
            for what, n in (part for part in prize if part[1]):
                log.add(e.Scored, what, n, source.kind, source.at, n * getattr(self.weights, what))

        if move.arms:
            log.add(e.Drew, move.piece, move.arms, len(later) > len(self.roads))
        else:
            log.add(e.Passed, Task(move.piece), False)
        cells, edges = roads.reached(self.province, self.roads, later)
        for cell in cells:
            if cell in self.targets:
                log.add(e.TargetReached, cell)
            site = self.province.sites.get(cell)
            if isinstance(site, Building):
                award(e.Source("building", cell, (site.kind,)), (("fame", site.fame),))
            elif isinstance(site, Market):
                log.add(e.Reached, cell, site)
                money = self.sales([cell]) if sale is None else sum(price for _, price in sale)
                if sale or money:
                    log.add(e.Sold, tuple(good for good, _ in sale or ()), money)
                    award(e.Source("sale", cell), (("money", money),))
                else:
                    log.add(e.Passed, Task("sell"), False)
        for edge in edges:
            award(e.edge_source(edge), edge.prize)

    def played(self, line: Iterable[Move | str]) -> list[Played]:
        """A whole line shares the stock out, so each market's events say what it sells."""
        found = super().played(line)
        reached = {one.number: m.market for one in found for m in e.only(e.Reached, one.events)}
        if not self.selling:
            sales = markets.best_sales(self.stock, list(reached.values()))
            for at, sale in zip(reached, sales, strict=True):
                one, log = found[at], Log()
                one.before._report(one.move, one.after.roads, log, sale)
                found[at] = one._replace(events=tuple(log.events))
        return found

    def _narrate(self, line: Sequence[Played]) -> Iterable[Step]:
        return narrator.narrate(line)

    @property
    def question(self) -> str:
        if self.targets:
            return tr("Fewest pieces that put a road in {cells}", cells=listing(self.targets))
        aim = tr("Highest score on average.") if self.rolls else tr("Highest score.")
        return aim + " " + say_weights(*self.weights)

    @property
    def unit(self) -> str:
        return "piece" if self.targets else "point"

    @property
    def minimises(self) -> bool:
        return bool(self.targets)

    def value(self, line: Sequence[Move]) -> int:
        end = self.replay(line)[-1]
        if end.missing:
            raise IllegalMoveError(
                tr("the line puts no road in {cells}", cells=listing(end.missing, "or"))
            )
        return self.worth(line) if self.targets else self.score(end.roads)

    def worth(self, line: Sequence[Move]) -> int:
        positions = self.replay(line)
        if self.targets:
            return sum(before.roads != after.roads for before, after in pairwise(positions))
        return self.score(positions[-1].roads)

    def tie_break(self, line: Sequence[Move]) -> int:
        return self.score(self.replay(line)[-1].roads) if self.targets else 0

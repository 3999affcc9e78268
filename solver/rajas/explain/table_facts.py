"""The facts of The Dice Charmers at the table, each with its sentence."""

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from kibitz.games.core.language import tr, trc, trn
from kibitz.games.core.position import Move
from kibitz.games.core.words import capital, listing
from kibitz.games.rajas.rules.edition import Die, say_dice
from kibitz.games.rajas.rules.events import Source, edge_source
from kibitz.games.rajas.rules.grid import Cell, say_beside
from kibitz.games.rajas.rules.names import say_colour, say_name
from kibitz.games.rajas.rules.narrator import say_die, say_gifts
from kibitz.games.rajas.rules.province import Building, Edge, Market, Prize
from kibitz.games.rajas.rules.text import market_name, say_amount
from kibitz.solver.core.percent import odds
from kibitz.solver.core.solution import say_value
from kibitz.solver.explain.facts import Fact, Thing
from kibitz.solver.explain.table_facts import (
    Aims,
    Cause,
    Hope,
    Outlook,
    Standing,
    Things,
    say_trade,
)


@dataclass(frozen=True)
class Marked(Thing):
    """`what` is "fame", "money", "karma" or a good; or with a name "road", "upgrade" or "visit"."""

    def say(self) -> str:
        name, n = say_name(self.name), self.amount
        match self.what:
            case "road":
                return tr("a road in {cell}", cell=self.name)
            case "upgrade":
                return trn("an upgrade of the {name}", "{n} upgrades of the {name}", n, name=name)
            case "visit":
                return trn("a visit to the {name}", "{n} visits to the {name}", n, name=name)
        return say_amount(self.what, n)


@dataclass(frozen=True)
class Pick(Fact):
    """A turn that a player is expected to take with a die."""

    kind = "pick"
    seat: int
    player: str
    die: Die
    steps: tuple[Move, ...]
    got: Things
    paid: Things

    def say(self) -> str:
        return say_trade(self.got, self.paid)


def _points(n: int) -> str:
    return say_value(n, "point")


# How things stand.


@dataclass(frozen=True)
class Points(Outlook):
    """Of the one who is advised, and then of each rival. With `needed`, the tracks cross."""

    kind = "points"
    points: tuple[int, ...]
    rivals: tuple[str, ...]
    needed: int

    def say(self) -> str:
        own, *others = self.points
        scores = (
            tr("{player} has {n}", player=name, n=n)
            for name, n in zip(self.rivals, others, strict=True)
        )
        said = listing([tr("You have {points}", points=_points(own)), *scores]) + ". "
        if max(self.points) >= self.needed:
            return said + tr("This is the last round: the most points win.")
        return said + tr(
            "The game ends with the round in which someone reaches {n}.", n=self.needed
        )


@dataclass(frozen=True)
class Reserves(Outlook):
    """What brings points later, where one side has clearly more: each pair has that side first."""

    kind = "reserves"
    seat: int  # the rival's
    player: str
    own: bool  # the one who is advised has more
    goods: tuple[int, int] | None  # the money that the stock sells for
    upgrades: tuple[int, int] | None
    karma: tuple[int, int] | None  # that is left

    def say(self) -> str:
        parts = []
        if self.goods:
            parts.append((tr("goods that sell for {n} money", n=self.goods[0]), self.goods[1]))
        if self.upgrades:
            parts.append((say_amount("upgrade", self.upgrades[0]), self.upgrades[1]))
        if self.karma:
            parts.append((say_amount("karma", self.karma[0]), self.karma[1]))
        things = listing(tr("{more} (against {n})", more=more, n=n) for more, n in parts)
        words = {"player": self.player, "things": things}
        if self.own:
            return tr("You have more in reserve than {player}: {things}.", **words)
        return capital(tr("{player} has more in reserve than you: {things}.", **words))


@dataclass(frozen=True)
class Wishes(Aims):
    """The dice that suit the sheet best, each with what it would bring. They are alternatives."""

    picks: tuple[Pick, ...]

    def say(self) -> str:
        dice = reduce(lambda a, b: trc("go for", "{some}; or {last}", some=a, last=b), self.stages)
        return tr("The plan for the next turns: go for {dice}.", dice=dice)


@dataclass(frozen=True)
class Tracks(Standing):
    json_keys = ("gap", "lead", "parts")
    gap: int  # the points that the tracks need to cross
    lead: int  # over the best of the others
    points: int
    rival: str  # that one
    unsold: int  # how much more money that rival's goods sell for

    def say(self) -> str:
        words = {"points": _points(self.points), "n": abs(self.lead), "player": self.rival}
        if self.lead > 0:
            said = tr("You then have {points}, {n} more than {player}.", **words)
        elif self.lead < 0:
            said = tr("You then have {points}, {n} fewer than {player}.", **words)
        else:
            said = tr("You then have {points}, as many as {player}.", **words)
        if not 0 < self.lead < self.unsold:
            return said
        words["n"] = self.unsold
        return f"{said} " + tr("But {player} still has goods for {n} money more than you.", **words)


# What a turn hopes for.


@dataclass(frozen=True)
class KarmaHope(Hope):
    """If `better`, the engine prefers each of these faces to every die that could be picked."""

    kind = "karma_hope"
    dice: tuple[Die, ...]  # the best first
    better: bool

    def say(self) -> str:
        words = {"dice": say_dice(self.dice, "or"), "odds": odds(self.chance)}
        if self.chance == 1:
            colour = say_colour(self.dice[0].colour)
            return tr(
                "This needs no luck: karma fetches the {colour} die, whatever it shows.",
                colour=colour,
            )
        return tr("Hope for {dice}: the chance is {odds}.", **words)


# What sets it apart.


@dataclass(frozen=True)
class Reroll(Cause):
    """The chance that a reroll shows a face that the engine prefers to `die`."""

    kind = "reroll"
    own: bool  # this move rerolls; otherwise the worse one does
    die: Die
    dice: tuple[Die, ...]
    chance: Fraction

    def say(self) -> str:
        words = {"die": say_die(self.die), "odds": odds(self.chance)}
        if self.chance == 1:
            return tr("Any result of the reroll seems to beat {die}.", **words)
        if self.own:
            return tr("The chance of a roll that seems to beat {die} is {odds}.", **words)
        if not self.chance:
            return tr("No result of the reroll seems to beat {die}.", **words)
        return tr("The chance of a roll that seems to beat {die} is only {odds}.", **words)


@dataclass(frozen=True)
class Ending(Cause):
    """One of the two turns crosses the tracks, and so makes this round the last."""

    kind = "ending"
    crosses: bool
    lead: int  # after that turn, over the best of the others

    def say(self) -> str:
        if self.lead > 0:
            place = trn("with you {n} point ahead", "with you {n} points ahead", self.lead)
        elif self.lead < 0:
            place = trn("with you {n} point behind", "with you {n} points behind", -self.lead)
        else:
            place = tr("with you level")
        if self.crosses:
            return tr("It makes this round the last, {place}.", place=place)
        return tr(
            "It keeps the game going. Otherwise this round would be the last, {place}.", place=place
        )


@dataclass(frozen=True)
class TakesDie(Cause):
    """The worse move leaves a rival this pick, and this one does not."""

    kind = "takes_die"
    pick: Pick

    def say(self) -> str:
        words = {"die": say_die(self.pick.die), "player": self.pick.player, "things": self.pick}
        if not self.pick.got:
            return tr("It denies {player} {die}, which they would probably take.", **words)
        return tr("It denies {player} {die}, which would bring them {things}.", **words)


@dataclass(frozen=True)
class LeavesDie(Cause):
    """This move leaves the player's own later pick on the table, and the worse one does not."""

    kind = "leaves_die"
    pick: Pick

    def say(self) -> str:
        die = say_die(self.pick.die)
        return tr(
            "It leaves {die} on the table, for your next pick if nobody takes it first.", die=die
        )


@dataclass(frozen=True)
class Target(Fact):
    """The fewest pieces to a site or a prize after each turn. None where there is no way."""

    kind = "target"
    cell: Cell
    what: Building | Market | Edge
    pieces: int
    otherwise: int | None
    taken: bool  # by the worse turn

    @property
    def source(self) -> Source:
        if isinstance(self.what, Edge):
            return edge_source(self.what)
        return Source(
            "market" if isinstance(self.what, Market) else "building", self.cell, self.what[:1]
        )

    def _name(self) -> str:
        what, cell = self.what, self.cell
        if isinstance(what, Edge):
            where, prize = say_beside(cell, what.side), say_gifts(what.prize)
            return tr("the prize {where} ({prize})", where=where, prize=prize)
        if isinstance(what, Building):
            site, prize = say_name(what.kind), say_amount("fame", what.fame)
            return tr("the {site} at {cell} ({prize})", site=site, cell=cell, prize=prize)
        return tr("the {site} at {cell}", site=market_name(what.goods), cell=cell)

    def say(self) -> str:
        words = {"target": capital(self._name()), "distance": _pieces(self.pieces)}
        if self.taken:
            return tr("{target} is still there for later, {distance} away.", **words)
        if self.otherwise is None:
            return tr("{target} stays within reach, {distance} away.", **words)
        return tr("{target} is then {distance} away, not {n}.", n=self.otherwise, **words)


def _pieces(n: int) -> str:
    return trn("{n} piece", "{n} pieces", n)


@dataclass(frozen=True)
class Nearer(Cause):
    kind = "nearer"
    targets: tuple[Target, ...]

    def say(self) -> str:
        return " ".join([tr("It leaves you better roads."), *map(str, self.targets)])


@dataclass(frozen=True)
class Upgraded(Cause):
    kind = "upgraded"
    building: str
    level: int
    left: int  # such buildings that a road can still reach
    pieces: int  # to the nearest

    def say(self) -> str:
        words = {"building": say_name(self.building), "level": self.level}
        left = trn(
            "{n} is still to be reached, {distance} away.",
            "{n} are still to be reached, the nearest {distance} away.",
            self.left,
            distance=_pieces(self.pieces),
        )
        return tr("Each {building} then gives {level} fame.", **words) + f" {left}"


@dataclass(frozen=True)
class Stock(Cause):
    """What the goods in stock sell for, after each turn."""

    kind = "stock"
    money: int
    otherwise: int

    def say(self) -> str:
        words = {"money": self.money, "otherwise": self.otherwise}
        return tr("It leaves you goods that will sell for {money} money, not {otherwise}.", **words)


@dataclass(frozen=True)
class Buyer(Cause):
    """It has more of a good, and the nearest market for that good alone is so far away."""

    kind = "buyer"
    good: str
    cell: Cell
    pieces: int

    def say(self) -> str:
        return tr(
            "It leaves you more {good} for the market at {cell}, {distance} away.",
            good=say_name(self.good),
            cell=self.cell,
            distance=_pieces(self.pieces),
        )


@dataclass(frozen=True)
class Bonus(Cause):
    """So many more sales, visits or upgrades earn a prize that is further off otherwise."""

    kind = "bonus"
    by: str  # "sales", "visits" or "upgrades"
    missing: int
    prize: Prize
    persons: tuple[str, ...] = ()

    def say(self) -> str:
        words = {"prize": say_gifts(self.prize), "persons": listing(map(say_name, self.persons))}
        if self.by == "sales":
            return trn(
                "Selling {n} more good then completes a tent, for {prize}.",
                "Selling {n} more goods then completes a tent, for {prize}.",
                self.missing,
                **words,
            )
        if self.by == "upgrades":
            return trn(
                "With {n} more upgrade you then earn {prize}.",
                "With {n} more upgrades you then earn {prize}.",
                self.missing,
                **words,
            )
        return trn(
            "With {n} more visit to the palace ({persons}) you then earn {prize}.",
            "With {n} more visits to the palace ({persons}) you then earn {prize}.",
            self.missing,
            **words,
        )


@dataclass(frozen=True)
class FreeBoxes(Cause):
    kind = "free_boxes"
    person: str
    boxes: int

    def say(self) -> str:
        return trn(
            "It saves the last visit to the {person} for later.",
            "It saves {n} visits to the {person} for later.",
            self.boxes,
            person=say_name(self.person),
        )


@dataclass(frozen=True)
class RiverLeft(Cause):
    """The spaces ahead of the ship, after each turn."""

    kind = "river_left"
    spaces: int
    otherwise: int

    def say(self) -> str:
        return trn(
            "It saves the river for later: {n} space lies ahead of your ship, not {otherwise}.",
            "It saves the river for later: {n} spaces lie ahead of your ship, not {otherwise}.",
            self.spaces,
            otherwise=self.otherwise,
        )


@dataclass(frozen=True)
class NextSpace(Cause):
    """What a blue die brings next, after each turn."""

    kind = "next_space"
    die: Die
    prize: Prize
    otherwise: Prize

    def say(self) -> str:
        return tr(
            "Your ship is better placed: with {die} you then get {prize}, not {otherwise}.",
            die=say_die(self.die),
            prize=say_gifts(self.prize),
            otherwise=say_gifts(self.otherwise),
        )

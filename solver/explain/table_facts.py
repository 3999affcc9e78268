"""The facts of advice at the table that any game has, each with its sentence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.core.words import capital, listing
from kibitz.solver.core.percent import Lead, about, about_turns, gap, more_turns, odds, percent
from kibitz.solver.explain.facts import Fact, Plan, Thing

Things = tuple[Thing, ...]


def things(counts: Counter[Thing]) -> Things:
    return tuple(replace(thing, amount=amount) for thing, amount in counts.items())


def counted(some: Things) -> Counter[Thing]:
    return Counter({replace(thing, amount=1): thing.amount for thing in some})


def say_things(some: Things) -> str:
    return listing(thing.say() for thing in some)


def say_trade(got: Things, paid: Things) -> str:
    """'3 hearts for 2 red gems'."""
    if not got or not paid:
        return say_things(got)
    return tr("{got} for {paid}", got=say_things(got), paid=say_things(paid))


# How things stand.


@dataclass(frozen=True)
class Outlook(Fact):
    """Advice opens with these. Each game has its own."""


@dataclass(frozen=True)
class Favourite(Outlook):
    """The player with the best chance after the best move. `seat` is None where it is close."""

    kind = "favourite"
    seat: int | None
    player: str | None  # None for the one who is advised
    chance: float  # that player's

    def say(self) -> str:
        if self.seat is None:
            return tr("Nobody is the clear favourite.")
        if self.player is None:
            return tr("You are the favourite.")
        chance = percent(self.chance)
        if chance[0].isdigit():
            chance = tr("about {chance:.0%}", chance=self.chance)
        said = tr("{player} is the favourite, with {chance}.", player=self.player, chance=chance)
        return capital(said)


@dataclass(frozen=True)
class Aims(Plan, Outlook):
    """What to go for once the best turn is played."""

    def say(self) -> str:
        return tr("The plan after this turn: {stages}.", stages=self.course)


@dataclass(frozen=True)
class Standing(Fact):
    """Where the turn leaves the player. Each game's subclass has the figures."""

    kind = "standing"

    @property
    def parts(self) -> tuple[str, ...]:
        return (str(self),)


# What a turn does.


@dataclass(frozen=True)
class Gain(Fact):
    """All that a turn surely brings and costs. `steps` replay it, with the others' and chance's."""

    kind = "gain"
    got: Things
    paid: Things
    steps: tuple[Move, ...]

    @property
    def adds_to_steps(self) -> bool:
        return False

    def say(self) -> str:
        got, paid = say_things(self.got), say_things(self.paid)
        if got and paid:
            return tr("You get {got}, and pay {paid}.", got=got, paid=paid)
        if got:
            return tr("You get {got}.", got=got)
        return tr("You pay {paid}.", paid=paid) if paid else tr("You get and pay nothing yet.")


@dataclass(frozen=True)
class Serves(Fact):
    """What a turn is for. Each game has its own values of `by`."""

    kind = "serves"
    json_keys = ("by",)
    by: str
    words: str

    def say(self) -> str:
        return self.words


@dataclass(frozen=True)
class Hope(Fact):
    """The luck that a turn waits for. The engine picks what is wanted; `chance` is exact."""

    chance: Fraction


# What sets it apart.


@dataclass(frozen=True, kw_only=True)
class Cause(Fact):
    """One thing that sets a move apart from the worse move `against`.

    `worth` is what the move loses in a short search when that one thing is as after the worse
    move. It is too rough to tell a player. It is None for what the referee alone shows.
    """

    against: Move = ""
    worth: float | None = None
    whole: bool = False  # it is worth as much as the two moves differ, or more
    unit: str = "chance"  # or "turns"


@dataclass(frozen=True)
class Ahead(Cause):
    """The turn's own gain: it ends with `more` of these, and `fewer` of those that do harm."""

    kind = "ahead"
    more: Things
    fewer: Things
    before_luck: bool  # one of the two turns has a draw or a roll to come
    kept: bool = False  # it gains none of these, but the worse move pays them
    instead: Things = ()  # what the worse move has in their place

    def say(self) -> str:
        said, names = [], {"things": say_things(self.more), "others": say_things(self.instead)}
        if self.instead:
            said.append(tr("It leaves you {things} in place of {others}.", **names))
        elif self.more and self.kept:
            said.append(tr("It keeps {things} for later.", **names))
        elif self.more and self.before_luck:
            said.append(tr("Before any luck, it is ahead by {things}.", **names))
        elif self.more:
            said.append(tr("It ends the turn ahead by {things}.", **names))
        if fewer := say_things(self.fewer):
            said.append(tr("Otherwise you would have {things} more to get rid of.", things=fewer))
        return " ".join(said)


@dataclass(frozen=True)
class Gamble(Cause):
    """The move's hope, beside that of the worse move if it hopes for the same."""

    kind = "gamble"
    chance: Fraction
    other: Fraction | None

    def say(self) -> str:
        if self.chance == 1 and self.other is None:
            return tr("It gets what it is after, whatever the luck.")
        if self.other is None or self.other >= self.chance:
            return tr("Its gamble comes off with a chance of {odds}.", odds=odds(self.chance))
        return tr(
            "Its gamble comes off more often: {odds}, against {other}.",
            odds=odds(self.chance),
            other=odds(self.other),
        )


@dataclass(frozen=True)
class Wins(Cause):
    """The turn ends the game with a win, and that of the worse move does not."""

    kind = "wins"

    def say(self) -> str:
        return tr("It wins the game in this turn.")


@dataclass(frozen=True)
class NoCause(Cause):
    """It is for programs. A player is just told less."""

    kind = "no_cause"
    looked: bool  # False if the time was too short

    def say(self) -> str:
        return tr("No cause is given.")


def sentences(facts: Sequence[Fact], beside_steps: bool = True) -> list[str]:
    """For a player, who by default also reads the narrator's steps."""
    told = [fact for fact in facts if not isinstance(fact, NoCause)]
    if beside_steps:
        return [str(fact) for fact in told if fact.adds_to_steps]
    news = [fact for fact in told if not isinstance(fact, Gain) or fact.got or fact.paid]
    return list(map(str, news or told))


def say_reasons(facts: Sequence[Fact], beside_steps: bool = True) -> list[str]:
    """What a turn is for; then, as a paragraph of its own, why it beats the next."""
    own = sentences([fact for fact in facts if not isinstance(fact, Cause)], beside_steps)
    rows = [" ".join(own)] if own else []
    if why := " ".join(sentences([fact for fact in facts if isinstance(fact, Cause)])):
        rows.append(tr("Compared with the next best move: {why}", why=why))
    return rows


# How a move fares.


@dataclass(frozen=True)
class Chance(Fact):
    """A player's winning chance after a move, with its 95% interval."""

    kind = "chance"
    json_keys: ClassVar[tuple[str, ...]] = (
        *("move", "value", "lower", "upper", "exact", "loss", "tied", "verdict"),
        *("turn", "steps", "facts", "reason"),
    )
    move: str
    value: float
    lower: float
    upper: float
    exact: bool
    loss: float  # against the best move
    tied: bool
    turn: tuple[Move, ...]
    steps: tuple[str, ...]  # that turn in the narrator's words
    facts: tuple[Fact, ...]  # about that turn alone
    verdict: str | None  # these two are as a `Candidate` has them
    lead_loss: Lead | None

    @property
    def reason(self) -> str:
        return " ".join(sentences(self.facts, beside_steps=False))

    def say(self) -> str:
        if self.exact:
            return tr("Wins {chance:.1%}, worked out exactly.", chance=self.value)
        return tr("Wins {chance}.", chance=about(self.value, self.lower, self.upper))

    def say_loss(self) -> str:
        if self.tied and self.lead_loss:
            return tr("But it ends {margin} worse.", margin=str(self.lead_loss))
        if self.verdict == "equal":
            return tr("It is just as good.")
        if self.verdict == "about equal":
            return tr("It is about as good.")
        if self.tied:
            return tr("It is not known whether it is worse.")
        if isinstance(self, Turns):
            return tr("That is {more_turns}.", more_turns=more_turns(self.loss))
        return tr("That is {gap} less.", gap=gap(self.loss, self.exact))


@dataclass(frozen=True)
class Turns(Chance):
    """The same for a solo game, where the value is the turns that it takes on average."""

    kind = "turns"
    json_keys = (*Chance.json_keys, "fraction")
    fraction: Fraction | None = None  # the value, where it is exact

    def say(self) -> str:
        turns = about_turns(self.value, self.lower, self.upper, self.fraction)
        return tr("Takes {turns}.", turns=turns)

"""Touria's facts at the table, each with its sentence."""

from dataclasses import dataclass
from fractions import Fraction

from kibitz.games.core.language import tr, trn
from kibitz.games.core.position import Move
from kibitz.games.core.words import capital, listing
from kibitz.games.touria.rules.hand import Gems
from kibitz.games.touria.rules.names import say_place, say_word
from kibitz.games.touria.rules.narrator import say_amount, say_tower
from kibitz.solver.core.percent import odds
from kibitz.solver.explain.facts import Fact, Thing
from kibitz.solver.explain.table_facts import (
    Cause,
    Hope,
    Outlook,
    Standing,
    Things,
    say_things,
    say_trade,
)


@dataclass(frozen=True)
class Held(Thing):
    """`what` is one of GOODS, "elixirs" or "item"."""

    def say(self) -> str:
        return say_amount(self.name or self.what, self.amount)


@dataclass(frozen=True)
class Use(Fact):
    """What a hand's gems buy at the trader or the goldsmith, as the board is."""

    kind = "use"
    place: str
    got: Things
    paid: Things

    def say(self) -> str:
        things = say_trade(self.got, self.paid)
        return tr("{things} at the {place}", things=things, place=say_place(self.place))


@dataclass(frozen=True)
class NextTurn(Fact):
    """A turn that a player is expected to take, with the mines as they are before any refill."""

    kind = "next_turn"
    seat: int
    player: str
    steps: tuple[Move, ...]
    place: str
    got: Things  # after the walk, whose gems may change with the refill
    paid: Things
    goal: bool  # it reaches the goal

    def say(self) -> str:
        names = {"player": self.player, "place": say_place(self.place)}
        if self.goal:
            return tr("Otherwise {player} could go to the {place} and reach the goal.", **names)
        if not self.got:
            return tr("Otherwise {player} would probably go to the {place}.", **names)
        return tr(
            "Otherwise {player} would probably go to the {place}, and get {things}.",
            things=say_trade(self.got, self.paid),
            **names,
        )


# How things stand.


@dataclass(frozen=True)
class Lacks(Outlook):
    """What a player still needs. `player` is None for the one who is advised."""

    kind = "lacks"
    seat: int
    player: str | None
    short: Things
    blacks: int
    in_castle: bool
    use: Use | None  # the most that the gems in hand buy of that

    def say(self) -> str:
        words = {
            "player": self.player,
            "things": say_things(self.short),
            "blacks": say_amount("black", self.blacks),
            "use": self.use,
        }
        if self.in_castle:
            own, other = tr("You are in the castle."), tr("{player} is in the castle.", **words)
        elif self.short and self.blacks:
            own = tr("You need {things}, and must get rid of {blacks}.", **words)
            other = tr("{player} needs {things}, and must get rid of {blacks}.", **words)
        elif self.short:
            own, other = tr("You need {things}.", **words), tr("{player} needs {things}.", **words)
        elif self.blacks:
            own = tr("You only have to get rid of {blacks}.", **words)
            other = tr("{player} only has to get rid of {blacks}.", **words)
        else:
            own, other = tr("You hold the goal."), tr("{player} holds the goal.", **words)
        if self.use:
            own += " " + tr("Your gems already buy {use}.", **words)
            other += " " + capital(tr("{player} can already buy {use}.", **words))
        return capital(other if self.player else own)


@dataclass(frozen=True)
class Nearest(Outlook):
    """The one player with the fewest hearts and gold to get and black gems to get rid of."""

    kind = "nearest"
    seat: int
    player: str | None

    def say(self) -> str:
        if self.player is None:
            return tr("By that count, you are nearest to the goal.")
        return tr("By that count, {player} is nearest to the goal.", player=self.player)


@dataclass(frozen=True)
class Danger(Outlook):
    """A rival's turn that reaches the goal, from the board that the best turn leaves."""

    kind = "danger"
    turn: NextTurn

    def say(self) -> str:
        return tr(
            "As your best move leaves the board, {player} can reach the goal at the {place}.",
            player=self.turn.player,
            place=say_place(self.turn.place),
        )


@dataclass(frozen=True)
class Needs(Standing):
    json_keys = ("short", "blacks", "in_castle", "parts")
    short: Things
    blacks: int
    in_castle: bool

    def say(self) -> str:
        words = {"things": say_things(self.short), "blacks": say_amount("black", self.blacks)}
        if self.in_castle:
            return tr("You are then in the castle.")
        if self.short and self.blacks:
            return tr("You then still need {things}, and must get rid of {blacks}.", **words)
        if self.short:
            return tr("You then still need {things}.", **words)
        if self.blacks:
            return tr("You then only have to get rid of {blacks}.", **words)
        return tr("You then hold the goal.")


# What a turn does.


@dataclass(frozen=True)
class Blacks(Fact):
    kind = "blacks"
    change: int

    @property
    def adds_to_steps(self) -> bool:
        return False

    def say(self) -> str:
        blacks = say_amount("black", abs(self.change))
        if self.change > 0:
            return tr("You pick up {blacks}.", blacks=blacks)
        return tr("You get rid of {blacks}.", blacks=blacks)


@dataclass(frozen=True)
class Sword(Fact):
    """A sword turns a tower that the walk does not use. It showed the next player `was`."""

    kind = "sword"
    tower: str
    seat: int
    player: str | None  # None in a solo game
    was: str
    now: str
    hidden: bool  # no other tower shows them that place

    @property
    def adds_to_steps(self) -> bool:
        return self.player is not None

    def say(self) -> str:
        names = {"tower": say_tower(self.tower), "player": self.player}
        names |= {"was": say_place(self.was), "now": say_place(self.now)}
        if self.player is None:
            return tr("The sword turns the {tower} from the {was} to the {now}.", **names)
        if self.hidden:
            return tr("After the sword, no tower shows {player} the {was}.", **names)
        return tr("After the sword, the {tower} shows {player} the {now}, not the {was}.", **names)


@dataclass(frozen=True)
class Skips(Fact):
    """The player could do the place's action, and leaves it. So no rival can follow."""

    kind = "skips"
    place: str
    followers: tuple[str, ...]  # the rivals who hold an elixir

    @property
    def adds_to_steps(self) -> bool:
        return bool(self.followers)

    def say(self) -> str:
        if not self.followers:
            return tr("You do nothing at the {place}.", place=say_place(self.place))
        return trn(
            "As you do nothing at the {place}, {players} cannot follow with an elixir.",
            "As you do nothing at the {place}, {players} cannot follow with elixirs.",
            len(self.followers),
            place=say_place(self.place),
            players=listing(self.followers),
        )


@dataclass(frozen=True)
class Follows(Fact):
    """A rival is expected to pay an elixir and do the same action."""

    kind = "follows"
    seat: int
    player: str
    got: Things
    paid: Things

    def say(self) -> str:
        words = {"player": self.player, "things": say_trade(self.got, self.paid)}
        if not self.got:
            return capital(tr("{player} may follow with an elixir.", **words))
        return capital(tr("{player} may follow with an elixir, and get {things}.", **words))


def _one_of(colours: Gems) -> str:
    return listing(map(say_word, colours), "or")


@dataclass(frozen=True)
class ThiefHope(Hope):
    kind = "thief_hope"
    colours: Gems  # the best first
    use: Use | None  # that the first would make possible

    def say(self) -> str:
        words = {"colours": _one_of(self.colours), "odds": odds(self.chance)}
        if self.chance == 1:
            said = tr("You are sure to draw {colours}.", **words)
        else:
            said = tr("Hope to draw {colours}: the chance is {odds}.", **words)
        if self.use is None:
            return said
        colour = say_word(self.colours[0])
        return f"{said} " + tr("With {colour} you can get {use}.", colour=colour, use=self.use)


@dataclass(frozen=True)
class DragonHope(Hope):
    """`chance` is for one roll, and `with_rerolls` for all that the player can pay."""

    kind = "dragon_hope"
    colours: Gems
    rerolls: int
    with_rerolls: Fraction

    def say(self) -> str:
        if not self.colours:
            return tr("You hold no gem that the dragon takes, so the roll only changes the die.")
        if self.chance == 1:
            return tr("Whatever the die shows, you can pay such a gem for a heart.")
        said = tr(
            "If the die shows {colours}, you can pay such a gem for a heart: the chance is {odds}.",
            colours=_one_of(self.colours),
            odds=odds(self.chance),
        )
        if not self.rerolls:
            return said
        return f"{said} " + trn(
            "With {n} more roll, which you can pay for, it is {odds}.",
            "With up to {n} more rolls, which you can pay for, it is {odds}.",
            self.rerolls,
            odds=odds(self.with_rerolls),
        )


@dataclass(frozen=True)
class DoorHope(Hope):
    kind = "door_hope"

    def say(self) -> str:
        return tr(
            "The next door hides the royal couple with a chance of {odds}.", odds=odds(self.chance)
        )


# What sets it apart.


@dataclass(frozen=True)
class HoldsGoal(Cause):
    kind = "holds_goal"

    def say(self) -> str:
        return tr("It reaches the goal in this turn.")


@dataclass(frozen=True)
class Affords(Cause):
    """Its gems allow a later action that those of the worse move do not."""

    kind = "affords"
    use: Use

    def say(self) -> str:
        return tr("It leaves you the gems to get {use} later.", use=self.use)


@dataclass(frozen=True)
class Denies(Cause):
    """The next player's turn after the worse move, and what stands in its way after this one."""

    kind = "denies"
    turn: NextTurn
    by: str  # "towers", "steps", "taken", or "board" where only `instead` shows it
    steps: tuple[int, int]  # from the pawn to the place, after this move and the worse one
    instead: NextTurn | None

    def say(self) -> str:
        return f"{self._obstacle()} {self.turn}"

    def _obstacle(self) -> str:
        names = {"player": self.turn.player, "place": say_place(self.turn.place)}
        if self.by == "towers":
            return tr("It leaves no tower showing {player} the {place}.", **names)
        if self.by == "steps":
            steps = dict(zip(("far", "near"), self.steps, strict=True))
            return tr(
                "It leaves the pawn {far} steps from the {place}, not {near}.", **steps, **names
            )
        if self.by == "taken" or self.instead is None:
            return tr("It takes what {player} wants from the {place}.", **names)
        names["place"] = say_place(self.instead.place)
        if not self.instead.got:
            return tr("It leaves {player} a worse board: probably a walk to the {place}.", **names)
        return tr(
            "It leaves {player} a worse board: probably {things} at the {place}.",
            things=say_trade(self.instead.got, self.instead.paid),
            **names,
        )


@dataclass(frozen=True)
class Prepares(Cause):
    """The player's own next turn, if the board stayed as it is. After the worse move there is
    none that reaches the goal, or else no tower shows them the place."""

    kind = "prepares"
    turn: NextTurn

    def say(self) -> str:
        turn = self.turn
        words = {"place": say_place(turn.place), "things": say_trade(turn.got, turn.paid)}
        if turn.goal:
            return tr(
                "As the board stands, your next turn reaches the goal at the {place}.", **words
            )
        if turn.got:
            return tr(
                "A tower now shows you the {place}, where your next turn can get {things}.", **words
            )
        return tr("A tower now shows you the {place}, for your next turn.", **words)


@dataclass(frozen=True)
class NoFollowing(Cause):
    """After the worse move a rival is expected to follow with an elixir, and not after this."""

    kind = "no_following"
    follows: Follows

    def say(self) -> str:
        follows = self.follows
        words = {"player": follows.player, "things": say_trade(follows.got, follows.paid)}
        if not follows.got:
            return tr("Otherwise {player} would probably follow with an elixir.", **words)
        return tr(
            "Otherwise {player} would probably follow with an elixir, and get {things}.", **words
        )

"""The facts of a duel, each with its sentences."""

from dataclasses import dataclass
from typing import ClassVar

from kibitz.games.core.events import numbered
from kibitz.games.core.language import in_own_language, tr
from kibitz.games.core.position import Move
from kibitz.games.core.words import capital
from kibitz.games.touria.rules.names import say_place
from kibitz.solver.core.percent import percent
from kibitz.solver.core.solution import say_value
from kibitz.solver.explain.facts import Fact


@dataclass(frozen=True)
class Reply(Fact):
    """What the rival does. `margin` is by how many points they then lead; None in Touria."""

    kind = "reply"
    json_keys: ClassVar[tuple[str, ...]] = ("player", "line", "margin", "wins")
    player: str
    luck: tuple[Move, ...]  # that comes first, as far as the reply needs it
    moves: tuple[Move, ...]
    steps: tuple[str, ...]  # both in the narrator's words
    lucky: bool  # it counts on some luck
    before: str  # what the rival has
    after: str
    points: int | None = None  # your own
    margin: int | None = None
    wins: bool = True  # or shares the win

    @property
    def line(self) -> tuple[str, ...]:
        return tuple(map(str, self.luck + self.moves))

    @in_own_language
    def rows(self) -> list[str]:
        return [capital(self._opening()), *numbered(self.steps), capital(self._ending())]

    def say(self) -> str:
        return " ".join(self.rows())

    def _opening(self) -> str:
        words = {"player": self.player, "things": self.before}
        if self.lucky:
            return tr("{player} has {things}, and with some luck can play this:", **words)
        if self.wins:
            return tr("{player} has {things}, and plays this:", **words)
        return tr("{player} has {things}, and nothing better than this:", **words)

    def _ending(self) -> str:
        words = {"player": self.player, "things": self.after, "points": self.points}
        if self.margin is None:
            return tr("{player} then has {things}, and so has reached the goal.", **words)
        if self.margin > 0:
            return tr("{player} wins, with {things} to your {points}.", **words)
        if self.margin < 0:
            return tr("{player} loses, with {things} to your {points}.", **words)
        if self.wins:
            return tr("Both end with {things}, and {player} is not behind on karma.", **words)
        return tr("Both end with {things}, but {player} loses on karma.", **words)


@dataclass(frozen=True)
class Threat(Reply):
    """What the rival would do if it were their turn."""

    kind = "threat"

    def _opening(self) -> str:
        words = {"player": self.player, "things": self.before}
        if self.margin is not None and self.margin <= 0:
            return tr(
                "{player} has {things}. With all the dice, their best would be this:", **words
            )
        return tr(
            "The threat: {player} has {things}, and if it were their turn would play this:", **words
        )

    def _ending(self) -> str:
        if self.margin is None:
            return super()._ending()
        words = {"things": self.after, "points": say_value(self.points or 0, "point")}
        return tr("That makes {things}, and you have {points} now.", **words)


@dataclass(frozen=True)
class Refutation(Reply):
    kind = "refutation"
    json_keys = (*Reply.json_keys, "against")
    tried: tuple[Move, ...] = ()
    tried_steps: tuple[str, ...] = ()
    tempts: bool = False  # of the tries that fail, it gains most

    @property
    def against(self) -> tuple[str, ...]:
        return tuple(map(str, self.tried))


@dataclass(frozen=True)
class Won(Fact):
    """The end of an answer in Touria: the goal is held, or the rival is stopped."""

    kind = "won"
    player: str  # the rival
    first: bool
    wins_game: bool

    @in_own_language
    def rows(self) -> list[str]:
        return [self.say()]

    def say(self) -> str:
        if self.first:
            return tr(
                "You hold the goal, and enter the castle before {player}.", player=self.player
            )
        if self.wins_game:
            return tr(
                "No reply and no luck gives {player} the goal in the next turn, or keeps you from"
                " it in yours. So you win the game.",
                player=self.player,
            )
        return tr(
            "No reply and no luck gives {player} the goal in the next turn. That is all that this"
            " puzzle asks.",
            player=self.player,
        )


@dataclass(frozen=True)
class Needed(Fact):
    """A part of a Touria duel's answer, without which the rival can reach the goal at `place`."""

    kind = "needed"
    part: str  # "sword", "route" or "step"
    step: int  # of the narrator's, from 1
    player: str
    place: str | None

    def say(self) -> str:
        words = {"player": self.player, "n": self.step, "place": say_place(self.place or "")}
        if self.place:
            result = tr("{player} can still reach the goal, at the {place}", **words)
        else:
            result = tr("{player} can still reach the goal", **words)
        if self.part == "sword":
            return tr("The sword is needed: without it, {result}.", result=result)
        if self.part == "route":
            return tr("The way and its gems matter: after some others, {result}.", result=result)
        return tr("Step {n} is needed: without it, {result}.", result=result, n=self.step)


@dataclass(frozen=True)
class RealGame(Fact):
    """The engine clearly prefers a turn that lets the rival reach the goal. Both are estimates."""

    kind = "real_game"
    turn: tuple[Move, ...]
    steps: tuple[str, ...]
    chance: float
    otherwise: float  # after the best of the answers

    def say(self) -> str:
        return tr(
            "This puzzle asks only to stop one turn. To win the whole game, the engine would play"
            " this instead. It estimates your chance at {chance} then, and at {otherwise} after"
            " the answer.",
            chance=percent(self.chance),
            otherwise=percent(self.otherwise),
        )

"""What is said about a duel, as data and in words."""

from dataclasses import dataclass
from typing import ClassVar

from kibitz.games.core.language import marktr, tr, trn
from kibitz.games.core.position import Move, say_turn
from kibitz.games.core.words import capital
from kibitz.solver.explain.facts import Fact, render

_IDEAS = {
    "hold-back": marktr("The action is left undone, or the rival would follow with an elixir."),
    "snatch": marktr("It takes away something that the rival needs."),
    "far-away": marktr("From where the pawn stood, the rival would still get there."),
    "turn-away": marktr("With the towers as they stood, the rival would still get there."),
    "first-home": marktr("There is no need to defend."),
    "tie-break": marktr("The overlaps end level, so karma decides."),
    "hate-draft": marktr("Another die would score more, but this one must not be left."),
    "bonus-chain": marktr("One die sets off a chain, in which each choice brings the next."),
}


@dataclass(frozen=True)
class Reply(Fact):
    """What the rival does. `margin` is by how much overlap they then lead; None in Touria."""

    kind = "reply"
    json_keys: ClassVar[tuple[str, ...]] = ("player", "line", "margin", "wins")
    player: str
    luck: tuple[Move, ...]  # that comes first, as far as the reply needs it
    moves: tuple[Move, ...]
    margin: int | None = None
    wins: bool = True  # or shares the win

    @property
    def line(self) -> tuple[str, ...]:
        return tuple(map(str, self.luck + self.moves))


@dataclass(frozen=True)
class Threat(Reply):
    """What the rival would do if it were their turn."""

    kind = "threat"


@dataclass(frozen=True)
class Refutation(Reply):
    kind = "refutation"
    json_keys = (*Reply.json_keys, "against")
    tried: tuple[Move, ...] = ()

    @property
    def against(self) -> tuple[str, ...]:
        return tuple(map(str, self.tried))


@dataclass(frozen=True)
class Won(Fact):
    """The end of a winning turn in Touria: the goal is held, or the rival is stopped."""

    kind = "won"
    player: str  # the rival
    first: bool


@dataclass(frozen=True)
class Idea(Fact):
    kind = "idea"
    theme: str


def ideas(themes: tuple[str, ...]) -> list[Idea]:
    return [Idea(theme) for theme in themes if theme in _IDEAS]


@render.register
def _reply(fact: Reply) -> str:
    names = {"player": fact.player, "turn": say_turn(fact.moves)}
    if fact.margin is None:
        said = tr("{player} plays '{turn}', and is the first to hold the goal.", **names)
    elif fact.margin > 0:
        said = trn(
            "{player} plays '{turn}', and wins by {n} point.",
            "{player} plays '{turn}', and wins by {n} points.",
            fact.margin,
            **names,
        )
    elif fact.margin < 0:
        said = trn(
            "{player} has nothing better than '{turn}', and ends {n} point behind.",
            "{player} has nothing better than '{turn}', and ends {n} points behind.",
            -fact.margin,
            **names,
        )
    elif fact.wins:
        said = tr("{player} plays '{turn}', draws level, and is not behind on karma.", **names)
    else:
        said = tr("{player} can draw level with '{turn}', but loses on karma.", **names)
    lucky = [tr("Say that luck brings '{luck}'.", luck=say_turn(fact.luck))] if fact.luck else []
    return " ".join([*lucky, capital(said)])


@render.register
def _threat(fact: Threat) -> str:
    names = {"player": fact.player, "turn": say_turn(fact.moves)}
    if fact.margin is None:
        return tr("The threat: {player} plays '{turn}', and holds the goal.", **names)
    if fact.margin <= 0:
        return tr("The best for {player} would be '{turn}'.", **names)
    return trn(
        "The threat: {player} plays '{turn}', and is {n} point ahead of where you stand now.",
        "The threat: {player} plays '{turn}', and is {n} points ahead of where you stand now.",
        fact.margin,
        **names,
    )


@render.register
def _won(fact: Won) -> str:
    if fact.first:
        return tr("You hold the goal, and enter the castle before {player}.", player=fact.player)
    return tr("No reply and no luck gives {player} the goal next turn.", player=fact.player)


@render.register
def _idea(fact: Idea) -> str:
    return tr(_IDEAS[fact.theme])

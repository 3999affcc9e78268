"""The `step` table of a position that was stored in the middle of a turn."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, PlainValidator

from kibitz.games.core.faults import Fault
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.words import Vocabulary, other_names
from kibitz.games.io.schema import Flag, one_of, whole
from kibitz.games.touria.edition.keys import Colours
from kibitz.games.touria.edition.tables import MAX_ITEM_AMOUNT, MAX_ITEMS, TouriaTable
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.actions import THIEF_DRAWS
from kibitz.games.touria.rules.edition import Door, Edition
from kibitz.games.touria.rules.hand import sort_gems
from kibitz.games.touria.rules.names import say_place, say_word
from kibitz.games.touria.rules.walking import coloured
from kibitz.games.touria.table.notation import read_door
from kibitz.games.touria.table.state import (
    CHANCES,
    DECISIONS,
    OVER,
    SEAT_WORDS,
    STEP_PLACES,
    Step,
    TouriaState,
)

Seat = Annotated[str, one_of(SEAT_WORDS)]
PlayerName = Annotated[str, one_of("player")]  # a seat, which may be given by its player's name
DoorName = Annotated[
    Door, PlainValidator(lambda typed, info: read_door(typed, info.context["item"]))
]

_GERMAN_STEPS = {
    "walk": "laufen",
    "fly": "fliegen",
    "action": "Aktion",
    "keep": "behalten",
    "dragon": "Drache",
    "again": "nochmal",
    "elixir": "Elixier",
    "use": "nutzen",
    "demand": "Forderung",
    "draw": "ziehen",
    "roll": "würfeln",
    "order": "Auftrag",
    "item": "Gegenstand",
    "restock": "nachlegen",
    "refill": "auffüllen",
    "door": "Tür",
    "over": "Ende",
}
_STEP_WORDS = Vocabulary(
    marktr("a step of a turn"),
    (*DECISIONS, *CHANCES, OVER),
    other_names(**_GERMAN_STEPS),
    _GERMAN_STEPS.__getitem__,
)
_NEEDED = {
    "action": ("place",),
    "again": ("place",),
    "elixir": ("place", "actor"),
    "keep": ("drawn",),
    "refill": ("mine",),
    "demand": ("door",),
}
_OPTIONAL = {"draw": ["drawn"], "roll": ["rolls"], "dragon": ["rolls"]}
_IN_CASTLE = ("door", "demand", OVER)


class StepTable(TouriaTable):
    name: Annotated[str, one_of(_STEP_WORDS)] = "walk"
    place: Annotated[str, one_of(names.FLIGHT_WORDS)] | None = None
    actor: PlayerName | None = None
    again: Flag = False
    drawn: Colours = Field(default_factory=list)
    mine: Annotated[str, one_of("mine")] | None = None
    door: DoorName | None = None
    rolls: Annotated[int, whole(0, MAX_ITEMS * MAX_ITEM_AMOUNT)] = 0


def read_step(edition: Edition, table: StepTable, seats: list[str]) -> Step:
    """`seats` starts with the player on turn."""
    return Step(
        name=table.name,
        place=STEP_PLACES.get(table.name, table.place),
        follower=seats.index(table.actor) if table.actor in seats else 0,
        again=table.again,
        drawn=sort_gems(table.drawn),
        mine=edition.mines.index(table.mine) if table.mine else 0,
        door=table.door,
        rolls=table.rolls,
    )


def step_faults(game: TouriaState, table: StepTable) -> Iterator[Fault]:
    yield from _key_faults(table)
    yield from _action_faults(game, table)
    yield from _castle_faults(game)


def _key_faults(table: StepTable) -> Iterator[Fault]:
    needed, step = _NEEDED.get(table.name, ()), _STEP_WORDS.say(table.name)
    allowed = {"name", *needed}
    if table.name in STEP_PLACES:
        allowed |= {"actor", "again", *_OPTIONAL.get(table.name, ())}
    for key in StepTable.model_fields:
        if key in needed and not getattr(table, key):
            yield Fault(f"step.{key}", tr("the step {step!r} needs this key", step=step))
        elif key not in allowed and getattr(table, key):
            yield Fault(f"step.{key}", tr("the step {step!r} has no use for this key", step=step))


def _action_faults(game: TouriaState, table: StepTable) -> Iterator[Fault]:
    step = game.step
    stand = "observatory" if step.name == "fly" or step.place == names.TOURNAMENT else step.place
    if stand and game.board.pawn != stand:
        yield Fault(
            "step",
            tr(
                "at this step the pawn is at the {place}, not the {pawn}",
                place=say_place(stand),
                pawn=say_place(game.board.pawn),
            ),
        )
    if step.name == "elixir" and table.actor == game.sides[game.turn]:
        yield Fault("step.actor", tr("an elixir is for the other players, not the one on turn"))
    if step.follower and step.again:
        yield Fault("step.again", tr("an elixir's action has no purple repeat"))
    if step.follower and game.players[game.actor].in_castle:
        yield Fault("step.actor", tr("a player in the castle gives no elixir"))
    colourful = sum(gem != "black" for gem in step.drawn)
    if len(step.drawn) > THIEF_DRAWS and colourful > 1:
        yield Fault(
            "step.drawn", tr("the thief draws three gems, and more only while all are black")
        )
    to_come = step.name == "draw" and game.supply.has_coloured
    if step.name in ("draw", "keep") and not coloured(step.drawn) and not to_come:
        yield Fault("step.drawn", tr("the thief has no coloured gem to give"))


def _castle_faults(game: TouriaState) -> Iterator[Fault]:
    step, player, opened = game.step, game.players[game.turn], game.supply.opened
    if any(side in game.resigned for side in game.sides):
        if step.name != OVER or len(game.sides) != 2 or player.seat in game.resigned:
            yield Fault(
                "resigned", tr("one who resigns leaves, unless that ends the game: see `step`")
            )
        return
    if game.solo:
        if step.name in ("door", "demand"):
            yield Fault("step", tr("the solo game has no castle"))
        return
    if step.name in _IN_CASTLE and not player.in_castle:
        yield Fault(
            "step",
            tr("this step is in the castle, and {player} is not", player=say_word(player.seat)),
        )
    if player.in_castle and step.name not in (*_IN_CASTLE, "walk", "restock"):
        yield Fault(
            "step",
            tr("{player} is in the castle, and only opens doors", player=say_word(player.seat)),
        )
    if step.door and (step.door.royal or step.door not in opened):
        yield Fault(
            "step.door", tr("a demand comes from one of the open `doors`, not the royal one")
        )
    if any(door.royal for door in opened) != (step.name == OVER):
        yield Fault("doors", tr("the royal door is open when, and only when, the step is 'over'"))

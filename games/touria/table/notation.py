"""Reading a move at the table. Each step has its own words, and also takes the race's."""

import re
from collections import Counter

from kibitz.games.core.position import Move
from kibitz.games.core.table import Outcome
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.games.touria import names
from kibitz.games.touria.actions import Action
from kibitz.games.touria.edition import Door
from kibitz.games.touria.hand import sort_gems
from kibitz.games.touria.notation import clauses_of, matches, read_action, read_items, read_walk
from kibitz.games.touria.table import flow, text
from kibitz.games.touria.table.moves import Act, Fly, Go, Keep, Pass, Pay, Reroll, Use
from kibitz.games.touria.table.state import CHANCES, TouriaState
from kibitz.games.touria.text import door_name, tile_name

_PASS = Vocabulary("", ["pass", "leave", "no", "done", "stop", "passen", "nein"])
_ROYAL = Vocabulary("", ["royal", "royal couple", "couple", "Königspaar"])
_EVENTS = {"refill": "draw", "restock": "item"}


def read_move(game: TouriaState, notation: str) -> Move:
    """Raises ValueError for what is not notation, or not that of this step."""
    clauses = clauses_of(notation)
    if len(clauses) == 1 and _PASS.find(clauses[0]):
        return Pass()
    move: Move | None
    if game.step.name == "walk":
        walk, rest = read_walk(game.edition, game.board, clauses)
        move = Go(walk)
    else:
        rest = clauses[1:]
        read = _read_outcome if game.step.name in CHANCES else _read_decision
        move = read(game, clauses[0]) if clauses else None
    if move is None:
        raise ValueError(text.not_now(game, notation))
    if rest:
        raise ValueError(
            f"at the table each step is a move of its own: play {quoted(rest[0])} after '{move}'"
        )
    return move


def read_door(typed: object) -> Door:
    """'royal', 'gold' or '2 gold + 1 red'."""
    if not isinstance(typed, str):
        raise ValueError(f'a door is written like "gold" or "2 red", not {quoted(typed)}')
    if _ROYAL.find(typed):
        return Door(True, ())
    demand = Counter[str]()
    for part in re.split(r"[+,]| and ", typed):
        found = matches(r"(\d{1,3}) ?(\D.*)", part.strip())
        demand[names.GOOD_WORDS.read(found[2] if found else part.strip())] += (
            int(found[1]) if found else 1
        )
    return Door(False, tuple((name, demand[name]) for name in names.GOODS if demand[name]))


def _read_outcome(game: TouriaState, clause: str) -> Outcome | None:
    """The event's word may be left out: 'red' for 'draw red'."""
    event = _EVENTS.get(game.step.name, game.step.name)
    found = matches(rf"{event}:? (.+)", clause)
    typed = found[1] if found else clause
    try:
        match event:
            case "item":
                return Outcome(event, game.edition.words["item"].read(typed))
            case "door":
                return Outcome(event, door_name(read_door(typed)))
            case "order":
                gems = map(names.COLOUR_WORDS.read, re.findall(r"[^\s+,]+", typed))
                return Outcome(event, tile_name(sort_gems(gems)))
            case _:
                return Outcome(event, names.COLOUR_WORDS.read(typed))
    except ValueError:
        if found:
            raise
        return None


def _read_decision(game: TouriaState, clause: str) -> Move | None:
    step = game.step
    if found := matches(r"use (.+)", clause):
        return Use(read_items(game.edition, found[1]))
    if found := matches(r"fly (?:to )?(?:the )?(.+)", clause):
        return Fly(names.FLIGHT_WORDS.read(found[1]))
    match step.name:
        case "action":
            return _read_act(game, clause)
        case "again" | "elixir" if found := matches(rf"{step.name}(?:[,:]? (.+))?", clause):
            if found[1]:
                return _read_act(game, found[1])
            options = [Act(action, step.name) for action in flow.possible_actions(game)]
            if len(options) > 1:
                raise ValueError(f"say what is done, as in '{options[0]}'")
            return options[0]
        case "keep" if found := matches(r"keep (\S+)", clause):
            return Keep(names.COLOUR_WORDS.read(found[1]))
        case "dragon" if matches(r"reroll|roll(?: again)?", clause):
            return Reroll()
        case "dragon" if found := matches(r"pay(?: (?:1 )?(\S+)(?: for (?:a )?hearts?)?)?", clause):
            return Pay(names.COLOUR_WORDS.read(found[1]) if found[1] else game.board.die)
        case "demand" if found := matches(r"pay(?: (.+))?", clause):
            return Pay() if not found[1] or read_door(found[1]) == step.door else None
    return None


def _read_act(game: TouriaState, clause: str) -> Act | None:
    if matches(r"draw(?: 3| three)?(?: gems)?", clause):
        return Act(Action("thief"), game.step.name)
    if game.step.place in ("thief", "dragon") and not matches(r"roll", clause):
        return None  # their luck comes before any choice
    return Act(read_action(game.edition, clause, game.step.place), game.step.name)

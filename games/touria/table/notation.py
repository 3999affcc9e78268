"""Reading a move at the table. Each step has its own words, and also takes the race's."""

from collections import Counter

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, say_move
from kibitz.games.core.table import Outcome
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.actions import Action, thief_is_done
from kibitz.games.touria.rules.edition import Door
from kibitz.games.touria.rules.hand import sort_gems
from kibitz.games.touria.rules.notation import (
    FLY,
    clauses_of,
    matches,
    pattern,
    read_action,
    read_again,
    read_gems,
    read_items,
    read_walk,
)
from kibitz.games.touria.rules.text import door_name, tile_name
from kibitz.games.touria.table import flow, text
from kibitz.games.touria.table.chance import TurnedUp
from kibitz.games.touria.table.moves import Act, Fly, Go, Keep, Pass, Pay, Reroll, Use
from kibitz.games.touria.table.state import CHANCES, TouriaState

_PASS = Vocabulary("", ["pass", "leave", "no", "done", "stop", "passe", "passen", "nein", "fertig"])
_ROYAL = Vocabulary("", ["royal", "royal couple", "couple", "Königspaar"])
_EMPTY = Vocabulary("", ["empty", "empty room", "nothing", "leer", "leerer Raum", "nichts"])
_EVENTS = {"refill": "draw", "restock": "item"}
_REROLL = r"reroll|<roll> <again>"
_PAY_DRAGON = r"<pay>(?: (?:1 )?(\S+)(?: <for> (?:a |ein )?(?:hearts?|Herz))?)?"
_REPEAT = r"((?:<again>|<elixir>)(?: <with> [^,]+)?[,:]? )?"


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
            tr(
                "at the table each step is a move of its own: play {typed} after '{move}'",
                typed=quoted(rest[0]),
                move=say_move(move),
            )
        )
    return move


def read_door(typed: object, items: Vocabulary) -> Door:
    """'royal', 'empty', 'gold', '2 gold + 1 red' or 'item boots'."""
    if not isinstance(typed, str):
        raise ValueError(
            tr('a door is written like "gold" or "2 red", not {typed}', typed=quoted(typed))
        )
    if _ROYAL.find(typed) or _EMPTY.find(typed):
        return Door(bool(_ROYAL.find(typed)), ())
    demand, item = Counter[str](), ""
    # An item is written last, and its own name may hold a "+" or an "and".
    if (last := matches(r"(?:(.+?) ?\+ ?)??<item> (.+)", typed)) and items.find(last[2]):
        typed, item = last[1] or "", items.read(last[2])
    parts = pattern(r"[+,]| <and> ").split(typed) if typed or not item else []
    for part in map(str.strip, parts):
        found = matches(r"(\d{1,3}) ?(\D.*)", part)
        count, word = (int(found[1]), found[2]) if found else (1, part)
        if found := matches(r"(?:<item>|<the>) (.+)", part):
            item = items.read(found[1])
        elif items.find(word) and not names.DEMAND_WORDS.find(word):
            item = items.read(word)
        else:
            demand[names.DEMAND_WORDS.read(word)] += count
    goods = tuple((name, demand[name]) for name in (*names.GOODS, names.ANY) if demand[name])
    return Door(False, goods, demand["elixirs"], item)


def spelt_out(game: TouriaState, clause: str) -> list[str]:
    """Several gems at once; or the thief's or the dragon's action together with its luck."""
    deciding = game.step.name not in CHANCES
    if found := matches(rf"{_REPEAT}(?:{_REROLL}|<roll>) <and> (<pay> (\S+))", clause):
        return [f"{found[1] or ''}roll"] * deciding + [f"roll {found[3]}", found[2]]
    found = matches(rf"{_REPEAT}(?:(<draw>|{_REROLL}|<roll>):? )?(.+)", clause)
    try:
        gems = read_gems(found[3]) if found else []
    except ValueError:
        return []
    if not found or not gems:
        return []
    verb = found[2] or ("roll" if game.step.name == "roll" else "draw")
    if not matches("<draw>", verb):  # each roll after the first is a reroll
        steps = [step for gem in gems for step in ("reroll", f"roll {gem}")][1:]
        return [f"{found[1] or ''}{verb}"] * deciding + steps
    steps = [f"draw {gem}" for gem in gems]
    if not deciding:
        return steps
    at_thief = found[2] and game.step.place == "thief" and thief_is_done(tuple(gems))
    return [f"{found[1] or ''}draw", *steps] if at_thief else []


def _read_outcome(game: TouriaState, clause: str) -> Outcome | None:
    """The event's word may be left out: 'red' for 'draw red'."""
    event = _EVENTS.get(game.step.name, game.step.name)
    found = matches(rf"<{event}>:? (.+)", clause)
    typed = found[1] if found else clause
    try:
        match event:
            case "item":
                return TurnedUp(event, game.edition.words["item"].read(typed))
            case "door":
                door = read_door(typed, game.edition.words["item"])
                return TurnedUp(event, door_name(door), door=door)
            case "order":
                return TurnedUp(event, tile_name(sort_gems(read_gems(typed, names.TILE_WORDS))))
            case _:
                return Outcome(event, names.COLOUR_WORDS.read(typed))
    except ValueError:
        if found:
            raise
        return None


def _read_decision(game: TouriaState, clause: str) -> Move | None:
    step = game.step
    if found := matches(r"<use> (.+)", clause):
        return Use(read_items(game.edition, found[1]))
    if found := matches(FLY, clause):
        return Fly(names.FLIGHT_WORDS.read(found[1]))
    match step.name:
        case "action":
            return _read_act(game, clause)
        case "again" if again := read_again(game.edition, clause):
            return _read_repeat(game, *again)
        case "elixir" if found := matches(r"<elixir>(?:[,:]? (.+))?", clause):
            return _read_repeat(game, None, found[1])
        case "keep" if found := matches(r"<keep> (\S+)", clause):
            return Keep(names.COLOUR_WORDS.read(found[1]))
        case "dragon" if matches(rf"{_REROLL}|<roll>", clause):
            return Reroll()
        case "dragon" if found := matches(_PAY_DRAGON, clause):
            return Pay(names.COLOUR_WORDS.read(found[1]) if found[1] else game.board.die)
        case "demand" if found := matches(r"<pay>(?: (.+))?", clause):
            return _read_payment(game, found[1]) if found[1] else Pay()
    return None


def _read_repeat(game: TouriaState, item: str | None, words: str | None) -> Act | None:
    if words:
        act = _read_act(game, words)
        return act and Act(act.action._replace(repeat=item), act.step)
    every = flow.possible_actions(game)
    options = [Act(one, game.step.name) for one in every if item in (None, one.repeat)]
    if len(options) > 1:
        raise ValueError(tr("say what is done, as in '{move}'", move=say_move(options[0])))
    return options[0] if options else None


def _read_payment(game: TouriaState, text: str) -> Pay | None:
    """The door's demand, or the colours for its `any`."""
    door = game.step.door
    if read_door(text, game.edition.words["item"]) == door:
        return Pay()
    wild = door and names.ANY in dict(door.demand)
    return Pay("+".join(sort_gems(read_gems(text)))) if wild else None


def _read_act(game: TouriaState, clause: str) -> Act | None:
    if matches(r"<draw>(?: 3| <three>)?(?: <gems>)?", clause):
        return Act(Action("thief"), game.step.name)
    if game.step.place in ("thief", "dragon") and not matches("<roll>", clause):
        return None  # their luck comes before any choice
    return Act(read_action(game.edition, clause, game.step.place), game.step.name)

"""What corrections and resigning mean at Touria's table."""

import json
from dataclasses import replace
from typing import Any

from kibitz.games.core.corrections import changed_count, player_at
from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import tr
from kibitz.games.core.words import Vocabulary
from kibitz.games.touria.edition.keys import KEY_NAMES, KEYS
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.names import say_word
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.state import OVER, SEATS, StateT, Step, TouriaState

_PLAYERS_KEYS = Vocabulary(
    "", (*names.GOODS, "gems", "items", "elixirs", "in_castle", "seat"), KEY_NAMES
)
_BOARD_KEYS = Vocabulary(
    "", ["pawn", "die", "offer", "towers", "mines", "orders", "doors", "goal"], KEY_NAMES
)


def spelt_correction(game: TouriaState, table: dict[str, Any], words: list[str]) -> list[str]:
    """With the file's own keys in place of short forms: 'm1 red', 'nw thief', 'west red 2'."""
    first, (seat, rest) = words[0], player_at(game, table, words)
    if seat is not None and rest and (key := _PLAYERS_KEYS.find(rest[0])):
        if key not in names.COLOURS:
            return [str(seat + 1), key, *rest[1:]]
        gems = table["players"][seat]["gems"]
        if not isinstance(gems, list):
            raise ValueError(tr("give a player's gems as a list or by colour, not both"))
        count = changed_count(gems.count(key), " ".join(rest[1:]))
        if not isinstance(count, int) or not 0 <= count < 100:
            raise ValueError(
                tr(
                    "say how many {colour} gems, as in 'set {player} {colour} 2'",
                    colour=say_word(key),
                    player=say_word(game.sides[seat]),
                )
            )
        return [str(seat + 1), "gems", json.dumps([g for g in gems if g != key] + [key] * count)]
    if KEYS.find(first) == "turn" and (name := game.player_words.find(" ".join(words[1:]))):
        board = game.view(game.seats.index(name))  # the towers themselves stay as they stand
        table["towers"] = {tower: board.shows(game.edition, tower) for tower in names.TOWERS}
        return ["turn", game.sides[game.seats.index(name)]]
    if seat is None and not _BOARD_KEYS.find(first):
        for key, known in ("towers", names.TOWER_WORDS), ("mines", game.edition.words["mine"]):
            for length in range(len(words) - 1, 0, -1):
                if name := known.find(" ".join(words[:length])):
                    return [key, name, *words[length:]]
    if seat is not None:
        return words
    if KEYS.find(first) == "step":
        return ["step", KEYS.find(words[1]) or words[1], *words[2:]]
    return [KEYS.find(first) or first, *words[1:]]


def after_resigning(game: StateT, seat: int) -> StateT:
    """The gems of one who leaves go back into the bag, and the items count as used."""
    if game.step.name in ("draw", "keep", "order", "item", "restock"):
        raise IllegalMoveError(
            tr("finish this step before resigning. {prompt}", prompt=game.prompt)
        )
    leaving, players = game.players[seat], game.players[:seat] + game.players[seat + 1 :]
    resigned = tuple(side for side in SEATS if side in (*game.resigned, leaving.seat))
    if len(players) == 1:
        winner = 1 - seat
        return replace(
            game, board=game.view(winner), turn=winner, step=Step(OVER), resigned=resigned
        )
    turn, step = game.turn, game.step
    if seat == turn:  # the turn is over, and the one before is left to have the mines refilled
        turn, step = (seat - 1) % len(game.players), Step("restock")
    elif seat == game.actor:
        step = flow.following(game)
    actor = (turn + step.follower) % len(game.players)
    new_turn, new_actor = (players.index(game.players[at]) for at in (turn, actor))
    supply = game.supply.exchanged(put=leaving.hand.gems).with_used(leaving.hand.items)
    step = step._replace(follower=(new_actor - new_turn) % len(players))
    after = replace(game, board=game.view(turn), players=players, turn=new_turn, resigned=resigned)
    return flow.settled(after.at(step, supply=supply))

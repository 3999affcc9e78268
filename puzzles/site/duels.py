"""What the page knows of a duel: which turns win, and what refutes the others."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.events import Luck, Step
from kibitz.games.core.position import Move
from kibitz.games.rajas.rules.events import Crossed, Ended
from kibitz.games.rajas.rules.narrator import narrate
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.table.moves import Act, Fly, Go, Use
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.duels import telling
from kibitz.puzzles.duels.rajas import RajasDuel
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.puzzles.site.frames import frames, scene
from kibitz.puzzles.site.keys import hashed, key_of
from kibitz.puzzles.site.positions import Table, as_played, state_of

MAX_REPLY_BYTES = 150_000  # past that, the page says only that the rival gets there
_LUCK = ("draw", "roll")
_BOARD = ("pawn", "towers", "mines", "orders", "offer")


def rajas_replies(duel: RajasDuel) -> Table:
    """For each pick, the rival's best reply, and the points and karma that it comes to."""
    start, replies = duel.start, {}
    for pick in map(Pick, start.draft.table):
        after = replace(start.play(pick), turn=duel.rival, work=Work())
        rank, moves = duel.best_turn(after)
        # Your own turn is left unfinished here, so the page tells how the game ends.
        played = [
            one._replace(events=tuple(e for e in one.events if not isinstance(e, Crossed | Ended)))
            for one in after.played(moves)
        ]
        first = scene(start, [played[0]._replace(after=after, events=())])
        replies[str(pick)] = {
            "rank": [rank[0] + start.edition.way_round, *rank[1:]],
            "frames": frames(start, played, narrate(played), first),
        }
    return {"replies": replies, "karma_spent": start.sheets[duel.seat].karma_spent}


def as_turn(line: Sequence[Move]) -> Turn:
    """One player's moves at the table as a turn of the race, without the thief or the dragon."""
    (walk,) = (move.walk for move in line if isinstance(move, Go))
    flight = next((move.to for move in line if isinstance(move, Fly)), None)
    actions = (move.action for move in line if isinstance(move, Act))
    items = (item for move in line if isinstance(move, Use) for item in move.items)
    return Turn(
        walk, flight, tuple(a for a in actions if a.place not in ("thief", "dragon")), tuple(items)
    )


def touria_verdicts(duel: TouriaDuel) -> Table:
    """`wins` has the states after the turns that win.

    `refuted` has the rival's reply, as places in `reply_frames`, for each board that a losing turn
    leaves: what you hold then makes no difference to the rival.
    """
    race = as_played(duel.start)
    assert isinstance(race, Race)
    wins, refuted, texts = dict[str, None](), dict[str, list[int]](), dict[str, int]()
    for line, end in _turns(duel, duel.start, []):
        own = telling.own_moves(duel.start, line)
        with suppress(IllegalMoveError):  # it takes what luck has shown, which the page does not
            after, gambles = race.play(as_turn(own)), end.step.name in _LUCK
            if duel.wins(end):
                wins[key_of(after, gambles)] = None
                continue
            state, acted = state_of(after), any(isinstance(move, Act) for move in own)
            board = hashed([acted, *(state[part] for part in _BOARD)])
            if board not in refuted and sum(map(len, texts)) < MAX_REPLY_BYTES:
                reply = map(json.dumps, _reply(duel, line, after))
                refuted[board] = [texts.setdefault(text, len(texts)) for text in reply]
    return {"wins": list(wins), "refuted": refuted, "reply_frames": list(map(json.loads, texts))}


def _turns(duel: TouriaDuel, game: Touria, line: list[Move]) -> Iterator[tuple[list[Move], Touria]]:
    """Every turn, the plainest first, as far as the thief's or the dragon's luck."""
    if duel.is_over(game) or (game.step.name in _LUCK and game.actor == duel.seat):
        yield line, game
        return
    for move in duel.in_order(game) if game.mover == duel.seat else [duel.hardest(game)]:
        yield from _turns(duel, game.play(move), [*line, move])


def _reply(duel: TouriaDuel, line: list[Move], after: Race) -> list[Table]:
    """All that luck and the rival do, from where the page stands `after` the player's turn."""
    start, whole = duel.start, duel.refuted(line)
    whole += duel.reply(start.replay(whole)[-1])
    steps = start.narrate(whole)
    last = max(step.move for step in steps if step.seat == duel.seat)
    others = [
        step._replace(move=max(step.move, last))
        for step in steps
        if step.seat != duel.seat and not _draws_for(duel.seat, step)
    ]
    found = frames(start, start.played(whole), others, scene(start, []) | scene(after, []))
    for frame in found:  # these differ among the turns that share a reply
        frame["changes"] = {k: v for k, v in frame["changes"].items() if k not in ("hand", "items")}
    return found


def _draws_for(seat: int, step: Step) -> bool:
    first = step.events[0]
    return isinstance(first, Luck) and (first.seat, first.what) == (seat, "draw")

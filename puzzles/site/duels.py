"""What the page knows of a duel: which turns win, and what refutes the others."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.position import Move, say_turn
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Walk
from kibitz.games.touria.table.moves import Act, Fly, Go, Use
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.duels import telling
from kibitz.puzzles.duels.facts import Reply
from kibitz.puzzles.duels.rajas import RajasDuel
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.puzzles.site.keys import hashed, key_of
from kibitz.puzzles.site.positions import Table, as_played, state_of

MAX_REPLIES = 150  # in words; past that, the page says only that the rival gets there
_LUCK = ("draw", "roll")
_BOARD = ("pawn", "towers", "mines", "orders", "offer")


def rajas_replies(duel: RajasDuel) -> Table:
    """For each pick, the rival's best reply, and the points and karma that it comes to."""
    start, replies = duel.start, {}
    for pick in map(Pick, start.draft.table):
        after = start.play(pick)
        rank, moves = duel.best_turn(replace(after, turn=duel.rival, work=Work()))
        points = rank[0] + start.edition.way_round
        die = next(move.die for move in moves if isinstance(move, Pick))
        replies[str(pick)] = {"rank": [points, *rank[1:]], "turn": say_turn(moves), "die": die}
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

    `refuted` has the place in `replies` for each board that a losing turn leaves: what you hold
    then makes no difference to the rival.
    """
    race = as_played(duel.start)
    assert isinstance(race, Race)
    wins, refuted, replies = dict[str, None](), dict[str, int](), dict[str, Table]()
    for line, end in _turns(duel, duel.start, []):
        own = telling.own_moves(duel.start, line)
        with suppress(IllegalMoveError):  # it takes what luck has shown, which the page does not
            after, gambles = race.play(as_turn(own)), end.step.name in _LUCK
            if duel.wins(end):
                wins[key_of(after, gambles)] = None
                continue
            state, acted = state_of(after), any(isinstance(move, Act) for move in own)
            board = hashed([acted, *(state[part] for part in _BOARD)])
            if board not in refuted and len(replies) < MAX_REPLIES:
                reply = _reply(duel, line)
                replies.setdefault(reply["words"], reply)
                refuted[board] = list(replies).index(reply["words"])
    return {"wins": list(wins), "refuted": refuted, "replies": list(replies.values())}


def _turns(duel: TouriaDuel, game: Touria, line: list[Move]) -> Iterator[tuple[list[Move], Touria]]:
    """Every turn, the plainest first, as far as the thief's or the dragon's luck."""
    if duel.is_over(game) or (game.step.name in _LUCK and game.actor == duel.seat):
        yield line, game
        return
    for move in duel.in_order(game) if game.mover == duel.seat else [duel.hardest(game)]:
        yield from _turns(duel, game.play(move), [*line, move])


def _reply(duel: TouriaDuel, line: list[Move]) -> Table:
    whole = duel.refuted(line)
    reply = telling.outcome(duel, whole)
    assert isinstance(reply, Reply)
    pawn = duel.start.replay(whole)[-1].board.pawn
    walks = [m.walk for m in reply.moves if isinstance(m, Go) and isinstance(m.walk, Walk)]
    flight = next((move.to for move in reply.moves if isinstance(move, Fly)), None)
    path = [pawn, *(place for walk in walks for place in walk.path(pawn))]
    return {"words": str(reply), "path": path, "flight": flight}

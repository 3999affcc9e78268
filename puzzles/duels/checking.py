"""Judging the answer to a duel, and hints for what follows it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import capital
from kibitz.games.touria.table.moves import Pass
from kibitz.puzzles.answers import Verdict, named, read_answer
from kibitz.puzzles.duels import telling
from kibitz.puzzles.duels.duel import Duel
from kibitz.puzzles.duels.touria import TouriaDuel

PAR = 1  # turn
_LONGEST_MOVE = 3  # clauses: a sword, items and the walk


class Played(NamedTuple):
    line: list[Move]  # with the steps that the answer leaves out
    numbers: dict[int, int]  # of the answer's own moves, from 1, by their place in the line
    fault: str | None


def played(duel: Duel[Any], moves: object) -> Played:
    """Passes may be left out. Luck and the rival, unless they are given, do their worst."""
    answer: list[Move | str] = []
    for move in read_answer(duel.start, moves):
        answer += [p for p in move.split(";") if p.strip()] if isinstance(move, str) else [move]
    position, line, numbers = duel.start, list[Move](), dict[int, int]()
    errors: list[IllegalMoveError] = []
    legal = 0  # steps of the line, up to the last one that was given
    while answer and not duel.is_over(position):
        own = position.mover == duel.seat
        try:
            move, length = _first_move(position, answer)
            if own:
                numbers[len(line)] = len(numbers) + 1
            answer, errors, legal = answer[length:], [], len(line) + 1
        except IllegalMoveError as error:
            errors += [error] * own
            if own and position.passing != Pass():
                break
            move = Pass() if own else duel.hardest(position)
        line.append(move)
        position = position.play(move)
    if duel.is_over(position) and not errors:
        answer = [move for move in answer if not _is_pass(position, move)]
    if not answer:
        return Played(line, numbers, None)
    which = capital(position.say_numbered(len(numbers) + 1))
    cause = errors[0] if errors else tr("your turn is over")
    fault = tr("{which} cannot be played: {error}.", which=which, error=str(cause).rstrip("."))
    return Played(line[:legal], numbers, fault)


def _first_move(position: TablePosition, answer: Sequence[Move | str]) -> tuple[Move, int]:
    """The move that the first clauses make, and how many they are."""
    if not isinstance(answer[0], str):
        position.play(answer[0])
        return answer[0], 1
    lengths = range(1, min(len(answer), _LONGEST_MOVE) + 1)
    for length in lengths:
        try:
            move = position.parse("; ".join(map(str, answer[:length])))
        except IllegalMoveError:
            continue
        position.play(move)
        return move, length
    first = str(answer[0])
    sets_out = len(answer) > 1 and position.passing is None and " to " not in first
    position.parse("; ".join(map(str, answer[: 1 + sets_out])))
    raise AssertionError("a move that could not be read has been read")


def _is_pass(position: TablePosition, move: Move | str) -> bool:
    with suppress(IllegalMoveError):
        return (position.parse(move) if isinstance(move, str) else move) == Pass()
    return False


def check(duel: Duel[Any], moves: object) -> Verdict:
    line, numbers, fault = played(duel, moves)
    if fault:
        return Verdict(False, None, PAR, len(numbers) + 1, tr("Not solved. {fault}", fault=fault))
    if not line:
        return Verdict(False, None, PAR, None, tr("Not solved: the answer has no moves."))
    positions = duel.start.replay(line)
    lost = next((at for at, after in enumerate(positions[1:]) if not duel.wins(after)), None)
    if lost is None and not duel.is_settled(positions[-1]):
        said = tr("Not finished: every move so far is right. {prompt}", prompt=positions[-1].prompt)
        return Verdict(False, None, PAR, None, said)
    if lost is None:
        whole = [*line, *duel.best_line(positions[-1])]
        said = tr("Solved. {outcome}", outcome="\n".join(telling.outcome(duel, whole).rows()))
        return Verdict(True, PAR, PAR, None, said)
    whole = duel.refuted(line)
    number = numbers.get(lost) or sum(at < lost for at in numbers) + 1
    words = named(positions[lost], line[lost], duel.start.say_numbered(number))
    if isinstance(duel, TouriaDuel):  # it may be no mistake in a real game
        wrong = tr(
            "After {which}, {move}, {player} cannot be stopped for certain: {steps}",
            player=duel.start.say_seat(duel.rival),
            **words,
        )
    else:
        wrong = tr("The first mistake is {which}, {move}: {steps}", **words)
    refuted = "\n".join(telling.refutation(duel, whole).rows())
    whole += duel.reply(duel.start.replay(whole)[-1])
    said = tr("Not solved. {fault}", fault=f"{wrong}\n{refuted}")
    return Verdict(False, 0, PAR, number, said, refutation=tuple(whole))

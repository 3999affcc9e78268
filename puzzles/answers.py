"""An answer as it is typed, and the verdict on it."""

import re
from dataclasses import dataclass, field
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import current_language, tr
from kibitz.games.core.position import Move, Position, as_line, say_move
from kibitz.games.core.words import quoted
from kibitz.games.rajas.rules.notation import VERBS
from kibitz.solver.core.solution import Solution

MAX_MOVES = 200

_NUMBER = re.compile(r"\A\s*\d{1,3}[.)]\s*")
_BREAK = re.compile(r"[\n|/]")
_COMMA = re.compile(r"[;,] *(?=([^\W\d]+))")


@dataclass(frozen=True)
class Verdict:
    """`value` is None for an illegal or unfinished answer. `lost_at` counts moves from 1."""

    solved: bool
    value: int | None
    par: int
    lost_at: int | None  # the first move that breaks a rule, or puts par out of reach
    message: str = field(compare=False)
    lang: str = field(default_factory=current_language, repr=False, compare=False)
    # Of a wrong answer to a duel: every step from the puzzle's position to the rival's success.
    refutation: tuple[Move, ...] = field(default=(), repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.solved

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> dict[str, Any]:
        keys = ("solved", "value", "par", "lost_at", "message")
        refuted = {"refutation": list(map(str, self.refutation))} if self.refutation else {}
        return {key: getattr(self, key) for key in keys} | refuted


def read_answer(position: Position, moves: object) -> list[Move | str]:
    """A text may hold several moves, numbered or not, on lines or between / or |."""
    answer: list[Move | str] = []
    for move in moves.line if isinstance(moves, Solution) else as_line(moves):
        if isinstance(move, str):
            text = (
                move if position.game.startswith("touria") else _COMMA.sub(_break_before_verb, move)
            )
            parts = (_NUMBER.sub("", part).strip() for part in _BREAK.split(text, MAX_MOVES))
            answer += filter(None, parts)
        else:
            answer.append(move)
        if len(answer) > MAX_MOVES:
            raise KibitzError(tr("an answer is limited to {most} moves", most=MAX_MOVES))
    return answer


def _break_before_verb(comma: re.Match[str]) -> str:
    """No move of The Dice Charmers has a move's first word after a comma or a semicolon."""
    return "|" if VERBS.find(comma[1]) else comma[0]


def named(before: Position, move: Move, which: str) -> dict[str, str]:
    """The fields with which a verdict names a move: its number, its notation and its steps."""
    typed = say_move(move)
    typed = f"'{typed}'" if typed.isprintable() else quoted(typed)
    return {"which": which, "move": typed, "steps": " ".join(before.describe([move]))}

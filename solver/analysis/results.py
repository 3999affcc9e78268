"""The answer of `best`."""

from dataclasses import dataclass, field
from typing import Any

from kibitz.games.core.language import current_language, in_own_language
from kibitz.games.core.position import Position
from kibitz.solver.analysis.analysis_text import analysis_text
from kibitz.solver.analysis.candidate import Candidate as Candidate
from kibitz.solver.analysis.candidate import Forecast as Forecast


@dataclass(frozen=True)
class Analysis:
    """`status` is "proved", "bounded" (a limit cut the proof short) or "estimated"."""

    status: str
    moves: list[Candidate]  # best first
    player: str | None  # whose winning chance the values are; None in a single-player problem
    choices: int  # how many different positions the moves considered lead to
    ties: int | None  # how many of those are proved to be as good as the best
    notes: tuple[str, ...]
    nodes: int
    seconds: float
    position: Position = field(repr=False)
    lang: str = field(default_factory=current_language, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.position.game,
            "status": self.status,
            "player": self.player,
            "moves": [candidate.to_dict() for candidate in self.moves],
            "choices": self.choices,
            "ties": self.ties,
            "notes": list(self.notes),
            "nodes": self.nodes,
            "seconds": round(self.seconds, 4),
        }

    @in_own_language
    def __str__(self) -> str:
        return analysis_text(
            self.position, self.status, self.moves, self.choices, self.ties, self.notes
        )

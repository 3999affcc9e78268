"""The answers of `networks` and `trade_off`."""

from dataclasses import dataclass
from typing import Any

from kibitz.games.core.language import in_own_language, tr, trc, trn
from kibitz.games.core.position import say_move
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.core.solution import Answers, Solution, say_value


class Networks(Answers[Solution]):
    """Distinct networks, best first. One is `optimal` if its rank is proved."""

    def to_dict(self) -> dict[str, Any]:
        return self._heading() | {"networks": [network.to_dict() for network in self]}

    @in_own_language
    def __str__(self) -> str:
        if self.complete:
            verdict = trn("The best network, proved.", "The best {n} networks, proved.", len(self))
        else:
            verdict = trn(
                "The best network, not proved: {reason}.",
                "The best {n} networks, not proved: {reason}.",
                len(self),
                reason=self.reason,
            )
        parts = [f"{self.position.question}\n{verdict}"]
        for rank, network in enumerate(self, 1):
            parts += [self._ranked(rank, network), self.position.report(network.line)]
        return "\n\n".join(parts)

    def _ranked(self, rank: int, network: Solution) -> str:
        score = say_value(self.position.value(network.line), self.position.unit)
        if network.status == "optimal":
            return tr("Network {rank}: {score}.", rank=rank, score=score)
        return tr(
            "Network {rank}: {score}; this rank may be worth up to {most}.",
            rank=rank,
            score=score,
            most=network.upper,
        )


@dataclass(frozen=True)
class Point:
    fame: int
    money: int
    line: list[Placement]
    proved: bool  # no line has more of one and as much of the other

    def to_dict(self) -> dict[str, Any]:
        line = [str(move) for move in self.line]
        return {"fame": self.fame, "money": self.money, "line": line, "proved": self.proved}


class TradeOff(Answers[Point]):
    """The Pareto front of fame against money, most fame first."""

    def to_dict(self) -> dict[str, Any]:
        return self._heading() | {"points": [point.to_dict() for point in self]}

    @in_own_language
    def __str__(self) -> str:
        if self.complete:
            verdict = trn("{n} point, proved complete.", "{n} points, proved complete.", len(self))
        else:
            verdict = trn(
                "{n} point, not proved complete: {reason}.",
                "{n} points, not proved complete: {reason}.",
                len(self),
                reason=self.reason,
            )
        rows = [tr("Fame against money"), verdict]
        fame, money = trc("trade-off", "Fame"), trc("trade-off", "Money")
        rows += ["", "  ".join([fame, money, trc("trade-off", "Line")])] * bool(self)
        for point in self:
            line = "; ".join(map(say_move, point.line)) or trc("trade-off", "no move")
            line = line if point.proved else tr("{line} (unproved)", line=line)
            rows.append(f"{point.fame:>{len(fame)}}  {point.money:>{len(money)}}  {line}")
        return "\n".join(rows)

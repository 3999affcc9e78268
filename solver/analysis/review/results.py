"""The answer of `review`."""

from dataclasses import replace
from typing import Any, Self, cast

from kibitz.games.core.language import in_own_language
from kibitz.games.core.players import Roster, player_in
from kibitz.solver.analysis.review import layout
from kibitz.solver.analysis.review.findings import Findings
from kibitz.solver.analysis.review.plot import plot
from kibitz.solver.analysis.review.summary import summary


class Review(Findings):
    @in_own_language
    def for_player(self, player: str | int | None) -> Self:
        """The same review for one player, by name or by number from 1; with None, for all."""
        roster = cast(Roster, self.record.roster)
        return replace(
            self, player=None if player is None else self.seats[player_in(roster, player)]
        )

    @in_own_language
    def to_dict(self) -> dict[str, Any]:
        return {
            "complete": self.complete,
            "unit": self.unit,
            "result": self.result,
            "turns": self.turns,
            "player": self.player,
            "summary": summary(self),
            "moments": [moment.to_dict() for moment in self.moments],
            "swings": [swing.to_dict() for swing in self.swings],
            "players": [tally._asdict() for tally in self.players],
            "accounts": [account._asdict() for account in self.accounts],
            "moves": [move.to_dict() for move in self.moves],
        }

    @in_own_language
    def text(self, *, full: bool = False) -> str:
        """`str(review)`. With `full`, a table of all turns follows."""
        return layout.text(self, full)

    @in_own_language
    def html(self) -> str:
        """A page that needs no other file."""
        return layout.page(self)

    @in_own_language
    def svg(self) -> str:
        """A plot of the winning chances."""
        return plot(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.text()

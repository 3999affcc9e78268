"""An explanation at the table, arranged for a reader."""

from kibitz.games.core.language import tr
from kibitz.games.core.position import say_turn
from kibitz.games.core.table import TablePosition
from kibitz.solver.explain.explained import Explained, facts_of
from kibitz.solver.explain.facts import Branch, Note
from kibitz.solver.explain.table_facts import Cause, Chance, Standing
from kibitz.solver.explain.table_wording import against_best


def title(explanation: Explained) -> str:
    position, proved = explanation.position, explanation.status == "proved"
    if not isinstance(position, TablePosition) or position.mover is None:
        return tr("The game is over")
    if position.solo:
        return (
            tr("Best move for the fewest turns. Up to the next draw or roll, all is sure.")
            if proved
            else tr(
                "Estimated best move for the fewest turns."
                " Up to the next draw or roll, all is sure."
            )
        )
    player = position.say_seat(position.mover)
    if proved:
        return tr("Best move for {player}", player=player)
    return tr("Estimated best move for {player}", player=player)


def steps(explanation: Explained) -> list[tuple[int, str, str]]:
    """The one row: the moves of the line, the turn as text, and what is said about it."""
    standing = " ".join(map(str, facts_of(explanation, Standing)))
    return [
        (len(explanation.line), say_turn(best.turn), f"{best} {best.reason} {standing}".strip())
        for best in facts_of(explanation, Chance)[:1]
    ]


def sections(explanation: Explained) -> list[tuple[str, list[str]]]:
    """Each heading with its rows."""
    found = [(tr("What next?"), [str(fact) for fact in facts_of(explanation, Branch)])]
    for other in facts_of(explanation, Chance)[1:]:
        causes = [f"- {c}" for c in facts_of(explanation, Cause) if c.against == other.turn[0]]
        rows = [f"{other} {against_best(other)} {other.reason}"]
        rows += [tr("What sets the best move apart:"), *causes] if causes else []
        found.append((tr("Why not {move}?", move=say_turn(other.turn)), rows))
    found.append(("", [str(note) for note in facts_of(explanation, Note)]))
    return [(heading, rows) for heading, rows in found if rows]

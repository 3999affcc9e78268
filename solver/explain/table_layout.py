"""An explanation at the table, arranged for a reader."""

from kibitz.games.core.position import say_move
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.facts import Branch, Note, Purpose
from kibitz.solver.core.table_facts import Chance, Standing
from kibitz.solver.explain.explained import Explained, facts_of


def title(explanation: Explained) -> str:
    position = explanation.position
    if not isinstance(position, TablePosition) or position.mover is None:
        return "The game is over"
    sure = "Best" if explanation.status == "proved" else "Estimated best"
    if position.solo:
        return f"{sure} move for the fewest turns. Up to the next draw or roll, all is sure."
    return f"{sure} move for {position.seats[position.mover]}"


def steps(explanation: Explained) -> list[tuple[int, str, str]]:
    """For each row: the moves of the line played after it, its text, and what is said about it."""
    said: list[list[str]] = [[] for _ in explanation.line]
    for purpose in facts_of(explanation, Purpose):
        said[purpose.move - 1].append(str(purpose))
    for chance in facts_of(explanation, Chance)[:1]:
        said[0].append(str(chance))
    for standing in facts_of(explanation, Standing):
        said[-1].append(str(standing))
    return [
        (at + 1, say_move(move), " ".join(said[at])) for at, move in enumerate(explanation.line)
    ]


def sections(explanation: Explained) -> list[tuple[str, list[str]]]:
    """Each heading with its rows."""
    found = [("What next?", [str(fact) for fact in facts_of(explanation, Branch)])]
    found += [
        (f"Why not {fact.move}?", [f"{fact} {fact.against_best}"])
        for fact in facts_of(explanation, Chance)[1:]
    ]
    found.append(("", [str(note) for note in facts_of(explanation, Note)]))
    return [(heading, rows) for heading, rows in found if rows]

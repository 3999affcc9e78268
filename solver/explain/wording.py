"""An explanation as text, in the layout for a problem or in that for the table.

Another type of explanation registers a layout of its own.
"""

from functools import singledispatch
from textwrap import fill

from kibitz.games.core.position import Problem
from kibitz.solver.explain import problem_layout, table_layout
from kibitz.solver.explain.explained import Explained
from kibitz.solver.explain.facts import Conclusion, Plan

_WIDTH = 96


@singledispatch
def title(explanation: Explained) -> str:
    position = explanation.position
    return position.question if isinstance(position, Problem) else table_layout.title(explanation)


@singledispatch
def summary(explanation: Explained) -> list[str]:
    return [str(fact) for fact in explanation.facts if isinstance(fact, Conclusion | Plan)]


@singledispatch
def steps(explanation: Explained) -> list[tuple[int, str, str]]:
    """For each row: the moves of the line played after it, its text, and what is said about it."""
    if isinstance(explanation.position, Problem):
        return problem_layout.steps(explanation)
    return table_layout.steps(explanation)


def beside_moves(explanation: Explained) -> list[str]:
    return [said for _, _, said in steps(explanation)]


@singledispatch
def sections(explanation: Explained) -> list[tuple[str, list[str]]]:
    """Each heading with its rows."""
    if isinstance(explanation.position, Problem):
        return problem_layout.sections(explanation)
    return table_layout.sections(explanation)


def _wrapped(row: str, indent: int) -> str:
    first = " " * indent
    hanging = 4 if isinstance(row, problem_layout.NumberedRow) else 2 * row.startswith("- ")
    later = first + " " * hanging
    return fill(row, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)


def text(explanation: Explained) -> str:
    blocks = [[_wrapped(row, 0) for row in (title(explanation), *summary(explanation))], []]
    rows = steps(explanation)
    width = max((len(move) for _, move, _ in rows), default=0)
    for number, (_, move, said) in enumerate(rows, 1):
        if width < _WIDTH // 3 and said:  # short moves leave room for the words beside them
            blocks[1].append(f"{number:>2}. {move:<{width}}  {_wrapped(said, width + 6).strip()}")
        else:
            blocks[1] += [f"{number:>2}. {move}", *([_wrapped(said, 6)] if said else [])]
    for heading, texts in sections(explanation):
        blocks.append([heading] * bool(heading) + [_wrapped(r, 2 * bool(heading)) for r in texts])
    return "\n\n".join("\n".join(block) for block in blocks if block)

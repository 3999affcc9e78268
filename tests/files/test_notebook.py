"""The example notebook runs, and shows what its text says."""

import ast
import json
from pathlib import Path

import kibitz

NOTEBOOK = Path(__file__).parents[2] / "examples" / "tour.ipynb"


def shown_by(source, namespace):
    """Runs a cell, and gives what a notebook would show for its last expression."""
    cell = ast.parse(source)
    last = cell.body.pop() if isinstance(cell.body[-1], ast.Expr) else None
    exec(compile(cell, NOTEBOOK.name, "exec"), namespace)
    value = last and eval(ast.unparse(last), namespace)
    for rich in ("_repr_svg_", "_repr_html_"):
        if hasattr(value, rich):
            return getattr(value, rich)()[:4]
    return value


def test_every_cell_runs(capsys, monkeypatch):
    match = kibitz.match  # with fewer games, to save time
    monkeypatch.setattr(
        kibitz, "match", lambda *a, **k: match(*a, **k | {"games": 2, "workers": 1})
    )
    cells, namespace = json.loads(NOTEBOOK.read_text("utf-8"))["cells"], {}
    shown = [shown_by("".join(c["source"]), namespace) for c in cells if c["cell_type"] == "code"]
    assert list(filter(None, shown)) == ["<svg", "<ifr", 4, "<svg", "<svg"]
    printed = capsys.readouterr().out
    assert "Solved" in printed and "Goal 5: the first seat wins" in printed

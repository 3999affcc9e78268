"""The graph of imports, counting those inside functions and those for type checkers.

The layers are in .importlinter.
"""

import ast
from importlib.util import find_spec
from pathlib import Path

import networkx as nx
import pytest

grimp = pytest.importorskip("grimp")

ROOTS = ("kibitz", "kibitz.__main__")


@pytest.fixture(scope="module")
def imports():
    graph = grimp.build_graph("kibitz", cache_dir=None)
    return nx.DiGraph(
        {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    )


def has_code(name):
    """The `__init__.py` of most packages holds a docstring alone."""
    tree = ast.parse(Path(find_spec(name).origin).read_text("utf-8"))
    return len(tree.body) > (ast.get_docstring(tree) is not None)


def test_every_module_is_reached_by_import_statements(imports):
    imports = nx.compose(imports, nx.DiGraph((name, name.rpartition(".")[0]) for name in imports))
    reached = {*ROOTS}.union(*(nx.descendants(imports, root) for root in ROOTS))
    assert {"kibitz.solver.touria.race.search", "kibitz.games.rajas.roads.file"} <= reached
    assert sorted(filter(has_code, imports.nodes - reached)) == []


def test_no_modules_import_each_other_in_a_circle(imports):
    circles = [group for group in nx.strongly_connected_components(imports) if len(group) > 1]
    assert circles == []

"""The graph of best lines, as GraphML and as a picture."""

import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import networkx as nx
from markupsafe import Markup

from kibitz.games.core.language import number, tr, trn
from kibitz.games.core.position import Position
from kibitz.games.drawing.figure import Figure, column
from kibitz.games.drawing.page import document
from kibitz.games.drawing.palette import ACCENT, CARD, INK, MUTED, ROAD
from kibitz.games.drawing.svg import Point, disc, group, path, tag, through
from kibitz.games.drawing.text import centred, paragraph

_WIDTH, _ROW, _LEFT, _TOP = 860, 84, 60, 14
_ACROSS = 40  # positions drawn in one row


def graphml(graph: "nx.DiGraph[int]") -> str:
    """The edition is the same everywhere, so only the first position has it."""
    plain = graph.copy()
    for node, data in plain.nodes(data=True):
        written = data["position"].to_dict()
        if node:
            written.pop("edition", None)
        data["position"] = json.dumps(written, ensure_ascii=False)
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(plain), ""])


def picture(graph: "nx.DiGraph[int]", line: Sequence[Position]) -> str:
    def said(source: int, target: int) -> str:
        return " ".join(
            graph.nodes[source]["position"].describe(graph.edges[source, target]["move"])
        )

    numbers = {data["position"]: node for node, data in graph.nodes(data=True)}
    marked = [numbers[position] for position in line]
    spots, counts = _lay_out(graph, marked)
    parts = [
        group(tag("title", said(a, b)), path(through(spots[a], spots[b]), stroke=ROAD, width=1))
        for a, b in graph.edges
        if a in spots and b in spots
    ]
    parts.append(path(through(*(spots[node] for node in marked)), stroke=ACCENT, width=3.5))
    parts += [disc(*spot, 6, ACCENT if n in marked else CARD, INK) for n, spot in spots.items()]
    parts += [
        centred(number(n, ","), _LEFT / 2, _TOP + _ROW * y, 12, MUTED) for y, n in enumerate(counts)
    ]
    chart = Figure(_LEFT + _WIDTH, 2 * _TOP + _ROW * (len(counts) - 1), Markup().join(parts))
    moves = [f"{n}. {said(*edge)}" for n, edge in enumerate(pairwise(marked), 1)]
    title = trn(
        "{n:,} best line through {positions:,} positions",
        "{n:,} best lines through {positions:,} positions",
        graph.nodes[0]["lines"],
        positions=len(graph),
    )
    caption = tr(
        "Each row is one move on, with its number of positions. The thick line is listed below."
    )
    if max(counts) > _ACROSS:
        caption += " " + tr("A row shows at most {most}.", most=_ACROSS)
    listed = column((paragraph(move, chart.width, 13) for move in moves), 4)
    return document(title, caption, " ".join(moves), chart, listed)


def _lay_out(graph: "nx.DiGraph[int]", marked: list[int]) -> tuple[dict[int, Point], list[int]]:
    """Each position goes below the middle of those that lead to it."""
    rows = defaultdict(list)
    for node, data in graph.nodes(data=True):
        rows[data["depth"]].append(node)
    spots: dict[int, Point] = {}
    for depth, nodes in sorted(rows.items()):
        above = {n: [spots[p][0] for p in graph.predecessors(n) if p in spots] for n in nodes}
        joined = [node for node in nodes if above[node] or node in marked]
        shown = sorted(joined, key=lambda n: (n not in marked, -len(above[n])))[:_ACROSS]
        shown.sort(key=lambda node: sum(above[node]) / (len(above[node]) or 1))
        for at, node in enumerate(shown):
            spots[node] = _LEFT + _WIDTH * (at + 0.5) / len(shown), _TOP + _ROW * depth
    return spots, [len(rows[depth]) for depth in sorted(rows)]

"""The facts about a road problem, in words. German has its aims in the accusative."""

from collections.abc import Iterable, Sequence

from kibitz.games.core.language import tr, trc
from kibitz.games.core.words import listing
from kibitz.games.rajas.rules.grid import read_arms, say_beside
from kibitz.games.rajas.rules.names import say_name
from kibitz.games.rajas.rules.text import market_name
from kibitz.solver.core.solution import say_value
from kibitz.solver.explain.facts import Link
from kibitz.solver.rajas.explain.rendering import render, render_alike, render_link
from kibitz.solver.rajas.explain.roads import details as d


def or_else(name: str, without: int | None) -> str:
    """What every best line needs, with the best value that can be had without it."""
    if without is None:
        return name
    return tr("{name} (else {value} at best)", name=name, value=without)


@render.register
def _aim(aim: d.Aim) -> str:
    if aim.source == "target":
        return trc("object", "the target {cell}", cell=aim.cell)
    if aim.source == "edge":
        return trc("object", "the prize {where}", where=say_beside(aim.cell, read_arms(aim.name)))
    site = market_name(aim.name) if aim.source == "market" else say_name(aim.name)
    return trc("object", "the {site} at {cell}", site=site, cell=aim.cell)


def _with_points(aims: Iterable[d.Aim]) -> str:
    return listing(f"{a} ({say_value(a.points, 'point')})" if a.points else a for a in aims)


@render.register
def _route(route: d.Route) -> str:
    if not route.aims:
        return tr("this line scores nothing")
    return tr("reach {sites}", sites=listing(route.aims))


@render.register
def _reaches(deed: d.Reaches) -> str:
    return tr("reaches {sites}", sites=_with_points(deed.aims))


@render.register
def _unused(_: d.Unused) -> str:
    return tr("this line has no use for the piece")


@render.register
def _no_score(_: d.NoScore) -> str:
    return tr("scores nothing itself")


@render.register
def _leads_to(use: d.LeadsTo) -> str:
    return tr("leads to {site} on move {move}", site=str(use.aim), move=use.move)


@render_link.register
def _leads_to_link(use: d.LeadsTo) -> Link:
    return Link(trc("object", "a road"), use.move, str(use.aim))


@render.register
def _misses(fault: d.Misses) -> str:
    return tr("even the best play then misses {sites}", sites=_with_points(fault.aims))


@render.register
def _piece_passed(fault: d.PiecePassed) -> str:
    return tr("without the {piece}, the way takes more pieces", piece=say_name(fault.piece))


@render.register
def _astray(fault: d.Astray) -> str:
    return tr("it starts a longer way round") if fault.detour else tr("it leads to no target")


@render.register
def _alone(one: d.Builds | d.NoTarget | d.ExtraPiece) -> str:
    return render_alike(one, [one])[0]


@render_alike.register
def _builds(_: d.Builds, alike: Sequence[d.Builds]) -> list[str]:
    cells = listing(or_else(must.name, must.without) for must in alike)
    return [tr("Every best line builds in {cells}.", cells=cells)]


@render_alike.register
def _no_target(_: d.NoTarget, alike: Sequence[d.NoTarget]) -> list[str]:
    return [tr("no need for {cells}", cells=listing((change.cell for change in alike), "or"))]


@render.register
def _any_order(_: d.AnyOrder) -> str:
    return tr("the pieces in any order")


@render_alike.register
def _extra_piece(first: d.ExtraPiece, alike: Sequence[d.ExtraPiece]) -> list[str]:
    pieces = listing((say_name(change.piece) for change in alike), "or")
    if first.last:
        return [tr("an extra final {pieces}", pieces=pieces)]
    return [tr("one more {things}", things=pieces)]

"""The picture of a road problem, and of a line in it."""

from collections import Counter
from collections.abc import Sequence

from kibitz.games.core.events import numbered
from kibitz.games.core.language import tr, trc, trn
from kibitz.games.core.position import Move, say_move
from kibitz.games.core.words import listing
from kibitz.games.drawing.figure import NOTHING, Figure, column, flow, row
from kibitz.games.drawing.page import GAP, PAD, document, key, panel, section, step, told
from kibitz.games.drawing.palette import ACCENT, MUTED
from kibitz.games.drawing.text import label, paragraph
from kibitz.games.rajas.pictures import icons
from kibitz.games.rajas.pictures.province import province_figure, province_key, say_province
from kibitz.games.rajas.roads.report import (
    SOURCES,
    Earning,
    earnings,
    say_order,
    say_rolls,
    say_stock,
)
from kibitz.games.rajas.roads.state import RoadState
from kibitz.games.rajas.rules.names import GOODS, say_name
from kibitz.games.rajas.rules.roads import Placement

_SIDE = 330
_INNER = _SIDE - 2 * PAD


def road_svg(problem: RoadState, line: Sequence[Move] = ()) -> str:
    """The line's roads are numbered in the order in which they are drawn."""
    earned = earnings(problem, line)
    drawn = [(n, move.arms) for n, move in enumerate(line, 1) if isinstance(move, Placement)]
    land = province_figure(problem.province, problem.roads, drawn, problem.targets)
    side = [panel(_SIDE, _pieces(problem), _rolls(problem), _stock(problem))]
    if line:
        side.append(panel(_SIDE, _score(problem, line, earned), lit=True))
    top = row([land, column(side, GAP)], 24, 0)
    targets = [(icons.target(20), trc("picture", "target"))] if problem.targets else []
    return document(
        problem.question,
        tr("The Dice Charmers, the road problem"),
        _in_words(problem, line),
        top,
        panel(top.width, _moves(problem, line, top.width - 2 * PAD)) if line else NOTHING,
        key([*province_key(bool(line)), *targets], top.width),
    )


def _in_words(problem: RoadState, line: Sequence[Move]) -> str:
    none = trc("sheet", "none")
    sentences = [
        say_province(problem.province, problem.roads),
        tr("Pieces: {pieces}.", pieces=listing(map(say_name, problem.pieces)) or none),
        *([tr("Still to roll: {rolls}.", rolls=say_rolls(problem))] if problem.rolls else []),
        tr("Goods: {goods}.", goods="; ".join(say_stock(problem)) or none),
        *numbered(problem.describe(line)),
    ]
    return " ".join(sentences)


def _pieces(problem: RoadState) -> Figure:
    pieces = (
        column([icons.piece(name, 32), label(say_name(name), 11, middle=True)], 2, 0.5).slot(52)
        for name in problem.pieces
    )
    return section(tr("Pieces, {order}", order=say_order(problem)), flow(pieces, _INNER, 8))


def _rolls(problem: RoadState) -> Figure:
    faces = (
        column(
            [
                icons.piece(face, 32),
                label(say_name(face), 11, middle=True),
                label(
                    tr("{some} in {all}", some=count, all=len(problem.die)), 11, MUTED, middle=True
                ),
            ],
            2,
            0.5,
        ).slot(60)
        for face, count in Counter(problem.die).items()
    )
    title = trn(
        "{n} piece is still to be rolled", "{n} pieces are still to be rolled", problem.rolls
    )
    return section(title, flow(faces, _INNER, 8)) if problem.rolls else NOTHING


def _stock(problem: RoadState) -> Figure:
    rows = [
        row(
            [
                icons.good(good),
                label(say_name(good)).slot(52, align=0),
                flow(map(icons.money, prices), _INNER - 88, 2),
            ]
        )
        for good, prices in zip(GOODS, problem.stock, strict=True)
        if prices
    ]
    if problem.selling:
        selling = tr("Selling at {cells} already", cells=listing(problem.selling))
        rows.append(paragraph(selling, _INNER, 12, MUTED))
    return section(tr("Goods, in the order in which they sell"), *rows)


def _gains(earned: Sequence[Earning]) -> Figure:
    fame, money = sum(one.fame for one in earned), sum(one.money for one in earned)
    return row((icons.reward(*gain) for gain in (("fame", fame), ("money", money)) if gain[1]), 2)


def _score(problem: RoadState, line: Sequence[Move], earned: Sequence[Earning]) -> Figure:
    score = problem.score(problem.replay(line)[-1].roads)
    if problem.targets:
        total = trn(
            "{n} piece, score {score}",
            "{n} pieces, score {score}",
            problem.worth(line),
            score=score,
        )
    else:
        total = tr("Score {score}", score=score)
    rows = [label(total, 18, ACCENT, bold=True, most=_INNER)]
    for source, name in SOURCES.items():
        some = [one for one in earned if one.source == source]
        points = sum(e.fame * problem.weights.fame + e.money * problem.weights.money for e in some)
        cells = [
            label(trc("score", name)).slot(90, 26, 0),
            _gains(some).slot(90, 26, 0),
            label(trn("{n} point", "{n} points", points), bold=True).slot(110, 26, 0),
        ]
        rows.append(row(cells))
    return column(rows, 4)


def _moves(problem: RoadState, line: Sequence[Move], width: float) -> Figure:
    across = max(1, int(width // 330))
    each = width / across - GAP
    entries = [
        row([step(one.move + 1), told([one.text], say_move(line[one.move]), each - 30)], 8, 0)
        for one in problem.narrate(line)
    ]
    down = -(-len(entries) // across)
    columns = (column(entries[at : at + down]) for at in range(0, len(entries), down))
    return section(trc("picture", "The line"), row(columns, GAP, 0))

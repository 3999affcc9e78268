"""A review for the terminal."""

import textwrap
from collections.abc import Container, Iterator, Sequence

from kibitz.games.core.language import tr
from kibitz.games.core.words import labelled
from kibitz.solver.analysis import review_tables as tables
from kibitz.solver.analysis.review_lessons import lesson, no_mistake, say_swing
from kibitz.solver.analysis.review_rows import Moment
from kibitz.solver.analysis.review_summary import summary
from kibitz.solver.analysis.review_words import Reviewed, is_solo

_WIDTH = 96


def text(review: Reviewed, full: bool) -> str:
    verdict, *details = map(_wrapped, summary(review))
    parts = [verdict, "\n".join(details), no_mistake(review)]
    for moment in review.moments:
        parts += _moment(review, moment)
    if swings := review.swings:
        lines = (_wrapped(say_swing(review, swing), "  ") for swing in swings)
        parts += [_heading(tr("The biggest swings of luck")), "\n".join(lines)]
    if full and review.moves:
        parts += _tables(review)
    return "\n\n".join(filter(None, parts))


def _wrapped(paragraph: str, indent: str = "", width: int = _WIDTH) -> str:
    return textwrap.fill(
        paragraph, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _heading(words: str) -> str:
    return f"--- {words} ".ljust(_WIDTH, "-")


def _moment(review: Reviewed, moment: Moment) -> Iterator[str]:
    told = lesson(review, moment)
    rows = []
    for label, moves, reasons in (told.played, told.better):
        why = (_wrapped(f"- {reason}", "  ", _WIDTH - 9) for reason in reasons)
        rows.append((label, [moves, *"\n".join(why).splitlines()]))
    rows.append((tr("Note"), _wrapped(told.note, width=_WIDTH - 9).splitlines()))
    yield f"{_heading(told.heading)}\n{told.cost}"
    yield textwrap.indent(moment.position.brief_text(), "    ")
    yield labelled(rows)


def _tables(review: Reviewed) -> Iterator[str]:
    turns = [
        [*row[:4], "; ".join(f"{move} {remark}".rstrip() for move, remark in row.moves)]
        for row in (tables.turn_headings(review), *tables.turn_rows(review))
    ]
    accounts = tables.account_rows(review)
    yield _heading(tr("All turns"))
    if is_solo(review):
        yield _aligned([[row[0], *row[2:]] for row in turns], left=[3])
    else:
        yield _aligned(turns, left=[1, 4])
    yield _wrapped(tables.turns_key(review))
    yield _aligned(accounts, left=[0])
    yield _wrapped(tables.accounts_key())


def _aligned(rows: Sequence[Sequence[str]], left: Container[int]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[at]) if at in left else cell.rjust(widths[at])
            for at, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )

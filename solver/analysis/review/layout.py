"""A review laid out, for the terminal and as a page."""

import textwrap
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kibitz.games.core.language import current_language, number, tr, trc
from kibitz.games.core.position import Position, say_move
from kibitz.games.core.words import escaped, labelled
from kibitz.games.drawing import palette
from kibitz.solver.analysis.review.findings import Findings
from kibitz.solver.analysis.review.lessons import lesson, no_mistake, say_swing, title
from kibitz.solver.analysis.review.plot import letter, page_plot, plot_title
from kibitz.solver.analysis.review.rows import Moment, ReviewedMove
from kibitz.solver.analysis.review.summary import (
    say_chance,
    say_mark,
    say_player,
    summary,
)


class TurnRow(NamedTuple):
    """One player's decisions in one turn, in words."""

    turn: str
    player: str
    figure: str
    loss: str
    moves: list[tuple[str, str]]  # in words, each with a remark if it is marked
    notation: str = ""


def turn_headings(review: Findings) -> TurnRow:
    return TurnRow(
        trc("review", "Turn"),
        trc("review", "Player"),
        trc("review", "In all") if review.solo else trc("review", "Chance"),
        trc("review", "Loss"),
        [(trc("review", "Moves"), "")],
        trc("review", "Moves"),
    )


def turn_rows(review: Findings) -> Iterator[TurnRow]:
    """One who joins in another's turn, as with an elixir, gets a row unless rightly passing."""
    for _, turn in groupby(review.moves, key=lambda move: move.turn):
        by_player: dict[str, list[ReviewedMove]] = {}
        for move in turn:
            by_player.setdefault(move.player, []).append(move)
        for joins, (player, moves) in enumerate(by_player.items()):
            shown = [
                move
                for move in moves
                if move.mark or move.move != review.position_at(move.number - 1).passing
            ]
            if review.player in (None, player) and (shown or not joins):
                yield _row(review, moves, shown or moves[:1])


def _row(review: Findings, moves: Sequence[ReviewedMove], shown: Sequence[ReviewedMove]) -> TurnRow:
    last, loss = moves[-1], sum(move.loss for move in moves if move.loss > move.noise)
    figure = last.after[review.seats.index(last.player)]
    if review.solo:
        level, lost = number(figure, ".1f"), number(loss, ".1f") if loss > 0.05 else ""
    else:
        level, lost = say_chance(figure, last.exact), number(loss, ".0%") if loss > 0.005 else ""
    played = [_in_words(review.position_at(move.number - 1), move) for move in shown]
    typed = "; ".join(say_move(move.move) for move in shown)
    return TurnRow(str(last.turn), say_player(review, last.player), level, lost, played, typed)


def _in_words(before: Position, move: ReviewedMove) -> tuple[str, str]:
    steps = " ".join(step.text for step in before.narrate([move.move]))
    if move.mark is None:
        return steps, ""
    better = " ".join(step.text for step in before.narrate([move.best]))
    if move.lead_loss:
        words = {"mark": say_mark(move.mark), "margin": str(move.lead_loss), "move": better}
        return steps, tr("[{mark}, by {margin}; better: {move}]", **words)
    return steps, tr("[{mark}; better: {move}]", mark=say_mark(move.mark), move=better)


def turns_key(review: Findings) -> str:
    if review.solo:
        return tr("The figures estimate the turns that the whole game takes, so fewer is better.")
    return tr(
        "The figures estimate the player's winning chance after the turn, and how much of it"
        " the moves lost."
    )


def account_rows(review: Findings) -> list[list[str]]:
    """With a row of headings. The rest is worked out anew, so that the rounded figures add up."""
    solo, accounts = review.solo, review.accounts
    terms = {"luck": trc("review", "Luck"), "own_moves": trc("review", "Own moves")}
    if not solo:
        terms["rivals_moves"] = trc("review", "Rivals' moves")
    if any(account.corrections for account in accounts):
        terms["corrections"] = trc("review", "Corrections")
    first = trc("review", "Player"), trc("review", "Start")
    rows = [[*first, *terms.values(), trc("review", "Rest"), trc("review", "End")]]
    scale, level = (10, ".1f") if solo else (100, ".0%")
    for account in accounts:
        start, end = round(scale * account.start), round(scale * account.end)
        changes = [round(scale * getattr(account, term)) for term in terms]
        changes.append(end - start - sum(changes))
        cells = (number(n / scale, f"+{level}") for n in changes)
        name = say_player(review, account.player)
        rows.append([name, number(start / scale, level), *cells, number(end / scale, level)])
    return rows


def accounts_key() -> str:
    return tr("The rest is the losses too small to be sure of, and what the engine saw only later.")


_WIDTH = 96


def text(review: Findings, full: bool) -> str:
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


def _moment(review: Findings, moment: Moment) -> Iterator[str]:
    told = lesson(review, moment)
    rows = []
    for label, moves, steps, reasons in (told.played, told.better):
        why = (_wrapped(row, "  ", _WIDTH - 9) for row in (*steps, *(f"- {r}" for r in reasons)))
        rows.append((label, [moves, *"\n".join(why).splitlines()]))
    rows.append((tr("Note"), _wrapped(told.note, width=_WIDTH - 9).splitlines()))
    yield f"{_heading(told.heading)}\n{told.cost}"
    yield textwrap.indent(moment.position.brief_text(), "    ")
    yield labelled(rows)


def _tables(review: Findings) -> Iterator[str]:
    turns = [[*(headings := turn_headings(review))[:4], headings.notation]]
    for row in turn_rows(review):
        words = " ".join(filter(None, (text for move in row.moves for text in move)))
        turns.append([*row[:4], row.notation])
        turns += ([""] * 4 + [f"  {line}"] for line in textwrap.wrap(words, _WIDTH - 32))
    accounts = account_rows(review)
    yield _heading(tr("All turns"))
    if review.solo:
        yield _aligned([[row[0], *row[2:]] for row in turns], left=[3])
    else:
        yield _aligned(turns, left=[1, 4])
    yield _wrapped(turns_key(review))
    yield _aligned(accounts, left=[0])
    yield _wrapped(accounts_key())


def _aligned(rows: Sequence[Sequence[str]], left: Container[int]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[at]) if at in left else cell.rjust(widths[at])
            for at, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )


_PHONE, _DESKTOP = 358, 860  # a plot for each, so that its text keeps its size


def page(review: Findings) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("review.html.j2").render(
        lang=current_language(),
        palette=palette,
        title=title(review),
        game_note=escaped(review.record.notes.get(0, "")),
        summary=summary(review),
        judged=bool(review.moves),
        solo=review.solo,
        narrow_plot=page_plot(review, _PHONE),
        wide_plot=page_plot(review, _DESKTOP),
        no_mistake=no_mistake(review),
        moments=[
            (
                letter(at),
                lesson(review, moment),
                moment.position.prompt,
                Markup(moment.position.brief_svg()),
            )
            for at, moment in enumerate(review.moments)
        ],
        swings=[say_swing(review, swing) for swing in review.swings],
        headings=turn_headings(review),
        turns=turn_rows(review),
        accounts=list(zip(*account_rows(review), strict=True)),
        words={
            "plot": plot_title(review),
            "moments": tr("Key moments"),
            "enlarge": tr("Enlarge the picture"),
            "note": tr("Note"),
            "swings": tr("The biggest swings of luck"),
            "turns": tr("All turns"),
            "turns_key": turns_key(review),
            "accounts": tr("How it adds up"),
            "accounts_key": accounts_key(),
        },
    )

"""The full tables of a review: every turn, and what each player's result adds up from."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kibitz.games.core.language import number, tr, trc
from kibitz.games.core.position import say_move
from kibitz.solver.analysis.review_rows import ReviewedMove
from kibitz.solver.analysis.review_words import (
    Reviewed,
    is_solo,
    position_at,
    say_chance,
    say_mark,
    say_player,
)


class TurnRow(NamedTuple):
    """One player's decisions in one turn, in words."""

    turn: str
    player: str
    figure: str
    loss: str
    moves: list[tuple[str, str]]  # each with a remark, if it is marked


def turn_headings(review: Reviewed) -> TurnRow:
    return TurnRow(
        trc("review", "Turn"),
        trc("review", "Player"),
        trc("review", "In all") if is_solo(review) else trc("review", "Chance"),
        trc("review", "Loss"),
        [(trc("review", "Moves"), "")],
    )


def turn_rows(review: Reviewed) -> Iterator[TurnRow]:
    """One who joins in another's turn, as with an elixir, gets a row unless rightly passing."""
    for _, turn in groupby(review.moves, key=lambda move: move.turn):
        by_player: dict[str, list[ReviewedMove]] = {}
        for move in turn:
            by_player.setdefault(move.player, []).append(move)
        for joins, (player, moves) in enumerate(by_player.items()):
            shown = [
                move
                for move in moves
                if move.mark or move.move != position_at(review, move.number - 1).passing
            ]
            if review.player in (None, player) and (shown or not joins):
                yield _row(review, moves, shown or moves[:1])


def _row(review: Reviewed, moves: Sequence[ReviewedMove], shown: Sequence[ReviewedMove]) -> TurnRow:
    last, loss = moves[-1], sum(move.loss for move in moves if move.loss > move.noise)
    figure = last.after[review.seats.index(last.player)]
    if is_solo(review):
        level, lost = number(figure, ".1f"), number(loss, ".1f") if loss > 0.05 else ""
    else:
        level, lost = say_chance(figure, last.exact), f"{100 * loss:.0f}" if loss > 0.005 else ""
    played = [(say_move(move.move), _remark(move)) for move in shown]
    return TurnRow(str(last.turn), say_player(review, last.player), level, lost, played)


def _remark(move: ReviewedMove) -> str:
    if move.mark is None:
        return ""
    return tr("[{mark}; better: {move}]", mark=say_mark(move.mark), move=say_move(move.best))


def turns_key(review: Reviewed) -> str:
    if is_solo(review):
        return tr("The figures estimate the turns that the whole game takes, so fewer is better.")
    return tr(
        "The figures estimate the player's winning chance after the turn, and the points of it"
        " that the moves lost."
    )


def account_rows(review: Reviewed) -> list[list[str]]:
    """With a row of headings. The rest is worked out anew, so that the rounded figures add up."""
    solo, accounts = is_solo(review), review.accounts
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
        cells = (number(n / scale, "+.1f") if solo else f"{n:+}" for n in changes)
        name = say_player(review, account.player)
        rows.append([name, number(start / scale, level), *cells, number(end / scale, level)])
    return rows


def accounts_key() -> str:
    return tr("The rest is the losses too small to be sure of, and what the engine saw only later.")

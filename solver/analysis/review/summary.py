"""How a review starts: who won, who played better, and who was luckier."""

import math
from collections.abc import Iterator, Mapping

from kibitz.games.core.language import marktrc, number, tr, trc, trn
from kibitz.games.core.position import Correction
from kibitz.games.core.words import capital, listing
from kibitz.solver.analysis.review.findings import Findings
from kibitz.solver.analysis.review.rows import Tally
from kibitz.solver.core.percent import percent

_MARKS = {
    "doubtful": marktrc("mark", "doubtful"),
    "mistake": marktrc("mark", "mistake"),
    "blunder": marktrc("mark", "blunder"),
}


def say_player(review: Findings, player: str) -> str:
    return review.position_at(0).say_seat(review.seats.index(player))


def say_mark(mark: str) -> str:
    return trc("mark", _MARKS[mark])


def say_chance(chance: float, exact: bool = False) -> str:
    return number(chance, ".0%") if exact else percent(chance)


_LEAST_LEAD = 0.02  # in winning chance: one doubtful move
_LEAST_LUCK, _LEAST_SOLO_LUCK = 0.05, 0.3  # in winning chance, and in turns
_WORTH_A_WORD = 0.5  # a larger sum looks like more than the player ever had


def summary(review: Findings) -> list[str]:
    """The verdict, and then the figures behind it, in a few paragraphs."""
    if not review.moves:
        return [tr("The review was stopped before its first move.")]
    if review.solo:
        verdict = [_solo_result(review), _solo_start(review)]
        details = [_solo_play(review.players[0]), _solo_luck(review)]
    else:
        verdict = [_result(review), _play(review), _luck(review), *_what_decided(review)]
        details = [*_losses(review), *_luck_figures(review)]
    steps = review.record.moves[: None if review.result else review.moves[-1].number]
    if any(isinstance(step, Correction) for step in steps):
        details.append(tr("Corrections and resigning count as neither play nor luck."))
    return [" ".join(map(capital, verdict)), *map(capital, details)]


def _unfinished(review: Findings) -> str:
    if review.complete:
        return tr("The game is not over: this review goes up to turn {n}.", n=review.moves[-1].turn)
    return tr(
        "The review was stopped in turn {n} of {all}, and judges only the moves until then.",
        n=review.moves[-1].turn,
        all=review.turns,
    )


def _result(review: Findings) -> str:
    if review.result is None:
        return _unfinished(review)
    if isinstance(review.record.moves[-1], Correction):
        return review.position_at(-1).prompt  # which says who has resigned
    shares = zip(review.seats, review.result, strict=True)
    winners = [say_player(review, name) for name, share in shares if share]
    return trn(
        "{players} won in turn {turn}.",
        "{players} shared the win in turn {turn}.",
        len(winners),
        players=listing(winners),
        turn=review.turns,
    )


def _noise(review: Findings) -> float:
    """The 95% margin of a sum of losses. The moves' errors are taken to be independent."""
    return math.hypot(*(move.noise for move in review.moves))


def _leaders(scores: Mapping[str, float], margin: float) -> list[str]:
    """The player with the highest score, and those who cannot be told from that one."""
    most = max(scores.values(), default=0)
    return [name for name, score in scores.items() if most - score <= margin]


def _skill(review: Findings) -> dict[str, float]:
    """One who left early had fewer moves to go wrong with, and is not compared."""
    stayed = review.position_at(review.moves[-1].number).seats
    return {t.player: -t.loss for t in review.players if t.decisions and t.player in stayed}


def _play_margin(review: Findings) -> float:
    return max(_noise(review), _LEAST_LEAD)


def _play(review: Findings) -> str:
    scores, margin = _skill(review), _play_margin(review)
    if len(scores) < 2:
        return tr("There are too few moves to compare the players.")
    if len(leaders := _leaders(scores, margin)) == len(scores):
        return tr("It is too close to tell who played better.")
    names, two = listing(say_player(review, name) for name in leaders), len(scores) == 2
    if len(leaders) > 2:
        return tr(
            "{player} gave away the most. Who played best is too close to tell.",
            player=say_player(review, min(scores, key=scores.__getitem__)),
        )
    if len(leaders) > 1:
        return tr("{players} played best, and are too close to tell apart.", players=names)
    if len(_leaders(scores, 2 * margin)) == 1:
        if two:
            return tr("{player} played better.", player=names)
        return tr("{player} played best.", player=names)
    if two:
        return tr("{player} probably played better.", player=names)
    return tr("{player} probably played best.", player=names)


def _losses(review: Findings) -> Iterator[str]:
    for tally in sorted(review.players, key=lambda tally: tally.loss):
        name = say_player(review, tally.player)
        if errors := _errors(tally):
            yield tr(
                "{player} gave away about {loss:.0%} of winning chance in all: {errors}.",
                player=name,
                loss=tally.loss,
                errors=errors,
            )
        elif tally.decisions and not tally.lead_slips:
            yield tr("{player} made no mistake that the engine could find.", player=name)
        if tally.lead_slips:
            yield trn(
                "Once the game was all but decided, {n} move by {player} worsened the margin.",
                "Once the game was all but decided, {n} moves by {player} worsened the margin.",
                tally.lead_slips,
                player=name,
            )
    compared = _skill(review)
    for tally in review.players:
        if tally.decisions and tally.player not in compared:
            name = say_player(review, tally.player)
            yield tr("{player} left the game early, and is not compared.", player=name)


def _errors(tally: Tally) -> str:
    counts = (
        (tally.blunders, trn("{n} blunder", "{n} blunders", tally.blunders)),
        (tally.mistakes, trn("{n} mistake", "{n} mistakes", tally.mistakes)),
        (tally.doubtful, trn("{n} doubtful move", "{n} doubtful moves", tally.doubtful)),
    )
    return listing(words for count, words in counts if count)


def _luck_margin(review: Findings) -> float:
    """Luck is measured with the same estimates as the losses."""
    return max(_noise(review), _LEAST_SOLO_LUCK if review.solo else _LEAST_LUCK)


def _luckiest(review: Findings) -> list[str]:
    # What one player gains another loses, which doubles an error in the gap between them.
    return _leaders({t.player: t.luck for t in review.players}, 2 * _luck_margin(review))


def _luck(review: Findings) -> str:
    leaders = _luckiest(review)
    names = listing(say_player(review, name) for name in leaders)
    least = min(tally.luck for tally in review.players if tally.player in leaders)
    if len(leaders) > 2 or (len(leaders) == 2 and least <= _luck_margin(review)):
        return tr("Nobody was clearly the luckiest.")
    if len(review.seats) == 2:
        if len(skill := _skill(review)) == 2 and _leaders(skill, _play_margin(review)) == leaders:
            return tr("{player} was also luckier.", player=names)
        return tr("{player} was luckier.", player=names)
    return trn(
        "{players} was the luckiest.", "{players} were the luckiest.", len(leaders), players=names
    )


def _luck_figures(review: Findings) -> Iterator[str]:
    """For those whose luck is beyond the margin. Of two players, one's says it all."""
    clear = [tally for tally in review.players if abs(tally.luck) > _luck_margin(review)]
    clear.sort(key=lambda tally: -tally.luck)
    if len(review.seats) == 2:
        clear = [tally for tally in clear if tally.player == (review.player or clear[0].player)]
    for tally in clear:
        words = {"player": say_player(review, tally.player), "luck": abs(tally.luck)}
        if tally.luck > 0:
            yield tr("Good luck gave {player} about {luck:.0%} of winning chance.", **words)
        else:
            yield tr("Bad luck cost {player} about {luck:.0%} of winning chance.", **words)
    if any(max(tally.loss, abs(tally.luck)) >= _WORTH_A_WORD for tally in review.players):
        yield tr("These are sums over all turns. A chance can be lost and won back many times.")


def _what_decided(review: Findings) -> Iterator[str]:
    """Only where the winner leads in one of the two, and nothing else came near it."""
    for account in review.accounts:
        if review.result and account.end == 1:
            play, winner = account.own_moves + account.rivals_moves, [account.player]
            other = max(abs(account.corrections), abs(account.rest), _noise(review))
            if account.luck > max(2 * play, play + other, other) and _luckiest(review) == winner:
                yield tr("The win owes more to luck than to play.")
            elif play > max(2 * account.luck, account.luck + other, other) and (
                _leaders(_skill(review), _play_margin(review)) == winner
            ):
                yield tr("The win owes more to play than to luck.")


def _solo_result(review: Findings) -> str:
    if review.result is None:
        return _unfinished(review)
    return trn(
        "You reached the goal in {n} turn.", "You reached the goal in {n} turns.", review.turns
    )


def _solo_start(review: Findings) -> str:
    return tr(
        "From the same start, good play takes about {turns:.1f} turns on average.",
        turns=review.accounts[0].start,
    )


def _solo_play(tally: Tally) -> str:
    if errors := _errors(tally):
        return tr(
            "Your moves cost about {turns:.1f} turns: {errors}.", turns=tally.loss, errors=errors
        )
    return tr("You made no mistake that the engine could find.")


def _solo_luck(review: Findings) -> str:
    luck = review.players[0].luck
    if abs(luck) <= _luck_margin(review):
        return tr("Your luck was about average.")
    if luck < 0:
        return tr("Good luck saved you about {turns:.1f} turns.", turns=-luck)
    return tr("Bad luck cost you about {turns:.1f} turns.", turns=luck)

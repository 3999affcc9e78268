"""The search's chances, corrected by playouts: a Bayesian update of a normal distribution.

The network errs much alike on all moves of a position, so the games of a few moves tell about all.
Spreads are half-widths of 95% intervals.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np

from kibitz.solver.analysis.table.decision import Judged
from kibitz.solver.analysis.table.playouts import Tally

_NO_SPREAD = 1e-9
_BY_LUCK = 2  # times its variance: so much of a squared surprise is put down to luck


def corrected(
    judged: Sequence[Judged], seat: int, rows: Mapping[int, int], tally: Tally, error: float
) -> list[Judged]:
    """`rows` has the tally's row of each choice that was played out.

    In an even game, the playouts' own slips add an `error` to each move, and one to all.
    """
    turns = [one for one in judged if one.twin is None]
    place = {one.at: n for n, one in enumerate(turns)}
    place |= {one.at: place[one.twin] for one in judged if one.twin is not None}
    # Games with no luck in them only repeat one line, which the search has judged with more care.
    played = {place[at]: row for at, row in rows.items() if tally.spread[row, row] > _NO_SPREAD}
    if not played:
        return list(judged)
    seen, found = list(played), list(played.values())

    # The order allows for few visits, so a later move does not start with a better figure.
    means = np.array(list(accumulate((float(one.chances[seat]) for one in turns), min)))
    noise = np.array([one.noise for one in turns]) ** 2
    own = np.maximum(noise - noise[0] / 2, noise / 2)
    shared = max(turns[0].doubt ** 2 - own[0], 0)
    slips = error * 4 * means[seen] * (1 - means[seen])
    errors = tally.covariance()[np.ix_(found, found)] + np.diag(slips**2) + np.outer(slips, slips)
    # Heavy tails: a move whose games surprise far beyond the others' has a large error of its own.
    surprise = tally.means[found] - means[seen]
    beyond = (1.96 * (surprise - np.median(surprise))) ** 2 - _BY_LUCK * errors.diagonal()
    own[seen] = np.maximum(own[seen], beyond)
    prior = np.diag(own) + shared
    gain = np.linalg.solve(prior[np.ix_(seen, seen)] + errors, prior[seen]).T
    means = np.clip(means + gain @ surprise, 0, 1)
    spread = prior - gain @ prior[seen]

    def apart(one: int, other: int) -> float:
        return float(
            max(spread[one, one] + spread[other, other] - 2 * spread[one, other], 0) ** 0.5
        )

    # The search is sure of small gains that playouts cannot see, so only a clear lead overrules it.
    first = max(
        (n for n in (0, *seen) if not n or means[n] - means[0] > apart(n, 0)), key=means.item
    )

    def updated(one: Judged) -> Judged:
        n, rest = place[one.at], 1 - float(one.chances[seat])
        chances = [(1 - means[n]) * float(c) / max(rest, 1e-9) for c in one.chances]
        chances[seat] = means[n]
        return one._replace(
            chances=[float(chance) for chance in chances],
            doubt=float(spread[n, n] ** 0.5),
            loss=max(float(means[first] - means[n]), 0),
            noise=apart(n, first),
        )

    return sorted(map(updated, judged), key=lambda one: (place[one.at] != first, one.loss))

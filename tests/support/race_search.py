"""The race's search with each kind of pruning on or off."""

import math

from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.lines import turns_of
from kibitz.solver.touria.race.search import warm_up
from support.trials import TooFarError


def fewest_turns(race, most, **pruning):
    """With some pruning off, it gives up after a fifth of a second."""
    warm_up(SearchContext(race, Budget()))
    context = SearchContext(race, Budget(0.2 if pruning else math.inf, workers=1), **pruning)
    ida = IdaStar(context)
    try:
        for turns in range(1, most + 1):
            if (line := ida.line_within(context.start, turns)) is not None:
                return race.value(turns_of(context, race, line))
    except (OutOfTimeError, TooManySuccessorsError):
        raise TooFarError from None
    return None

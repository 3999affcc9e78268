"""The one place that lists the games. `import kibitz` registers them."""

from kibitz.solver.entries import register
from kibitz.solver.rajas import entries as rajas
from kibitz.solver.touria import entries as touria


def register_games() -> None:
    """Messages list the kinds in this order."""
    register(touria.RACE)
    register(rajas.ROADS)
    register(touria.TABLE_GAME)
    register(rajas.TABLE_GAME)
    register(rajas.COMBO)

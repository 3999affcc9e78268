"""A strategy in words."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from kibitz.games.core.language import tr, trc
from kibitz.games.core.position import Move, say_move
from kibitz.games.core.table import Outcome
from kibitz.games.core.words import capital, listing
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import events as e
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.names import say_name
from kibitz.games.rajas.rules.narrator import say_source
from kibitz.games.rajas.rules.province import Building, Edge
from kibitz.games.rajas.rules.text import market_name
from kibitz.solver.core.percent import odds, say_mean
from kibitz.solver.explain.layout import Passage, Section
from kibitz.solver.rajas.roads.luck.strategy import Prospects, Reply

_NAMED = 3


def say_verdict(mean: Fraction, upper: Fraction, spread: float | None, doubt: str | None) -> str:
    said = say_mean(mean, upper, spread)
    if doubt is None:
        return tr("{value}, proved optimal.", value=said)
    return tr("{value}, not proved optimal: {reason}.", value=capital(said), reason=doubt)


def worth(problem: RoadProblem, place: Cell | Edge) -> int:
    """Its points; for a market, if it were the only new one."""
    fame, money = problem.weights
    if isinstance(place, Edge):
        return place.amount("fame") * fame + place.amount("money") * money
    site = problem.province.sites.get(place)
    return site.fame * fame if isinstance(site, Building) else problem.sales([place]) * money


def say_place(problem: RoadProblem, place: Cell | Edge) -> str:
    """As the subject of a sentence."""
    if isinstance(place, Edge):
        return say_source(e.edge_source(place))
    site = problem.province.sites[place]
    name = say_name(site.kind) if isinstance(site, Building) else market_name(site.goods)
    return trc("subject", "the {site} at {cell}", site=name, cell=place)


def prizes(problem: RoadProblem, prospects: Prospects) -> list[tuple[Cell | Edge, Fraction]]:
    """What may be reached and scores, with its odds. What adds most to the mean comes first."""
    found = [(place, odds) for place, odds in prospects.reached.items() if worth(problem, place)]
    return sorted(found, key=lambda pair: (-pair[1] * worth(problem, pair[0]), str(pair[0])))


def say_reach(problem: RoadProblem, prospects: Prospects) -> str:
    places = [
        f"{say_place(problem, place)} ({odds(chance)})"
        for place, chance in prizes(problem, prospects)[:_NAMED]
    ]
    if not places:
        return tr("Nothing that scores comes within reach.")
    return tr("Best prizes, with the odds of reaching them: {places}.", places=listing(places))


def reply_passage(
    problem: RoadProblem, line: Sequence[Move], reply: Reply, proved: bool
) -> Passage:
    face, moves = reply.move.piece, [*line, Outcome("roll", reply.move.piece), reply.move]
    steps = [step.text for step in problem.narrate(moves) if step.move == len(moves) - 1]
    if problem.rolls == 1 and proved:
        total = tr("The score is then {n}.", n=int(reply.value))
    elif proved:
        total = tr("The whole score is then {mean:.2f} on average.", mean=float(reply.value))
    else:
        least = int(100 * reply.value) / 100
        total = tr("The whole score is then at least {mean:.2f} on average.", mean=least)
    heading = f"{capital(say_name(face))} ({odds(reply.probability)})"
    return Passage(heading, say_move(reply.move), steps, total)


def replies_section(
    problem: RoadProblem, line: Sequence[Move], replies: Mapping[str, Reply], proved: bool
) -> Section:
    rows = [reply_passage(problem, line, reply, proved) for reply in replies.values()]
    return Section(tr("What to do with the next roll"), rows)

"""The rules that the page cannot play, each by the key that switches it on."""

from collections.abc import Iterator

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position
from kibitz.games.core.words import listing, quoted
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.names import ALIKE, DIFFERENT
from kibitz.games.rajas.rules.province import ONE_OF, PER, Market, Province
from kibitz.games.touria.rules.edition import Edition as Box
from kibitz.games.touria.rules.names import ANY
from kibitz.puzzles.generate.generating import Edition


def check_edition(edition: Edition) -> None:
    if keys := listing(dict.fromkeys(_of_edition(edition))):
        raise KibitzError(
            tr(
                "the page cannot play the edition {edition}, since it has no rules for {keys};"
                " `kibitz daily --edition` prints puzzles on it",
                edition=quoted(edition.name),
                keys=keys,
            )
        )


def check_position(position: Position) -> None:
    if edition := getattr(position, "edition", None):
        check_edition(edition)
    elif isinstance(position, RoadProblem) and (
        keys := listing([*_markets(position.province), *["rolls"] * bool(position.rolls)])
    ):
        raise KibitzError(
            tr("the page has no rules for {keys}; leave that out of the file", keys=keys)
        )


def _of_edition(edition: Edition) -> Iterator[str]:
    if isinstance(edition, Box):
        yield from (f"orders.{s.gold}: {ANY}" for s in edition.stacks if ANY in sum(s.tiles, ()))
        for item in edition.items:
            keys = ("turns", "rerolls", "flight", "repeats", "manual", "elixirs")
            yield from (f"items.{item.name}: {key}" for key in keys if getattr(item, key))
            yield from [f"items.{item.name}: {ANY}"] * (ANY in dict(item.pay + item.gain))
    else:
        yield from _markets(edition.province)
        parts = (what for prize in edition.prizes for what, _ in prize)
        yield from (what for what in parts if what in ("sail", ONE_OF, PER))


def _markets(province: Province) -> Iterator[str]:
    goods = {site.goods for site in province.sites.values() if isinstance(site, Market)}
    return (f'market = "{kind}"' for kind in (ALIKE, DIFFERENT) if kind in goods)

"""The words for a puzzle's data: its kind, themes, date and score."""

from kibitz.games.core.language import marktrc, tr, trc
from kibitz.games.core.position import Position, Problem
from kibitz.solver.core.solution import say_value

# The names are data, and are listed here so that Babel finds them.
_KINDS = (
    marktrc("kind of puzzle", "race"),
    marktrc("kind of puzzle", "roads"),
    marktrc("kind of puzzle", "combo"),
    marktrc("kind of puzzle", "duel"),
)
_THEMES = (
    marktrc("theme", "black-on-purpose"),
    marktrc("theme", "paid-detour"),
    marktrc("theme", "dragon-heart"),
    marktrc("theme", "quiet-turn"),
    marktrc("theme", "purple-double"),
    marktrc("theme", "sword-turn"),
    marktrc("theme", "joust"),
    marktrc("theme", "flight"),
    marktrc("theme", "fairy-gift"),
    marktrc("theme", "lucky-pair"),
    marktrc("theme", "pass-a-piece"),
    marktrc("theme", "long-haul"),
    marktrc("theme", "fork"),
    marktrc("theme", "side-prize"),
    marktrc("theme", "two-markets"),
    marktrc("theme", "two-fronts"),
    marktrc("theme", "edge-run"),
    marktrc("theme", "sail-back"),
    marktrc("theme", "upgrade-first"),
    marktrc("theme", "full-tent"),
    marktrc("theme", "palace-row"),
    marktrc("theme", "slow-start"),
    marktrc("theme", "chain"),
    marktrc("theme", "stock-up"),
    marktrc("theme", "market-road"),
    marktrc("theme", "hold-back"),
    marktrc("theme", "snatch"),
    marktrc("theme", "far-away"),
    marktrc("theme", "turn-away"),
    marktrc("theme", "first-home"),
    marktrc("theme", "tie-break"),
    marktrc("theme", "hate-draft"),
    marktrc("theme", "bonus-chain"),
    marktrc("theme", "last-road"),
    marktrc("theme", "last-sale"),
    marktrc("theme", "last-voyage"),
)


def say_kind(kind: str) -> str:
    return trc("kind of puzzle", kind)


def say_theme(theme: str) -> str:
    return trc("theme", theme)


def say_date(date: str) -> str:
    """Of one that is written as 2027-01-04."""
    year, month, day = date.split("-")
    return tr("{year}-{month}-{day}", year=year, month=month, day=day)


def say_score(position: Position, value: int) -> str:
    """A duel is won in one turn."""
    return say_value(value, position.unit if isinstance(position, Problem) else "turn")

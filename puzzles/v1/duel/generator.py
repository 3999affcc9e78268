"""Generate and test, for duels."""

import datetime
from collections.abc import Iterable, Iterator
from itertools import islice

from kibitz.games.core.dice import Dice
from kibitz.games.rajas.rules.edition import Edition as Sheet
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.rules.edition import Edition as Box
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.v1 import sheets
from kibitz.puzzles.v1.duel import rajas, rajas_deal, touria, touria_deal
from kibitz.puzzles.v1.duel.rajas import RajasStudy
from kibitz.puzzles.v1.duel.touria import TouriaStudy
from kibitz.puzzles.v1.generator import WEEK, Generated, OnStage
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.race import deal as race

GAMES = ("touria", "rajas")
THEMES = {"touria": touria.THEMES, "rajas": rajas.THEMES}
LEAST_GRADES = {"hate-draft": 3, "bonus-chain": 2, "hold-back": 2}
_PAR = 1  # turn
MAX_DEALT = 4000  # for practice and other editions, which may ask for the impossible

# By grade, the deals in turn: whether you can get there first. Such a proof takes longer.
_FIRSTS = {grade: (False,) * max(1, 2 * grade - 4) + (True,) for grade in range(1, 6)}
_TIES = 5  # one duel of The Dice Charmers in so many is dealt to end level, if karma then wins

Edition = Box | Sheet
Study = TouriaStudy | RajasStudy


def game_of(day: datetime.date) -> str:
    return GAMES[day.toordinal() % len(GAMES)]


def practice_game(seed: int, theme: str | None) -> str:
    return next((game for game in GAMES if theme in THEMES[game]), GAMES[seed % len(GAMES)])


def house(game: str) -> Edition:
    return race.edition_of(None) if game == "touria" else sheets.edition_of(None)


def daily(
    day: datetime.date, calendar: str, edition: Edition | None, oracle: Oracle, on_stage: OnStage
) -> Generated | None:
    """On the house edition the candidates never run out."""
    grade, dice = WEEK[day.weekday()][1], Dice("daily", 1, "duel", day.isoformat(), calendar)
    dealt = _candidates(edition or house(game_of(day)), grade, None, dice, oracle)
    return _first(islice(dealt, MAX_DEALT if edition else None), grade, None, on_stage)


def practice(
    seed: int,
    grade: int | None,
    theme: str | None,
    edition: Edition,
    oracle: Oracle,
    on_stage: OnStage,
) -> Generated | None:
    dice = Dice("practice", 1, "duel", seed, grade or 0, theme or "")
    size = grade or (None if theme else dice.choice(range(1, 6)))
    dealt = _candidates(edition, size, theme, dice, oracle)
    return _first(islice(dealt, MAX_DEALT), size, theme, on_stage)


def _candidates(
    edition: Edition, grade: int | None, theme: str | None, dice: Dice, oracle: Oracle
) -> Iterator[tuple[Touria | Rajas, Study] | None]:
    if isinstance(edition, Box):
        firsts = _FIRSTS[grade or 3] if theme is None else (theme == "first-home",)
        for game in touria_deal.candidates(edition, grade or 3, firsts, dice, oracle):
            yield (game, TouriaStudy(game, oracle)) if game else None
        return
    for dealt in rajas_deal.candidates(edition, dice):
        by_karma = theme == "tie-break" or not dice.below(_TIES)
        close = _made_close(dealt, grade, by_karma, oracle)
        yield (close, RajasStudy(close, oracle)) if close else None


def _made_close(game: Rajas, grade: int | None, by_karma: bool, oracle: Oracle) -> Rajas | None:
    if not rajas_deal.is_small(game):
        return None
    study = RajasStudy(game, oracle)
    if (lead := study.lead()) is None or (grade and study.is_hate_draft != (grade >= 3)):
        return None
    close = rajas_deal.only_just(game, lead, by_karma)
    return close if close and rajas_deal.is_small(close) else None


def _first(
    candidates: Iterable[tuple[Touria | Rajas, Study] | None],
    grade: int | None,
    theme: str | None,
    on_stage: OnStage,
) -> Generated | None:
    """The proof of one key costs most, so it comes last. It is then proved for what was graded."""
    for candidate in candidates:
        on_stage("generated")
        if not candidate or not (study := candidate[1]).is_duel():
            continue
        on_stage("solved")
        if not study.is_tidy() or grade not in (None, found := study.grade(grade)):
            continue
        on_stage("graded")
        if not study.themes or theme not in (None, *study.themes):
            continue
        on_stage("tagged")
        if study.has_one_key():
            on_stage("verified")
            return Generated(candidate[0], _PAR, found, study.themes, tuple(study.line))
    return None

"""Exact chances and closed forms. Importing this module loads sympy."""

from fractions import Fraction

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, takes_lang, tr
from kibitz.games.core.position import Position
from kibitz.games.core.words import Vocabulary
from kibitz.solver.odds import arguments
from kibitz.solver.odds.answer import Odds
from kibitz.solver.odds.break_even import break_even_point, read_worth
from kibitz.solver.rajas.odds.karma import karma, karma_gamble
from kibitz.solver.touria.odds.bag import refill, thief
from kibitz.solver.touria.odds.doors import castle, doors
from kibitz.solver.touria.odds.dragon import dragon, dragon_gamble
from kibitz.solver.touria.odds.finish import finish

__all__ = ["Odds", "break_even", "castle", "doors", "dragon", "finish", "karma", "refill", "thief"]

_UNKNOWNS = Vocabulary(
    marktr("something to find"),
    ("swords", "faces", "karma"),
    {"Schwerter": "swords", "Seiten": "faces"},
)
_OPTIONS = {
    "swords": ("faces", "player"),
    "faces": ("swords", "player"),
    "karma": ("want", "elephant"),
}


@takes_lang
def break_even(
    position: Position | None = None,
    *,
    find: str = "swords",
    sure: Fraction | float | str = "1/2",
    prize: Fraction | float | str = 1,
    swords: int | None = None,
    faces: int | None = None,
    player: str | int | None = None,
    want: str | None = None,
    elephant: str | None = None,
    lang: str | None = None,
) -> Odds:
    """The fewest swords, useful faces or karma with which rolling for `prize` beats `sure`.

    The formula is the point at which the two are level.
    """
    find = arguments.word("find", _UNKNOWNS, find)
    options = {
        "swords": swords,
        "faces": faces,
        "player": player,
        "want": want,
        "elephant": elephant,
    }
    for name, value in options.items():
        if value is not None and name not in _OPTIONS[find]:
            raise KibitzError(
                tr("{name}: this has no part in finding the {find}", name=name, find=find)
            )
    sure, prize = read_worth("sure", sure), read_worth("prize", prize)
    if find == "karma":
        gamble = karma_gamble(position, want or "", elephant)
    else:
        gamble = dragon_gamble(dragon(position, swords=swords, faces=faces, player=player), find)
    return break_even_point(gamble, sure, prize)

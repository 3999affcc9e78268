"""Drawing from Touria's bag: the thief, and a mine's refill."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import sympy
from sympy import binomial

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.german import say_word
from kibitz.games.core.language import takes_lang, tr, trc, trn
from kibitz.games.core.position import Position
from kibitz.games.core.words import listing
from kibitz.games.touria.rules.actions import THIEF_DRAWS
from kibitz.games.touria.rules.hand import Gems, say_goods, sort_gems
from kibitz.games.touria.rules.names import COLOUR_WORDS, COLOURS
from kibitz.games.touria.rules.upkeep import FULL_MINE
from kibitz.games.touria.table.position import Touria
from kibitz.solver.odds import arguments
from kibitz.solver.odds.answer import Odds, exact
from kibitz.solver.touria.odds import situation

n, w, b = sympy.symbols("n w b")  # the gems in the bag: all, wanted and black


@takes_lang
def thief(
    position: Position | None = None, *, want: str, bag: str | None = None, lang: str | None = None
) -> Odds:
    """The chance that the thief offers a wanted colour: `want="red, blue"`."""
    game = situation.game(position)
    gems, wanted = _bag(game, bag), _wanted(want)
    if "black" in wanted:
        raise KibitzError(tr("want: the thief gives only coloured gems, never a black one"))
    if gems.total() == gems["black"]:
        raise KibitzError(tr("the thief's action cannot be done: the bag holds no coloured gem"))
    draws = min(THIEF_DRAWS, gems.total())
    # After nothing but black, the first coloured gem decides.
    misses = binomial(n - w, draws) - binomial(b, draws) * w / (n - b)
    formula, numbers = 1 - misses / binomial(n, draws), _numbers(gems, wanted)
    return Odds(
        tr("The thief offers {colours}", colours=listing(map(say_word, wanted), "or")),
        exact(formula, numbers),
        tr("A new visit.") + f" {_say_bag(gems)}",
        formula,
        numbers,
    )


@takes_lang
def refill(
    position: Position | None = None,
    *,
    want: str = "black",
    bag: str | None = None,
    lang: str | None = None,
) -> Odds:
    """What a mine gets, and the chance that a wanted colour is among it.

    The mine is an empty one, unless the position is in the middle of filling another.
    """
    game = situation.game(position)
    gems, wanted = _bag(game, bag), _wanted(want)
    held: Gems = ()
    colours = listing(map(say_word, wanted), "or")
    subject = tr("An empty mine gets {colours}", colours=colours)
    if game and game.step.name == "refill":
        held, mine = game.board.mines[game.step.mine], game.edition.mines[game.step.mine]
        subject = tr("Mine {mine} gets {colours}", mine=mine, colours=colours)
    if held:
        assumed = tr(
            "It holds {gems} and is the next to be filled.", gems=listing(map(say_word, held))
        )
    else:
        assumed = tr("It is the next to be filled.")
    fillings: dict[Gems, Fraction] = {}
    for drawn, chance in _fillings(gems, held):
        fillings[sort_gems(drawn)] = fillings.get(sort_gems(drawn), Fraction(0)) + chance
    likeliest = sorted(fillings, key=fillings.__getitem__, reverse=True)
    return Odds(
        subject,
        sum((fillings[drawn] for drawn in fillings if set(drawn) & set(wanted)), Fraction(0)),
        f"{assumed} {_say_bag(gems)}",
        None if held else _refill_formula(gems, wanted),
        _numbers(gems, wanted),
        {"+".join(drawn) or "nothing": fillings[drawn] for drawn in likeliest},
        labels={"+".join(drawn): "+".join(map(say_word, drawn)) for drawn in likeliest}
        | {"nothing": trc("refill", "nothing")},
    )


def _fillings(gems: Counter[str], held: Gems) -> Iterator[tuple[Gems, Fraction]]:
    fitting = [gem for gem in COLOURS if gems[gem] and not (gem == "black" and gem in held)]
    if len(held) == FULL_MINE or not fitting:
        yield (), Fraction(1)
        return
    total = sum(gems[gem] for gem in fitting)
    for gem in fitting:
        for more, chance in _fillings(gems - Counter([gem]), (*held, gem)):
            yield (gem, *more), chance * Fraction(gems[gem], total)


def _refill_formula(gems: Counter[str], wanted: list[str]) -> sympy.Expr | None:
    if gems.total() < FULL_MINE or gems.total() == gems["black"]:
        return None
    if "black" in wanted:
        return 1 - binomial(n - w, 2) / binomial(n, 2)
    # A miss starts with another colour; or with black, after which only colours count.
    return 1 - (n - b - w) / n * ((n - w - 1) / (n - 1) + b / (n - b))


def _bag(game: Touria | None, typed: str | None) -> Counter[str]:
    if typed is not None:
        return arguments.tally("bag", COLOUR_WORDS, typed)
    if game:
        return Counter(game.supply.gems + game.step.drawn)
    return Counter(dict(situation.edition(None).bag))


def _wanted(want: str) -> list[str]:
    colours = [arguments.word("want", COLOUR_WORDS, part) for part in arguments.parts("want", want)]
    if not colours:
        raise KibitzError(tr("want: name at least one colour"))
    return list(dict.fromkeys(colours))


def _numbers(gems: Counter[str], wanted: list[str]) -> dict[str, int]:
    return {"n": gems.total(), "w": sum(gems[colour] for colour in wanted), "b": gems["black"]}


def _say_bag(gems: Counter[str]) -> str:
    if not gems.total():
        return tr("The bag is empty.")
    kinds = say_goods(tuple((colour, gems[colour]) for colour in COLOURS if gems[colour]))
    return trn(
        "The bag holds {n} gem: {kinds}.",
        "The bag holds {n} gems: {kinds}.",
        gems.total(),
        kinds=kinds,
    )

"""Little sheets of The Dice Charmers, and combos on them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from kibitz.games.core.dice import Dice
from kibitz.games.ids import forms, small
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.rules.edition import (
    Die,
    Edition,
    PalaceGroup,
    RiverSpace,
    Tent,
    Track,
    sort_dice,
)
from kibitz.games.rajas.rules.province import Building, Market, Prize
from kibitz.games.rajas.rules.roads import reached
from kibitz.games.rajas.rules.sheet import Sheet, blank_sheet
from kibitz.games.rajas.rules.tasks import Work
from kibitz.puzzles.tour.roads import MARKETS, cropped, dealt_province, inner_arms, prize_of
from kibitz.puzzles.tour.trial import ProblemTrial, Trial
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.sheets import roll

_SITES: dict[str, Building | Market] = {
    mark: Building(kind, 0) for mark, kind in small.SHEET_BUILDINGS.items()
}
WIDE = ("halves", "builder", "mogul")  # before the last turn, they open too many lines to follow
_BATCH = 4  # combos on one sheet
_OFFERS = {  # by grade: the dice in each turn
    1: ((3, 2), (3, 3)),
    2: ((3, 3, 2), (3, 3, 3)),
    3: ((4, 3, 3), (3, 3, 3)),
    4: ((4, 3, 3), (4, 4, 3)),
    5: ((4, 3, 3, 3), (3, 3, 3, 3)),
}


def dealt_edition(dice: Dice, chains: int, fame: int = 0, money: int = 0) -> Edition:
    """The more `chains`, the more prizes are bonuses. The tracks' lie just past these marks."""

    def prize() -> Prize:
        return prize_of(dice.choice(small.BONUSES if dice.below(6) < chains else small.POINTS))

    def track(spaces: int, width: int, at: int) -> Track:
        return Track(
            (width,) * spaces,
            ((at, prize_of(dice.choice(small.BONUSES))),) * (dice.below(6) < chains),
        )

    marks = [*"..FFTT", *dice.shuffled(MARKETS)[: dice.below(3)]]
    prizes = [prize() for _ in range(dice.choice((1, 2, 3)))]
    shape = dice.choice(((2, 3), (3, 3), (3, 2)))
    province, residence = dealt_province(shape, marks, _SITES | MARKETS, prizes, dice)
    symbols = small.SYMBOLS[: dice.choice((3, 4, 5))]
    persons = dice.shuffled(forms.PERSONS[1:])
    groups = [persons[:2], persons[2:4]][: dice.choice((0, 0, 1, 1, 2))]
    return Edition(
        name=small.NAME,
        dice=(forms.FACES["purple"], forms.FACES["green"], symbols, forms.PERSONS),
        province=province,
        residence=residence,
        buildings=tuple(small.SHEET_BUILDINGS.values()),
        upgrade_prizes=(prize() * (dice.below(3) == 0), ()),
        prices=tuple(dice.choice(small.PRICES) for _ in forms.GOODS),
        tents=(Tent((2, 2, 2), prize()),) * (dice.below(4) == 0),
        river=tuple(RiverSpace(symbol, prize()) for symbol in symbols),
        palace=tuple(PalaceGroup(tuple(group), (prize(), (), ())) for group in groups),
        karma=(0,) * small.KARMA_BOXES,
        start_karma=0,
        fame=track(small.FAME_SPACES, 2, fame + 2 + dice.below(3)),
        money=track(small.MONEY_SPACES, 1, money + 3 + dice.below(5)),
        way_round=small.WAY_ROUND,
    )


def dealt_sheet(edition: Edition, dice: Dice) -> Sheet:
    """A tent, and each bonus of the palace, lacks little."""
    sold = dice.shuffled((2, dice.choice((1, 2)), dice.below(2))) if edition.tents else [0] * 3
    visited = [group.persons[0] for group in edition.palace if dice.below(3)]
    return blank_sheet(edition)._replace(
        goods=tuple(count + dice.choice((0, 0, 1, 1, 2)) for count in sold),
        sold=tuple(sold),
        levels=tuple(dice.shuffled((1, dice.choice((1, 2))))),
        palace=tuple(int(person in visited) for person in forms.PERSONS),
        river=dice.choice(((), (), (2,))),
    )


def has_use(die: Die, sheet: Sheet) -> bool:
    """A blue die whose space the ship has passed would do nothing."""
    return die.colour != "blue" or small.SYMBOLS.index(die.face) >= sheet.ship


def combos(grade: int, dice: Dice, oracle: Oracle) -> Iterator[Trial | None]:
    while True:
        edition = dealt_edition(dice, 1 + dice.below(2))
        sheet = dealt_sheet(edition, dice)
        for _ in range(_BATCH):
            counts, turns = dice.choice(_OFFERS[grade]), []
            for turn, count in enumerate(counts, 1):
                rolled = (die for die in dict.fromkeys(roll(edition, dice)) if has_use(die, sheet))
                offer = [die for die in rolled if die.face not in WIDE or turn == len(counts)]
                turns.append(sort_dice(offer[:count]))
            combo = Combo(edition, sheet, tuple(turns), Work(), pair_halves=True)
            par = (min(map(len, turns)) > 1 and oracle.optimum(combo)) or 0
            fits = 4 * len(turns) <= par < 2 * small.FAME_SPACES and not _is_greedy(combo, oracle)
            yield ProblemTrial("combo", combo, par, oracle, _pruned) if fits else None


def _is_greedy(combo: Combo, oracle: Oracle) -> bool:
    """Whether a best line scores all that it can in each turn. This only saves time: whichever
    line is looked at, such a combo has no trap, and would fail later."""
    positions = combo.replay(oracle.best_line(combo))
    starts = [position for position in positions if position.turns and not position.work]
    width = [start.sheet.width(combo.edition) for start in starts]
    return all(
        oracle.optimum(replace(start, turns=start.turns[:1])) == after - before
        for start, before, after in zip(starts, width, width[1:], strict=False)
    )


def only(
    edition: Edition, lines: Sequence[tuple[Sheet, Sheet]], dice: Iterable[Die]
) -> tuple[Edition, list[Sheet]]:
    """With no prize but those earned between the start and the end of some line; and each start."""

    def earned(count: Callable[[Sheet], int], goal: int) -> bool:
        return any(count(start) < goal <= count(end) for start, end in lines)

    def track(name: str) -> Track:
        whole: Track = getattr(edition, name)
        kept = (one for one in whole.prizes if earned(attrgetter(name), one[0]))
        return replace(whole, prizes=tuple(kept))

    def visits(group: PalaceGroup) -> Callable[[Sheet], int]:
        return lambda sheet: min(sheet.palace[forms.PERSONS.index(p)] for p in group.persons)

    gains = [reached(edition.province, start.roads, end.roads) for start, end in lines]
    cells, edges = {c for g in gains for c in g.cells}, {e for g in gains for e in g.edges}
    province, _ = cropped(edition.province, cells, edges, "".join(_SITES))
    residence = ((province.residence, inner_arms(province, edition.residence[0][1])),)
    sailed = {space for start, end in lines for space in end.river if space not in start.river}
    shown = [small.SYMBOLS.index(die.face) + 1 for die in dice if die.colour == "blue"]
    length = max(1, *sailed, *shown, *(start.ship for start, _ in lines))
    river = enumerate(edition.river[:length], 1)
    barer = replace(
        edition,
        dice=(*edition.dice[:2], small.SYMBOLS[:length], edition.dice[3]),
        province=province,
        residence=residence,
        upgrade_prizes=(edition.upgrade_prizes[0] * earned(lambda s: min(s.levels), 2), ()),
        tents=edition.tents * earned(lambda sheet: min(sheet.sold), 2),
        river=tuple(space if at in sailed else space._replace(prize=()) for at, space in river),
        palace=tuple(group for group in edition.palace if earned(visits(group), 1)),
        fame=track("fame"),
        money=track("money"),
    )
    counted = [any(person in group.persons for group in barer.palace) for person in forms.PERSONS]
    return barer, [
        start._replace(roads=residence, palace=tuple(map(int.__mul__, start.palace, counted)))
        for start, _ in lines
    ]


def _pruned(combo: Combo, ends: Sequence[Combo]) -> Iterator[Combo]:
    lines = [(combo.sheet, end.sheet) for end in ends]
    edition, sheets = only(combo.edition, lines, (die for dice in combo.turns for die in dice))
    draws = edition.province.sites or edition.province.edges  # or a green die would be idle
    turns = tuple(tuple(d for d in dice if draws or d.colour != "green") for dice in combo.turns)
    if min(map(len, turns)) > 1 and len(edition.province.land) != 1:  # one cell is no choice
        yield replace(combo, edition=edition, sheet=sheets[0], turns=turns)

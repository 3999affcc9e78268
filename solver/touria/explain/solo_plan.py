"""What a solo player hopes for after a line, and what to do either way."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from kibitz.games.core.dice import Dice
from kibitz.games.core.language import marktr, marktrc, tr, trc
from kibitz.games.core.position import Move
from kibitz.games.core.words import listing
from kibitz.games.touria.rules.names import say_item_name, say_place, say_word
from kibitz.games.touria.rules.narrator import say_amount, say_amounts, say_gems, say_mine
from kibitz.games.touria.rules.walking import Stuck, Walk
from kibitz.games.touria.table import flow
from kibitz.games.touria.table.moves import Act, Fly, Go, Keep, Pay, Reroll, Use
from kibitz.games.touria.table.position import Touria
from kibitz.solver.analysis.table.solo import SoloDecision
from kibitz.solver.core.budget import Budget
from kibitz.solver.explain.facts import Branch, Fact
from kibitz.solver.search.compiled import TURN_COST
from kibitz.solver.search.engine import joined
from kibitz.solver.search.network import MARGIN_HEAD
from kibitz.solver.touria.solo.turns import solo_engine

_MOST_CASES = 30  # with more, no further piece of luck is gone through
_MATTERS = 0.1  # turns
_SAMPLES, _NODES = 7, 60
_PLAY_STEPS = 4

_ACTIONS = {
    ("swordmaster", None): marktrc("advice", "take the swords"),
    ("trader", None): marktrc("advice", "fill the order for {order} gold"),
    ("fairy", None): marktrc("advice", "take the {item}"),
    ("fountain", None): marktrc("advice", "get rid of a black gem"),
    ("thief", None): marktrc("advice", "draw"),
    ("dragon", None): marktrc("advice", "roll for a heart"),
    ("goldsmith", "hearts"): marktrc("advice", "trade a pair for hearts"),
    ("goldsmith", "gold"): marktrc("advice", "sell a gem"),
    ("tournament", "hearts"): marktrc("advice", "pay a sword for a heart"),
    ("tournament", "gold"): marktrc("advice", "pay a sword for gold"),
}
_COLOUR_HOPES = {
    "refill": marktr("{mine} gets {results}"),
    "draw": marktr("the thief draws {results}"),
    "roll": marktr("the die shows {results}"),
}


class Luck(NamedTuple):
    """One draw or roll."""

    step: str  # "refill", "order", "draw", "roll" or "restock"
    at: str | int | None = None  # the mine, or the gold of the order


class Case(NamedTuple):
    position: Touria
    seen: frozenset[tuple[Luck, str]]  # each piece of luck, with a result


class Split(NamedTuple):
    hope: str
    holds: Callable[[Case], bool]


def plan(start: Touria, line: Sequence[Move], mean: float, seed: int, budget: Budget) -> list[Fact]:
    positions = start.replay(line)
    if positions[-1].shares:
        return []
    chances = _cases(positions[-1], budget)
    begun = 1 + sum(position.step.name == "walk" for position in positions[1:-1])
    turns, dice = _turns(chances, begun, mean), Dice("plan", seed)

    def side(split: Split | None, holds: bool) -> dict[Case, Fraction]:
        return {case: p for case, p in chances.items() if not split or split.holds(case) == holds}

    def average(cases: dict[Case, Fraction]) -> float:
        return sum(float(p) * turns[case] for case, p in cases.items()) / float(sum(cases.values()))

    def gain(split: Split) -> float:
        """The variance between the two sides, if the hope is the better one by enough."""
        good, bad = side(split, True), side(split, False)
        if not (good and bad) or (gap := average(bad) - average(good)) < _MATTERS:
            return 0
        return float(sum(good.values()) * sum(bad.values())) * gap**2

    split = max(_splits(chances, turns), key=gain, default=None)
    if split is None or not gain(split):
        return [Branch(None, True, Fraction(1), mean, *_usual_play(chances, dice, budget))]
    return [
        Branch(split.hope, holds, sum(cases.values(), Fraction(0)), average(cases), *then)
        for holds in (True, False)
        for cases in [side(split, holds)]
        for then in [_usual_play(cases, dice, budget)]
    ]


def _luck(game: Touria) -> Luck:
    match game.step.name:
        case "refill":
            return Luck("refill", game.edition.mines[game.step.mine])
        case "order":
            return Luck("order", game.edition.stacks[flow.empty_stack(game) or 0].gold)
        case step:
            return Luck(step)


def _cases(position: Touria, budget: Budget) -> dict[Case, Fraction]:
    """The referee's outcomes of the next pieces of luck, with their exact chances."""
    cases = {Case(position, frozenset()): Fraction(1)}
    while pending := [case for case in cases if case.position.at_chance]:
        if len(cases) > _MOST_CASES or (budget.over and len(cases) > 1):
            break
        luck = _luck(pending[0].position)
        while pending := [c for c in cases if c.position.at_chance and _luck(c.position) == luck]:
            for case, chance in [(case, cases.pop(case)) for case in pending]:
                listed: Sequence[Any] = case.position.moves()
                for outcome in listed:
                    later = Case(case.position.play(outcome), case.seen | {(luck, outcome.result)})
                    cases[later] = cases.get(later, 0) + chance * outcome.probability
    return cases


def _turns(chances: dict[Case, Fraction], begun: int, mean: float) -> dict[Case, float]:
    """The network's figures, scaled so that their mean is the search's."""
    engine = solo_engine(next(iter(chances)).position)
    values, _ = engine.evaluate(joined([engine.compiled.encode(c.position) for c in chances]))
    later = dict(zip(chances, (-values[:, MARGIN_HEAD] / TURN_COST).tolist(), strict=True))
    later = {case: max(turns, 0) for case, turns in later.items()}
    expected = sum(float(chance) * later[case] for case, chance in chances.items())
    scale = max(mean - begun, 0) / expected if expected else 0
    return {case: begun + scale * turns for case, turns in later.items()}


def _splits(chances: dict[Case, Fraction], turns: dict[Case, float]) -> Iterator[Split]:
    """For each piece of luck: that it brings one of its best results, or no black."""
    totals: dict[Luck, dict[str, list[float]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
    for case, chance in chances.items():
        for luck, result in sorted(case.seen):
            totals[luck][result][0] += float(chance) * turns[case]
            totals[luck][result][1] += float(chance)
    for luck, results in totals.items():
        ranked = sorted(results, key=lambda result: results[result][0] / results[result][1])
        for count in range(1, len(ranked)):
            yield _one_of(luck, ranked[:count], True)
        if luck.step == "refill":
            yield _one_of(luck, ["black"], False)


def _one_of(luck: Luck, results: list[str], wanted: bool) -> Split:
    seen = {(luck, result) for result in results}
    return Split(_say_hope(luck, results, wanted), lambda c: bool(c.seen & seen) == wanted)


def _say_hope(luck: Luck, results: list[str], wanted: bool) -> str:
    if luck.step == "order":
        tiles = listing((say_gems(result.split("+")) for result in results), "or")
        return tr("the next order for {at} gold asks for {results}", at=luck.at, results=tiles)
    if luck.step not in _COLOUR_HOPES:
        items = listing((say_amount(item, 1) for item in results), "or")
        return tr("the fairy puts out {items}", items=items)
    message = _COLOUR_HOPES[luck.step] if wanted else marktr("{mine} gets no {results}")
    return tr(message, mine=say_mine(str(luck.at)), results=listing(map(say_word, results), "or"))


def _usual_play(
    cases: dict[Case, Fraction], dice: Dice, budget: Budget
) -> tuple[tuple[str, ...], bool]:
    """What a short search does most often in a sample of the cases, and whether it always does."""
    plays, total, listed = Counter[tuple[str, ...]](), sum(cases.values()), list(cases)
    while not plays or (plays.total() < _SAMPLES and not budget.over):
        case = listed[dice.weighted([chance / total for chance in cases.values()])]
        plays[tuple(_play_on(case.position, dice))] += 1
    return plays.most_common(1)[0][0], len(plays) == 1


def _play_on(game: Touria, dice: Dice) -> Iterator[str]:
    """To the end of the next turn, or to the next draw or roll that it depends on."""
    walked, said = False, 0
    while said < _PLAY_STEPS and game.step.name not in ("draw", "roll"):
        if walked and game.step.name in ("walk", "restock", "refill"):
            return
        if game.at_chance:
            listed: Sequence[Any] = game.moves()
            game = game.play(listed[dice.weighted([outcome.probability for outcome in listed])])
            continue
        if game.shares:
            yield trc("advice", "you have the goal")
            return
        decision = SoloDecision(game, None, Budget(workers=1))
        move = decision.choices.option(decision.judge(1, (), _NODES, 0)[0].at).move
        if step := _step(move):
            said += 1
            yield step
        game, walked = game.play(move), walked or isinstance(move, Go)


def _step(move: Move) -> str | None:
    """Without the route and the gems, so that the same play in different cases reads the same."""
    match move:
        case Go(Stuck()):
            return trc("advice", "next turn, only turn a tower")
        case Go(Walk() as walk):
            return trc("advice", "next turn, go to the {place}", place=say_place(walk.to))
        case Fly(to):
            return trc("advice", "fly to the {place}", place=say_place(to))
        case Act(action, step):
            message, item = _ACTIONS[action.place, action.prize], say_item_name(action.item or "")
            said = trc("advice", message, order=action.order, item=item)
            price = say_amount(action.repeat or "purple", 1)
            again = trc("advice", "pay {price} and {action}", price=price, action=said)
            return again if step == "again" else said
        case Keep():
            return trc("advice", "keep the gem that helps most")
        case Pay():
            return trc("advice", "pay that gem for a heart")
        case Reroll():
            return trc("advice", "roll again")
        case Use(items):
            names = say_amounts((item.partition(" (")[0], 1) for item in items)
            return trc("advice", "hand in {items}", items=names)
    return None

"""Each question about odds, against walking the referee's chance steps."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
import sympy

import kibitz
from kibitz import odds
from kibitz.games.core.dice import Dice
from kibitz.games.touria.rules.hand import Hand
from kibitz.games.touria.rules.names import COLOURS
from kibitz.games.touria.table.state import Step
from support.command import run
from support.seeds import seeds
from support.stored import table_of


def table(*hands, **keys):
    start = kibitz.new("touria", seed=1).to_dict()
    seats = zip(("south", "west", "north"), hands, strict=False)
    players = [{"seat": seat, "gold": 0} | hand for seat, hand in seats]
    return kibitz.load(
        start | {"mines": {}, "offer": ["boots", "purse"], "players": players} | keys
    )


def with_bag(position, bag):
    counts = tuple(bag.get(colour, 0) for colour in COLOURS)
    return replace(position, supply=position.supply._replace(bag=counts))


def best_chance(position, verdict):
    """Expectimax, down to where `verdict` says True or False."""

    @cache
    def value(at):
        if (known := verdict(at)) is not None:
            return Fraction(known)
        if at.at_chance:
            return sum(move.probability * value(at.play(move)) for move in at.moves())
        return max(value(at.play(move)) for move in at.moves())

    return value(position)


def check_formula(answer):
    if answer.formula is not None:
        assert sympy.sympify(answer.to_dict()["formula"]).subs(answer.numbers) == answer.value


@pytest.mark.parametrize("swords", [0, 1, 3])
@pytest.mark.parametrize("gems", [[], ["black"], ["red", "red", "blue"], list(COLOURS)])
def test_dragon(swords, gems):
    step = {"name": "action", "place": "dragon"}
    position = table({"swords": swords, "gems": gems}, {}, pawn="dragon", step=step)

    def heart(at):
        return None if at.step.name in ("action", "roll", "dragon") else at.players[0].hand.hearts

    by_hand = 1 - (1 - Fraction(len(set(gems)), 6)) ** (swords + 1)
    assert odds.dragon(position).value == best_chance(position, heart) == by_hand
    assert odds.dragon(swords=swords, faces=len(set(gems))).value == by_hand
    assert odds.dragon(position, player="west").value == 0


BAGS = [
    {"red": 10, "green": 7, "purple": 2, "black": 9},
    {"red": 1, "blue": 1, "black": 6},
    {"red": 1, "black": 1},
    {"red": 1},
    {"green": 4},
]


@pytest.mark.parametrize("bag", BAGS)
@pytest.mark.parametrize("want", ["red", "red, green"])
def test_thief(bag, want):
    step = {"name": "action", "place": "thief"}
    position = with_bag(table({}, {}, pawn="thief", step=step), bag)

    def found(at):
        if at.step.name in ("action", "draw", "keep"):
            return None
        return any(gem in want for gem in at.players[0].hand.gems)

    answer = odds.thief(position, want=want)
    assert answer.value == best_chance(position, found)
    typed = ", ".join(f"{n} {gem}" for gem, n in bag.items())
    assert odds.thief(want=want, bag=typed) == answer


@pytest.mark.parametrize("bag", [*BAGS, {"black": 3}])
@pytest.mark.parametrize("held", [[], ["black"], ["blue"]])
def test_refill(bag, held):
    if held == ["black"] == list(bag):
        bag = bag | {"red": 1}  # or there would be nothing to draw
    step = {"name": "refill", "mine": "m6"}
    position = with_bag(table({}, {}, mines={"m6": held}, step=step), bag)
    ends, waiting = Counter(), [(position, (), Fraction(1))]
    for at, drawn, chance in waiting:
        if at.step.name == "refill":
            waiting += [
                (at.play(m), (*drawn, m.result), chance * m.probability) for m in at.moves()
            ]
        else:
            ends["+".join(sorted(drawn, key=COLOURS.index))] += chance
    for want in (["black"], ["red"], ["red", "green"], ["red", "black"]):
        answer = odds.refill(position, want=", ".join(want))
        assert answer.chances == ends
        assert answer.value == sum(p for gems, p in ends.items() if any(g in gems for g in want))
        check_formula(answer)


@cache
def castle_ends(position):
    """The chance of each (winner, turns ended before), paying first and then using keys."""
    if position.shares:
        return {(position.seats[position.turn], 0): 1}
    moves, ends = position.moves(), Counter()
    for move in moves if position.at_chance else moves[:1]:
        after, ended = position.play(move), 0
        if not after.players[after.turn].in_castle:  # whoever is outside lets the turn go by
            assert len(after.players) == 2
            after, ended = replace(after, turn=1 - after.turn, step=Step("door")), 1
        for (seat, turns), chance in castle_ends(after).items():
            ends[seat, turns + ended] += chance * getattr(move, "probability", 1)
    return ends


def leftovers(dice):
    hand = {good: dice.below(2) for good in ("gold", "swords", "hearts")}
    gems = [gem for gem in ("red", "blue") if dice.below(2)]
    return hand | {"gems": gems, "items": ["key"] * dice.below(2), "in_castle": True}


def some_doors(dice):
    return dice.shuffled(["gold", "swords", "hearts", "red", "green", "blue", "yellow"])[:3]


@pytest.mark.parametrize("seed", seeds(8))
def test_doors(seed):
    dice = Dice("doors", seed)
    position = table(leftovers(dice), {}, doors=some_doors(dice))
    waiting = [at for at in map(position.play, position.moves()) if at.step.name == "demand"]
    for at in [position, *waiting[:1]]:
        turns = {ended + 1: chance for (_, ended), chance in castle_ends(at).items()}
        answer = odds.doors(at)
        assert {int(case.split()[0]): p for case, p in answer.chances.items()} == turns
        assert answer.value == sum(n * chance for n, chance in turns.items())
        check_formula(answer)


@pytest.mark.parametrize("seed", seeds(8))
def test_castle(seed):
    dice = Dice("castle", seed)
    hands = [leftovers(dice) for _ in range(2 + seed % 2)]
    if seed % 4 < 2:  # this one enters on their next turn
        hands[-1] |= {"in_castle": False, "hearts": 7, "gold": 8}
    position = table(*hands, doors=some_doors(dice))
    waiting = [at for at in map(position.play, position.moves()) if at.step.name == "demand"]
    for at in [position, *waiting[:1]]:
        wins = dict.fromkeys(at.seats, 0)
        for (seat, _), chance in castle_ends(at).items():
            wins[seat] += chance
        assert odds.castle(at).chances == wins
        assert odds.castle(at, player=2).value == wins["west"]


def test_the_castle_s_closed_forms():
    assert odds.doors().value == 5
    assert odds.castle().chances == {"player 1": Fraction(5, 9), "player 2": Fraction(4, 9)}
    answers = [odds.doors(leftovers=f"{keys} keys", opened="red") for keys in (0, 1, 3, 7, 12)]
    answers += [odds.castle(leftovers=["nothing"] * 4, player=n) for n in (1, 2, 4)]
    for answer in answers:
        assert answer.formula is not None
        check_formula(answer)


def test_leftovers_are_what_remains_after_the_goal():
    position = table({}, {})
    hand = Hand(hearts=3, gold=9, gems=("red", "black"), items=("key",))
    assert odds.doors(position.at(Step(), hand=hand)).chances == (
        odds.doors(leftovers="2 gold, red, key").chances
    )


def karma_chance(position, wanted, karma):
    """Every way to spend karma. Only the colours matter after a miss, so they key the memo."""
    known = {}

    def value(at, left):
        if at.at_chance:
            return sum(move.probability * value(at.play(move), left) for move in at.moves())
        if left < karma and wanted & set(map(str, at.draft.rerolled)):
            return 1
        key = (left, *(tuple(die.colour for die in d or ()) for d in at.draft[::3]))
        if key not in known:
            rerolls = [move for move in at.moves() if str(move).startswith("karma")]
            known[key] = max((value(at.play(move), left - 1) for move in rerolls), default=0)
        return known[key]

    return value(position, karma)


def second_pick(seed, karma):
    position, dice = kibitz.new("rajas", seed=seed), Dice("karma", seed)
    while position.work or not position.draft.elephant:
        position = position.play(dice.choice(position.moves()))
    typed = position.to_dict()
    typed["players"][position.turn]["karma"] = karma
    return kibitz.load(typed)


@pytest.mark.parametrize("seed", seeds(6))
def test_karma(seed):
    position, dice = second_pick(seed, 2), Dice("want", seed)
    faces = ["blue fish", "blue reed", "green curve", "orange raja", "purple tea+silk"]
    wanted = dice.shuffled(faces)[: 1 + seed % 3]
    want = ", ".join(wanted)
    answer = odds.karma(position, want=want)
    assert answer.value == karma_chance(position, set(wanted), 2)
    assert odds.karma(want=want, karma=2, elephant=position.draft.elephant.colour) == answer
    again, _ = position.play(position.moves()[-1]).deal(dice)
    assert odds.karma(again, want=want).value == karma_chance(again, set(wanted), 1)


@pytest.mark.parametrize("sure", ["1/10", "11/36", "1/2", "3/4", "0.99"])
@pytest.mark.parametrize(
    ("find", "question", "options"),
    [
        ("swords", odds.dragon, {"faces": 1}),
        ("faces", odds.dragon, {"swords": 1}),
        ("karma", odds.karma, {"want": "fish"}),
    ],
)
def test_break_even_is_the_first_number_that_does_better(find, question, options, sure):
    answer = odds.break_even(find=find, sure=sure, **options)
    fewest = int(answer.value)
    assert question(**options, **{find: fewest}).value > Fraction(sure)
    if fewest:
        assert question(**options, **{find: fewest - 1}).value <= Fraction(sure)
    if fewest > 1:
        level = float(answer.formula.subs(answer.numbers))
        gamble, letter = question(**options), {"swords": "s", "faces": "k", "karma": "m"}[find]
        chance = gamble.formula.subs(gamble.numbers | {letter: level})
        assert float(chance) == pytest.approx(float(Fraction(sure)))


def test_break_even_at_the_edges():
    assert odds.break_even(sure=1, faces=6).value is None
    assert odds.break_even(faces=0).value is None
    assert odds.break_even(faces=6).value == 0
    assert odds.break_even(sure=2, prize=4).value == odds.break_even().value == 3


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: odds.dragon(swords=-1), "swords: a whole number"),
        (lambda: odds.dragon(faces=7), "faces: a whole number from 0 to 6"),
        (lambda: odds.dragon(kibitz.new("rajas")), "game 'touria', not 'rajas'"),
        (lambda: odds.dragon(table({}, {}), player="north"), "player: 'north'"),
        (lambda: odds.thief(want="gren"), "did you mean 'green'"),
        (lambda: odds.thief(want="black"), "only coloured"),
        (lambda: odds.thief(want="red", bag="4 black"), "no coloured gem"),
        (lambda: odds.doors(opened="red, red"), "no closed door is left"),
        (lambda: odds.doors(leftovers="2 pears"), "leftovers: 'pears'"),
        (lambda: odds.castle(table({}, {})), "nobody is in the castle"),
        (lambda: odds.castle(leftovers="gold"), "2 to 4 racers"),
        (lambda: odds.karma(kibitz.new("rajas"), want="fish"), "elephant is empty"),
        (lambda: odds.karma(want="blue raja"), "want: 'raja'"),
        (lambda: odds.break_even(sure="1/0"), "sure: a worth"),
        (lambda: odds.break_even(swords=2), "no part in finding the swords"),
    ],
)
def test_bad_input_is_named(ask, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        ask()


def test_the_command(tmp_path):
    listed = run("odds")
    assert listed.returncode == 0
    assert all(name.replace("_", "-") in listed.stdout for name in odds.__all__[1:])
    kibitz.save(table({"swords": 2, "gems": ["red", "blue"]}, {}), tmp_path / "at.toml")
    answer = json.loads(run("odds", "dragon", tmp_path / "at.toml", "--json").stdout)
    assert (answer["value"], answer["formula"]) == ("19/27", "1 - (1 - k/6)**(s + 1)")
    assert run("odds", "dragon", "--faces", 9).returncode == 2


def test_sympy_is_loaded_only_for_an_answer():
    code = "import sys, kibitz.cli; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("leftovers", "turns"),
    [
        ("nothing", Fraction(21, 2)),
        ("9 hearts, 9 gold, 9 swords, 9 red, 9 green, 9 blue, 9 yellow", 1),
    ],
)
def test_the_most_doors_that_an_edition_may_have(leftovers, turns):
    goods = ["hearts", "gold", "swords", "red", "green", "blue", "yellow"]
    doors = [{"royal": True}, *({good: n} for n in (1, 2, 3) for good in goods)][:20]
    game = kibitz.new("touria", 2, 1, edition=table_of("touria-edition") | {"doors": doors})
    assert odds.doors(game, leftovers=leftovers).value == turns

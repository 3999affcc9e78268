"""What a person reads, against the referee.

Steps, plans, purposes, ideas and traps are read back from their English. Any other fact has its
fields checked by `support.explanations` or `support.reasons`, and its figures against those fields.
A false sentence raises AssertionError. Each check returns how many it has passed of each kind.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.touria.table.state import Step
from kibitz.solver.entries import table_entry
from kibitz.solver.explain.stories import Turn
from support import explanations, reasons
from support.duels import holds_goal
from support.explanations import goods_in
from support.sentences import rajas, touria
from support.sentences.reading import cells_in, check_german, numbers_in

# Where a sentence has several figures of one sort, their order matters too.
IN_ORDER = {
    "stock": lambda fact: [fact.money, fact.otherwise],
    "river_left": lambda fact: [fact.spaces, fact.otherwise],
    "upgraded": lambda fact: [fact.level, fact.left, fact.pieces],
    "choice": lambda fact: [fact.move, *[fact.best] * (fact.best > 1)],
}


def _game(position):
    return rajas if position.game.startswith("rajas") else touria


def check_steps(start, line):
    check_german(start.describe(line), start.describe(line, lang="de"))
    return Counter(step=_game(start).check_steps(start, line))


def _values(data):
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in ("text", "worth", "seat")]
    return [one for part in data for one in _values(part)] if isinstance(data, list) else [data]


def check_figures(fact, seats=()):
    """Each chance, number and cell of the sentence is in a field of the fact."""
    text, values = str(fact), _values(fact.to_dict())
    for name in seats:
        text = re.sub(re.escape(name), "", text, flags=re.I)
    shares = [
        Fraction(v) for v in values if isinstance(v, float) or re.fullmatch(r"\d+/\d+", str(v))
    ]
    for some, of in re.findall(r"\b(\d+) in (\d+)", text):
        assert Fraction(int(some), int(of)) in shares, text
    for percent in re.findall(r"(\d+)%", text):
        assert any(abs(100 * share - int(percent)) <= 1 for share in [*shares, 0, 1]), text
    text, words = re.sub(r"\b\d+ in \d+|\d+%", "", text), " ".join(map(str, values))
    known = {*numbers_in(words), *map(int, re.findall(r"\bm(\d+)", words)), *dice_counts(words)}
    assert set(numbers_in(text)) <= known and set(cells_in(text)) <= set(cells_in(words)), text
    assert fact.kind not in IN_ORDER or numbers_in(text) == IN_ORDER[fact.kind](fact), text


def dice_counts(words):
    """'purple tea+tea' is told as 2 tea."""
    return {1 + (a == b) for a, b in re.findall(r"purple (\w+)\+(\w+)", words)}


def check_problem(told, but=()):
    """Of the kinds in `but`, only the figures are checked, against the fields."""
    start, line, game = told.position, told.line, _game(told.position)
    own = ("must",) * (start.game == "rajas-roads")  # CP-SAT would take most of the time
    checked, played = (
        check_steps(start, line) + explanations.verify(told, (*own, *but)),
        start.played(line),
    )
    shown = [text for passage in told.layout.passages for text in passage.steps]
    assert shown == start.describe(line)
    for fact in told.facts:
        if fact.kind in ("plan", "purpose"):
            getattr(game, fact.kind)(start, line, fact)
            checked[f"{fact.kind} in words"] += 1
        elif fact.kind == "idea":
            number = next(iter(numbers_in(fact.words)), 1)
            if fact.theme:
                assert game.IDEAS[fact.theme](played, played[number - 1]), fact.words
            else:
                (does,) = (f.does for f in told.facts if f.kind == "purpose" and f.move == number)
                assert fact.words.endswith(f"({does})")
            checked["idea"] += 1
        elif fact.kind == "trap":
            checked += check_steps(start, fact.line[: fact.move] if game is touria else fact.line)
            game.appeal(played[fact.move - 1].before, fact.line[fact.move - 1], fact.appeal)
            assert fact.value is None or re.search(
                rf" is {fact.value} \w+ instead of {fact.best}\.", str(fact)
            )
            if fact.cause:
                game.setback(start, line, fact.line, fact.cause)
                checked["trap's cause"] += 1
        elif fact.kind in own:
            rajas.builds(start, line, fact)
            checked[fact.kind] += 1
        elif fact.kind not in ("note", "setback"):
            check_figures(fact)
    return checked


def check_advice(analysis):
    start, moves = analysis.position, analysis.moves
    checked = reasons.verify(start, moves) + reasons.verify_outlook(analysis)
    for move in moves:
        steps = move.facts[0].steps
        checked += check_steps(start, steps) + check_steps(start, move.line)
        assert move.steps == tuple(s.text for s in start.narrate(steps) if s.seat == start.mover)
        assert any(fact.kind == "serves" or fact.kind.endswith("hope") for fact in move.facts)
    for fact in (*analysis.outlook, *(fact for move in moves for fact in move.facts)):
        if fact.kind not in ("serves", "plan", "reserves"):  # these are read back in `reasons`
            check_figures(fact, start.seats)
    standing = table_entry(start).story().standing(Turn(start.played(moves[0].facts[0].steps)))
    reasons.GAMES[start.game].standing(standing, reasons.Played(start, moves[0].facts))
    return checked + Counter(standing=1)


def _completed(at, own, others):
    """The lines that have both lists of moves, with luck and passes in between."""
    if not own and not others:
        yield []
        return
    between = at.moves() if at.at_chance else filter(None, [at.passing])
    ways = [*((m, own[1:], others) for m in own[:1]), *((m, own, others[1:]) for m in others[:1])]
    for move, *rest in *ways, *((move, own, others) for move in between):
        with suppress(IllegalMoveError):
            after = at.play(move)
            yield from ([move, *line] for line in _completed(after, *rest))


def _touria_reply(start, tried, fact):
    rival = start.seats.index(fact.player)
    for line in islice(_completed(start, tried, fact.luck + fact.moves), 5000):
        steps, positions = start.narrate(line), start.replay(line)
        texts = iter(step.text for step in steps)
        if holds_goal(positions[-1], rival) and all(text in texts for text in fact.steps):
            own = (step.text for step in steps if step.seat == rival)
            assert all((text in fact.steps) != ("enter the castle" in text.lower()) for text in own)
            held = [at.players[rival] for at in positions if not at.players[rival].in_castle]
            for words, (_, hand, elixirs, *_) in (fact.before, held[0]), (fact.after, held[-1]):
                assert goods_in(words) == Counter(
                    [*hand.gems, *hand.items],
                    hearts=hand.hearts,
                    gold=hand.gold,
                    swords=hand.swords,
                    elixirs=elixirs,
                )
            return check_steps(start, line)
    raise AssertionError(f"no luck lets this happen: {fact}")


def _rajas_reply(start, tried, fact):
    game, rival = start.replay(tried)[-1], start.seats.index(fact.player)
    end = game.replay(fact.moves)[-1]
    before, after, own = (
        at.sheets[seat].width(at.edition)
        for at, seat in ((game, rival), (end, rival), (end, 1 - rival))
    )
    opening, *_, ending = (row.lower().replace(fact.player.lower(), "") for row in fact.rows())
    steps = [text.partition(" The game is over")[0] for text in game.describe(fact.moves)]
    assert list(fact.steps) == steps and numbers_in(opening) == [before]
    assert numbers_in(ending) == ([after] if ending.startswith("both") else [after, own]), ending
    if fact.kind != "threat":
        assert end.over and ("loses" in ending) == (not end.shares[rival]), ending
    return check_steps(game, fact.moves)


def check_duel(told):
    start, checked = told.position, check_steps(told.position, told.line)
    rival, reply = 1 - start.turn, _touria_reply if start.game == "touria" else _rajas_reply
    for fact in told.facts:
        if fact.kind == "threat" and start.game == "touria":
            checked += reply(
                replace(start, turn=rival, board=start.view(rival), step=Step()), (), fact
            )
        elif fact.kind == "threat":
            checked += reply(replace(start, turn=rival), (), fact)
        elif fact.kind in ("reply", "refutation"):
            checked += reply(start, getattr(fact, "tried", told.line), fact)
        elif fact.kind == "real_game":
            check_figures(fact)
        else:  # it has no figures, and rests on the duel's proof
            continue
        checked[fact.kind] += 1
    return checked


def check_puzzle(puzzle, but=()):
    told = puzzle.explain()
    checked = check_duel(told) if puzzle.kind == "duel" else check_problem(told, but)
    return checked + Counter([told.status])

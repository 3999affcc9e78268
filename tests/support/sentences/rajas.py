"""The Dice Charmers' sentences, read back and compared with the events."""

import re
from collections import Counter

import kibitz
from kibitz.games.rajas.rules.choices import asks
from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.rules.grid import SIDE_NAMES, read_cell, write_arms
from kibitz.games.rajas.rules.names import GOODS, PERSONS
from support.sentences.reading import cells_in, claims_in, numbers_in

SIDES = {name: side for side, name in SIDE_NAMES.items()}
PLAIN = ("fame", "money", "karma", *GOODS)
GIFTS = {
    **{what: what for what in (*PLAIN, "straight", "curve", "upgrade", "palace")},
    **{"good": "goods", "pair": "halves", "half": "half", "sale": "sell", "voyage": "sail"},
}
SOURCES = {
    r"(fame|money|river) space (\d+)": lambda kind, at: (kind, int(at), ()),
    r"karma box (\d+)": lambda at: ("karma", int(at), ()),
    r"the (?:sold-out|prize for) tent (\d+)": lambda at: ("tent", int(at), ()),
    r"(?:having every kind of building|the prize for all buildings) at level (\d)": (
        lambda at: ("levels", int(at), ())
    ),
    r"the (?:palace \(|prize for )(\d) visits? each to (.*)": (
        lambda at, names: ("palace", int(at), tuple(re.findall("|".join(PERSONS), names)))
    ),
    r"the raja(?:'s money)?": lambda: ("raja", None, ()),
    r"sales": lambda: ("sale", None, ()),
    r"(?:a bonus of )?your choice": lambda: ("bonus", None, ()),
    r"the (?:edge|prize) (\w+) of (\w+)": (
        lambda side, cell: ("edge", read_cell(cell), (write_arms(SIDES[side]),))
    ),
    r"the target (\w+)": lambda cell: ("target", read_cell(cell), ()),
    r"the (.*market.*) at (\w+)": lambda name, cell: ("market", read_cell(cell), (_buys(name),)),
    r"the (.*) at (\w+)": lambda name, cell: ("building", read_cell(cell), (name,)),
}


def _buys(market):
    return re.search("tea|silk|spice|any|alike|different", market)[0]


def read_source(words):
    words = words[0].lower() + words[1:]
    return next(
        read(*found.groups())
        for pattern, read in SOURCES.items()
        if (found := re.fullmatch(pattern, words))
    )


def read_prize(words):
    """In the order of `flat`."""
    words = re.sub(r"one (sale|voyage) of (?:up to )?(\d+) \w+", r"\2 \1", words)
    found = re.findall(rf"\b(\d+|an?) ({'|'.join(GIFTS)})s?\b", words)
    return [(GIFTS[what], int(n) if n.isdigit() else 1) for n, what in found]


def flat(prize):
    found = []
    for what, amount in prize:
        if what == "one_of":
            found += (part for option in amount for part in flat(option))
        elif what == "per":
            found += (part for part in (("fame", amount.fame), ("money", amount.money)) if part[1])
        else:
            found.append((what, amount))
    return found


def _each(words):
    return [what for what, n in read_prize(words) for _ in range(n)]


def read_die(words):
    colour, face = re.fullmatch(r"the (\w+) die with (?:the )?(.*)", words).groups()
    return Die(colour, "+".join(_each(face)) if colour == "purple" else face)


def find_site(province, words):
    """Its cell, and the sides of which an arm there must have one."""
    kind, cell, (name,) = read_source(words)
    if kind == "edge":
        (side,) = (side for side in SIDE_NAMES if write_arms(side) == name)
        assert (cell, side) in province.edge_at
        return cell, side
    assert province.sites[cell][0] == name
    return cell, 15


def _road(piece, where):
    piece = "halves" if "two" in piece else piece.split()[1]
    places = re.findall(r"in (\w+) to the (\w+)(?: and (\w+))?", where)
    arms = ((read_cell(cell), SIDES[one] + SIDES.get(other, 0)) for cell, one, other in places)
    return [("road", piece, tuple(arms))]


def _prize(source, words):
    return [("prize", read_source(source), *read_prize(words))]


def _nothing(*_):
    return []


READINGS = [
    (r"Take (the \w+ die with .*)", lambda die: [("pick", read_die(die))]),
    (r"Put (the \w+ die with .*) on the (\w+)", lambda die, on: [("put", read_die(die), on)]),
    (
        r"Spend (\d+) karma to roll two dice again: (.*) from the table,"
        r" and (.*) from the elephant",
        lambda n, *dice: [("reroll", *map(read_die, dice)), *[("pay", "karma")] * int(n)],
    ),
    (
        r"The (roll|reroll) shows (.*)",
        lambda what, dice: [(what, die) for die in re.split(", | and ", dice)],
    ),
    (r"Circle (.*)", lambda goods: [("circle", good) for good in _each(goods)]),
    (r"Draw (a \w+|two half roads|only one of the two half roads)(.*)", _road),
    (r"That reaches (.*)", lambda site: [read_source(site)]),
    (r"Sell nothing", lambda: [("pass", "sell")]),
    (r"Sell (.*) for (\d+) money", lambda goods, n: [("sale", int(n), *sorted(_each(goods)))]),
    (r"Together your markets then make (\d+) money more", lambda n: [("sale", int(n))]),
    (
        r"Sail your ship to the next (.*), and mark river space (\d+)",
        lambda s, to: [("sail", s, int(to))],
    ),
    (
        r"Sail your ship (\d) spaces? ahead, and mark river space (\d+)",
        lambda *n: [("sail", *map(int, n))],
    ),
    (
        r"Count back (\d) unmarked spaces?, and mark river space (\d+)",
        lambda *n: [("back", *map(int, n))],
    ),
    (r"Visit the (\w+), and mark a box there", lambda person: [("visit", person)]),
    (r"Upgrade every (.*) to level (\d)", lambda kind, n: [("upgrade", kind, int(n))]),
    (r"With the bonus(?:es)? that (.*) gave", lambda some: [("use", s) for s in _sites(some)]),
    (r"With (?:a bonus|bonuses) in hand", lambda: [("use", None)]),
    (r"Put the other (rerolled) die on the elephant", lambda which: [("put", which)]),
    (r"Put the other die of that (colour) on the elephant", lambda which: [("put", which)]),
    ("Your ship stays", _nothing),
    (r"(?:There is no way to use|End the turn, and do without) (.*)", lambda _: ["let go"]),
    (r"Take (.*)", lambda prize: _prize("your choice", prize)),
    (r"(.*?) gives (.*)", _prize),
    (r"Your sheet has no room for (.*)", lambda lost: [("lose", what) for what in _each(lost)]),
    (r"Do not draw the (\w+)", lambda piece: [("pass", piece)]),
    (r"You cannot (.*)", lambda _: ["cannot"]),
    (r"No such space lies ahead on the river, so your ship stays", lambda: [("waste", "blue")]),
    (r"The (\w+) has no box left, so nothing happens", lambda person: [("waste", person)]),
    (r"In all, this step scores (\d+) points?", lambda n: ["point"] * int(n)),
    (r"Your tracks now cross, so this round is the last", lambda: ["last round"]),
    (r"The game is over: (.*) (?:wins|share the win)", lambda names: re.split(", | and ", names)),
    (r"Final points: (.*)", lambda scores: re.split(", | and ", scores)),
]


def _claims(event, one):
    match event.kind:
        case "put" if one.events[0].kind == "pick":
            rerolled, picked = one.before.draft.rerolled, one.events[0].die
            assert (
                sorted(rerolled) == sorted([picked, event.die])
                if rerolled
                else event.die.colour == picked.colour
            )
            return [("put", "rerolled" if rerolled else "colour")]
        case "pick" | "put" | "visit" | "upgrade" | "reroll" | "road":
            fields = [name for name in event.__match_args__[1:] if name not in ("times", "starts")]
            return [(event.kind, *(getattr(event, name) for name in fields))]
        case "luck":
            return [(event.what, str(event.result))]
        case "pay" if event.what == "karma":
            return [("pay", "karma")] * event.amount
        case "gain" if event.reason in ("die", "merchant", "portuguese", "goods"):
            return [("circle", event.what)] * event.amount
        case "gain":
            return ["point"] * getattr(event, "points", 0)
        case "market":
            return [("market", event.cell, (event.market.goods,))]
        case "target":
            return [("target", event.cell, ())]
        case "sale":
            return [("sale", event.money, *sorted(event.goods))]
        case "sail" if event.by == "die":
            return [("sail", one.before.edition.river[event.to - 1].symbol, event.to)]
        case "sail":
            return [(event.by, event.spaces, event.to)]
        case "prize" if event.source.kind != "sale":
            return [("prize", event.source, *flat(event.prize))]
        case "lose":
            return [("lose", event.what)] * event.amount
        case "pass":
            return [
                "cannot"
                if event.forced and event.task.kind != "sell"
                else ("pass", event.task.kind)
            ]
        case "waste":
            return [("waste", "blue" if event.die.colour == "blue" else event.die.face)]
        case "cross":
            return ["last round"] * (one.after.last_round > one.before.last_round)
        case "end":
            game = one.after
            seats = list(zip(game.seats, game.sheets, game.shares, strict=True))
            scores = (f"{sheet.width(game.edition)} for {name}" for name, sheet, _ in seats)
            return [*scores, *(name for name, _, share in seats if share)]
    return []


def check_steps(start, line):
    """They say all that the events do, and no more. What a prize prints is gained, or is lost."""
    played = start.played(line)
    held = Counter((task, None) for task in start.work.bonuses) if hasattr(start, "work") else {}
    for step in (steps := start.narrate(line)):
        one, said = (
            played[step.move],
            claims_in(re.sub("(gave|in hand):", r"\1.", step.text), READINGS),
        )
        sources = [claim[1] for claim in said if claim[0] == "use"]
        assert ("let go" in said) == any(event.kind == "let_go" for event in step.events)
        assert bool(sources) == any(event.kind == "use" for event in step.events), step
        doubled = sum(event.kind == "use" for event in step.events) > 1
        printed, brought = Counter(), Counter()
        for event in step.events:
            if event.kind == "earn":
                held[event.bonus, event.source] += 1
            elif event.kind == "use":
                some = [s for _, s in held] if None in sources and doubled else sources
                source = [s for s in dict.fromkeys([*sources, *some]) if held[event.bonus, s]]
                assert source, f"no such bonus is in hand: {step.text}"
                held[event.bonus, source[0]] -= 1
            elif event.kind == "prize":
                printed.update({what: n for what, n in event.prize if what in PLAIN})
            elif event.kind in ("gain", "lose"):
                brought[event.what] += event.amount
        assert all(printed[what] == brought[what] for what in PLAIN[:3]) and +printed <= brought
        told = Counter({c: n for c, n in said.items() if c != "let go" and c[0] != "use"})
        assert told == Counter(c for event in step.events for c in _claims(event, one)), step.text
    assert [event for step in steps for event in step.events] == [
        e for p in played for e in p.events
    ]
    return len(steps)


def _of(kind, played):
    return [event for one in played for event in one.events if event.kind == kind]


def scored(played):
    """The points of each source. A prize's gains follow it, though not always at once."""
    found = Counter()
    for one in played:
        sources = []
        for event in one.events:
            if event.kind == "market":
                sources.append(
                    (("sale", event.cell), ("market", event.cell, (event.market.goods,)))
                )
            elif event.kind == "prize" and (event.source.kind != "sale" or not event.source.at):
                sources.append((event.source[:2], event.source))
            elif getattr(event, "points", None) and event.kind == "gain":
                found[dict(sources)[event.reason, event.at]] += event.points
    return found


def check_chief(words, played):
    """'for the fort at e1 (6 points in the turn)'."""
    how, what, points = re.fullmatch(
        r"(for|to sell) (.*) \((\d+) points? in the turn\)", words
    ).groups()
    total = scored(played)
    source = read_source(what if how == "for" else "sales")
    assert total.total() == int(points) and total[source] == max(total.values()), words
    if how == "to sell":
        assert sorted(_each(what)) == sorted(g for sale in _of("sale", played) for g in sale.goods)


def _sites(words):
    """Of a list, each with its points if it has any."""
    parts = re.split(
        r"(?:, | and )(?=the |river |fame |money |karma |having |your |sales|a bonus)", words
    )
    found = (re.fullmatch(r"(.*?)(?: \((\d+) points?\))?", part) for part in parts)
    return Counter({read_source(one[1]): int(one[2] or 0) for one in found})


def _started(one):
    drawn = dict(getattr(one.before, "sheet", one.before).roads)
    return [cell for road in _of("road", [one]) for cell, _ in road.arms if cell not in drawn]


def plan(start, line, fact):
    played = start.played(line)
    if start.game == "rajas-roads":
        (stage,) = fact.stages
        sites = set() if stage == "this line scores nothing" else set(_sites(stage[6:]))
        targets = {("target", cell, ()) for cell in start.missing}
        assert sites == (targets if start.targets else set(scored(played))), stage
        return
    turns = [
        [p for p in played if len(p.after.turns) == n] for n in range(len(start.turns), -1, -1)
    ]
    for stage, turn in zip(fact.stages, filter(None, turns), strict=True):
        first, _, chief = stage.partition(", ")
        assert (
            [read_die(first[5:])] == [p.die for p in _of("pick", turn)]
            if first[:4] == "take"
            else start.work
        )
        check_chief(chief, turn) if scored(turn) or chief else None


def _connects(start, line, number, cell):
    """The roads in which a move drew lead on to the cell, without going back through old ones."""
    old, roads = (dict(getattr(at, "sheet", at).roads) for at in (start, start.replay(line)[-1]))
    seen = [own for own, _ in line[number - 1].arms]
    for here in seen:
        for side in SIDE_NAMES:
            there, back = here.beside(side), side * 4 % 15
            if roads[here] & side and roads.get(there, 0) & back and there not in (*seen, *old):
                seen.append(there)
    return cell in seen


def purpose(start, line, fact):
    played, number = start.played(line), fact.move
    one = played[number - 1]
    for deed in fact.does.split("; "):
        if deed.startswith("reaches the target"):
            assert {cell for _, cell, _ in _sites(deed[8:])} == {*_started(one)} & {*start.targets}
        elif deed.startswith("reaches the"):
            assert _sites(deed[8:]) == scored([one]), deed
        elif deed.startswith(("sells", "upgrades")) or " gives " in deed:
            step = re.sub("^(sell|upgrade)s", lambda verb: verb[1].title(), deed)
            assert {*claims_in(f"{step}.", READINGS)} <= {
                c for e in one.events for c in _claims(e, one)
            }, deed
        elif deed.startswith("lets you"):
            assert deed == f"lets you {asks(one.after.work.now)}"
        else:
            assert {
                "scores nothing itself": not scored([one]),
                "reaches no target itself": not {*_started(one)} & {*getattr(start, "targets", ())},
                "this line has no use for the piece": _of("pass", [one]),
                "this line has no use for the bonuses that are left": _of("let_go", [one]),
            }[deed]
    for clause in filter(None, fact.prepares.split("; ")):
        verb, what, at = re.fullmatch(
            r"(leads to|brings|keep|adds 1 fame to|counts towards) (.*?)"
            r" (?:for the sale on|until|on) move (\d+)",
            clause,
        ).groups()
        later = played[int(at) - 1]
        assert int(at) > number and _prepares(verb, what, start, line, one, later), clause


def _prepares(verb, what, start, line, one, later):
    if verb == "brings":
        got = Counter(e.what for e in _of("gain", [one]) for _ in range(e.amount))
        sold = Counter(good for sale in _of("sale", [later]) for good in sale.goods)
        return Counter(_each(what)) <= got & sold
    if verb == "keep":
        between = start.replay(line)[one.number + 1 : later.number + 1]
        tasks = {e.bonus for e in _of("earn", [one])} & {e.bonus for e in _of("use", [later])}
        return any(
            read_prize(what) == flat([(task.kind, task.options or task.most or 1)])
            and all(task in at.work.bonuses for at in between)
            for task in tasks
        )
    kind, at, names = source = read_source(what)
    markets = [("market", e.cell, (e.market.goods,)) for e in _of("market", [later])]
    targets = [("target", cell, ()) for cell in _started(later)]
    if source not in [*(e.source for e in _of("prize", [later])), *markets, *targets]:
        return False
    if verb == "leads to":
        return _connects(start, line, one.number + 1, at)
    if kind == "building":
        return any(e.building == names[0] for e in _of("upgrade", [one]))
    counts = dict(zip(PERSONS, one.after.sheet.palace, strict=True))
    return any(e.person in names and counts[e.person] >= at for e in _of("visit", [one]))


def setback(start, line, other, cause):
    """What it misses, less what it makes up, is the whole gap."""
    if getattr(start, "targets", ()):
        at = next(n for n, pair in enumerate(zip(line, other, strict=False)) if pair[0] != pair[1])
        assert start.value(other) > start.value(line) and not cells_in(cause)
        assert cause.startswith(f"without the {other[at].piece}") == (not other[at].arms)
        return
    own, theirs = (scored(start.played(moves)) for moves in (line, other))
    clauses = re.split(
        r", (?:and )?(?=scores|makes)", cause.removeprefix("the best line after it ")
    )
    gap = 0
    for clause in clauses:
        if clause.startswith("misses"):
            missed = _sites(clause[7:])
            assert all((own[site], theirs[site]) == (n, 0) for site, n in missed.items()), cause
            gap += missed.total()
        elif less := re.fullmatch(r"scores (\d+) points? for (.*) in place of (\d+)", clause):
            site = read_source(less[2])
            assert (theirs[site], own[site]) == (int(less[1]), int(less[3])), cause
            gap += own[site] - theirs[site]
        else:
            gap -= int(re.fullmatch(r"makes up only (\d+) points? elsewhere", clause)[1])
    assert gap == start.value(line) - start.value(other), cause


def builds(start, line, fact):
    """The cell is closed in the position's file."""
    (cell,), data = map(read_cell, cells_in(str(fact))), start.to_dict()
    rows = [row.split() for row in data["province"]]
    rows[cell.row][cell.column] = "#"
    data["province"] = [" ".join(row) for row in rows]
    data["edges"] = [edge for edge in data.get("edges", ()) if edge["cell"] != str(cell)]
    value = kibitz.solve(kibitz.load(data), workers=1).value
    assert value != start.value(line) and numbers_in(str(fact)) == [value] * (value is not None)


def appeal(before, move, words):
    if getattr(before, "targets", ()):
        (cell,) = map(read_cell, cells_in(words))
        assert cell in before.missing and ("reaches" in words) == (
            cell not in before.play(move).missing
        )
        return

    def most(at):
        return max((at.worth([m]) + most(at.play(m)) for m in at.moves() if at.work), default=0)

    rest = most(before.play(move)) if words.startswith("it can") else 0
    assert numbers_in(words) == [before.worth([move]) + rest], words


def _added(one):
    return _of("road", [one]) and not _started(one)


def _reaches(played, kind):
    return [e for e in _of("prize", played) if e.source.kind == kind]


# Whether a theme holds of the whole line, and of the move that its sentence names.
IDEAS = {
    "pass-a-piece": lambda line, at: _of("pass", [at]) and len(at.before.moves()) > 1,
    "long-haul": lambda line, at: all(
        one.move.arms and not one.before.worth([one.move]) for one in (at, line[at.number + 1])
    ),
    "fork": lambda line, at: any(
        cell.beside(side) in _started(at)
        for one in line[: at.number]
        if _added(one)
        for cell, arms in one.move.arms
        for side in SIDE_NAMES
        if arms & side
    ),
    "side-prize": lambda line, at: _added(at) and _reaches([at], "edge"),
    "two-markets": lambda line, at: len(_of("sale", line)) > 1,
    "two-fronts": lambda line, at: _started(at) and any(map(_started, line[: at.number])),
    "edge-run": lambda line, at: len(_reaches(line, "edge")) > 1,
    "sail-back": lambda line, at: any(e.by == "back" for e in _of("sail", [at])),
    "upgrade-first": lambda line, at: (
        {e.building for e in _of("upgrade", line[: at.number])}
        & {e.source.names[0] for e in _reaches([at], "building")}
    ),
    "full-tent": lambda line, at: _reaches([at], "tent"),
    "palace-row": lambda line, at: _reaches([at], "palace"),
    "slow-start": lambda line, at: (
        not scored(p for p in line if p.after.turns == line[0].after.turns)
    ),
    "chain": lambda line, at: max(Counter(len(p.after.turns) for p in line).values()) > 3,
    "stock-up": lambda line, at: (
        _of("sale", [at]) and any(map(int.__gt__, at.after.sheet.sold, line[0].before.sheet.goods))
    ),
    "market-road": lambda line, at: _of("sale", [at]) and _of("market", [line[at.number - 1]]),
}

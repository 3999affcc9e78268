"""Judging the app's screens by what is drawn, against the referee."""

import random
from collections import Counter

import kibitz
from kibitz.games.core.nouns import noun
from kibitz.games.touria.rules.names import TOWERS

# Controls with nothing to see in them, and choices or words that cannot be seen whole.
# An empty cell, box or mine is a frame on the picture.
UNSEEN = """() => {
  const shown = (one) => one.checkVisibility() && one.getBoundingClientRect().width > 1;
  const all = (selector) => [...document.querySelectorAll(selector)].filter(shown);
  const isDrawn = (svg) => shown(svg) && svg.getBBox().width + svg.getBBox().height > 0;
  const isBlank = (one) => !one.matches(".cell, .box, .mine") && !one.innerText.trim()
    && ![...one.querySelectorAll("svg")].some(isDrawn);
  const isInView = (one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const choices = all(".shape").length ? all(".shape") : all(".table:not(.editing) .choice");
  const named = (what) => (one) => `${what}: ${one.dataset.step ?? one.outerHTML.slice(0, 150)}`;
  const { scrollWidth, clientWidth } = document.documentElement;
  return [
    ...all("button, a").filter(isBlank).map(named("blank")),
    ...[...choices, ...all(".prompt, .bar .tool, .actions .action")].filter((one) => !isInView(one))
      .map(named("out of view")),
    ...choices.filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 24).map(named("tiny")),
    ...all(".rolled small, .shows, .line").filter((one) => one.scrollWidth > one.clientWidth + 1)
      .map(named("cut off")),
    ...[...document.querySelectorAll(".shown .province, .map")]
      .filter((one) => one.offsetHeight < 140).map(named("small")),
    ...(scrollWidth > clientWidth ? ["the page is too wide"] : []),
  ];
}"""
SEEN = """() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const signs = (within) => all("use", within).map((use) => use.href.baseVal.slice(6));
  const count = (one) => [signs(one)[0],
    Number(one.querySelector("b:not(.badge)")?.innerText ?? signs(one).length)];
  const face = (die) => [die.classList[1], signs(die).join("+").replace("river-", "")].join(" ");
  const text = (selector) => document.querySelector(selector)?.innerText;
  return {
    prompt: text(".prompt"), whose: text(".whose"), advised: text(".advice h3"),
    moves: all(".moves .tool").map((one) => one.dataset.key.replace("advised ", "")),
    lit: all(".player").map((one) => getComputedStyle(one).backgroundColor),
    towers: all(".tower").map((one) => [one.classList[1], signs(one)[0],
      one.querySelector(".shows").innerText]),
    die: all(".die").flatMap(signs),
    mines: all(".place:has(.mine)").map(signs),
    hands: all(".touria .player").map((one) => all(".count, .pile", one).map(count)),
    dice: all(".dice > .rolled .pips").map(face), aside: all(".dice .aside .pips").map(face),
    glance: all(".glance .counted").map(count),
    roads: all(".province g:has(> .road:not(.ghost))").map((one) => one.dataset.spot.slice(5)),
    choices: all(all(".shape").length ? ".shape" : ".choice").filter((one) => one.offsetParent)
      .map((one) => one.dataset.step ?? `cell ${one.dataset.cell}`),
  };
}"""
TAP = """(at) => {
  const choices = document.querySelector(".shape") ? ".shape" : ".choice";
  [...document.querySelectorAll(choices)].filter((one) => one.offsetParent)[at].click();
}"""
_ASIDES = {"again": "again", "hand in": "use"} | {f"elixir {n}": "elixir" for n in range(4)}


def asked_about(position, tapped, engines, deals):
    """The position after the passes that need no tap, unless a tap has gone back to one."""
    while position.game == "touria" and position.step.name in ("again", "elixir", "use"):
        first = tapped[0] if tapped else ""
        is_this = first.startswith("elixir") <= (first == f"elixir {position.actor}")
        after = position.play("pass")
        if (_ASIDES.get(first) == position.step.name and is_this) or after.shares:
            break
        if deals if after.at_chance else after.mover in engines:
            break
        position = after
    return position


def _held(player, alone):
    hand = player.hand
    counts = {"hearts": hand.hearts, "gold": hand.gold, "swords": hand.swords}
    counts |= {} if alone else {"elixirs": player.elixirs}
    return counts | Counter(hand.gems) | Counter(f"item-{name}" for name in hand.items)


def _check_touria(seen, position, tapped):
    board = position.view(position.actor)
    for key in tapped:
        board = board.turned(key.split()[1]) if key.startswith("sword ") else board
    faces = {tower: board.shows(position.edition, tower) for tower in TOWERS}
    assert sorted(seen["towers"]) == sorted([t, face, noun(face)] for t, face in faces.items())
    assert seen["die"] == [board.die] and seen["mines"] == [list(gems) for gems in board.mines]
    assert list(map(dict, seen["hands"])) == [_held(p, position.solo) for p in position.players]
    return position.actor


def _check_rajas(seen, position, tapped):
    draft, sheet = position.draft, position.sheets[position.turn]
    assert seen["dice"] == list(map(str, draft.table))
    assert seen["aside"] == [str(die) for die in (*(draft.rerolled or ()), draft.elephant) if die]
    counts = [sheet.fame, sheet.money, sheet.karma_left, *sheet.stock, sheet.ship]
    assert [count for _, count in seen["glance"]] == counts
    assert tapped or sorted(seen["roads"]) == sorted(str(cell) for cell, _ in sheet.roads)
    return position.turn


def check(seen, position, tapped):
    seat = (_check_touria if position.game == "touria" else _check_rajas)(seen, position, tapped)
    name = position.say_seat(seat).lower()
    assert position.mover is None or tapped or name in seen["prompt"].lower()
    if not position.solo:
        assert name in seen["whose"].lower()
        assert seen["lit"].count(seen["lit"][seat]) == 1
        assert not seen["advised"] or name in seen["advised"].lower()
    for move in seen["moves"]:
        position.play(move)


def play_through(user, game, players, seed, most, *, engines=False, advised=1, lang="en"):
    """Random taps, with every screen checked. Every so-manyth one waits for its advice.

    Gives how many screens there were, how many had advice, and how many came after implied passes.
    """
    server, rng, tapped, counts = user.server, random.Random(seed), [], Counter()
    start = kibitz.new(game, players, seed)
    if game == "touria":  # so that swords, repeats and items come early
        table = start.to_dict()
        for player in table["players"]:
            player |= {"swords": 1, "gems": ["red", "blue"]}
        table["players"][0] |= {"items": ["purse"], "gems": ["purple"]}
        start = kibitz.load(table | {"offer": ["boots", "key"]})
    server.put("game", kibitz.Record(start))
    if engines:
        server.against("game", *["easy"] * (players - 1), advice=True)
    user.open("game/game")
    record = kibitz.Record(start)
    for screen in range(most):
        user.wait(".choice:visible, .result")
        stored = server.table("games", "game")["record"]["moves"]
        if len(stored) != len(record.moves):
            record, tapped = record.play(*stored[len(record.moves) :]), []
        if record.position.shares:
            break
        seats = range(1, players) if engines else ()
        position = asked_about(record.position, tapped, seats, engines)
        if position.mover is not None and screen % advised == 0:
            user.wait(".moves li")
        seen = user.page.evaluate(SEEN)
        with kibitz.language(lang):
            check(seen, position, tapped)
        assert user.page.evaluate(UNSEEN) == [], seen["prompt"]
        counts.update(screens=1, advised=bool(seen["moves"]), implied=position != record.position)
        at = rng.randrange(len(seen["choices"]))
        user.page.evaluate(TAP, at)
        tapped.append(seen["choices"][at])
        user.settle()
    return counts

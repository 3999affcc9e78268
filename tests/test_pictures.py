"""The SVG pictures. KIBITZ_REDRAW=1 rewrites those of the manual."""

import os
import random
import re
import subprocess
import sys
import tomllib
from itertools import combinations, pairwise
from math import dist
from pathlib import Path
from xml.etree import ElementTree

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.drawing import page, text
from kibitz.games.loading import example
from kibitz.games.rajas.combo.picture import combo_svg
from kibitz.games.rajas.edition.file import house_text
from kibitz.games.rajas.roads.picture import road_svg
from kibitz.games.rajas.rules.grid import sides_of, write_arms
from kibitz.games.rajas.table import picture as rajas_pictures
from kibitz.games.rajas.table import setup as rajas_setup
from kibitz.games.touria.pictures import icons
from kibitz.games.touria.pictures.edition import edition_svg
from kibitz.games.touria.pictures.road_map import spots
from kibitz.games.touria.race.picture import race_svg
from kibitz.games.touria.rules.names import COLOURS, STANDS, TOWERS
from kibitz.games.touria.table import setup as touria_setup
from kibitz.games.touria.table.picture import table_svg
from support import provinces, races
from support.seeds import seeds

MANUAL = Path(__file__).parent.parent / "docs" / "pictures"
HOSTILE = "<script>alert('x')</script>&\"]]>"
ELEMENTS = {"svg", "title", "desc", "g", "rect", "circle", "path", "text"}
FIRST_TURN = "nw to goldsmith via m3 (blue), fountain, castle, m4 (green); pay 2 blue for hearts"
BEST_ROADS = ["curve d1 SW", "straight b1 EW", "halves a1 ES", "curve a2 NE", "half a1 N"]


def parsed(svg):
    """The picture's tree, once it is seen to be inert, opaque and described."""
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
        assert element.tag in ELEMENTS
        assert not [a for a in element.attrib if re.match("id|class|style|on|.*href", a)]
    title, desc, background = root[:3]
    assert (title.tag, desc.tag, background.tag) == ("title", "desc", "rect")
    assert title.text and desc.text
    assert all(background.get(side) == root.get(side) for side in ("width", "height"))
    for x, y in anchors(root):
        assert 0 <= x <= float(root.get("width")) and 0 <= y <= float(root.get("height"))
    return root


def anchors(element, x=0.0, y=0.0, scale=1.0):
    """Where each text starts, and where each rectangle starts and ends."""
    for step, values in re.findall(r"(translate|scale)\((.*?)\)", element.get("transform", "")):
        first, *rest = map(float, values.split())
        if step == "scale":
            scale *= first
        else:
            x, y = x + first * scale, y + rest[0] * scale
    if element.tag in ("text", "rect"):
        left, top, width, height = (float(element.get(a, 0)) for a in ("x", "y", "width", "height"))
        yield x + left * scale, y + top * scale
        yield x + (left + width) * scale, y + (top + height) * scale
    for child in element:
        yield from anchors(child, x, y, scale)


def having(root, name):
    return root.findall(f".//*[@data-{name}]")


def values(root, name):
    return [element.get(f"data-{name}") for element in having(root, name)]


def words(element):
    return [found.text for found in element.iter("text")]


def read_line(position, notations):
    before = position.replay(notations)[:-1]
    return [at.parse(notation) for at, notation in zip(before, notations, strict=True)]


def random_line(rng, position, most):
    line = []
    while len(line) < most and (moves := position.moves()):
        line.append(rng.choice(moves))
        position = position.play(line[-1])
    return line


def race_picture():
    return race_svg(example(), read_line(example(), [FIRST_TURN]))


def roads_picture():
    problem = example("rajas-roads")
    return road_svg(problem, read_line(problem, BEST_ROADS))


@pytest.mark.parametrize(("name", "draw"), [("race", race_picture), ("roads", roads_picture)])
def test_the_manuals_pictures_are_up_to_date(name, draw):
    file = MANUAL / f"{name}.svg"
    if os.environ.get("KIBITZ_REDRAW"):
        file.write_text(draw(), encoding="utf-8")
    assert file.read_text(encoding="utf-8") == draw(), "redraw it with KIBITZ_REDRAW=1"


@pytest.mark.parametrize("seed", seeds(9))
def test_a_race_has_every_place_and_tower_once_and_a_panel_for_each_turn(seed):
    rng = random.Random(seed)
    race = races.random_race(rng)
    line = random_line(rng, race, seed % 3)
    root = parsed(race_svg(race, line))
    assert sorted(values(root, "place")) == sorted([*STANDS, "tournament", *race.edition.mines])
    assert sorted(values(root, "tower")) == sorted(TOWERS)
    for tower in having(root, "tower"):
        assert words(tower)[2] == race.board.shows(race.edition, tower.get("data-tower"))
    assert values(root, "move") == [str(n + 1) for n in range(len(line))]
    for panel, one in zip(having(root, "move"), race.played(line), strict=True):
        assert " ".join([*one.before.describe(one.move), str(one.move)]) in " ".join(words(panel))


def test_one_turn_shows_its_walk_its_tower_and_its_gems():
    root = parsed(race_picture())
    walk = pairwise(["thief", "mine 3", "fountain", "castle", "mine 4", "goldsmith"])
    assert [step[0].text for step in having(root, "step")] == [f"{a} to {b}" for a, b in walk]
    assert sorted(values(root, "taken")) == ["blue", "green"]
    assert [words(t)[0] for t in having(root, "tower") if "used" in words(t)] == [
        "North-west tower"
    ]


def test_a_flight_is_drawn():
    race = races.race_at("observatory", hand={"gold": 1})
    line = read_line(race, ["to observatory; fly to tournament"])
    assert values(parsed(race_svg(race, line)), "flight") == ["tournament"]


def test_each_gem_colour_has_its_own_shape_and_letter():
    gems = [ElementTree.fromstring(icons.gem(colour).body) for colour in COLOURS]
    assert len({gem.find("path").get("d") for gem in gems}) == len(COLOURS)
    assert len({gem.find("text").text for gem in gems}) == len(COLOURS)


def crowded_race():
    mines = [HOSTILE.replace("(", "").replace(")", ""), *(f"{n}".rjust(40, "W") for n in range(11))]
    ring = [*STANDS, *mines]
    random.Random(0).shuffle(ring)
    edition = races.house_table(
        mines=mines,
        roads=[*map(list, pairwise([*ring, ring[0]])), [ring[0], ring[9]], [ring[4], ring[15]]],
        items={"W" * 40: {"copies": 9, "steps": 1}},
        bag=dict.fromkeys(COLOURS, 99),
        layout={},
    )
    return races.race(
        edition=edition,
        mines={mine: ["red", "black"] for mine in mines},
        offer=["W" * 40],
        hand={"gold": 9999, "gems": list(COLOURS) * 9, "items": ["W" * 40]},
        future={"draws": (list(COLOURS) * 42)[:250]},
    )


def test_a_crowded_race_with_hostile_names_keeps_its_width():
    race = crowded_race()
    root = parsed(race_svg(race, []))
    assert root.get("width") == parsed(race_picture()).get("width")
    assert set(race.edition.mines) <= set(values(root, "place"))
    assert all(dist(a, b) > 12 for a, b in combinations(spots(race.edition).values(), 2))


def test_a_partial_layout_is_kept_and_completed():
    edition = races.race(edition=races.house_table(layout={"castle": [20, 30]})).edition
    assert spots(edition)["castle"] == (20, 30)
    assert all(dist(a, b) > 12 for a, b in combinations(spots(edition).values(), 2))


@pytest.mark.parametrize("seed", seeds(40))
def test_new_roads_are_numbered_as_in_the_line(seed):
    rng = random.Random(seed)
    problem = provinces.random_problem(rng, 8, targets=seed % 4 == 0)
    line = random_line(rng, problem, 8)
    root = parsed(road_svg(problem, line))
    assert values(root, "cell") == [str(cell) for cell in problem.province]
    shown = []
    for badge in having(root, "arms"):
        cell, arms = badge.get("data-arms").split()
        shown += [(int(*words(badge)), cell, arm) for arm in arms]
    assert shown == [
        (count, str(cell), write_arms(side))
        for count, move in enumerate(line, 1)
        for cell, arms in move.arms
        for side in sides_of(arms)
    ]
    if line and not problem.targets:
        assert f"Score {problem.value(line)}" in words(root)


def largest_province():
    return provinces.problem(
        province=["R" + "T" * 11, *["TtaF.#" * 2] * 11],
        roads={"a1": "ES"},
        legend=provinces.LEGEND | {"T": {"building": "<script>&" + "W" * 31, "fame": 99}},
        pieces=["halves"] * 40,
        goods={"tea": [99] * 24},
        targets=["k12"],
        edges=[{"cell": "l1", "side": side, "fame": 99, "money": 99} for side in "NE"],
    )


def test_the_largest_province_fits_and_its_names_stay_text():
    problem = largest_province()
    root = parsed(road_svg(problem, random_line(random.Random(0), problem, 40)))
    assert len(values(root, "cell")) == 144
    assert "<script>&" in having(root, "cell")[1][0].text


def test_text_is_escaped_and_cut_to_its_room():
    hostile = HOSTILE + "\x00\ud800"
    root = parsed(page.document(hostile, "", hostile, text.label(hostile, most=900)))
    assert root[0].text.strip() == HOSTILE
    assert text.label("W" * 40, most=100).width <= 100
    assert text.paragraph("W" * 40 + " and more", 100).width <= 100


def test_an_illegal_line_is_refused():
    with pytest.raises(kibitz.KibitzError, match="move 2"):
        road_svg(example("rajas-roads"), example("rajas-roads").moves()[:1] * 2)


def test_another_process_draws_the_same_bytes(tmp_path):
    race = races.race(edition=races.house_table(layout={}))
    script = (
        "import sys, kibitz; from kibitz.games.touria.race.picture import race_svg;"
        f"sys.stdout.buffer.write(race_svg(kibitz.load({race.to_dict()!r})).encode())"
    )
    other = os.environ | {"PYTHONHASHSEED": "7"}
    drawn = subprocess.check_output([sys.executable, "-c", script], env=other, cwd=tmp_path)
    assert drawn == race_svg(race).encode()


def played(position, seed, steps):
    rng = random.Random(seed)
    for _ in range(steps):
        if moves := position.moves():
            position = position.play(rng.choice(moves))
    return position


def count_marks(element, state):
    return values(element, "mark").count(state)


@pytest.mark.parametrize("seed", seeds(4))
def test_the_dice_charmers_table_shows_the_dice_and_every_sheet(seed):
    edition = ["house", "house-night"][seed % 2]
    game = played(
        rajas_setup.new(2 + seed % 4, Dice(seed), edition), seed, [2000, 97, 150, 0][seed % 4]
    )
    root = parsed(rajas_pictures.table_svg(game))
    dice = [*game.draft.table, game.draft.elephant, *(game.draft.rerolled or ())]
    assert values(root, "die") == [str(die) for die in dice if die]
    for panel, sheet in zip(having(root, "seat"), game.sheets, strict=True):
        assert [count_marks(t, "old") for t in having(panel, "track")] == [sheet.fame, sheet.money]
        sailed = [
            n for n, space in enumerate(having(panel, "river"), 1) if count_marks(space, "old")
        ]
        assert tuple(sailed) == sheet.river
        overlap = sheet.overlap(game.edition)
        assert (f"overlap by {overlap}" if overlap > 0 else f"{-overlap} apart") in words(panel)


@pytest.mark.parametrize("seed", seeds(6))
def test_a_combo_marks_what_its_line_gains(seed):
    rng = random.Random(seed)
    dice = ["green curve", "green halves", "blue turtle", "orange raja", "purple tea+silk"]
    turns = [rng.sample(dice, 2) for _ in range(4)]
    combo = kibitz.load({"game": "rajas-combo", "turns": turns, "sheet": {"fame": 4, "money": 8}})
    combo = played(combo, seed, seed % 2)
    line = random_line(rng, combo, 60)
    root = parsed(combo_svg(combo, line))
    gained = {track.get("data-track"): count_marks(track, "new") for track in having(root, "track")}
    assert gained == combo.details(line)
    told = enumerate(zip(combo.describe(line), line, strict=True), 1)
    assert [" ".join(words(step)) for step in having(root, "step")] == [
        f"{n} {text} {move}" for n, (text, move) in told
    ]
    drawn = {str(count) for count, move in enumerate(line, 1) if getattr(move, "arms", ())}
    assert set(values(root, "move")) == drawn


def crowded_sheet():
    table = tomllib.loads(house_text("house"))
    prize = {"fame": 20, "money": 20, "karma": 2, "sell": 3, "halves": 2}
    table["legend"]["T"] = {"building": "<script>" + "W" * 32}
    table["dice"]["blue"] = ["<script>&"] * 12
    table["money"] = {"spaces": 250, "width": [1, 20] * 125, "bonuses": {"3": prize}}
    return rajas_setup.read_edition(
        table
        | {
            "name": HOSTILE,
            "province": ["TtMRFsaP", *["TtM.FsaP"] * 7],
            "edges": [{"cell": "a1", "side": side, **prize} for side in "NW"],
            "river": [{"symbol": "<script>&", **prize}, {"symbol": "W" * 40}] * 30,
            "karma": [20] * 30,
            "goods": {"tea": [20] * 24, "silk": [1] * 24},
            "tents": [{"tea": 6, "bonus": prize}, {"tea": 1, "silk": 5, "bonus": {}}],
            "upgrades": [prize, {}],
        }
    )


def test_a_crowded_blank_sheet_keeps_its_width():
    house = parsed(rajas_pictures.edition_svg(rajas_setup.new(2, Dice(0)).edition))
    root = parsed(rajas_pictures.edition_svg(crowded_sheet()))
    assert root.get("width") == house.get("width")
    assert HOSTILE in root[0].text
    assert [len(values(root, name)) for name in ("cell", "river", "die")] == [64, 60, 30]


@pytest.mark.parametrize("seed", seeds(6))
def test_the_touria_table_shows_each_seats_holdings_and_view(seed):
    edition = races.random_edition(random.Random(seed)) if seed % 2 else None
    game = played(touria_setup.new(2 + seed % 3, Dice(seed), edition), seed, 40 * seed)
    root = parsed(table_svg(game))
    assert root[0].text == game.prompt
    for at, (panel, player) in enumerate(zip(having(root, "seat"), game.players, strict=True)):
        shown = words(panel)
        assert shown[0] == player.seat
        assert ("on turn" in shown) == (at == game.turn and game.shares is None)
        assert (f"{player.hand.gold} of {game.goal}" in shown) != player.in_castle
        assert shown[-7::2] == [game.view(at).shows(game.edition, tower) for tower in TOWERS]
    assert len(values(root, "door")) == len(game.supply.opened)


def test_a_touria_edition_shows_every_face_and_door():
    edition = crowded_race().edition
    root = parsed(edition_svg(edition))
    faces = {tower.get("data-tower"): tuple(words(tower)[2:]) for tower in having(root, "tower")}
    assert faces == dict(zip(TOWERS, edition.towers, strict=True))
    assert len(values(root, "door")) == len(edition.doors)

"""Following a game, advice, playing the engine and the review, in a browser."""

import random

import pytest

import kibitz

WALK = ("gem m6 purple", "place swordmaster")
BLUNDER = "sw to fountain via m1 (blue), trader, fairy, m2 (green)"
BLUNDER_TAPS = ("gem m1 blue", "gem m2 green", "place fountain")
# The choices that are drawn, but cannot be seen without scrolling.
OUT_OF_SIGHT = """() => [...main.querySelectorAll(".choice")]
  .filter((one) => one.offsetParent && !isInSight(one)).map((one) => one.dataset.step)"""


def test_following_touria_from_the_real_set_up(server, user):
    real = kibitz.new("touria", 2, 1).to_dict()
    user.press(".touria a[href$=follow]")
    user.write("Name of player 1", "<b>Ada</b>")
    user.start("game")
    user.wait(".faults")
    for tower, place in real["towers"].items():
        user.step(f"tower {tower}")
        user.option(place)
    for gold, tile in real["orders"].items():
        user.step(f"order {gold}")
        user.option(tile)
    user.step("die")
    user.option(real["die"])
    user.page.reload()
    piles = {f"place {mine}": gems for mine, gems in real["mines"].items()}
    for spot, things in (piles | {"offer": real["offer"]}).items():
        user.step(spot)
        for thing in things:
            user.choose(f"Add {thing}")
    user.choose("Close this part")
    user.choose("Done")

    user.step(*WALK, "take 2 swords")
    assert "<b>Ada</b>" in user.text(".players")
    real["players"][0]["name"] = "<b>Ada</b>"
    assert server.record("game").start == kibitz.load(real)
    user.choose("Undo")
    assert len(server.moves("game")) == 1
    user.choose("Redo")
    user.choose("Correct the position")
    user.step("player 1")
    user.choose("More: Gold")
    user.choose("Close this part")
    user.choose("Done")
    user.wait(".log")
    ada, west = server.record("game").position.to_dict()["players"]
    assert (ada["swords"], ada["gems"], west["gold"]) == (2, ["purple"], 4)
    user.choose("Step through the game")
    assert user.page.locator(".choice").count() == 0
    user.choose("Back to now")
    assert user.page.locator(".choice").count() > 0


def test_following_the_dice_charmers(server, arrive):
    user = arrive()
    user.open("new/rajas/follow")
    user.start("game")
    for die in kibitz.new("rajas", 2, 1).to_dict()["dice"]:
        user.press(f'[data-step$="{die}"]')
    user.step("pick green halves")
    user.press('[data-cell="c1"]')
    user.press(".shape")
    assert server.record("game").position.to_dict()["players"][0]["roads"].keys() == {"c1"}


def test_advice_and_why_not(server, user):
    server.put("game", kibitz.new("touria", 2, 1))
    user.open("game/game")
    user.wait(".advice li")
    assert user.page.locator(".walked.best").count() == 1 and "%" in user.text(".badge.best")
    assert "to swordmaster" in user.text(".advice li") and "Gains" in user.text(".advice li")
    user.choose("Try another move")
    user.step(*BLUNDER_TAPS)
    user.wait(".verdict h4")
    assert BLUNDER in user.text(".prompt") and "Why not" in user.text(".verdict")
    assert server.moves("game") == []
    user.choose("Close")
    user.choose("Hide advice")
    assert user.page.locator(".advice, .badge").count() == 0


def test_each_sword_button_lies_beside_its_tower(server, arrive):
    server.put("game", kibitz.Record(kibitz.new("touria", 2, 1), ["set south swords +1"]))
    user = arrive()
    user.open("game/game")
    for tower in ("nw", "ne", "se", "sw"):
        face, sword = (
            user.page.locator(f".{tower} {one}").bounding_box() for one in (".face", ".spin")
        )
        gaps = sword["y"] - face["y"] - face["height"], face["y"] - sword["y"] - sword["height"]
        assert 0 <= max(gaps) < 5


def test_advice_improves_until_it_is_stopped(server):
    server.put("game", kibitz.new("rajas", 2, 1))
    search = server.ask("advice/start", name="game", at=0)["search"]
    seen = {"version": 0}
    while seen["version"] < 2:
        seen = server.ask("search/watch", search=search, version=seen["version"])
    server.ask("search/cancel", search=search)
    assert server.result({"search": search})["moves"]
    assert server.ask("search/watch", search=search)["version"] == 2


def test_the_tutor_offers_to_take_a_mistake_back(server, user):
    server.put("start", kibitz.new("touria", 2, 1), "positions")
    user.open("new/touria/play/position/start")
    user.start("game")
    user.step(*BLUNDER_TAPS)
    user.wait("dialog")
    assert "Better: se to swordmaster" in user.text("dialog")
    user.choose("Take it back")
    user.wait('[data-step="gem m6 purple"]')
    assert server.moves("game") == []


@pytest.mark.parametrize(("game", "goal", "lang"), [("touria", 5, "de"), ("rajas", None, "en")])
def test_a_whole_game_against_the_engine(server, arrive, game, goal, lang):
    server.put("game", kibitz.Record(kibitz.new(game, 2, 3, goal=goal)))
    server.against("game", "medium")
    user, rng = arrive("phone", lang), random.Random(1)
    user.open("game/game")
    while True:
        user.wait(".choice:visible, .result")
        if user.page.locator(".result").count():
            break
        shapes = user.page.locator(".shape").count()
        assert shapes or user.page.evaluate(OUT_OF_SIGHT) == []
        choices = ".shape" if shapes else ".choice:visible"
        user.press(f"{choices} >> nth={rng.randrange(user.page.locator(choices).count())}")
    assert server.record("game").position.shares == (0, 1)
    assert user.page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_engine_plays_alone_too(server):
    seats = [{"level": "easy"}]
    server.ask("game/new", title="game", game="touria", seats=seats, follow=False, goal=5)
    while (view := server.ask("game/view", name="game"))["thinking"]:
        server.result(server.ask("game/engine", name="game", revision=view["revision"]))
    assert server.record("game").position.shares == (1,)


def test_a_review_and_trying_again(server, user):
    start = kibitz.new("touria", 2, 1)
    server.put("game", kibitz.Record(start, [BLUNDER, "drop black"]))
    user.open("game/game")
    user.choose("More")
    user.choose("Review the game")
    user.wait(".moment")
    assert user.page.locator(".plot svg:visible").count() == 1 and BLUNDER in user.text(".moment")
    user.choose("Try this position again")
    user.step(*WALK)
    assert server.record("game - A").start == start and len(server.moves("game")) == 2


def test_keys_alone_make_and_undo_a_move(server, arrive):
    server.put("game", kibitz.new("rajas", 2, 1))
    user = arrive("keyboard")
    user.open("game/game")
    for keys, moves in (("a ArrowRight ArrowRight Enter", 1), ("u", 0), ("r", 1)):
        for key in keys.split():
            user.page.keyboard.press(key)
            user.settle()
        assert server.moves("game") == ["pick purple tea+spice"] * moves

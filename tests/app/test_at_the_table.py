"""Following a game, advice, playing the engine and the review, in a browser."""

from itertools import chain, product, takewhile

import pytest

import kibitz
from kibitz.app.levels import LEVELS, engine_move, is_empty

WALK = ("gem m6 purple", "place swordmaster")
BEST_WALK = "se to swordmaster via m6 (purple), observatory"
BLUNDER = "sw to fountain via m1 (blue), trader, fairy, m2 (green)"
BLUNDER_TAPS = ("gem m1 blue", "gem m2 green", "place fountain")
BLUNDER_WORDS = "walk to the fountain past mine 1, the trader, the fairy and mine 2"


def test_following_touria_from_the_real_set_up(server, user):
    real = kibitz.new("touria", 2, 1).to_dict()
    user.press(".touria a[href$=follow]")
    user.write("Name of player 1", "<b>Ada</b>")
    user.start("game")
    for shown in (*real["towers"].values(), *real["orders"].values()):
        user.option(shown)
    user.page.reload()
    user.settle()
    user.page.keyboard.press("Escape")
    assert "Mine 1: not set yet" in user.text(".faults")
    assert user.page.get_by_role("button", name="Done").is_disabled()
    user.step("place m1")
    for thing in (*chain(*real["mines"].values()), *real["offer"]):
        user.choose(f"Add {thing}")
    user.option(real["die"])
    user.choose("Done")
    assert user.taps - 1 == 25  # but for the one that opened the first mine again

    user.step(*WALK, "take 2 swords")
    assert "<b>Ada</b>" in user.text(".players")
    real["players"][0]["name"] = "<b>Ada</b>"
    assert server.record("game").start == kibitz.load(real)
    user.choose("Undo")
    assert len(server.moves("game")) == 1
    user.choose("Redo")
    user.choose("Correct the position")
    assert "as West sees them" in user.text(".picture")
    user.step("player 1")
    user.choose("More: Gold")
    user.choose("Close this part")
    user.choose("Done")
    ada, west = server.record("game").position.to_dict()["players"]
    assert (ada["swords"], ada["gems"], west["gold"]) == (2, ["purple"], 4)
    user.choose("Step through the game")
    user.choose("Hide advice")
    assert user.page.locator(".choice").count() == 0
    user.choose("Back to now")
    assert user.page.locator(".choice").count() > 0


def test_dealing_at_random_deals(server, arrive):
    start = kibitz.load(server.put("game", kibitz.new("touria", 2, 1)))
    user = arrive()
    user.open("game/game")
    for words in ("Correct the position", "Deal at random", "Done"):
        user.choose(words)
    dealt = server.record("game").start
    assert dealt.board != start.board and dealt.players == start.players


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


def test_an_elixir_is_offered_beside_the_next_players_walk(server, arrive):
    server.put("game", kibitz.new("touria", 3, 1))
    user = arrive()
    user.open("game/game")
    user.step(*WALK, "take 2 swords")
    user.wait(".moves li")
    assert user.text(".prompt").startswith("West: tap") and "Best for West" in user.text(".line")
    user.choose("North gives an elixir")
    user.wait(".moves li")
    assert user.text(".prompt").startswith("North may") and "Best for North" in user.text(".line")
    user.press(".tray .choice")
    assert server.moves("game")[2:] == ["pass", "pass", "elixir take 2 swords"]
    user.choose("Undo")
    assert len(server.moves("game")) == 2


def test_advice_that_begins_with_a_sword_shows_the_new_face(server, arrive):
    start = kibitz.new("touria", 2, 1)
    record = kibitz.Record(start, ["set south swords 1"])
    walk = next(move for move in record.position.moves() if str(move).startswith("turn se; se"))
    server.put("game", record.play(walk))
    user = arrive()
    user.open("game/game")
    user.choose("Hide advice")
    user.choose("Step through the game")
    assert user.text(".se .shows") == start.towers["se"] != walk.walk.to
    assert user.text(".se .badge") == f"turn to: {walk.walk.to}"


def test_advice_and_why_not(server, user):
    server.put("game", kibitz.new("touria", 2, 1))
    user.open("game/game")
    user.wait(".moves li")
    assert user.page.locator(".walked.best").count() == 1 and "%" in user.text(".badge.best")
    assert "walk to the swordmaster past mine 6" in user.text(".moves li")
    user.choose("Try another move")
    user.step(*BLUNDER_TAPS)
    user.wait(".verdict h4")
    assert BLUNDER_WORDS in user.text(".dock") and "Why not" in user.text(".verdict")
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


def test_close_moves_are_played_out(server):
    server.put("game", start := kibitz.new("rajas", 2, 1))
    moves = [str(move) for move in start.moves()[:2]]
    search = server.ask("advice/rollout", name="game", at=0, moves=moves)["search"]
    while server.ask("search/watch", search=search)["seconds"] < 0.5:
        pass
    server.ask("search/cancel", search=search)
    assert sorted(one["move"] for one in server.result({"search": search})["moves"]) == sorted(
        moves
    )


def test_the_tutor_offers_to_take_a_mistake_back(server, arrive):
    user = arrive("keyboard")
    server.put("start", kibitz.new("touria", 2, 1), "positions")
    user.open("new/touria/play/position/start")
    user.start("game")
    user.step(*BLUNDER_TAPS)
    user.wait("dialog")
    assert "walk to the swordmaster" in user.text("dialog .best")
    user.choose("Take it back")
    user.wait('[data-step="gem m6 purple"]')
    assert server.moves("game") == []


def test_what_the_engine_did_stays_until_the_player_acts(server, arrive):
    """Of two players, one picks last in a round and first in the next."""
    server.put("game", kibitz.Record(kibitz.new("rajas", 2, 1)))
    server.against("game", "medium", advice=True)
    user = arrive()
    user.open("game/game")
    news = []
    while sum(event.kind == "pick" for step in news for event in step.events) < 2:
        user.press(".rolled.choice:has(.purple), .rolled.choice:has(.blue), .tray .quiet")
        user.wait(".choice")
        record = server.record("game")
        steps = reversed(record.start.narrate(record.moves))
        news = list(takewhile(lambda step: step.seat != 0, steps))
    user.wait(".line")
    assert all(step.text in user.text(".talk") for step in news)


def test_seats_change_in_mid_game_and_only_a_person_resigns(server, arrive):
    server.put("game", kibitz.Record(kibitz.new("rajas", 2, 1), ["pick purple tea+spice"]))
    user = arrive()
    user.open("game/game")
    user.choose("More")
    user.choose("Who plays")
    user.press("""[data-key='seats.levels.1 "easy"']""")
    user.press("dialog .toggle")
    user.choose("Done")
    user.wait(".with-news .choice")
    assert server.table("games", "game")["record"]["app"]["engines"] == {"player 2": "easy"}
    user.choose("More")
    user.choose("Resign")
    assert user.text("dialog .menu") == "Player 1"
    user.choose("Player 1")
    assert server.record("game").position.shares == (0, 1)


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_idles_when_it_is_far_ahead(level):
    """Here any move wins, or nearly."""
    touria = kibitz.Record(
        kibitz.new("touria", 2, 1), ["set south hearts 6; set south gold 40", BEST_WALK]
    ).position
    rajas = kibitz.Record(
        kibitz.new("rajas", 2, 1), ["set 1 fame 30; set 1 money 50", "pick green halves"]
    ).position
    for position, seed in product((touria, rajas), range(4)):
        assert engine_move(position, level, seed, workers=1) != position.passing


def test_a_turn_is_judged_up_to_its_luck():
    start = kibitz.load(kibitz.new("touria", 2, 1).to_dict() | {"pawn": "fairy"})
    at_the_fairy = kibitz.load(start.to_dict() | {"step": {"name": "action", "place": "fairy"}})
    assert not is_empty(at_the_fairy, [at_the_fairy.moves()[0], at_the_fairy.passing])
    assert is_empty(at_the_fairy, [at_the_fairy.passing])


def test_the_engine_plays_alone_too(server):
    seats = [{"level": "easy"}]
    server.ask("game/new", title="game", game="touria", seats=seats, follow=False, goal=5)
    while (view := server.ask("game/view", name="game"))["thinking"]:
        server.result(server.ask("game/engine", name="game", revision=view["revision"]))
    record = server.record("game")
    walks = sum(position.step.name == "walk" for position in record.positions[:-1])
    assert record.position.shares == (1,) and f"in {walks} turns" in view["prompt"]


def test_a_review_and_trying_again(server, arrive):
    user = arrive()
    start = kibitz.new("touria", 2, 1)
    server.put("game", kibitz.Record(start, [BLUNDER, "drop black"]))
    server.against("game", "medium")
    user.open("game/game")
    user.choose("More")
    user.choose("Review the game")
    user.wait(".moment")
    assert user.page.locator(".plot svg:visible").count() == 1
    assert BLUNDER_WORDS in user.text(".moment")
    user.choose("Try this position again")
    user.step(*WALK)
    assert server.record("game - A").start == start and server.moves("game")[0] == BLUNDER
    assert server.table("games", "game - A")["record"]["app"]["engines"] == {"west": "medium"}


def test_practising_a_missed_win(server, arrive):
    duel = kibitz.daily("2027-01-04", "duel")
    server.put("lost", kibitz.Record(duel.position, ["pick purple silk+spice"]))
    user = arrive()
    user.choose("Practise my mistakes")
    user.wait(".moment")
    assert duel.position.describe(duel.solution)[0] in user.page.text_content(".moment details")
    user.choose("Try this position again")
    assert server.record("lost - 1").start == duel.position


def test_a_review_is_saved_with_its_game(server):
    record = kibitz.Record(kibitz.new("rajas", 2, 1))
    server.put("short", record.play(record.position.moves()[0]))
    made = server.result(server.ask("review/start", name="short"))
    server.kill()
    server.start()
    again = server.ask("review/start", name="short")
    assert again["seconds"] == 0 and server.result(again) == made


def test_an_empty_game_says_that_it_has_no_review(server, arrive):
    server.put("game", kibitz.new("rajas", 2, 1))
    user = arrive()
    user.open("review/game")
    user.wait(".trouble")
    assert "nothing to review" in user.text()


def test_keys_alone_make_and_undo_a_move(server, arrive):
    server.put("game", kibitz.new("rajas", 2, 1))
    user = arrive("keyboard")
    user.open("game/game")
    for keys, moves in (("a ArrowRight ArrowRight Enter", 1), ("u", 0), ("r", 1)):
        for key in keys.split():
            user.page.keyboard.press(key)
            user.settle()
        assert server.moves("game") == ["pick purple tea+spice"] * moves

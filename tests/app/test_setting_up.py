"""Positions, problems and boxes, entered in a browser."""

from collections import Counter

import pytest

import kibitz
from support.entering import enter_rajas, mid_game
from support.screens import UNSEEN


def begin(user, game, mode, problem=None):
    user.open(f"new/{game}/{mode}")
    if problem:
        user.option(problem)
    user.start("mine")
    user.wait(".editing")


def answer(user, words="Solve"):
    user.choose("Close this part")
    user.choose(words)
    user.wait(".stepping")
    return user.text(".dock")


def test_a_contradiction_is_marked_where_it_is(server, arrive):
    user = arrive()
    server.put("mine", kibitz.new("touria", 2, 1), "positions")
    user.open("position/mine")
    user.step("player 1")
    for _ in range(4):
        user.choose("Add purple")
    user.choose("Close this part")
    assert "purple" in user.text(".faults") and "West" in user.text(".player.faulty")
    assert user.page.get_by_role("button", name="Best move").is_disabled()
    user.step("player 1")
    user.choose("Remove purple")
    assert "First: Choose the" in answer(user, "Best move")


def test_the_race(server, arrive):
    begin(user := arrive("keyboard"), "touria", "position", "race")
    user.choose("Turn and goal")
    user.write("Hearts and gold for the goal", "2")
    said = answer(user, "Deal the luck and solve")
    assert server.table("positions", "mine")["future"]["draws"]
    turns = kibitz.solve(kibitz.load(server.folder / "positions" / "mine.toml")).value
    assert f"{turns} turn" in said and "proved" in said
    user.choose("Next")
    assert user.page.locator(".walked").count() > 0


def test_any_race_can_be_dealt_again(server):
    for race in (kibitz.example(), *(kibitz.daily(f"2027-01-0{n}").position for n in range(1, 9))):
        table = race.to_dict()
        dealt = server.ask("position/deal", table=table)
        assert dealt["future"] != table["future"] and kibitz.load(table | dealt).moves()


def test_the_solo_game(arrive):
    begin(user := arrive(), "touria", "position", "solo")
    user.step("player 0")
    user.write("Hearts", "7")
    assert "turn" in answer(user)


def test_roads_for_chosen_pieces(server, arrive):
    begin(user := arrive("desktop"), "rajas", "position", "roads")
    user.choose("Pieces")
    user.choose("Add curve")
    said, roads = answer(user), kibitz.load(server.folder / "positions" / "mine.toml")
    assert len(roads.to_dict()["pieces"]) == 4 and f"{kibitz.solve(roads).value} points" in said


def test_roads_with_real_luck(server, arrive):
    begin(user := arrive(), "rajas", "position", "luck")
    user.choose("Rolls to come")
    user.write("Rolls to come", "2")
    assert "on average" in answer(user) and "2 pieces are rolled" in user.text(".picture")


def test_the_combo(server, arrive):
    begin(user := arrive(), "rajas", "position", "combo")
    user.choose("Dice")
    user.choose("Add a turn")
    user.press('[aria-label="Add orange raja"] >> nth=1')
    assert user.page.locator(".held .pips").count() > 1
    said, combo = answer(user), kibitz.load(server.folder / "positions" / "mine.toml")
    assert combo.to_dict()["turns"][1] == ["orange raja"]
    assert f"{kibitz.solve(combo).value} points" in said


def test_a_touria_box_is_entered_trained_on_and_played(server, arrive):
    begin(user := arrive("keyboard"), "touria", "edition")
    user.choose("Map")
    user.choose("Add a mine")
    user.write("Name", "pit")
    user.choose("More: From the left")
    assert "pit" in user.text(".faults")
    user.choose("Draw roads")
    user.step("place castle", "place pit", "place thief")
    user.choose("Close this part")
    user.choose("Train")
    user.choose("3 minutes")
    user.choose("Stop")
    user.wait(".trained")
    user.choose("Play")
    user.start("game")
    user.wait(".choice")
    edition = server.record("game").start.to_dict()["edition"]
    assert "pit" in edition["mines"] and "pit" in user.text(".map")


def test_a_sheet_is_painted_and_used(server, arrive):
    begin(user := arrive("desktop"), "rajas", "edition")
    assert user.page.evaluate(UNSEEN) == []
    user.press('[data-key="part Province"]')
    user.choose("Closed")
    user.step("cell c3")
    user.choose("Close this part")
    user.press('[data-key="part River"]')
    user.step("river 1")
    user.choose("More: Money")
    user.choose("Close this part")
    user.choose("Follow")
    user.start("game")
    user.wait(".tray .choice")
    edition = server.record("game").start.to_dict()["edition"]
    assert edition["province"][2].split()[2] == "#" and edition["river"][0]["money"] == 3


def parts_of(user):
    """Opens each form that has a button."""
    for at in range(user.page.locator('[data-key^="part "]').count()):
        user.press(f'[data-key^="part "] >> nth={at}')
        if user.page.locator(".dock .heading").count():
            yield
            user.press(".dock .heading .tool")


# Each field is typed into as by a user: a tap, the keys, and on to the next.
TYPE_INTO_ALL = """async () => {
  const fields = () => [...document.querySelectorAll(".dock input[type=text]")];
  const wrong = [];
  for (const key of fields().map((one) => one.dataset.key)) {
    const field = fields().find((one) => one.dataset.key === key);
    const text = field.value;
    field.focus();
    field.click();
    if (!field.inputMode) field.select();
    for (const letter of text) {
      document.execCommand("insertText", false, letter);
      await modules["app/page/screen.js"].Page.current.draw();
    }
    if (field.value !== text || document.activeElement !== field) wrong.push([key, field.value]);
    field.dispatchEvent(new Event("change", { bubbles: true }));
    field.blur();
    await null;
    const message = document.querySelector(".message");
    if (!message.hidden) wrong.push(message.innerText);
  }
  return [fields().length, wrong];
}"""


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_every_form_of_a_box_can_be_seen_and_typed_into(server, arrive, game):
    """Typing what is there already, with a redraw after each key, leaves the box as it is."""
    server.ask("edition/new", title="box", game=game)
    before, fields = server.table("editions", "box"), 0
    user = arrive("small", "de")
    user.open("edition/box")
    for _ in parts_of(user):
        assert user.page.evaluate(UNSEEN) == []
        count, wrong = user.page.evaluate(TYPE_INTO_ALL)
        fields += count
        assert wrong == []
    assert fields > 20 and server.table("editions", "box") == before


def test_typing_a_number_replaces_it_and_keeps_the_caret(server, arrive):
    begin(user := arrive(), "rajas", "position")
    user.choose("Close this part")
    assert "To be rolled" in user.text(".dock") and "Best move" not in user.text(".dock")
    user.choose("Tracks")
    user.step("track money")
    for typed, saved in (("14", 14), ("140", 14)):
        user.press(".dock input")
        user.page.keyboard.type(f"{typed}\n")
        user.settle()
        assert server.table("positions", "mine")["players"][0]["money"] == saved
    assert 'from 0 to 120, not "140"' in user.text(".message")
    begin(user, "rajas", "edition")
    user.press('[data-key="part Goods"]')
    for good in ("tea", "silk"):
        user.press(f'[data-key="table.goods.{good}:"]')
        user.page.keyboard.press("End")
        user.page.keyboard.type(" 10", delay=30)
    user.choose("Close this part")
    goods = server.table("editions", "mine")["goods"]
    assert (goods["tea"][-2:], goods["silk"][-2:]) == ([5, 10], [5, 10])


def test_a_mid_game_position_takes_few_taps(server, arrive):
    position = mid_game(seed=1, picks=18)
    user = arrive()
    user.press(".rajas a[href$=position]")
    user.start("mine")
    assert user.page.locator(".adding .pips svg").count() > 21 and user.page.evaluate(UNSEEN) == []
    enter_rajas(user, position)
    assert kibitz.load(server.folder / "positions" / "mine.toml") == position
    assert user.taps <= 60  # with a form for each row and cell, it took 122


def test_a_box_loses_nothing_to_a_change(server, arrive):
    begin(user := arrive(), "rajas", "edition")
    before = server.table("editions", "mine")
    user.press('[data-key="part Province"]')
    for change in ("More: Rows", "Less: Rows", "Less: Columns", "More: Columns"):
        user.choose(change)
    assert server.table("editions", "mine") == before
    user.choose("Close this part")
    user.press('[data-key="part Tracks"]')
    user.write("Space", "9")
    assert '"9" is taken' in user.text(".message") and server.table("editions", "mine") == before
    user.choose("Add a bonus: money")
    assert user.page.evaluate("document.activeElement.innerText").startswith("Bonus on space 1\n")
    user.choose("Close this part")
    user.choose("Dice")
    symbols = "The blue dice's river symbols, with commas"
    user.write(symbols, "Crocodile, fish, crane, shell, reed, turtle")
    assert server.table("editions", "mine")["river"][0]["symbol"] == "Crocodile"
    assert user.page.locator(".faults").count() == 0
    user.write(symbols, "Crocodile, fish, crane, shell, reed, turtle, otter")
    assert f'{symbols}: no river space has "otter"' in user.text(".faults")


def test_a_door_follows_its_item(server, arrive):
    server.ask("edition/new", title="box", game="touria")
    path = server.folder / "editions" / "box.toml"
    path.write_text(path.read_text("utf-8").replace("{hearts = 1},", '{item = "boots"},'), "utf-8")
    user = arrive()
    user.open("edition/box")
    user.choose("Items")
    user.option("boots")
    user.write("Name", "key")
    assert '"key" is taken' in user.text(".message")
    user.write("Name", "skates")
    assert {"item": "skates"} in server.table("editions", "box")["doors"]
    assert user.page.locator(".faults").count() == 0


def test_a_bad_name_is_known_by_its_label(arrive):
    user = arrive()
    user.open("new/touria/follow")
    user.write("Name of player 2", "3")
    user.choose("Start")
    assert user.text(".message").startswith("Name of player 2: ")


def stepped(user, name):
    """Gives the number of each step, once it is on the screen."""
    user.open(f"answer/{name}")
    user.wait(".stepping")
    assert "First: " in user.text(".dock")
    for step in range(user.page.evaluate("document.querySelectorAll('.side li').length") or 1):
        user.page.keyboard.press("ArrowRight")
        user.settle()
        yield step


def test_an_answer_is_drawn_on_the_movers_sheet(server, arrive):
    server.put(
        "mine",
        kibitz.Record(kibitz.new("rajas", 2, 1), ["pick purple tea+spice"]).position,
        "positions",
    )
    user = arrive()
    next(stepped(user, "mine"))
    while not user.page.get_by_label("Next").is_disabled():
        user.page.keyboard.press("ArrowRight")
        user.settle()
    assert user.text(".whose") == "Sheet of Player 2"


def test_an_answer_crosses_out_what_it_has_used_and_sold(server, arrive):
    roads = kibitz.load(kibitz.example("rajas-roads").to_dict() | {"order": "free"})
    server.put("mine", roads, "positions")
    user, used = arrive(), []
    for _ in stepped(user, "mine"):
        now = user.page.locator(".piece.past").all_inner_texts()
        (piece,) = Counter(now) - Counter(used)
        assert piece.replace("halves", "two half") in user.text(".talk")
        used = now
    sold = sum(
        len(e.goods)
        for one in roads.played(kibitz.solve(roads).line)
        for e in one.events
        if e.kind == "sale"
    )
    assert len(used) == len(roads.pieces) and user.page.locator(".price.sold").count() == sold > 0


def test_a_combos_answer_shows_the_part_that_each_move_marks(server, arrive):
    server.put("mine", kibitz.example("rajas-combo"), "positions")
    user, tabs = arrive("small"), set()
    for _ in stepped(user, "mine"):
        tabs.add(tab := user.text(".pane-tabs [aria-pressed=true]"))
        assert ("mark river space" in user.text(".talk p")) <= (tab in ("River", "Palace"))
        assert (
            not user.page.locator(".changed").count()
            or user.page.locator(".changed:visible").count()
        )
    assert len(tabs) > 1

"""Positions, problems and boxes, entered in a browser."""

import kibitz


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


def test_a_contradiction_is_marked_where_it_is(server, user):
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
    assert "Wins about" in answer(user, "Best move")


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


def test_the_combo(server, arrive):
    begin(user := arrive(), "rajas", "position", "combo")
    user.choose("Dice")
    user.choose("Add a turn")
    user.press('[aria-label="Add orange raja"] >> nth=1')
    assert user.page.locator(".held .pips").count() > 1
    said, combo = answer(user), kibitz.load(server.folder / "positions" / "mine.toml")
    assert combo.to_dict()["turns"][1] == ["orange raja"]
    assert f"{kibitz.solve(combo).value} points" in said


def test_a_touria_box_is_entered_trained_on_and_played(server, user):
    begin(user, "touria", "edition")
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
    begin(user := arrive(), "rajas", "edition")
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


def test_every_form_opens_in_german(server, arrive):
    user = arrive("desktop", "de")
    for game in ("touria", "rajas"):
        server.ask("edition/new", title=game, game=game)
        user.open(f"edition/{game}")
        for at in range(7):
            user.press(f'[data-key^="part "] >> nth={at}')
            assert user.page.locator(".dock .form :is(button, input, select)").count() > 1
            user.choose("Diesen Teil schließen")

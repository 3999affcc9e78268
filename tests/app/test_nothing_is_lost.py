"""Reloads, kills, second tabs, failed saves, and files coming and going."""

import base64
import shutil
import time
from pathlib import Path

import pytest

import kibitz
from kibitz.app.taps.touria import implies_pass
from support.app import NO_DOUBLE_TAP
from support.in_process import command

STORED = Path(__file__).parents[1] / "release" / "stored"
BEST_WALK = "se to swordmaster via m6 (purple), observatory"
WALK = ("gem m6 purple", "place swordmaster")


def trash_it(server, name):
    listed = next(one for one in server.ask("home")["games"] if one["name"] == name)
    server.ask("file/delete", folder="games", name=name, revision=listed["revision"])


def bring(server, name, text):
    return server.ask("file/import", name=name, content=base64.b64encode(text.encode()).decode())


def test_a_kill_in_mid_game(server, arrive):
    server.put("game", kibitz.new("touria", 2, 1))
    user = arrive()
    user.open("game/game")
    user.step(*WALK)
    server.kill()
    user.press(".tray .choice")
    assert "cannot be reached" in user.text(".message")
    server.start()
    user.press(".tray .choice")
    assert user.page.locator(".message").is_hidden()
    user.choose("Undo")
    user.open("")
    user.press(".files a")
    user.wait(".land")
    user.choose("Redo")
    assert server.moves("game") == [
        "se to swordmaster via m6 (purple), observatory",
        "take 2 swords",
    ]


def test_a_second_tab_overwrites_nothing(server, arrive):
    server.put("game", kibitz.new("rajas", 2, 1))
    first, second = arrive(), arrive("desktop")
    for user in (first, second):
        user.open("game/game")
        user.page.evaluate("modules['app/page/screen.js'].Page.current.onReturn = () => {}")
    first.step("pick purple tea+spice")
    second.step("pick blue lotus")
    assert "changed elsewhere" in second.text(".message")
    assert server.moves("game") == ["pick purple tea+spice"]
    second.step("pick blue lotus")
    assert server.moves("game") == ["pick purple tea+spice", "pick blue lotus"]


def test_two_tabs_on_one_box_keep_both_versions(server, arrive):
    server.ask("edition/new", title="box", game="touria")
    users = {"More: Red": arrive(), "More: Blue": arrive("desktop")}
    for user in users.values():
        user.open("edition/box")
        user.choose("Gems and die")
    for words, user in users.items():
        user.choose(words)
    assert "saved as box 2" in user.text(".message")
    bags = [server.table("editions", name)["bag"] for name in ("box", "box 2")]
    assert [(bag["red"], bag["blue"]) for bag in bags] == [(11, 10), (10, 11)]


def test_a_failed_save_is_shown(server, arrive):
    server.put("game", kibitz.new("rajas", 2, 1))
    user = arrive()
    user.open("game/game")
    (lock := server.folder / ".lock").mkdir()
    user.step("pick blue lotus")
    assert "cannot be written" in user.text(".message") and server.moves("game") == []
    lock.rmdir()
    user.step("pick blue lotus")
    assert server.moves("game") == ["pick blue lotus"]


def test_import_and_export_keep_a_game_whole(server, arrive, tmp_path):
    user = arrive("desktop")
    (bad := tmp_path / "bad.toml").write_text('game = "touria"\ngoal = ?\n')
    user.page.set_input_files("input[type=file]", bad)
    user.wait(".message:not([hidden])")
    assert "bad.toml" in user.text(".message") and "line 2" in user.text(".message")
    user.page.set_input_files("input[type=file]", STORED / "touria-record.toml")
    user.wait(".land")
    user.choose("More")
    with user.page.expect_download() as download:
        user.choose("Export the file")
    assert kibitz.load_record(download.value.path()) == kibitz.load_record(
        STORED / "touria-record.toml"
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", ["touria-race", "rajas-roads", "rajas-combo"])
def test_a_problem_is_imported_as_windows_saves_it(server, tmp_path, kind, encoding):
    kibitz.save(kibitz.example(kind), path := tmp_path / "a.toml")
    content = path.read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    made = server.ask("file/import", name="a.toml", content=base64.b64encode(content).decode())
    assert made == {"folder": "positions", "name": "a"}
    assert kibitz.load(server.folder / "positions" / "a.toml") == kibitz.example(kind)


def test_comments_and_deleted_files_go_to_the_trash(server):
    path = server.put("game", kibitz.new("rajas", 2, 1))
    path.write_text(mine := f"# Friday at the club\n{path.read_text('utf-8')}", "utf-8")
    (listed,) = server.ask("home")["games"]
    revision = server.ask("game/view", name="game")["revision"]
    server.ask("game/play", name="game", revision=revision, move="pick blue lotus")
    assert (
        server.post("file/delete", folder="games", name="game", revision=listed["revision"])[0]
        == 409
    )
    trash_it(server, "game")
    trash = server.folder / "trash" / "games"
    assert (trash / "game.toml").read_text("utf-8") == mine
    assert len(kibitz.load_record(trash / "game 2.toml").moves) == 1


def test_a_damaged_file_is_listed_and_says_what_is_wrong(server, arrive):
    server.put("game", kibitz.new("rajas", 2, 1)).write_text('game = "rajas"\nturn = ?\n')
    user = arrive()
    user.press(".files a")
    user.wait(".trouble")
    assert "line 2" in user.text(".trouble")


def test_a_game_is_one_file(server):
    """Even one of the first release, whose settings lay apart."""
    shutil.copytree(STORED.parent / "app-folder", server.folder, dirs_exist_ok=True)
    exported = server.request("GET", "/files/games/Friday")[1]
    before = server.ask("game/view", name="Friday")
    assert before["tutor"] and before["deals"] and before["can_redo"]
    assert [player["level"] for player in before["scene"]["players"]] == [None, "medium"]
    trash_it(server, "Friday")
    for text in (exported, (server.folder / "trash" / "games" / "Friday.toml").read_text("utf-8")):
        assert server.ask("game/view", name=bring(server, "Friday.toml", text)["name"]) == before
        trash_it(server, "Friday")


def test_a_command_keeps_the_engines_seat(server):
    path = server.put("game", kibitz.Record(kibitz.new("rajas", 2, 1)))
    server.against("game", "hard")
    assert command("play", str(path), "pick blue lotus", "set 2 name Bo").status == 0
    view = server.ask("game/view", name="game")
    assert view["scene"]["players"][1] == {"name": "Bo", "level": "hard"} and view["thinking"]


def test_a_problem_keeps_its_note(server, arrive):
    roads = kibitz.example("rajas-roads")
    record = kibitz.Record(roads, roads.moves()[:1]).note("Ask Bo about the fort")
    bring(server, "mine.toml", server.put("mine", record, "sent").read_text("utf-8"))
    user = arrive()
    user.open("position/mine")
    user.choose("Note")
    assert user.page.locator(".dock input").input_value() == "Ask Bo about the fort"
    user.choose("Close this part")
    user.choose("Pieces")
    user.choose("Add curve")
    saved = kibitz.load_record(server.folder / "positions" / "mine.toml")
    assert (
        saved.notes == {0: "Ask Bo about the fort"} and saved.start.roads == record.position.roads
    )
    assert kibitz.load_record(server.folder / "trash" / "positions" / "mine.toml") == record


def test_the_pencil_closes_in_any_tab(server, arrive):
    server.put("game", kibitz.new("rajas", 2, 1))
    users = arrive(), arrive("desktop")
    for user in users:
        user.open("game/game")
    for user in users:
        user.choose("Correct the position")
    users[0].step("cell c1")
    users[0].press(".shape-button")
    users[0].choose("Close this part")
    for user in reversed(users):
        user.choose("Cancel")
        assert user.page.locator(".rolled.choice").count() == 8
    users[1].step("pick blue lotus")
    assert server.moves("game") == ["pick blue lotus"]


def test_a_lost_request_is_sent_again_and_acts_once(server, arrive):
    server.put("game", kibitz.new("rajas", 2, 1))
    user, seen = arrive(), set()

    def lose_the_first(route):
        """The server acts, and its answer is lost."""
        if route.request.url in seen:
            return route.continue_()
        seen.add(route.request.url)
        route.fetch()
        return route.abort()

    user.page.route("**/api/**", lose_the_first)
    user.open("game/game")
    user.wait(".moves li")
    user.step("pick blue lotus")
    assert server.moves("game") == ["pick blue lotus"] and user.page.locator(".message").is_hidden()
    user.open("review/game")
    user.wait(".lead")
    assert any(url.endswith("search/watch") for url in seen)
    user.page.unroute_all(behavior="ignoreErrors")


def test_a_double_tap_acts_once(server, arrive):
    user = arrive()

    def twice(selector):
        target = user.page.locator(selector).locator("visible=true").first
        target.evaluate(NO_DOUBLE_TAP)
        box = target.bounding_box()
        # The session sends both, so a busy machine cannot set them far apart.
        session, began = user.context.new_cdp_session(user.page), time.time()
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for delay in (0, 0.24):
            for kind in ("mousePressed", "mouseReleased"):
                click = {
                    "type": kind,
                    "button": "left",
                    "clickCount": 1,
                    "timestamp": began + delay,
                }
                session.send("Input.dispatchMouseEvent", at | click)
            user.settle()

    twice(".rajas a[href$=follow]")
    twice("[data-key='new.count 3']")
    user.write("Save it as", "game")
    twice(".primary")
    assert [one["name"] for one in server.ask("home")["games"]] == ["game"]
    twice(".tray .choice")
    assert len(server.moves("game")) == 1
    server.put("game", kibitz.new("rajas", 2, 1))
    user.open("game/game")
    twice('[data-step="pick purple tea+spice"]')
    twice('[data-step="pick green halves"]')
    twice('[data-cell="c1"]')
    twice(".shape")
    assert len(server.moves("game")) == 3
    twice("[aria-label=Undo]")
    assert len(server.moves("game")) == 2
    twice("[aria-label=More]")
    twice("dialog [data-key='Who plays']")
    twice("dialog .toggle")
    assert user.page.locator("dialog input:checked").count() == 1
    twice("dialog [aria-label=Close]")
    twice("[data-key='tool edit']")
    twice("[data-key='pane river']")
    twice('[data-step="river 2"]')
    twice("[data-key=Done]")
    assert server.record("game").position.sheets[1].river == (2,)


def followed(steps):
    """Touria for two, with the first legal step each time that is no pass."""
    record = kibitz.Record(kibitz.new("touria", 2, 1), [BEST_WALK])
    while len(record.moves) < steps:
        position = record.position
        record = record.play("pass" if implies_pass(position) else position.moves()[0])
    return record


def test_an_old_step_is_changed_where_it_was_made(server, arrive):
    """First another gem is drawn, and then an elixir that was forgotten is given."""
    server.put("game", followed(26).note("A long think", 23))
    wanted = server.moves("game")
    user = arrive()
    user.open("game/game")
    user.choose("Hide advice")
    for at, taps in ((20, ["draw green"]), (19, ["elixir 0"])):
        user.press(f"[data-key='log {at}']")
        user.choose("Change this step")
        user.step(*taps)
    wanted[18], wanted[20] = "elixir take 2 swords", "draw green"
    assert server.moves("game") == wanted[:-1]  # the last pass is implied
    assert server.record("game").notes == {23: "A long think"}


def test_later_steps_outlast_another_entry(server, arrive):
    record = followed(20)
    server.put("game", record)
    revision = server.ask("game/view", name="game")["revision"]
    server.ask("game/undo", name="game", revision=revision, to=1)
    user = arrive()
    user.open("game/game")
    user.step("pass")
    assert "later steps are kept" in user.text(".kept")
    user.choose("Play them again")
    entered = [move for move in server.moves("game") if move != "pass"]
    before = [str(move) for move in record.moves if str(move) != "pass"]
    assert len(entered) > 3 and entered == [before[0], *before[2 : len(entered) + 1]]
    assert len(entered) == len(before) - 1 or "It was: " in user.text(".kept")

"""Reloads, kills, second tabs, failed saves, and files coming and going."""

import base64
from pathlib import Path

import pytest

import kibitz

STORED = Path(__file__).parents[1] / "release" / "stored"
WALK = ("gem m6 purple", "place swordmaster")


def test_a_kill_in_mid_game(server, arrive):
    server.put("game", kibitz.new("touria", 2, 1))
    user = arrive()
    user.open("game/game")
    user.step(*WALK)
    server.kill()
    user.press(".tray .choice")
    assert "nothing was saved" in user.text(".message")
    user.page.locator(".spinner").first.wait_for(state="detached")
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
        user.page.evaluate("Page.current.onReturn = () => {}")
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
    revision = server.ask("game/view", name="game")["revision"]
    after = server.ask("game/play", name="game", revision=revision, move="pick blue lotus")
    assert server.post("file/delete", folder="games", name="game", revision=revision)[0] == 409
    server.ask("file/delete", folder="games", name="game", revision=after["revision"])
    trash = server.folder / "trash" / "games"
    assert (trash / "game.toml").read_text("utf-8") == mine
    assert len(kibitz.load_record(trash / "game 2.toml").moves) == 1


def test_a_damaged_file_is_listed_and_says_what_is_wrong(server, arrive):
    server.put("game", kibitz.new("rajas", 2, 1)).write_text('game = "rajas"\nturn = ?\n')
    user = arrive()
    user.press(".files a")
    user.wait(".trouble")
    assert "line 2" in user.text(".trouble")

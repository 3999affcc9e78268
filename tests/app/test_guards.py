"""What the app refuses, asked of a server of the test's own."""

import json
import socket

import pytest

import kibitz
from kibitz.app.calls import App
from kibitz.app.guards import MAX_BODY
from kibitz.app.searches import MAX_RUNNING, MAX_WAITING, BusyError
from support.app import Server
from support.command import run

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:{port}", "Origin": "http://localhost:{port}"}, 200),
        ({"Host": "other.example:{port}"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Host": "other.example@127.0.0.1"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Length": str(MAX_BODY + 1)}, 413),
    ],
)
def test_only_its_own_page_is_answered(server, headers, status):
    sent = JSON | {name: value.format(port=server.port) for name, value in headers.items()}
    assert server.request("POST", "/api/home", "{}", sent)[0] == status


def test_it_listens_on_this_computer_and_loads_nothing_from_elsewhere(server):
    assert server.address == f"http://127.0.0.1:{server.port}/"
    assert "default-src 'self'" in server.request("GET", "/")[2]["Content-Security-Policy"]


def test_with_a_host_it_needs_the_token(tmp_path):
    shared = Server(tmp_path, "--host", "127.0.0.1")
    try:
        token = shared.address.partition("?token=")[2]
        assert len(token) >= 20
        for path in ("/", "/app.js", "/?token=", f"/?token={token[:-1]}", "/?token=%C3%A4"):
            assert shared.request("GET", path)[0] == 403
        assert shared.post("home")[0] == 403
        cookie = shared.request("GET", f"/?token={token}")[2]["Set-Cookie"]
        known = JSON | {"Cookie": cookie.partition(";")[0]}
        phone = json.loads(shared.request("POST", "/api/home", "{}", known)[1])["phone"]
        assert phone["address"] == shared.address and phone["code"].startswith("data:image/svg")
        assert (
            shared.request("POST", "/api/home", "{}", known | {"Host": "other.example"})[0] == 403
        )
    finally:
        shared.kill()


def test_it_stays_inside_its_folder(server, tmp_path):
    kibitz.save(kibitz.new("touria", 2, 1), outside := tmp_path / "outside.toml")
    (server.folder / "games").mkdir()
    (server.folder / "games" / "link.toml").symlink_to(outside)
    for name in ("link", str(outside.with_suffix("")), "../../outside", "..", "", "a\0b", "\ud800"):
        assert server.post("game/view", name=name)[0] in (400, 404)
        assert server.post("file/rename", folder="games", name=name, title="a")[0] in (400, 404)
    assert server.request("GET", "/files/games/link")[0] == 404
    assert server.request("GET", "/files/games/..%2F..%2Foutside")[0] == 404
    assert server.ask("edition/new", title="../../box", game="touria") == {"name": "box"}

    box = (server.folder / "editions" / "box.toml").rename(tmp_path / "box.toml")
    status, said = server.post(
        "position/new", title="a", game="touria", problem="table", edition=str(box)
    )
    assert status == 400 and "no built-in edition and no file in" in said["error"]


@pytest.mark.parametrize("body", ["", "[]", "{", '{"app": 1}', '{"name": 7}', "[" * 100_000])
def test_a_bad_request_gets_a_message(server, body):
    status, text, _ = server.request("POST", "/api/game/view", body, JSON)
    assert status == 400 and json.loads(text)["error"]


@pytest.mark.parametrize("table", [{}, {"game": 7}, {"game": "touria", "players": 3}, {"a": None}])
def test_a_bad_table_gets_a_message_or_its_faults(server, table):
    server.put("game", kibitz.new("touria", 2, 1))
    revision = server.ask("game/view", name="game")["revision"]
    assert server.post("game/correct", name="game", revision=revision, table=table)[0] == 400
    for folder in ("positions", "editions"):
        status, made = server.post("draft/copy", folder=folder, name="odd", table=table)
        if status != 400:
            assert server.ask("draft/open", folder=folder, name=made["name"])["faults"]


def test_searches_are_bounded(tmp_path):
    searches, began = App(tmp_path).searches, []

    def work(search):
        began.append(search)
        search.cancel.wait()
        return {}

    started = [searches.start(work) for _ in range(MAX_RUNNING + MAX_WAITING)]
    with pytest.raises(BusyError):
        searches.start(work)
    every = [searches.watch(one["search"], 0, 0.05) for one in started]
    running = len(began)
    for search in every:
        search.cancel.set()
    assert 0 < running <= MAX_RUNNING


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("app", "--port", port, "--folder", tmp_path, "--no-browser")
    assert done.returncode == 2 and f"port {port} is in use" in done.stderr

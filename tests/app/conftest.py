"""One app for each module, on a folder that is emptied for each test."""

import shutil

import pytest

from support.app import Server, User


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    started = Server(tmp_path_factory.mktemp("app") / "Zoë's games")
    yield started
    assert "Traceback" not in started.kill()


@pytest.fixture
def server(running):
    for made in running.folder.iterdir():
        if made.is_dir() and not made.is_symlink():
            shutil.rmtree(made)
        else:
            made.unlink()
    return running


@pytest.fixture
def arrive(browser, server):
    """A user in a new profile. Any script error or outside request fails the test."""
    users = []

    def new_user(way="phone", lang="en"):
        users.append(User(browser, server, way, lang))
        return users[-1]

    yield new_user
    for one in users:
        one.context.close()
    assert [fault for one in users for fault in one.faults] == []


@pytest.fixture(params=["phone", "keyboard"])
def user(arrive, request):
    """With taps at 390 by 720, and with the keyboard on a desktop."""
    return arrive(request.param)

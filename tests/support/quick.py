"""`pytest --quick` runs the files listed here, and fails a test that compiles a kernel.

A test in one of them that needs a kernel is marked `slow`. Other files run only in the full suite.
"""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from numba.core import event

FILES = (
    "test_rules.py",
    "test_files.py",
    "test_model_parts.py",
    "race/test_notation.py",
    "touria/test_castle.py",
    "files/test_from_python.py",
    "files/test_limits.py",
    "files/test_ordinary.py",
    "files/test_wrong.py",
    "release/test_nothing_is_left_out.py",
    "test_imports.py",
    "test_mending.py",
    "test_players.py",
    "test_typing.py",
    "test_reading.py",
    "test_registry.py",
)
COMPILED = "a quick test may not compile a kernel: mark it with @pytest.mark.slow"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="about a minute, with no compiling")


def pytest_ignore_collect(collection_path, config):
    listed = any(map(collection_path.match, FILES))
    return True if config.option.quick and collection_path.is_file() and not listed else None


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


class Refusal(event.Listener):
    def on_start(self, event):
        pytest.fail(COMPILED)

    def on_end(self, event):
        pass


def pytest_configure(config):
    """With an empty cache, any use of a kernel has to compile it."""
    if config.option.quick:
        stack = ExitStack()
        config.add_cleanup(stack.close)
        os.environ["KIBITZ_CACHE"] = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(event.install_listener("numba:compile", Refusal()))


@pytest.fixture(autouse=True)
def no_subprocess_compiles(pytestconfig):
    yield
    if pytestconfig.option.quick:
        compiled = list(Path(os.environ["KIBITZ_CACHE"]).rglob("*.kernel"))
        for file in compiled:
            file.unlink()  # so that later tests are not blamed
        assert not compiled, COMPILED

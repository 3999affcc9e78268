"""Whatever becomes public must be added to the two programs here, and to the manual."""

import ast
import inspect
import re
from pathlib import Path

import pytest
import typer

import kibitz
from kibitz.cli import build_app

HERE = Path(__file__).parent
LIBRARY, COMMANDS = (
    list(ast.walk(ast.parse((HERE / name).read_text("utf-8"))))
    for name in ("test_library.py", "test_commands.py")
)
MANUAL = "".join(page.read_text("utf-8") for page in (HERE.parent.parent / "docs").glob("*.md"))
PUBLIC = {
    f"{prefix}.{name}": getattr(module, name)
    for prefix, module in (
        ("kibitz", kibitz),
        ("odds", kibitz.odds),
        ("rajas", kibitz.rajas),
        ("touria", kibitz.touria),
        ("kibitz.openspiel", kibitz.openspiel),
    )
    for name in module.__all__
}
# The arguments that may be given without their names, in order.
POSITIONAL = {
    "kibitz.bank": "file count",
    "kibitz.best": "position top time nodes seed",
    "kibitz.daily": "date kind series",
    "kibitz.derive": "position player seed",
    "kibitz.explain": "position why_not",
    "kibitz.match": "game players games seed",
    "kibitz.model": "position turns",
    "kibitz.networks": "position top time workers",
    "kibitz.new": "game players seed",
    "kibitz.practice": "kind seed grade theme edition",
    "kibitz.review": "record time nodes seed",
    "kibitz.rollout": "position candidates games seed",
    "kibitz.save": "stored path",
    "kibitz.site": "folder start end",
    "kibitz.solve": "position engine time workers",
    "kibitz.trade_off": "position time workers",
}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_name_is_used_with_each_of_its_arguments(name):
    assert name in {ast.unparse(node) for node in LIBRARY if isinstance(node, ast.Attribute)}
    assert re.search(rf"[`.]{name.rpartition('.')[2]}\b", MANUAL)
    if inspect.isfunction(PUBLIC[name]):
        calls = [node for node in LIBRARY if isinstance(node, ast.Call)]
        given = {word.arg for c in calls if ast.unparse(c.func) == name for word in c.keywords}
        assert given == set(inspect.signature(PUBLIC[name]).parameters)


@pytest.mark.parametrize("name", POSITIONAL)
def test_arguments_keep_their_places(name):
    arguments = inspect.getfullargspec(PUBLIC[name]).args
    assert " ".join(arguments).startswith(POSITIONAL[name])


def commands_of(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands_of(command, f"{prefix}{name} ")
        else:
            yield pytest.param(prefix + name, command, id=prefix + name)


@pytest.mark.parametrize(
    ("name", "command"), list(commands_of(typer.main.get_command(build_app())))
)
def test_a_command_is_run_with_each_of_its_options(name, command):
    texts = [node for node in COMMANDS if isinstance(node, ast.Constant | ast.JoinedStr)]
    lines = [
        line
        for node in texts
        if (line := ast.unparse(node).lstrip("f").strip("'\"")).startswith(f"{name} ")
    ]
    options = {option for each in command.params for option in each.opts if option.startswith("-")}
    assert lines and options - {word for line in lines for word in line.split()} == set()
    assert f"`{name.split()[0]} " in MANUAL or f"`{name}`" in MANUAL

"""The one script and the one style sheet of a page: the shared parts, then the page's own.

Browsers refuse modules from the disk, so the modules are linked into one script.
"""

from collections.abc import Mapping
from importlib.resources import files

from kibitz.games.drawing import palette
from kibitz.games.drawing.svg import tag
from kibitz.puzzles.web import linker
from kibitz.puzzles.web.icons import figures, sprite
from kibitz.puzzles.web.messages import for_scripts

_GENERATED = "puzzles/web/view/generated.js"
_STYLES = "page.css board.css sheet.css choices.css"


def joined(package: str, names: str) -> str:
    """The text of a package's files, whose names are parted by spaces."""
    return "\n".join(files(package).joinpath(name).read_text("utf-8") for name in names.split())


def linked(entry: str, given: Mapping[str, str] = {}) -> str:
    """A module such as "app/page/main.js" and all that it imports, in the current language.

    `given` has the code of modules that are no files.
    """
    codes = linker.modules(entry, {**given, _GENERATED: ""})
    words = for_scripts("\n".join(code for path, code in codes.items() if path not in given))
    return linker.link(codes | {_GENERATED: linker.constants(WORDS=words, SPRITE=sprite())})


def styles(css: str) -> str:
    return f"{_colours()}\n{joined('kibitz.puzzles.web.styles', _STYLES)}\n{css}"


def favicon() -> str:
    body = figures()["fame"].within(24, 24).body
    return tag("svg", body, xmlns="http://www.w3.org/2000/svg", viewBox="0 0 24 24")


def _colours() -> str:
    named = {name.lower(): hue for name, hue in vars(palette).items() if name.isupper()}
    hues = {name: hue for name, hue in named.items() if isinstance(hue, str)} | palette.HUES
    return ":root { " + " ".join(f"--{name}: {hue};" for name, hue in hues.items()) + " }"

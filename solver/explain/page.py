"""An explanation as a page that steps through its line."""

from collections.abc import Sequence
from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kibitz.games.core.language import current_language, tr, trc
from kibitz.games.core.position import Move, Position
from kibitz.games.drawing import palette
from kibitz.solver.explain.layout import Layout


def page(start: Position, line: Sequence[Move], layout: Layout) -> str:
    positions, ends = start.replay(line), [0, *(one.played for one in layout.passages)]
    pictures = [*(positions[a].svg(line[a:b]) for a, b in pairwise(ends)), positions[-1].svg()]
    captions = [
        *(one.heading for one in layout.passages),
        trc("explanation", "After the last move"),
    ]
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html.j2").render(
        layout=layout,
        pictures=[Markup(picture) for picture in pictures],
        captions=captions,
        palette=palette,
        lang=current_language(),
        back=trc("explanation", "Back"),
        onward=trc("explanation", "Next"),
    )


def framed(html: str) -> str:
    """For a notebook: a frame keeps the page's styles and keys to itself."""
    frame = (
        '<iframe title="{}" sandbox="allow-scripts" srcdoc="{}"'
        ' style="width: 100%; height: 760px; border: 0"></iframe>'
    )
    return str(Markup(frame).format(tr("Explanation"), html))

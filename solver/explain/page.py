"""An explanation as a page that steps through its line."""

from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kibitz.games.drawing import palette
from kibitz.solver.explain import wording

if TYPE_CHECKING:
    from kibitz.solver.explain.explanation import Explanation


def page(told: "Explanation") -> str:
    positions = told.position.replay(told.line)
    pictures = [position.svg([move]) for position, move in zip(positions, told.line, strict=False)]
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html.j2").render(
        title=wording.title(told),
        summary=wording.summary(told),
        moves=list(zip(told.line, wording.beside_moves(told), strict=True)),
        pictures=[Markup(picture) for picture in (*pictures, positions[-1].svg())],
        sections=wording.sections(told),
        palette=palette,
    )


def framed(told: "Explanation") -> str:
    """For a notebook: a frame keeps the page's styles and keys to itself."""
    frame = (
        '<iframe title="Explanation" sandbox="allow-scripts" srcdoc="{}"'
        ' style="width: 100%; height: 760px; border: 0"></iframe>'
    )
    return str(Markup(frame).format(page(told)))

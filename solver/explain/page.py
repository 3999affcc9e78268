"""An explanation as a page that steps through its line."""

from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kibitz.games.drawing import palette
from kibitz.solver.explain import wording
from kibitz.solver.explain.explained import Explained


def page(explanation: Explained) -> str:
    positions = explanation.position.replay(explanation.line)
    steps = wording.steps(explanation)
    ends = [0, *(played for played, _, _ in steps)]
    pictures = [positions[a].svg(explanation.line[a:b]) for a, b in pairwise(ends)]
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html.j2").render(
        title=wording.title(explanation),
        summary=wording.summary(explanation),
        moves=[(move, said) for _, move, said in steps],
        pictures=[Markup(picture) for picture in (*pictures, positions[-1].svg())],
        sections=wording.sections(explanation),
        palette=palette,
    )


def framed(explanation: Explained) -> str:
    """For a notebook: a frame keeps the page's styles and keys to itself."""
    frame = (
        '<iframe title="Explanation" sandbox="allow-scripts" srcdoc="{}"'
        ' style="width: 100%; height: 760px; border: 0"></iframe>'
    )
    return str(Markup(frame).format(page(explanation)))

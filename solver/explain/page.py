"""An explanation as a page that steps through its line."""

from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kibitz.games.core.language import current_language, tr, trc
from kibitz.games.drawing import palette
from kibitz.solver.explain import wording
from kibitz.solver.explain.explained import Explained


def page(explanation: Explained) -> str:
    positions = explanation.position.replay(explanation.line)
    steps = wording.steps(explanation)
    ends = [0, *(played for played, _, _ in steps)]
    pictures = [positions[a].svg(explanation.line[a:b]) for a, b in pairwise(ends)]
    pictures.append(positions[-1].svg())
    captions = [
        *(
            trc("explanation", "Move {n} of {all}", n=n, all=len(steps))
            for n in range(1, len(ends))
        ),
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
        title=wording.title(explanation),
        summary=wording.summary(explanation),
        moves=[(move, said) for _, move, said in steps],
        pictures=[Markup(picture) for picture in pictures],
        captions=captions,
        sections=wording.sections(explanation),
        palette=palette,
        lang=current_language(),
        back=trc("explanation", "Back"),
        onward=trc("explanation", "Next"),
    )


def framed(explanation: Explained) -> str:
    """For a notebook: a frame keeps the page's styles and keys to itself."""
    frame = (
        '<iframe title="{}" sandbox="allow-scripts" srcdoc="{}"'
        ' style="width: 100%; height: 760px; border: 0"></iframe>'
    )
    return str(Markup(frame).format(tr("Explanation"), page(explanation)))

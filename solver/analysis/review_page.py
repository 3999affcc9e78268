"""A review as a page. It has no script."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kibitz.games.core.language import current_language, tr
from kibitz.games.drawing import palette
from kibitz.solver.analysis import review_tables as tables
from kibitz.solver.analysis.plot import letter, page_plot, plot_title
from kibitz.solver.analysis.review_lessons import lesson, no_mistake, say_swing, title
from kibitz.solver.analysis.review_summary import summary
from kibitz.solver.analysis.review_words import Reviewed, is_solo

_PHONE, _DESKTOP = 358, 860  # a plot for each, so that its text keeps its size


def page(review: Reviewed) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("review.html.j2").render(
        lang=current_language(),
        palette=palette,
        title=title(review),
        game_note=review.record.notes.get(0),
        summary=summary(review),
        judged=bool(review.moves),
        solo=is_solo(review),
        narrow_plot=page_plot(review, _PHONE),
        wide_plot=page_plot(review, _DESKTOP),
        no_mistake=no_mistake(review),
        moments=[
            (
                letter(at),
                lesson(review, moment),
                moment.position.prompt,
                Markup(moment.position.brief_svg()),
            )
            for at, moment in enumerate(review.moments)
        ],
        swings=[say_swing(review, swing) for swing in review.swings],
        headings=tables.turn_headings(review),
        turns=tables.turn_rows(review),
        accounts=list(zip(*tables.account_rows(review), strict=True)),
        words={
            "plot": plot_title(review),
            "moments": tr("Key moments"),
            "enlarge": tr("Enlarge the picture"),
            "note": tr("Note"),
            "swings": tr("The biggest swings of luck"),
            "turns": tr("All turns"),
            "turns_key": tables.turns_key(review),
            "accounts": tr("How it adds up"),
            "accounts_key": tables.accounts_key(),
        },
    )

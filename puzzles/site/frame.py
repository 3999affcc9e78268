"""The files round the days: the page, its script and styles, the list of days, and the feed."""

import datetime
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kibitz.games.core.language import takes_lang
from kibitz.games.drawing import palette
from kibitz.games.drawing.figure import Figure
from kibitz.games.drawing.svg import tag
from kibitz.games.rajas.pictures import icons as rajas
from kibitz.games.rajas.tasks import PRIZES
from kibitz.games.touria import names
from kibitz.games.touria.edition_file import house
from kibitz.games.touria.pictures import icons as touria
from kibitz.puzzles.site.feed import entry_id
from kibitz.puzzles.site.folder import MARK, SETTINGS, script
from kibitz.puzzles.site.messages import for_scripts, with_markup
from kibitz.puzzles.site.positions import Table
from kibitz.puzzles.wording import say_date, say_kind

FEED_DAYS = 30
NAMES = ("kibitz.css", "kibitz.js", SETTINGS, "feed.xml", "index.html")

# Browsers refuse modules from the disk, so these are joined into one script, in this order.
_SCRIPTS = {
    "rules": "language steps places race drawing roads marking combo",
    "views": "dom prizes race province roads combo kinds",
    "pages": "days progress attempt share solution play archive streak print main",
}
_STYLES = {"styles": "page game race sheet print"}
_SIGN = Markup(
    '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-{}"/></svg>'
)


@takes_lang
def frame(site: Table, today: datetime.date, *, lang: str) -> dict[str, str]:
    """Each of NAMES with its text. `site` has the title, series, url, feed and days."""
    templates = Environment(
        loader=PackageLoader("kibitz.puzzles.site", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals.update(tr=with_markup, lang=lang, say_kind=say_kind, say_date=say_date)
    code, icons = _joined(_SCRIPTS, "js"), _icons()
    texts = {
        "kibitz.css": f"/* {MARK} */\n{_colours()}\n{_joined(_STYLES, 'css')}",
        "kibitz.js": f'// {MARK}\n"use strict";\n{for_scripts(code)}\n{code}',
        SETTINGS: script("const SITE = ", site),
    }
    # A new address for each new text, so that a browser never mixes old files with new.
    stamps = {name: hashlib.sha256(text.encode()).hexdigest()[:10] for name, text in texts.items()}
    come = sorted((date for date in site["days"] if date <= str(today)), reverse=True)
    texts["feed.xml"] = templates.get_template("feed.xml.j2").render(
        mark=MARK,
        site=site,
        today=today,
        dates=come[:FEED_DAYS],
        urn=lambda date: entry_id(site["feed"], site["series"], date),
    )
    texts["index.html"] = templates.get_template("index.html.j2").render(
        mark=MARK,
        site=site,
        stamps=stamps,
        icons=icons,
        signs={name: _SIGN.format(name) for name in icons},
        favicon=tag(
            "svg", rajas.fame(size=24).body, xmlns="http://www.w3.org/2000/svg", viewBox="0 0 24 24"
        ),
        free_steps=house().free_steps,
    )
    return texts


def _joined(parts: dict[str, str], ending: str) -> str:
    return "\n".join(
        files(f"kibitz.puzzles.site.{folder}").joinpath(f"{name}.{ending}").read_text("utf-8")
        for folder, listed in parts.items()
        for name in listed.split()
    )


def _colours() -> str:
    named = {name.lower(): hue for name, hue in vars(palette).items() if name.isupper()}
    hues = {name: hue for name, hue in named.items() if isinstance(hue, str)} | palette.HUES
    return ":root { " + " ".join(f"--{name}: {hue};" for name, hue in hues.items()) + " }"


def _icons() -> dict[str, Figure]:
    return {
        **{name: touria.good(name) for name in names.GOODS},
        **{name: touria.place(name) for name in (*names.STANDS, names.TOURNAMENT)},
        **{name: rajas.sign(name) for name in PRIZES},
        **{f"building-{kind}": rajas.building(kind) for kind in rajas.BUILDINGS},
        "building": rajas.building("any other"),
        "pawn": touria.pawn(),
        "residence": rajas.residence(),
        "ship": rajas.ship(),
    }

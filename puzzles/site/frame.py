"""The files round the days: the page, its script and styles, the list of days, and the feed."""

import datetime
import json

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kibitz.games.core.language import takes_lang
from kibitz.puzzles.site.feed import entry_id
from kibitz.puzzles.site.folder import MARK, SETTINGS, script, stamp
from kibitz.puzzles.site.lessons import lessons
from kibitz.puzzles.site.positions import Table
from kibitz.puzzles.web import bundle
from kibitz.puzzles.web.icons import figures
from kibitz.puzzles.web.messages import with_markup
from kibitz.puzzles.wording import say_date, say_kind

FEED_DAYS = 30
NAMES = ("kibitz.css", "kibitz.js", SETTINGS, "feed.xml", "index.html")

# Browsers refuse modules from the disk, so these are joined into one script, in this order.
_SCRIPTS = {
    "rules": "steps places race drawing roads marking combo",
    "views": "race roads parts combo duel moves about",
    "pages": "kinds days settings progress attempt keys coach motion stage tutor share solution"
    " play lesson archive streak help print main",
}
_STYLES = {"styles": "site game print"}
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
    taught = f"const LESSONS = {json.dumps(lessons(), separators=(',', ':'))};\n"
    texts = {
        "kibitz.css": f"/* {MARK} */\n{bundle.styles(_joined(_STYLES, 'css'))}",
        "kibitz.js": f"// {MARK}\n{bundle.script(taught + _joined(_SCRIPTS, 'js'))}",
        SETTINGS: script("var SITE = ", site),  # a page that is open may load it again
    }
    stamps = {name: stamp(text.encode()) for name, text in texts.items()}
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
        signs={name: _SIGN.format(name) for name in figures()},
        favicon=bundle.favicon(),
    )
    return texts


def _joined(parts: dict[str, str], ending: str) -> str:
    return "\n".join(
        bundle.joined(f"kibitz.puzzles.site.{folder}", f"{name}.{ending}")
        for folder, listed in parts.items()
        for name in listed.split()
    )

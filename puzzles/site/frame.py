"""The files round the days: the page, its script and styles, the list of days, and the feed."""

import datetime
import json
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kibitz.games.core.language import takes_lang
from kibitz.games.drawing.palette import PAPER
from kibitz.puzzles.site.feed import entry_id
from kibitz.puzzles.site.folder import MARK, SETTINGS, script, stamp
from kibitz.puzzles.site.lessons import lessons
from kibitz.puzzles.site.positions import Table
from kibitz.puzzles.web import bundle, linker
from kibitz.puzzles.web.icons import figures
from kibitz.puzzles.web.messages import with_markup
from kibitz.puzzles.wording import say_date, say_kind

FEED_DAYS = 30
_MANIFEST, _ICON = "kibitz.webmanifest", "kibitz.png"
NAMES = ("kibitz.css", "kibitz.js", SETTINGS, _MANIFEST, _ICON, "feed.xml", "index.html")

_STYLES = "site.css game.css print.css"
_SIGN = Markup(
    '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-{}"/></svg>'
)


@takes_lang
def frame(site: Table, today: datetime.date, *, lang: str) -> dict[str, str | bytes]:
    """Each of NAMES with its content. `site` has the title, series, url, feed and days."""
    templates = Environment(
        loader=PackageLoader("kibitz.puzzles.site", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals.update(tr=with_markup, lang=lang, say_kind=say_kind, say_date=say_date)
    taught = {"puzzles/site/pages/generated.js": linker.constants(LESSONS=lessons())}
    css = bundle.joined("kibitz.puzzles.site.styles", _STYLES)
    texts = {
        "kibitz.css": f"/* {MARK} */\n{bundle.styles(css)}",
        "kibitz.js": f"// {MARK}\n{bundle.linked('puzzles/site/pages/main.js', taught)}",
        SETTINGS: script("var SITE = ", site),  # a page that is open may load it again
        _MANIFEST: _manifest(site["title"], lang),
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
    icon = files("kibitz.puzzles.site").joinpath(_ICON).read_bytes()  # its comment is the mark
    return {_ICON: icon, **texts}


def _manifest(title: str, lang: str) -> str:
    """It lets a browser put the site on the home screen, where its storage is kept."""
    icon = {"src": _ICON, "sizes": "512x512", "type": "image/png"}
    manifest = {
        "comment": MARK,
        "name": title,
        "lang": lang,
        "start_url": "index.html",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [icon | {"purpose": purpose} for purpose in ("any", "maskable")],
    }
    return json.dumps(manifest, indent=1) + "\n"

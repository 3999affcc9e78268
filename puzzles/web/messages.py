"""The catalogue, as the site's templates and scripts take it."""

import io
from string import Formatter

from babel.messages.extract import extract
from markupsafe import Markup, escape

from kibitz.games.core.language import ENGLISH, catalogue, current_language, tr
from kibitz.games.core.nouns import ARTICLES, noun

_KEYWORDS = {"tr": None, "trn": (1, 2), "trc": ((1, "c"), 2)}


def with_markup(message: str, **values: object) -> Markup:
    """`tr` for a template. A message may hold tags, and its values are escaped."""
    return Markup(tr(message, **{name: escape(value) for name, value in values.items()}))


def script_messages(code: str) -> list[tuple[str | None, str]]:
    """The context and the English of each message in the JavaScript."""
    found = extract("javascript", io.BytesIO(code.encode()), _KEYWORDS)
    return [(context, text if isinstance(text, str) else text[0]) for _, text, _, context in found]


def for_scripts(code: str) -> dict[str, object]:
    """What `language.js` reads: the code's messages, and the nouns with their cases."""
    lang = current_language()
    known = {} if lang == ENGLISH else catalogue(lang)
    messages = {
        f"{context or ''}|{english}": known[context, english]
        for context, english in (script_messages(code) if known else ())
        if (context, english) in known
    }
    texts = (text for forms in messages.values() for text in forms)
    specs = {spec for text in texts for _, _, spec, _ in Formatter().parse(text)}
    cases = sorted(spec for spec in specs if spec and spec.lower() in ARTICLES)
    nouns = {word: noun(word) for word in sorted(word for kind, word in known if kind == "noun")}
    declined = {name: {case: format(name, case) for case in cases} for name in nouns.values()}
    return {"messages": messages, "nouns": nouns, "declined": declined}

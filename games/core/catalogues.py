"""The gettext catalogues in `kibitz/locale`, read when a language is first used."""

from functools import cache
from importlib.resources import files

Key = tuple[str | None, str]  # a message's context, and its English singular


@cache
def catalogue(lang: str) -> dict[Key, tuple[str, ...]]:
    """Each message's translation: one text, or the singular and the plural."""
    from babel.messages.pofile import read_po

    found: dict[Key, tuple[str, ...]] = {}
    for file in (files("kibitz") / "locale" / lang).iterdir():
        with file.open("rb") as stream:
            for message in read_po(stream, abort_invalid=True):
                english, texts = (
                    (part,) if isinstance(part, str) else tuple(part or ())
                    for part in (message.id, message.string)
                )
                if english[0] and all(texts):
                    found[message.context, english[0]] = texts
    return found

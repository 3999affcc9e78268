"""The keywords of Touria's notation, each of which may be typed in English or in German."""

import re
from functools import cache

_GERMAN = {
    "again": "nochmal nochmals erneut neu",
    "and": "und",
    "door": "Tür",
    "draw": "ziehe zieh ziehen Edelstein",
    "drop": "versenke versenken",
    "elixir": "Elixier",
    "fly": "fliege flieg fliegen",
    "for": "für um gegen",
    "gems": "Edelsteine",
    "item": "Gegenstand",
    "joust": "kämpfe kämpfen",
    "keep": "behalte behalten",
    "order": "Auftrag",
    "pay": "zahle zahl zahlen bezahle",
    "pick": "wähle wählen",
    "roll": "würfle würfele würfeln Wurf",
    "sell": "verkaufe verkaufen erfülle",
    "stuck": "blockiert",
    "take": "nimm nehme nehmen",
    "the": "der die das den dem",
    "three": "drei",
    "times": "mal",
    "to": "zum zur zu",
    "turn": "drehe dreh drehen",
    "two": "zwei",
    "use": "nutze nutzen benutze",
    "via": "über",
    "with": "mit",
}
_UMLAUTS = str.maketrans(
    {umlaut: f"(?:[{umlaut}{umlaut.upper()}]|{vowel}[e\u0308]?)" for umlaut, vowel in ("äa", "üu")}
)


@cache
def pattern(text: str) -> re.Pattern[str]:
    """A regular expression in which `<keyword>` stands for that word in either language."""

    def either(found: re.Match[str]) -> str:
        return f"(?:{'|'.join((found[1], *_GERMAN[found[1]].split()))})".translate(_UMLAUTS)

    return re.compile(re.sub(r"<(\w+)>", either, text), re.IGNORECASE | re.ASCII)


def matches(text: str, clause: str) -> re.Match[str] | None:
    return pattern(text).fullmatch(clause)

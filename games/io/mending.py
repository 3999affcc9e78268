"""Mending slips that make a typed file invalid TOML or JSON, and that have only one meaning."""

import re

_FENCED = re.compile(r"\A(\s*+)```\w*+(?=\n)|```\s*+\Z")
# Strings and comments are matched only to be passed over.
_SLIPS = re.compile(
    r""" "{3}(?s:.*?)(?:"{3,5}|\Z) | '{3}(?s:.*?)(?:'{3,5}|\Z)
    | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? | \#.*
    | [\u201c-\u201e] (?P<curly>[^\u201c-\u201e"\n]*+) [\u201c\u201d"]
    | (?<![\w\u0300-\u036f-]) (?P<accented>[a-z0-9_-]*+ [\u00c0-\u036f] [\w\u0300-\u036f-]*+)
    | \b (?P<truth>true|false) \b
    | (?<=[^\s,\[{]) (?P<comma>[ \t]*+,) (?=\s*+[\]}])
    """,
    re.X | re.I,
)


def is_json(text: str) -> bool:
    """The content tells JSON from TOML, so the file's name does not matter."""
    return bool(re.match(r"\s*+(\{|/[/*]|\[\s*+\{|\[\s*+\[\s*+[{\[\"])", text))


def comments(text: str) -> list[str]:
    return [found[0].rstrip() for found in _SLIPS.finditer(text) if found[0].startswith("#")]


def mended(text: str) -> str:
    """Bare keys with umlauts, curly quotes, TRUE, a comma too many, and a Markdown fence."""
    text = _FENCED.sub(r"\1", text)
    as_json = is_json(text)

    def mend(found: re.Match[str]) -> str:
        match found.lastgroup:
            case "curly" | "accented":
                return f'"{found[found.lastgroup]}"'
            case "truth":
                return found[0].lower()
            case "comma" if as_json or text.startswith(("}", " }"), found.end()):
                return ""
        return found[0]

    return _SLIPS.sub(mend, text)

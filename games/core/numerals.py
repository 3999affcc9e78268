"""Numbers as people type them on a command line. Each function raises ValueError."""

import re

from kibitz.games.core.language import tr
from kibitz.games.core.words import quoted

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,' ])\d{3})(?:\1\d{3})*")


def read_seconds(typed: object) -> float:
    """With a decimal point or comma: 0.1, 0,1 or 2 s."""
    text = str(typed).strip().removesuffix("s").strip()
    if text.count(",") == 1 and _GROUPED.fullmatch(text):
        raise ValueError(
            tr(
                "{typed} is ambiguous: write {whole} or {fraction}",
                typed=quoted(typed),
                whole=text.replace(",", ""),
                fraction=float(text.replace(",", ".")),
            )
        )
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise ValueError(
            tr("must be a number of seconds, such as 0.5, not {typed}", typed=quoted(typed))
        ) from None


def read_integer(typed: object) -> int:
    """A whole number has no fraction, so 10,000 and 10.000 are both ten thousand."""
    text = str(typed).strip()
    try:
        return int(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text)
    except ValueError:
        raise ValueError(tr("must be a whole number, not {typed}", typed=quoted(typed))) from None

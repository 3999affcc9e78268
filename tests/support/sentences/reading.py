"""Reading English sentences back into what they claim."""

import re
from collections import Counter


def claims_in(text, readings):
    """Each sentence must fit one of the (pattern, what it claims) pairs."""
    found = Counter()
    for sentence in re.split(r"(?<=\.) ", text):
        for pattern, claims in readings:
            if match := re.fullmatch(pattern + r"\.", sentence):
                found.update(claims(*match.groups()))
                break
        else:
            raise AssertionError(f"no reading of {sentence!r}")
    return found


def numbers_in(text):
    """Not those of cells."""
    return [int(n.replace(",", "")) for n in re.findall(r"\b\d+(?:,\d\d\d)*\b", text)]


def cells_in(text):
    return re.findall(r"\b[a-z]\d+\b", text)


def check_german(english, german):
    """It has the same figures. Either language may write a one as an article."""
    for one, other in zip(english, german, strict=True):
        figures = [sorted(re.findall(r"\b(?!1\b)[a-z]?\d+\b", text)) for text in (one, other)]
        assert figures[0] == figures[1] and one != other, (one, other)

"""Words as people type them, and as messages say them."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping

from kibitz.games.core.arguments import plain
from kibitz.games.core.german import say_word
from kibitz.games.core.language import ENGLISH, current_language, tr

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_JOINT = re.compile(r"(?<=[a-z])[-_ ](?=\w)")
# Control characters, marks that turn the direction of text, and marks that reading a file drops.
_UNSEEN = re.compile(r"[\0-\t\v-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def fold(text: str) -> str:
    """The text without its letter case, accents and stray spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def quoted(value: object) -> str:
    """A user's value for a message: short, and with no control characters."""
    value = plain(value)
    if isinstance(value, Mapping):
        return tr("a table")
    if isinstance(value, list | tuple):
        return tr("a list")
    if isinstance(value, int) and abs(value) > 10**30:
        return tr("a huge number")
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def escaped(text: str) -> str:
    """With what a terminal would obey written out, as in JSON and TOML. Line ends stay."""
    return _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def listing(words: Iterable[object], last: str = "and") -> str:
    """'a, b and c'."""
    texts = [str(word) for word in words]
    if len(texts) < 2:
        return "".join(texts)
    parts = {"some": ", ".join(texts[:-1]), "last": texts[-1]}
    return tr("{some} or {last}", **parts) if last == "or" else tr("{some} and {last}", **parts)


def capital(text: str) -> str:
    """For the start of a sentence. Unlike `str.capitalize`, it leaves the rest of a name alone."""
    return text[:1].upper() + text[1:]


def labelled(rows: Iterable[tuple[str, list[str]]]) -> str:
    """Each label beside the first of its lines."""
    cells = [("" if n else label, line) for label, lines in rows for n, line in enumerate(lines)]
    width = max([8, *(len(label) for label, _ in cells)])
    return "\n".join(f"{label:<{width}} {line}" for label, line in cells)


def other_names(**names: str) -> dict[str, str]:
    """From each word's other names, with commas between them, to what each name means."""
    return {name: word for word, others in names.items() for name in others.split(", ")}


class Vocabulary:
    """The words that are valid in one place, with other names for them.

    `what` says what one of them is, marked with `marktr`: 'a tower', in German 'ein Turm'. `say`
    gives a word in the reader's language, which errors show if it is one of the other names.
    """

    def __init__(
        self,
        what: str,
        words: Iterable[str],
        also: Mapping[str, str] | None = None,
        say: Callable[[str], str] = say_word,
    ) -> None:
        self._what = what
        self._say = say
        self.words = tuple(words)
        own = {fold(word): word for word in self.words}
        names = {name: own[fold(word)] for name, word in (also or {}).items() if fold(word) in own}
        names.update((word, word) for word in self.words)
        self._spellings = {fold(name): name for name in names}
        self.meanings = {fold(n.lower().translate(_UMLAUTS)): w for n, w in names.items()}
        self.meanings.update((fold(name), word) for name, word in names.items())
        # 'north west', 'north-west' and 'northwest' are one word, unless the vocabulary has both.
        self._joined = {_JOINT.sub("", name): word for name, word in self.meanings.items()}

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def find(self, typed: object) -> str | None:
        typed = plain(typed)
        if isinstance(typed, bool) or not isinstance(typed, str | int):
            return None
        text = fold(typed if isinstance(typed, str) else quoted(typed))
        return self.meanings.get(text) or self._joined.get(_JOINT.sub("", text))

    def read(self, typed: object) -> str:
        """The word that was meant, or a ValueError that names the nearest one."""
        word = self.find(typed)
        if word is None:
            raise ValueError(self.refusal(typed) + self.hint(typed))
        return word

    def refusal(self, typed: object) -> str:
        return tr("{typed} is not {what}", typed=quoted(typed), what=tr(self._what))

    def say(self, word: str) -> str:
        """The word in the reader's language, if it can be typed so."""
        said = str(self._say(word))
        return said if current_language() != ENGLISH and self.find(said) == word else word

    def nearest(self, typed: object) -> str | None:
        name = self._nearest_name(typed)
        return None if name is None else self.meanings[name]

    def _nearest_name(self, typed: object) -> str | None:
        text = fold(typed[:60]) if isinstance(typed, str) else ""
        return next(iter(difflib.get_close_matches(text, self.meanings, n=1, cutoff=0.7)), None)

    def hint(self, typed: object) -> str:
        """A clause to follow an error, with the word that was probably meant or else all words."""
        if name := self._nearest_name(typed):
            word = self.meanings[name]
            said = self.say(word)
            if said == word and current_language() != ENGLISH:
                said = self._spellings.get(name, word)
            return "; " + tr("did you mean {word}?", word=repr(said))
        if not self.words:
            return ""
        return "; " + tr("choose from {words}", words=listing(map(self.say, self.words), "or"))

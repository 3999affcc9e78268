"""The games' own nouns, which a German sentence declines.

`nouns.po` gives each with its article: 'die Waldfee', 'der Drache/Drachen' where the other cases
differ, or 'die Stiefel (Plural)'. A translation asks for an article by its masculine form:
'{place:zum}' is 'zum Drachen' or 'zur Waldfee', and '{place:Der}' starts a sentence.
"""

from kibitz.games.core.language import ENGLISH, catalogue, current_language

_GENDERS = ("der", "die", "das")
_PLURAL, _UNKNOWN = 3, 4  # a word of the user's own edition gets no article
ARTICLES = {
    "der": ("der", "die", "das", "die", ""),
    "den": ("den", "die", "das", "die", ""),
    "dem": ("dem", "der", "dem", "den", ""),
    "ein": ("ein", "eine", "ein", "", ""),
    "einen": ("einen", "eine", "ein", "", ""),
    "einem": ("einem", "einer", "einem", "", ""),
    "kein": ("kein", "keine", "kein", "keine", "kein"),
    "keinen": ("keinen", "keine", "kein", "keine", "kein"),
    "zum": ("zum", "zur", "zum", "zu den", "zu"),
    "beim": ("beim", "bei der", "beim", "bei den", "bei"),
    "am": ("am", "an der", "am", "an den", "an"),
    "im": ("im", "in der", "im", "in den", "in"),
    "vom": ("vom", "von der", "vom", "von den", "von"),
}
_NOMINATIVE = ("der", "ein", "kein")
_DATIVE = ("dem", "einem", "zum", "beim", "am", "im", "vom")


class Noun(str):
    """Its name, with no article."""

    gender = _UNKNOWN
    oblique = ""

    def __format__(self, spec: str) -> str:
        asked = spec.lower()
        if asked not in ARTICLES:
            return super().__format__(spec)
        article = ARTICLES[asked][self.gender]
        word = str(self) if asked in _NOMINATIVE else self.oblique or str(self)
        word += "n" * (self.gender == _PLURAL and asked in _DATIVE and word[-1] not in "ns")
        text = f"{article} {word}".strip()
        return text if spec.islower() else text[:1].upper() + text[1:]


def noun(word: str) -> Noun:
    """A place, item, building, person or the like. A word that is not known stays as it is."""
    lang = current_language()
    if lang == ENGLISH or not (entry := catalogue(lang).get(("noun", word))):
        return Noun(word)
    article, forms = entry[0].split(" ", 1)
    name, _, oblique = forms.removesuffix(" (Plural)").partition("/")
    found = Noun(name)
    found.gender = _PLURAL if forms.endswith("(Plural)") else _GENDERS.index(article)
    found.oblique = oblique
    return found

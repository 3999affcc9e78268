"""The German names of the keys that files of every kind have."""

from kibitz.games.core.words import fold, other_names

COMMON_KEYS = other_names(
    game="Spiel",
    edition="Ausgabe",
    players="Spieler",
    record="Partie, Protokoll",
    moves="Züge",
    date="Datum",
    notes="Notizen, Notiz",
)
_FOLDED = {fold(name): key for name, key in COMMON_KEYS.items()}


def file_key(typed: object) -> str:
    """A key without its letter case, and in English if it is one of these."""
    return _FOLDED.get(name := fold(str(typed)), name)

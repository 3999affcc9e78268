"""The notation of The Dice Charmers: dice, and the moves that take or reroll them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations_with_replacement

from kibitz.games.core.language import language, marktr, tr, trc
from kibitz.games.core.table import Outcome
from kibitz.games.core.words import Vocabulary, listing, other_names, quoted
from kibitz.games.rajas.rules import names
from kibitz.games.rajas.rules.choices import DONE, Choice, Decision, options, prompt, say_word
from kibitz.games.rajas.rules.edition import Die, Edition, say_dice
from kibitz.games.rajas.rules.roads import read_placement
from kibitz.games.rajas.rules.tasks import Work

COLOUR_WORDS = Vocabulary(
    marktr("a die's colour"), names.COLOURS, names.OTHER_NAMES, names.say_colour
)
PERSON_WORDS = Vocabulary(marktr("a person of the palace"), names.PERSONS, names.OTHER_NAMES)
# Each first word of a move with its German names, of which moves are printed with the first.
_GERMAN_VERBS = {
    "pick": "wähle, wählen, Würfel",
    "karma": "Karma",
    "take": "nimm, nehme, nehmen",
    "sell": "verkaufe, verkaufen, Verkauf",
    "upgrade": "werte, aufwerten",
    "visit": "besuche, besuchen, Besuch",
    "sail": "fahre, fahren, fahr, Fahrt",
    "back": "zurück",
    "choose": "Bonus",
    "done": "fertig",
    "pass": "passe, passen",
}


def _say_verb(verb: str) -> str:
    return _GERMAN_VERBS[verb].split(", ")[0] if verb in _GERMAN_VERBS else names.say_name(verb)


VERBS = Vocabulary(
    marktr("a move's first word"),
    (*_GERMAN_VERBS, *names.PIECES),
    names.OTHER_NAMES | other_names(**_GERMAN_VERBS),
    _say_verb,
)
ROLL = Vocabulary("", ["roll"], other_names(roll="Wurf, würfle, würfeln, würfelt, gewürfelt"))
_PAIRS = combinations_with_replacement(zip(("Tee", "Seide", "Gewürz"), names.GOODS, strict=True), 2)
_FACE_NAMES = names.OTHER_NAMES | {f"{a}+{b}": f"{one}+{other}" for (a, one), (b, other) in _PAIRS}
_FACES = {
    "purple": marktr("a face of the purple die"),
    "green": marktr("a face of the green die"),
    "blue": marktr("a face of the blue die"),
    "orange": marktr("a face of the orange die"),
}


@dataclass(frozen=True, slots=True)
class Pick:
    die: Die

    def __str__(self) -> str:
        return f"pick {self.die}"

    def say(self) -> str:
        return trc("move", "pick {die}", die=self.die.say())

    def __repr__(self) -> str:
        return f"<Pick {self.die}>"


@dataclass(frozen=True, slots=True)
class Karma:
    """Reroll this die of the table, and the elephant's."""

    die: Die
    elephant: Die | None = None  # when going again: which of the two just rolled goes there

    def __str__(self) -> str:
        return f"karma {self.die}" + (f", elephant {self.elephant}" if self.elephant else "")

    def say(self) -> str:
        die = self.die.say()
        if not self.elephant:
            return trc("move", "karma {die}", die=die)
        return trc("move", "karma {die}, elephant {other}", die=die, other=self.elephant.say())

    def __repr__(self) -> str:
        return f"<{self}>"


def read_goods(text: str) -> tuple[str, ...]:
    """'tea, silk', 'tea+silk', 'tea and silk' or '2 tea'."""
    goods: list[str] = []
    for count, word in re.findall(
        r"(?:([1-9]) ?)?([^\s,+]+)", re.sub(r"(?i)\b[au]nd\b", " ", text)
    ):
        goods += [names.GOOD_WORDS.read(word)] * int(count or 1)
    return tuple(sorted(goods, key=names.GOODS.index))


def read_face(edition: Edition, colour: str, typed: str) -> Die:
    if typed in edition.faces(colour):
        return Die(colour, typed)
    also = _FACE_NAMES | (_as_rolled(edition) if colour == "blue" else {})
    faces = Vocabulary(_FACES[colour], dict.fromkeys(edition.faces(colour)), also, names.say_face)
    return Die(colour, faces.read("+".join(read_goods(typed)) if colour == "purple" else typed))


def _as_rolled(edition: Edition) -> dict[str, str]:
    """A roll is said word by word, which may translate a part of a sheet's own symbol."""
    own = set(edition.faces("blue")).difference(names.HOUSE_SYMBOLS)
    with language("de"):
        return {Outcome("", symbol).say(): symbol for symbol in own}


def read_die(edition: Edition, typed: str, among: Sequence[Die] = ()) -> Die:
    """Its colour and face; its face alone; or its colour alone, if one die `among` these has it."""
    first, _, rest = " ".join(typed.split()).partition(" ")
    if colour := COLOUR_WORDS.find(first):
        if rest:
            return read_face(edition, colour, rest)
        dice = list(dict.fromkeys(die for die in among if die.colour == colour))
        if len(dice) != 1:
            problem = tr("say which face the {colour} die shows", colour=names.say_colour(colour))
            raise ValueError(f"{problem}: {say_dice(dice, 'or')}" if dice else problem)
        return dice[0]
    for colour in names.COLOURS:
        try:
            return read_face(edition, colour, typed)
        except ValueError:
            continue
    every = (face for faces in edition.dice for face in dict.fromkeys(faces))
    faces = Vocabulary("", every, _FACE_NAMES, names.say_face)
    raise ValueError(tr("{typed} is not a die", typed=quoted(typed)) + faces.hint(typed))


def read_move(
    edition: Edition, notation: str, dice: Sequence[Die], work: Work
) -> Pick | Karma | Decision:
    """`dice` are those in play, so that a colour alone can name one."""
    first, _, rest = notation.partition(" ")
    if not work:
        with suppress(ValueError):
            return Pick(read_die(edition, rest if VERBS.find(first) == "take" else notation, dice))
    piece, *cells = re.split(r"\b[a-z][0-9]{1,2}\b", notation, flags=re.I | re.A)
    draws = cells and (not piece or names.PIECE_WORDS.find(piece))
    verb = "halves" if draws else VERBS.read(first)  # read_placement finds out which piece it is
    match verb:
        case "pick":
            return Pick(read_die(edition, rest, dice))
        case "karma":
            die, *left = re.split(r",? (?:elephant|elefant) ", rest, maxsplit=1, flags=re.I)
            return Karma(
                read_die(edition, die, dice), read_die(edition, left[0], dice) if left else None
            )
        case "take":
            return Choice(verb, (names.GOOD_WORDS.read(rest.removeprefix("1 ")),))
        case "sell" if rest.lower() in ("nothing", "nichts"):
            return Choice(verb)
        case "sell":
            if not (goods := read_goods(rest)):
                raise ValueError(tr("say what is sold, as in 'sell tea, silk' or 'sell nothing'"))
            return Choice(verb, goods)
        case "pass" if not rest and work.now and work.now.kind == "sell":
            return Choice("sell")
        case "upgrade":
            kinds = Vocabulary(marktr("a building"), edition.buildings, names.OTHER_NAMES)
            kind = kinds.find(rest) or kinds.read(re.sub(r"(?i) auf$", "", rest))
            return Choice(verb, (kind,))
        case "visit":
            return Choice(verb, (PERSON_WORDS.read(rest),))
        case "sail" | "back":
            return Choice(verb, (Vocabulary(marktr("a number of spaces"), "123456").read(rest),))
        case "choose":
            return _read_option(rest, work)
        case "done" if not rest:
            return DONE
        case "done":
            raise ValueError(tr("'done' stands alone"))
    tasks = [work.now] if work.now else work.bonuses
    if not (pieces := {task.kind for task in tasks} & set(names.PIECES)):
        if work:
            due = tr("you are to {task}", task=prompt(work))
        else:
            due = tr("a turn starts by picking a die")
        raise ValueError(tr("there is no road to draw or pass: {cause}", cause=due))
    return read_placement(notation, tuple(pieces))


def _read_option(typed: str, work: Work) -> Choice:
    """What it gives up may be left unsaid, unless two bonuses offer it."""
    listed = [choice for task in dict.fromkeys(work.bonuses) for choice in options(task)]
    if not listed:
        raise ValueError(tr("no bonus leaves such a choice"))
    for length in (None, 1):
        if meant := [c for c in listed if _spells(typed, c.words[:length])]:
            break
    if len(meant) == 1:
        return meant[0]
    moves = listing((repr(choice.say()) for choice in meant or listed), "or")
    raise ValueError(tr("say {moves}", moves=moves))


def _spells(typed: str, words: Sequence[str]) -> bool:
    english = ", ".join(words)
    with language("de"):
        german = ", ".join(map(say_word, words))
    return bool(Vocabulary("", [english], {german: english}).find(typed))

"""The notation of The Dice Charmers: dice, and the moves that take or reroll them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from kibitz.games.core.language import language, marktr, tr, trc
from kibitz.games.core.words import Vocabulary, fold, listing, quoted
from kibitz.games.rajas import names
from kibitz.games.rajas.choices import DONE, Choice, Decision, options, prompt
from kibitz.games.rajas.edition import Die, Edition
from kibitz.games.rajas.roads import read_placement
from kibitz.games.rajas.tasks import Work

COLOUR_WORDS = Vocabulary("a die's colour", names.COLOURS, names.OTHER_NAMES)
PERSON_WORDS = Vocabulary("a person of the palace", names.PERSONS, names.OTHER_NAMES)
_VERBS = Vocabulary(
    "a move's first word",
    (
        "pick",
        "karma",
        "take",
        "sell",
        "upgrade",
        "visit",
        "sail",
        "back",
        "choose",
        "done",
        "pass",
        *names.PIECES,
    ),
    names.OTHER_NAMES | {"passen": "pass"},
)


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
    faces = Vocabulary(
        f"a face of the {colour} die", dict.fromkeys(edition.faces(colour)), names.OTHER_NAMES
    )
    return Die(colour, faces.read("+".join(read_goods(typed)) if colour == "purple" else typed))


def read_die(edition: Edition, typed: str, among: Sequence[Die] = ()) -> Die:
    """Its colour and face; its face alone; or its colour alone, if one die `among` these has it."""
    first, _, rest = " ".join(typed.split()).partition(" ")
    if colour := COLOUR_WORDS.find(first):
        if rest:
            return read_face(edition, colour, rest)
        dice = list(dict.fromkeys(die for die in among if die.colour == colour))
        if len(dice) != 1:
            shown = f": {listing(dice, 'or')}" if dice else ""
            raise ValueError(f"say which face the {colour} die shows{shown}")
        return dice[0]
    for colour in names.COLOURS:
        try:
            return read_face(edition, colour, typed)
        except ValueError:
            continue
    faces = Vocabulary("", (face for faces in edition.dice for face in dict.fromkeys(faces)))
    raise ValueError(f"{quoted(typed)} is not a die{faces.hint(typed)}")


def read_move(
    edition: Edition, notation: str, dice: Sequence[Die], work: Work
) -> Pick | Karma | Decision:
    """`dice` are those in play, so that a colour alone can name one."""
    first, _, rest = notation.partition(" ")
    if not work:
        with suppress(ValueError):
            return Pick(read_die(edition, notation, dice))
    piece, *cells = re.split(r"\b[a-z][0-9]{1,2}\b", notation, flags=re.I | re.A)
    if cells and (not piece or names.PIECE_WORDS.find(piece)):
        verb = "halves"  # read_placement finds out which piece it is
    else:
        verb = _VERBS.read(first)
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
                raise ValueError("say what is sold, as in 'sell tea, silk' or 'sell nothing'")
            return Choice(verb, goods)
        case "pass" if not rest and work.now and work.now.kind == "sell":
            return Choice("sell")
        case "upgrade":
            return Choice(
                verb, (Vocabulary("a building", edition.buildings, names.OTHER_NAMES).read(rest),)
            )
        case "visit":
            return Choice(verb, (PERSON_WORDS.read(rest),))
        case "sail" | "back":
            return Choice(verb, (Vocabulary("a number of spaces", "123456").read(rest),))
        case "choose":
            return _read_option(rest, work)
        case "done" if not rest:
            return DONE
        case "done":
            raise ValueError("'done' stands alone")
    tasks = [work.now] if work.now else work.bonuses
    if not (pieces := {task.kind for task in tasks} & set(names.PIECES)):
        due = f"you are to {prompt(work)}" if work else "a turn starts by picking a die"
        raise ValueError(f"there is no road to draw or pass: {due}")
    return read_placement(notation, tuple(pieces))


def _read_option(typed: str, work: Work) -> Choice:
    """What it gives up may be left unsaid, unless two bonuses offer it."""
    listed = [choice for task in dict.fromkeys(work.bonuses) for choice in options(task)]
    meant = [choice for choice in listed if fold(f"choose {typed}") == fold(str(choice))]
    meant = meant or [choice for choice in listed if fold(typed) == fold(choice.words[0])]
    if len(meant) == 1:
        return meant[0]
    if not listed:
        raise ValueError("no bonus leaves such a choice")
    raise ValueError(f"say {listing((repr(str(choice)) for choice in meant or listed), 'or')}")

"""Touria's notation: clauses in the order of play, joined by semicolons.

turn ne; use boots; nw to trader via m3 (red), castle; sell order 4; again sell order 2; use purse

The same parser reads it in German.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, reduce

from kibitz.games.core.language import marktr, tr
from kibitz.games.core.words import Vocabulary, listing, quoted
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import sort_gems
from kibitz.games.touria.rules.names import say_place, say_word
from kibitz.games.touria.rules.walking import Stuck, Walk, Walking, coloured
from kibitz.games.touria.rules.writers import TRANSLATED, Writer, Written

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


_PRIZES = Vocabulary(marktr("a prize"), ("hearts", "gold"), names.OTHER_NAMES, say_word)
_SWORDS = Vocabulary("", ["swords"], names.OTHER_NAMES)
_EXAMPLES = (
    Action("swordmaster"),
    Action("trader", order=4),
    Action("fairy", item="boots"),
    Action("fountain"),
    Action("thief", "red"),
    Action("goldsmith", "red", "gold"),
    Action("goldsmith", "red", "hearts"),
    Action("dragon"),
    Action("dragon", rerolls=1),
    Action("dragon", "red"),
    Action("tournament", prize="hearts"),
    Action("tournament", prize="gold"),
)
FLY = r"<fly> (?:<to> )?(?:<the> )?(.+)"


@dataclass(frozen=True, slots=True)
class Turn(Walking, Written):
    """A whole turn of the race."""

    walk: Walk | Stuck
    flight: str | None = None  # where the observatory leads
    actions: tuple[Action, ...] = ()  # a second one is the purple repeat
    items: tuple[str, ...] = ()

    def _write(self, writer: Writer) -> str:
        clauses = [writer.walk(self.walk)]
        if self.flight:
            clauses.append(writer.fly(self.flight))
        for repeat, action in enumerate(self.actions):
            words = writer.action(action)
            clauses.append(writer.again(words, action.repeat) if repeat else words)
        if self.items:
            clauses.append(writer.use(self.items))
        return "; ".join(clauses)

    def __repr__(self) -> str:
        return f"<Turn {self}>"


def clauses_of(notation: str) -> list[str]:
    return [clause.strip() for clause in notation.split(";") if clause.strip()]


def read_turn(edition: Edition, board: Board, notation: str) -> Turn:
    """Raises ValueError for what is not notation."""
    walk, clauses = read_walk(edition, board, clauses_of(notation))
    place = None if isinstance(walk, Stuck) else walk.to
    flight, done = None, list[Action]()
    items: tuple[str, ...] = ()
    for clause in clauses:
        if found := matches(r"<use> (.+)", clause):
            items += read_items(edition, found[1])
        elif items:
            raise ValueError(
                tr("items are handed in last, so {typed} comes too late", typed=quoted(clause))
            )
        elif found := matches(FLY, clause):
            if flight or done:
                raise ValueError(tr("the observatory's flight comes once, before the action"))
            place = flight = names.FLIGHT_WORDS.read(found[1])
        elif again := read_again(edition, clause):
            if not done:
                raise ValueError(tr("'again' repeats an action, so an action must come before it"))
            action = read_action(edition, again[1], place) if again[1] else done[-1]
            done.append(action._replace(repeat=again[0]))
        else:
            action = read_action(edition, clause, place)
            if done:
                move = TRANSLATED.again(clause, None)
                raise ValueError(
                    tr("a second action costs a purple gem: write '{move}'", move=move)
                )
            done.append(action)
    return Turn(walk, flight, tuple(done), items)


def read_again(edition: Edition, clause: str) -> tuple[str | None, str] | None:
    """The item that pays for a repeat, and the words for its action; either may be left out."""
    if found := matches(r"<again> <with> ([^,]+)(?:, ?(.+))?", clause):
        return _read_item(edition, found[1]), found[2] or ""
    found = matches(r"<again>(?:[,:]? (.+))?", clause)
    return (None, found[1] or "") if found else None


def _read_item(edition: Edition, typed: str) -> str:
    """An article before it is passed over, unless it is part of the name."""
    items, found = edition.words["item"], matches(r"(?:<the>|a) (.+)", typed)
    return items.find(typed) or items.read(found[1] if found else typed)


def read_gems(text: str, words: Vocabulary = names.COLOUR_WORDS) -> list[str]:
    """'red+blue', 'red, blue', 'red and blue' or '2 red', in the order given."""
    found = re.findall(r"(?:([1-9]) ?)?([^\s+,]+)", re.sub(r"(?i)\b[au]nd\b", " ", text))
    return [words.read(gem) for count, gem in found for _ in range(int(count or 1))]


def read_items(edition: Edition, text: str) -> tuple[str, ...]:
    """Each may have its colours: 'amulet (red for blue)'."""
    items = []
    for typed in re.split(r",(?![^()]*\))", text):
        name, _, colours = typed.strip().removesuffix(")").partition("(")
        sides = ("+".join(sort_gems(read_gems(side))) for side in pattern(" <for> ").split(colours))
        chosen = f" ({' for '.join(sides)})" if colours else ""
        items.append(_read_item(edition, name.strip()) + chosen)
    return tuple(items)


def read_names(edition: Edition, text: str) -> list[str]:
    return [_read_item(edition, name.strip()) for name in text.split(",")]


def read_walk(edition: Edition, board: Board, clauses: list[str]) -> tuple[Walk | Stuck, list[str]]:
    """The walk that the clauses start with, and the clauses after it."""
    sword, items, turns = None, list[str](), list[str]()
    for at, clause in enumerate(clauses):
        if found := matches(r"<stuck>[,:]? (?:<turn> )?(.+)", clause):
            if sword or items:
                raise ValueError(tr("the stuck turn takes the place of the sword and the walk"))
            return Stuck(names.TOWER_WORDS.read(found[1])), clauses[at + 1 :]
        if found := matches(r"<turn> (.+)", clause):
            if sword:
                raise ValueError(tr("a sword turns a tower only once a turn"))
            sword = names.TOWER_WORDS.read(found[1])
        elif found := matches(r"<use> (.+?)(?: (?:to|<and>) <turn> (.+))?", clause):
            items += read_names(edition, found[1])
            turns += map(names.TOWER_WORDS.read, found[2].split(",") if found[2] else ())
        elif parts := _walk_parts(clause):
            end = names.ACTION_PLACE_WORDS.read(parts[1])
            faces = reduce(Board.turned, filter(None, (sword, *turns)), board)
            tower = names.TOWER_WORDS.read(parts[0]) if parts[0] else _showing(edition, faces, end)
            via, gems = _read_stops(edition, board, parts[2].split(",") if parts[2] else [])
            turns.sort(key=names.TOWERS.index)
            walk = Walk(tower, end, via, gems, sword, tuple(sorted(items)), tuple(turns))
            return walk, clauses[at + 1 :]
        else:
            raise ValueError(
                tr(
                    "{typed} is not a walk; write one like {move!r}",
                    typed=quoted(clause),
                    move=_walk_example(edition, board),
                )
            )
    raise ValueError(
        tr("a turn needs a walk; write one like {move!r}", move=_walk_example(edition, board))
    )


def _walk_parts(clause: str) -> tuple[str, ...] | None:
    """The tower, the place and the way there. Without "to", the place must be spelt right."""
    found = matches(r"(?:(.+?) )??<to> (?:<the> )?(.+?)(?:,? <via> (.+))?", clause)
    for tower in (r"()", r"(\S+) "):
        bare = matches(rf"{tower}(?:<the> )?(.+?)(?:,? <via> (.+))?", clause)
        known = bare and (not bare[1] or names.TOWER_WORDS.find(bare[1]))
        if bare and known and names.ACTION_PLACE_WORDS.find(bare[2]):
            found = bare
    return found.groups("") if found else None


def _walk_example(edition: Edition, board: Board) -> str:
    end = board.shows(edition, "nw")
    via, gems = _read_stops(edition, board, edition.map.shortest_path(board.pawn, end)[:-1])
    chosen = dict(gems)
    for mine in edition.map.mines_on(via):
        for gem in coloured(board.mines[edition.mines.index(mine)]):
            chosen.setdefault(mine, gem)
    return TRANSLATED.walk(Walk("nw", end, via, tuple(chosen.items())))


def _showing(edition: Edition, board: Board, place: str) -> str:
    towers = [tower for tower in names.TOWERS if board.shows(edition, tower) == place]
    if not towers:
        raise ValueError(tr("no tower shows the {place}", place=say_place(place)))
    if len(towers) > 1:
        raise ValueError(
            tr(
                "{towers} both show the {place}: write '{move}'",
                towers=listing(map(say_word, towers)),
                place=say_place(place),
                move=TRANSLATED.walk(Walk(towers[0], place)),
            )
        )
    return towers[0]


def _read_stops(
    edition: Edition, board: Board, stops: Iterable[str]
) -> tuple[tuple[str, ...], tuple[tuple[str, str], ...]]:
    """The places passed, and the gems taken. A gem may be left unsaid where there is no choice."""
    places, via, chosen = edition.words["place"], [], dict[str, str]()
    for stop in map(str.strip, stops):
        found = matches(r"([^(]+?) ?\((.+)\)", stop)
        if not found and places.find(stop) is None:
            found = matches(r"(.+) (\S+)", stop)
        place = places.read(found[1] if found else stop)
        via.append(place)
        if found:
            if place in chosen:
                raise ValueError(
                    tr("a mine yields once a turn, but {mine} is given two gems", mine=place)
                )
            if place not in edition.mines:
                raise ValueError(
                    tr("gems come only from mines, and the {place} is none", place=say_place(place))
                )
            chosen[place] = names.COLOUR_WORDS.read(found[2])
    mines = edition.map.mines_on(tuple(via))
    for mine in mines:
        if len(offered := coloured(board.mines[edition.mines.index(mine)])) == 1:
            chosen.setdefault(mine, offered[0])
    return tuple(via), tuple((mine, chosen[mine]) for mine in mines if mine in chosen)


def read_action(edition: Edition, clause: str, place: str | None) -> Action:
    """`place` is where the player is, for the hint."""
    colour = names.COLOUR_WORDS
    if (found := matches(r"<take> (?:2 |<two> )?(\S+)", clause)) and _SWORDS.find(found[1]):
        return Action("swordmaster")
    if found := matches(r"<sell> (?:<order> )?(.+?)(?: <with> (.+))?", clause):
        gold, gems = int(edition.words["stack"].read(found[1])), read_gems(found[2] or "")
        return Action("trader", order=gold, gems=sort_gems(gems))
    if found := matches(r"<pick> (.+)", clause):
        return Action("fairy", item=_read_item(edition, found[1]))
    if found := matches(r"<drop> (\S+)", clause):
        if colour.read(found[1]) != "black":
            raise ValueError(tr("the fountain takes only a black gem"))
        return Action("fountain")
    if found := matches(r"<keep> (\S+)", clause):
        return Action("thief", colour.read(found[1]))
    if found := matches(r"<pay> (?:(\d) )?(\S+) <for> (\S+)", clause):
        prize = _PRIZES.read(found[3])
        if found[1] not in (None, "2" if prize == "hearts" else "1"):
            raise ValueError(tr("the goldsmith takes 1 gem for gold, or 2 alike for hearts"))
        return Action("goldsmith", colour.read(found[2]), prize)
    rolls = (
        r"<roll>(?: ([1-9]\d{0,2})[ -]?(?:<times>|time))?(?: <with> (.+?))?(?: <and> <pay> (\S+))?"
    )
    if found := matches(rolls, clause):
        gem = colour.read(found[3]) if found[3] else None
        items = tuple(sorted(read_names(edition, found[2]))) if found[2] else ()
        return Action("dragon", gem, rerolls=int(found[1] or 1) - 1, items=items)
    if found := matches(r"<joust> <for> (?:a |ein )?(\S+)", clause):
        return Action("tournament", prize=_PRIZES.read(found[1]))
    raise ValueError(_no_action(quoted(clause), place))


def _no_action(typed: str, place: str | None) -> str:
    moves = [TRANSLATED.action(action) for action in _EXAMPLES if action.place == place]
    moves += [TRANSLATED.fly("trader")] * (place == "observatory")
    if place is None or not moves:
        return tr("{typed} is not an action", typed=typed)
    return tr(
        "{typed} is not an action; at the {place}, write one like {moves}",
        typed=typed,
        place=say_place(place),
        moves=listing(map(repr, moves), "or"),
    )

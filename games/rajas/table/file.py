"""Reading and checking a `rajas` position."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from kibitz.games.core.faults import Fault
from kibitz.games.core.language import tr
from kibitz.games.core.words import fold
from kibitz.games.io.checking import check, gathered
from kibitz.games.io.editions import check_not_edition
from kibitz.games.io.schema import Flag, Listed, Name, Title, at_most, peek
from kibitz.games.rajas.combo.file import read_dice
from kibitz.games.rajas.edition import sheet_file
from kibitz.games.rajas.edition.file import edition_of
from kibitz.games.rajas.edition.sheet_file import SheetTable, TurnTable
from kibitz.games.rajas.rules.edition import ALL_DICE, DICE_PER_COLOUR, Edition, sort_dice
from kibitz.games.rajas.rules.names import COLOURS, say_colour
from kibitz.games.rajas.rules.notation import COLOUR_WORDS
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.rajas.table.state import PLAYERS, Draft, default_name, player_words


class _PlayerTable(SheetTable):
    name: Name | None = None


class _GameTable(TurnTable):
    turn: Title = "1"
    dice: Annotated[Listed[Title], at_most(len(ALL_DICE))] = Field(default_factory=list)
    elephant: Title | None = None
    rerolled: Annotated[Listed[Title], at_most(len(ALL_DICE))] = Field(default_factory=list)
    over: Flag = False
    resigned: Title | None = None
    players: Listed[_PlayerTable]


def read(typed: Mapping[str, Any], folder: Path) -> Rajas:
    check_not_edition(typed)
    edition = edition_of(peek(typed, "edition"), folder)
    words = sheet_file.words_of(edition)
    return _game(edition, check(_GameTable, typed, partial(_faults, edition), **words))


def _names(table: _GameTable) -> tuple[str, ...]:
    return tuple(player.name or default_name(n) for n, player in enumerate(table.players))


def _game(edition: Edition, table: _GameTable) -> Rajas:
    names = _names(table)
    sheets = tuple(sheet_file.read_sheet(edition, player) for player in table.players)
    turn, draft = names.index(player_words(names).read(table.turn)), _read_draft(edition, table, [])
    resigned = names.index(player_words(names).read(table.resigned)) if table.resigned else None
    work, over = sheet_file.read_work(edition, table), table.over or resigned is not None
    return Rajas(edition, names, sheets, turn, draft, work, over, resigned)


def _faults(edition: Edition, table: _GameTable) -> Iterator[Fault]:
    faults = list(
        gathered(_sheet_faults(edition, table), _name_faults(table), _dice_faults(edition, table))
    )
    yield from faults
    if not faults:  # how far the round has come follows from all of those
        game = _game(edition, table)
        yield from _draft_faults(game) if game.resigned is None else ()
        yield from sheet_file.work_faults(edition, game.sheets[game.turn], game.work)


def _sheet_faults(edition: Edition, table: _GameTable) -> Iterator[Fault]:
    if len(table.players) not in PLAYERS:
        yield Fault(
            "players", tr("the game is for 2 to 5 players, not {count}", count=len(table.players))
        )
    now = table.patched(now=None).now
    for number, player in enumerate(table.players[: max(PLAYERS)], 1):
        yield from sheet_file.sheet_faults(edition, player, f"players[{number}]", now)


def _name_faults(table: _GameTable) -> Iterator[Fault]:
    names = _names(table)
    for number, name in enumerate(names, 1):
        if fold(name) in map(fold, names[: number - 1]) or name.isdigit():
            yield Fault(
                f"players[{number}].name",
                tr("type a name that no other player has, and that is not a number"),
            )
    for key, player in ("turn", table.turn), ("resigned", table.resigned or "1"):
        try:
            player_words(names).read(player)
        except ValueError as error:
            yield Fault(key, str(error))
    if table.resigned and len(names) != 2:
        yield Fault("resigned", tr("of three or more players, one who resigns leaves the table"))


def _dice_faults(edition: Edition, table: _GameTable) -> Iterator[Fault]:
    faults: list[Fault] = []
    on_table, elephant, rolling, rerolled = _read_draft(edition, table, faults)
    yield from faults
    dice = [*on_table, *(rerolled or ()), *([elephant] if elephant else [])]
    for colour, count in Counter([*rolling, *(die.colour for die in dice)]).items():
        if count > DICE_PER_COLOUR:
            yield Fault(
                "dice",
                tr(
                    "{count} dice are {colour}; the game has two of each colour",
                    count=count,
                    colour=say_colour(colour),
                ),
            )


def _read_draft(edition: Edition, table: _GameTable, faults: list[Fault]) -> Draft:
    """Before the first pick, dice that are left out are yet to be rolled."""
    on_table = sort_dice(read_dice(edition, table.dice, "dice", faults))
    elephant = read_dice(edition, [table.elephant] if table.elephant else [], "elephant", faults)
    if table.rerolled:
        rolling = [colour for text in table.rerolled if (colour := COLOUR_WORDS.find(text))]
        faces = [text for text in table.rerolled if not COLOUR_WORDS.find(text)]
        if len(table.rerolled) != 2 or elephant:
            faults.append(
                Fault("rerolled", tr("karma rerolls two dice, and leaves the elephant empty"))
            )
        rerolled = sort_dice(read_dice(edition, faces, "rerolled", faults))
        return Draft(on_table, None, tuple(sorted(rolling, key=COLOURS.index)), rerolled)
    if elephant:
        return Draft(on_table, elephant[0], ())
    missing = Counter(ALL_DICE) - Counter(die.colour for die in on_table)
    return Draft(on_table, None, tuple(missing.elements()))


def _draft_faults(game: Rajas) -> Iterator[Fault]:
    table, elephant, _, rerolled = draft = game.draft
    acting, picks = bool(game.work or game.over), game.picks_per_round
    if elephant is None and rerolled is None:
        if acting:
            yield Fault("elephant", tr("a die lies there from the round's first pick on"))
    elif not 1 <= draft.taken <= picks - (not acting) + game.over:  # one may have resigned
        every = len(ALL_DICE)
        cause = tr(
            "{left} are left, with the elephant's; {players} players leave {least} to {most}",
            left=every - draft.taken,
            players=len(game.sheets),
            least=every - picks + (not acting),
            most=every - 1,
        )
        yield Fault("dice", cause)
    twin_is_left = elephant and any(die.colour == elephant.colour for die in table)
    if twin_is_left and not any(sheet.karma_spent for sheet in game.sheets):
        yield Fault(
            "elephant", tr("until karma is spent, its die is the twin of one that was taken")
        )
    if rerolled is not None and (acting or not game.sheets[game.turn].karma_spent):
        yield Fault(
            "rerolled", tr("dice are rerolled before the pick, by a player who has spent karma")
        )
    if game.over and (game.work or draft.taken < picks or not game.last_round):
        yield Fault("over", tr("the game ends with the round in which a player's marks overlap"))
    if game.last_round and not draft.taken:
        yield Fault("players", tr("a player's marks overlap, so no new round begins"))

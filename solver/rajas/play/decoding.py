"""From the kernels' codes to the referee's moves."""

from kibitz.games.core.position import Move
from kibitz.games.rajas.edition.file import MAX_SIDE
from kibitz.games.rajas.rules import names
from kibitz.games.rajas.rules.choices import DONE, Choice, options
from kibitz.games.rajas.rules.edition import Die, Edition
from kibitz.games.rajas.rules.grid import SIDES, Cell
from kibitz.games.rajas.rules.notation import Karma, Pick
from kibitz.games.rajas.rules.roads import Placement, merged
from kibitz.solver.rajas.play import state
from kibitz.solver.rajas.play.rules import SALES


def arm_of(arm: int) -> tuple[Cell, int]:
    return Cell(*divmod(arm // 4, MAX_SIDE)), SIDES[arm % 4]


def piece_of(code: int) -> str:
    task, _, _, second = state.parts(code)
    is_pair = task == state.HALF and second != state.NO_ARM
    return str(state.TASKS[state.HALVES if is_pair else task])


def decode(edition: Edition, code: int, rerolled: bool = False) -> Move:
    """`rerolled` says that karma has just been spent, so more must name the elephant's die."""
    task, deed, first, second = state.parts(code)
    if deed == state.PICK:
        return Pick(_die(edition, first))
    if deed == state.KARMA:
        return Karma(_die(edition, first), _die(edition, second) if rerolled else None)
    if deed == state.DONE:
        return DONE
    if state.STRAIGHT <= task <= state.HALF:
        arms = [arm_of(arm) for arm in (first, second) if arm != state.NO_ARM]
        return Placement(piece_of(code), merged(*arms))
    if deed >= state.CHOOSE:
        return list(options(edition.choices[task - state.CHOICE]))[deed - state.CHOOSE]
    if deed >= state.SELL:
        return Choice("sell", () if deed == state.DECLINE else SALES[deed - state.SELL])
    verbs = (
        (state.BACK, "back", ("1", "2")),
        (state.SAIL, "sail", tuple("123456")),
        (state.VISIT, "visit", names.PERSONS),
        (state.RAISE, "upgrade", edition.buildings),
        (state.TAKE, "take", names.GOODS),
    )
    return next(Choice(verb, (words[deed - at],)) for at, verb, words in verbs if deed >= at)


def _die(edition: Edition, code: int) -> Die:
    dice = (Die(colour, face) for colour in names.COLOURS for face in edition.faces(colour))
    return next(die for die in dice if state.die_code(edition, die) == code)

"""Games of Touria in which the rival is one errand from the goal, and you need two turns.

Few deals make a duel, so they are sifted by a guess that knows only the towers and the distances.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from kibitz.games.core.dice import Dice
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Hand, sort_gems
from kibitz.games.touria.table.position import Touria
from kibitz.games.touria.table.state import Player, Step, supply_of
from kibitz.puzzles.tour.touria import GOAL, PLACES, dealt_board, dealt_box

_ERRANDS = ("goldsmith", "trader", "fountain")  # for hearts, for gold, and for a black gem
_HANDS = 16  # deals on one map
_FAR = 99

Faces = tuple[int, ...]  # of the four towers, as south sees them
_FACES = list(product(range(4), repeat=4))
_TURNED = {f: [(*f[:t], (f[t] + 1) % 4, *f[t + 1 :]) for t in range(4)] for f in _FACES}
_ACROSS = {faces: tuple((face + 2) % 4 for face in faces) for faces in _FACES}


class _Errand(NamedTuple):
    place: str
    steps: int  # the most that the walk may have
    mines: frozenset[str] | None = None  # of which it must pass one, for a gem


def games(dice: Dice) -> Iterator[Touria | None]:
    while True:
        edition, gems = dealt_box(dice, dice.choice((0, 0, 0, 2)))
        guess = _Guess(edition)
        for _ in range(_HANDS):
            board = dealt_board(edition, gems, dice.choice(PLACES), dice)
            *first, last = dice.shuffled(_ERRANDS)[: 1 + (dice.below(4) == 0)]
            own, plan = _short_of([*first, last], 1 + dice.below(3), edition, board, dice)
            other, threat = _short_of([dice.choice(_ERRANDS)], dice.below(3), edition, board, dice)
            duels = guess.duels(board.pawn, first, plan, threat, plain=dice.below(16) == 0)
            arming = dice.below(3) == 0  # swords make most stops safe, and would become a habit
            if not (found := [faces for faces, arms in duels if arming or not arms]):
                yield None
                continue
            board = board._replace(towers=dice.choice(found))
            players = Player("south", own, 0), Player("north", other, 0)
            supply = supply_of(edition, board, players)
            yield Touria(edition, GOAL, board, players, 0, supply, Step())


def _short_of(
    places: Sequence[str], spare: int, edition: Edition, board: Board, dice: Dice
) -> tuple[Hand, _Errand]:
    """A hand with what these errands take, or all but a gem; and the last, which gains most."""
    hearts, gold, held = GOAL, GOAL + spare, list[str]()
    for place in places:
        lack = 1 + (place == places[-1])
        if place == "goldsmith":
            hearts, held = GOAL - lack, [*held, *[dice.choice(board.mines)[0]] * 2]
        elif place == "trader":
            stack = edition.stacks[-1]
            gold = min(GOAL - lack, max(spare, GOAL + spare - stack.gold))
            held, spare = [*held, *stack.tiles[0]], min(gold, gold + stack.gold - GOAL)
        else:
            held.append("black")
    errand = _Errand(places[-1], edition.free_steps + spare)
    mines = zip(edition.mines, board.mines, strict=True)
    found = frozenset(name for name, gems in mines if held[-1] in gems)
    if found and held[-1] != "black" and dice.below(3):
        held, errand = held[:-1], errand._replace(mines=found)
    return Hand(hearts, gold, 0, sort_gems(held)), errand


class _Guess:
    def __init__(self, edition: Edition) -> None:
        self._distance, self._free = edition.map.distance, edition.free_steps
        self._shown = {f: tuple(map(tuple.__getitem__, edition.towers, f)) for f in _FACES}
        self._ends = cache(self._ends_for)

    def _steps(self, start: str, end: str, mines: frozenset[str] | None) -> int:
        distance = self._distance
        if mines is None:
            return distance[start][end]
        return min((distance[start][mine] + distance[mine][end] for mine in mines), default=_FAR)

    def _ends_for(self, errand: _Errand, pawn: str) -> set[str]:
        fares = {errand.place: 0, "observatory": 1}.items()
        return {to for to, n in fares if self._steps(pawn, to, errand.mines) + n <= errand.steps}

    def _can(self, errand: _Errand, pawn: str, faces: Faces) -> bool:
        return not self._ends(errand, pawn).isdisjoint(self._shown[faces])

    def _turns(self, faces: Faces) -> Iterator[tuple[str, str, Faces]]:
        """Where the walk ends, where the pawn does, and the faces that the other player sees."""
        for end, turned in zip(self._shown[faces], _TURNED[faces], strict=True):
            for pawn in PLACES if end == "observatory" else [end]:
                yield end, pawn, _ACROSS[turned]

    def duels(
        self, start: str, first: Sequence[str], plan: _Errand, threat: _Errand, plain: bool
    ) -> Iterator[tuple[Faces, bool]]:
        """Those at which one turn seems to stop the rival, and to leave you sure of your plan; and
        whether that turn takes swords.

        In a `plain` duel it does so by turning a tower, and nothing else.
        """

        @cache
        def left(end: str) -> _Errand:
            """The threat, without the gems that a walk to this place can take."""
            mines = threat.mines or ()
            far = (m for m in mines if self._steps(start, end, frozenset([m])) > plan.steps)
            return threat._replace(mines=threat.mines and frozenset(far))

        for faces in _FACES:
            if not self._can(threat, start, _ACROSS[faces]):
                continue
            if not first and self._can(plan, start, faces):
                continue
            keys = (one for one in self._turns(faces) if not self._can(left(one[0]), *one[1:]))
            if not (key := next(keys, None)) or next(keys, None):
                continue
            end, pawn, after = key
            if plain == self._can(threat, start, after) or first not in ([], [pawn]):
                continue
            toll = max(0, self._steps(start, end, plan.mines) - self._free) + (end != pawn)
            rest, sword = _Errand(plan.place, plan.steps - toll), pawn == "swordmaster"
            if rest.steps >= self._free and all(
                any(self._can(rest, at, seen) for seen in (reply, *_TURNED[reply] * sword))
                for _, at, reply in self._turns(after)
            ):
                yield faces, sword

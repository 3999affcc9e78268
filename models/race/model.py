"""The race over a fixed number of turns, with the words to ask about it."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any

from ortools.sat.python.cp_model import IntVar, LinearExpr

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.routes import Route, road_map
from kibitz.models.base import Checkpoint, Model, Reader, number, total, word
from kibitz.models.naming import NamingModel, named
from kibitz.models.race.choice import Choice
from kibitz.models.race.holdings import held
from kibitz.models.race.turns import Decisions, State, TurnSequence
from kibitz.models.race.walk import FLIGHT, Leg

MAX_TURNS = 200
_KNOWN_EFFECTS = "steps turns flight rerolls repeats door pay gain elixirs manual"

_PLACES = (*names.ACTION_PLACES, names.TOURNAMENT)
_PLACE_WORDS = Vocabulary("a place that a turn can go to", _PLACES, names.OTHER_NAMES)
_REASON_WORDS = Vocabulary(
    "a reason to pay or gain",
    (*_PLACES, "mine", "tower", "toll", "walk", "repeat", "reroll", "item"),
    names.OTHER_NAMES | {"tolls": "toll", "mines": "mine", "items": "item"},
)

When = int | str | None  # a turn; or the name that follows it, where the turn is left out


class RaceModel(Model):
    """The lines that hold the goal after exactly `turns` turns, and not before.

    `cp` is the `CpModel`; it has no objective. Turns count from 1. A term with no turn is the sum
    over all turns.
    """

    def __init__(self, race: Race, turns: int, *, checkpoint: Checkpoint = lambda: None) -> None:
        if not isinstance(race, Race):
            raise KibitzError(f"this model is of a touria-race position, not {quoted(race)}")
        race.edition.refuse_unknown(_KNOWN_EFFECTS)
        self.turns = number("turns", turns, 1, MAX_TURNS)
        self.cp = cp = NamingModel()
        self.position = race
        self.sequence = TurnSequence(cp, race, checkpoint)
        for turn in range(self.turns):
            self._short_of_goal(self.sequence.states[-1].hand)
            if turn:
                self.sequence.refill()
            self.sequence.add_turn()
        self._at_goal(self.sequence.states[-1].hand)
        cp.scope = ""
        self._passes: dict[tuple[int, str], IntVar] = {}

    # What changes hands.

    def paid(
        self, what: str, reason: str | None = None, turn: int | None = None, at: object = None
    ) -> LinearExpr:
        """The sum of the events `pay` that match. `what` may also be "gems" or "items"."""
        return self._moved("pay", what, reason, turn, at)

    def gained(
        self, what: str, reason: str | None = None, turn: int | None = None, at: object = None
    ) -> LinearExpr:
        """The sum of the events `gain` that match."""
        return self._moved("gain", what, reason, turn, at)

    def holds(self, turn: When = None, good: str | None = None) -> LinearExpr:
        """So much is held after the turn. 0 is the start, and no turn is the end."""
        turn, typed = _shifted(turn, good)
        hand = self._state(turn).hand
        amounts = [hand.get(name, self.cp.new_constant(0)) for name in self._goods(typed)]
        return amounts[0] if len(amounts) == 1 else total(amounts)

    # What a turn does.

    def visits(self, turn: When = None, place: str | None = None) -> LinearExpr:
        """The turn walks or flies to the place. Passing through does not count."""
        turn, typed = _shifted(turn, place)
        if (to := word(_PLACE_WORDS, typed)) == "observatory":
            return self._each(turn, lambda one: one.tower_choice.to[to])
        return self._each(turn, lambda one: one.movement.acts_at[to])

    def uses(self, turn: When = None, tower: str | None = None) -> LinearExpr:
        """The turn chooses the tower, for its walk or as the stuck turn."""
        turn, typed = _shifted(turn, tower)
        chosen = word(names.TOWER_WORDS, typed)
        return self._each(turn, lambda one: one.tower_choice.tower[chosen])

    def passes(self, turn: When = None, point: str | None = None) -> LinearExpr:
        """The turn's walk leads over a point of the map, or ends there."""
        turn, typed = _shifted(turn, point)
        at = word(self.position.edition.words["place"], typed)
        if at in self.position.edition.mines:
            return self._each(turn, lambda one: one.movement.passes[at])
        if turn is None:
            return total(self._leads_over(n, at) for n in range(1, self.turns + 1))
        return self._leads_over(number("turn", turn, 1, self.turns), at)

    def steps(self, turn: int | None = None) -> LinearExpr:
        """The roads walked. An item's flight has none."""

        def walked(one: Decisions) -> LinearExpr:
            routes = one.movement.route.literals.items()
            return total(len(route.path) * taken for (_, route), taken in routes if route != FLIGHT)

        return self._each(turn, walked)

    def acts(self, turn: When = None, place: str | None = None) -> LinearExpr:
        """How often an action is done, repeats included: at the place, or anywhere."""
        turn, typed = _shifted(turn, place)
        places = _PLACES if typed is None else [word(_PLACE_WORDS, typed)]
        if places == ["observatory"]:
            raise KibitzError("the observatory's action is the flight: use model.flies")
        return self._each(
            turn, lambda one: total(done.get(at, 0) for done in one.acting.done for at in places)
        )

    def repeats(self, turn: int | None = None) -> LinearExpr:
        """The turn does its action again, for a purple gem or an item."""
        return self._each(turn, lambda one: one.acting.repeats)

    def rerolls(self, turn: int | None = None) -> LinearExpr:
        """The rolls at the dragon after each action's first."""

        def rolled(one: Decisions) -> LinearExpr:
            options = one.acting.first + one.acting.second
            return total(action.rerolls * trade.times for action, trade in options)

        return self._each(turn, rolled)

    def flies(self, turn: int | None = None) -> LinearExpr:
        """The turn flies from the observatory."""
        return self._each(turn, lambda one: ~one.movement.flight[None])

    def stuck(self, turn: int | None = None) -> LinearExpr:
        """It is the stuck turn."""
        return self._each(turn, lambda one: one.tower_choice.to[None])

    # The board after a turn.

    def shows(self, turn: int, tower: str, place: str) -> IntVar:
        """After the turn, the tower shows the place. 0 is the start."""
        tower, place = word(names.TOWER_WORDS, tower), word(names.ACTION_PLACE_WORDS, place)
        faces = self.position.edition.towers[names.TOWERS.index(tower)]
        return self._state(turn).faces[tower][faces.index(place) if place in faces else -1]

    def stands(self, turn: When = None, place: str | None = None) -> IntVar:
        """After the turn, the pawn stands at the place. 0 is the start, and no turn is the end."""
        turn, typed = _shifted(turn, place)
        return self._state(turn).pawn[word(names.STAND_WORDS, typed)]

    def read(self, value_of: Reader) -> list[Turn]:
        return [decisions.read(value_of) for decisions in self.sequence.turns]

    def positions(self) -> list[IntVar]:
        variables: list[IntVar] = []
        for turn, (hand, pawn, faces, mines, lists) in enumerate(self.sequence.states[1:], 1):
            parts: list[Choice[Any]] = [pawn, *faces.values(), *mines, *lists]
            variables += [
                *hand.values(),
                *(one.numbered(f"t{turn}.board{n}") for n, one in enumerate(parts)),
            ]
        return variables

    def _each(self, turn: object, term: Callable[[Decisions], LinearExpr]) -> LinearExpr:
        if turn is None:
            return total(map(term, self.sequence.turns))
        return term(self.sequence.turns[number("turn", turn, 1, self.turns) - 1])

    def _state(self, turn: object) -> State:
        return self.sequence.states[-1 if turn is None else number("turn", turn, 0, self.turns)]

    def _moved(
        self, kind: str, what: object, reason: object, turn: object, at: object
    ) -> LinearExpr:
        goods = self._goods(what)
        reason = None if reason is None else word(_REASON_WORDS, reason)
        at = None if at is None else word(self._source_words, at)
        return self._each(
            turn,
            lambda one: total(
                entry.amount
                for entry in one.ledger
                if entry.kind == kind
                and entry.good in goods
                and reason in (None, entry.reason)
                and at in (None, str(entry.at))
            ),
        )

    def _goods(self, typed: object) -> list[str]:
        """As the holdings call them. No elixir is ever held in a race."""
        items, name = self.position.edition.item, word(self._good_words, typed)
        if name not in items:
            return {"gems": list(names.COLOURS), "items": list(map(held, items))}.get(name, [name])
        return [name, held(name)] if name in names.GOODS else [held(name)]

    @cached_property
    def _good_words(self) -> Vocabulary:
        words = *names.GOODS, "elixirs", "gems", "items", *self.position.edition.item
        return Vocabulary("something that a player can hold", words, names.OTHER_NAMES)

    @cached_property
    def _source_words(self) -> Vocabulary:
        edition = self.position.edition
        words = *edition.mines, *names.TOWERS, *edition.item, *edition.words["stack"]
        return Vocabulary("a mine, a tower, an item or an order's gold", words, names.OTHER_NAMES)

    def _leads_over(self, turn: int, point: str) -> IntVar:
        if (turn, point) not in self._passes:
            decisions = self.sequence.turns[turn - 1]
            way = decisions.way or self._ways(turn, decisions.movement.route)
            self.sequence.turns[turn - 1] = decisions._replace(way=way)

            def touches(taken: tuple[Leg, Route]) -> bool:
                (start, end), route = taken
                return start != end == point if route == FLIGHT else point in route.path

            self._passes[turn, point] = way.where(touches, named(f"t{turn}.passes", point))
        return self._passes[turn, point]

    def _ways(self, turn: int, routes: Choice[tuple[Leg, Route]]) -> Choice[tuple[Leg, Route]]:
        """One route stands for all of its length over its mines. This tells their points apart."""
        edition = self.position.edition
        by_points = road_map(edition.roads, tuple(edition.map.graph))
        alike: dict[tuple[Leg, int, frozenset[str]], list[Route]] = defaultdict(list)
        for start, end in {leg: None for leg, _ in routes.literals}:
            for path, _ in by_points.routes(start, end) if end else ():
                mines = edition.map.mines_on(path)
                alike[(start, end), len(path), frozenset(mines)].append(Route(path, mines))

        def ways(taken: tuple[Leg, Route]) -> list[Route]:
            leg, route = taken
            stays = route == FLIGHT or leg[1] is None
            return [route] if stays else alike[leg, len(route.path), frozenset(route.mines)]

        return routes.split(ways, f"t{turn}.way").map(lambda pair: (pair[0][0], pair[1]))

    def _at_goal(self, hand: dict[str, IntVar]) -> None:
        self.cp.add(hand["hearts"] >= self.position.goal)
        self.cp.add(hand["gold"] >= self.position.goal)
        self.cp.add(hand["black"] == 0)

    def _short_of_goal(self, hand: dict[str, IntVar]) -> None:
        goal = self.position.goal
        gaps = {
            "hearts": goal - hand["hearts"],
            "gold": goal - hand["gold"],
            "black": hand["black"],
        }
        lacks = {good: self.cp.new_bool_var(named("short_of_goal", good)) for good in gaps}
        for good, gap in gaps.items():
            self.cp.add(gap > 0).only_enforce_if(lacks[good])
            self.cp.add(gap <= 0).only_enforce_if(~lacks[good])
        self.cp.add_bool_or(lacks.values())


def _shifted(turn: When, name: str | None) -> tuple[When, str | None]:
    """`visits("thief")` is `visits(None, "thief")`."""
    return (None, turn) if isinstance(turn, str) and name is None else (turn, name)

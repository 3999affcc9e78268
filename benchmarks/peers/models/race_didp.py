"""The race in DIDPPy, with every rule.

A turn is several transitions, so that a state has few successors and is bounded after each: the
tower, the route, each mine, the actions, the items and the refill. All holdings but blacks are
resource variables, so a state with less of them is dominated.
"""

from collections.abc import Iterable
from functools import partial

import didppy as dp
import numpy as np

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import actions
from kibitz.games.touria.rules.hand import Goods
from kibitz.games.touria.rules.names import (
    ACTION_PLACES,
    COLOURED,
    COLOURS,
    FACES,
    FLIGHTS,
    GOODS,
    STANDS,
    TOURNAMENT,
)
from kibitz.games.touria.rules.walking import coloured
from peers.answer import Answer, Clock
from peers.models import didp, race_tables
from peers.models.didp import Effects, Expr
from peers.models.race_bound import MOST_BLACKS, turns_left, yield_of
from peers.models.race_tables import CONTENTS, NUMBER

# From ACTION on, items may be handed in and the turn ended.
START, ROUTE, MINES, REPEAT, ACTION, ACTED, ITEMS = range(7)
PLACES = (*STANDS, TOURNAMENT)


def solve(race: Race, clock: Clock, method: str) -> Answer:
    return didp.run(RaceModel(race).model, clock, method)


class RaceModel:
    def __init__(self, race: Race) -> None:
        self.model = model = dp.Model()
        self._race, board, edition = race, race.board, race.edition
        self._step, self._table = partial(didp.add_step, model), model.add_element_table
        self._numbers = model.add_object_type(1 << 16)
        self._mine_type = model.add_object_type(len(edition.mines))
        var = partial(model.add_element_var, self._numbers)
        resource = partial(model.add_element_resource_var, self._numbers, less_is_better=False)
        self._phase, self._place, self._extra_steps = var(START), var(0), var(0)
        self._pawn, self._die = var(PLACES.index(board.pawn)), var(COLOURS.index(board.die))
        self._towers = [var(face) for face in board.towers]
        self._mines = [var(NUMBER[gems]) for gems in board.mines]
        self._to_dig = model.add_set_var(self._mine_type, [])
        self._drawn, self._rolled, self._dealt = var(0), var(0), var(0)
        self._filled = [var(0) for _ in edition.stacks]
        self._held = {g: (var if g == "black" else resource)(race.hand.amount(g)) for g in GOODS}
        self._offer = {n: var(board.offer.count(n)) for n in (*board.offer, *race.future.items)}
        self._items = {
            edition.item[name]: resource(race.hand.items.count(name))
            for name in dict.fromkeys((*race.hand.items, *self._offer))
            if edition.item[name].steps or edition.item[name].trades
        }
        self._choose_a_tower()
        self._walk()
        self._dig()
        self._fly_or_repeat()
        self._plain_actions()
        self._actions_with_luck()
        self._end_the_turn()
        self._bound()
        hearts, gold, black = (self._held[good] for good in ("hearts", "gold", "black"))
        model.add_base_case(
            [self._phase == START, hearts >= race.goal, gold >= race.goal, black == 0]
        )

    def _trade(self, pay: Iterable[tuple[str, Expr]], gain: Iterable[tuple[str, Expr]]) -> Effects:
        after = {good: self._held[good] - amount for good, amount in pay}
        for good, amount in gain:
            after[good] = after.get(good, self._held[good]) + amount
        return [(self._held[good], amount) for good, amount in after.items()]

    def _affords(self, pay: Iterable[tuple[str, Expr]]) -> list[Expr]:
        return [self._held[good] >= amount for good, amount in pay]

    def _choose_a_tower(self) -> None:
        edition, towers, starting = self._race.edition, self._towers, self._phase == START
        far = [
            [edition.map.distance[start][end] > edition.free_steps for end in ACTION_PLACES]
            for start in STANDS
        ]
        is_far = self.model.add_bool_table(far)
        shown = [
            self._table([PLACES.index(face) for face in 2 * faces]) for faces in edition.towers
        ]
        stuck = [is_far[self._pawn, shows[face]] for shows, face in zip(shown, towers, strict=True)]
        for at, face in enumerate(towers):
            turned = [(face, (face + 1) % FACES), (self._phase, ITEMS)]
            self._step(f"stuck {at}", [starting, *stuck], turned, 1)
            for sword in (None, *range(len(towers))):
                turns = [at] if sword is None else [at, sword]
                pay = () if sword is None else actions.ONE_SWORD
                effects = [(towers[t], (towers[t] + turns.count(t)) % FACES) for t in set(turns)]
                effects += [(self._place, shown[at][face + int(sword == at)]), (self._phase, ROUTE)]
                needs = [starting, *self._affords(pay)]
                self._step(f"tower {at} {sword}", needs, effects + self._trade(pay, ()), 1)

    def _walk(self) -> None:
        race, edition, extra = self._race, self._race.edition, self._extra_steps
        walking, where = self._phase == ROUTE, (self._pawn, self._place)
        for item, held in self._items.items():
            if item.steps:
                effects = [(held, held - 1), (extra, extra + item.steps)]
                self._step(f"steps of {item.name}", [walking, held > 0], effects)
        routes = [[race_tables.shortest_routes(race, a, b) for b in ACTION_PLACES] for a in STANDS]
        count = self._table([[len(some) for some in row] for row in routes])
        for at in range(max(len(some) for row in routes for some in row)):
            nth = [[some[min(at, len(some) - 1)] for some in row] for row in routes]
            owed = self._table(
                [[max(len(r.path) - edition.free_steps, 0) for r in row] for row in nth]
            )
            passed = [[[edition.mines.index(m) for m in r.mines] for r in row] for row in nth]
            mines = self.model.add_set_table(passed, object_type=self._mine_type)[where]
            toll = [("gold", dp.max(owed[where], extra) - extra)]
            needs = [walking, count[where] > at, *self._affords(toll)]
            needs.append((extra == 0) | (owed[where] > 0))  # or the items were wasted
            effects = [(self._to_dig, mines), (self._pawn, self._place), (extra, 0)]
            effects.append(
                (self._phase, mines.is_empty().if_then_else(dp.ElementExpr(ACTION), MINES))
            )
            self._step(f"route {at}", needs, effects + self._trade(toll, ()))

    def _dig(self) -> None:
        choices = self._table([max(len(coloured(gems)), 1) for gems in CONTENTS])
        phase = (self._to_dig.len() == 1).if_then_else(dp.ElementExpr(ACTION), MINES)
        for choice in range(2):
            dug = [race_tables.dug(gems, choice) for gems in CONTENTS]
            found = {c: self._table([taken.count(c) for taken, _ in dug]) for c in COLOURS}
            left = self._table([NUMBER[gems] for _, gems in dug])
            for at, mine in enumerate(self._mines):
                earlier = self.model.create_set_const(self._mine_type, list(range(at)))
                needs = [self._phase == MINES, self._to_dig.contains(at), choices[mine] > choice]
                needs.append(self._to_dig.isdisjoint(earlier))
                effects = [(mine, left[mine]), (self._to_dig, self._to_dig.remove(at))]
                effects += self._trade((), ((c, found[c][mine]) for c in COLOURS))
                self._step(f"mine {at} {choice}", needs, [*effects, (self._phase, phase)])

    def _fly_or_repeat(self) -> None:
        ready = [self._place == PLACES.index("observatory"), self._phase == ACTION]
        for place in FLIGHTS:
            effects = [(self._place, PLACES.index(place)), *self._trade(actions.ONE_GOLD, ())]
            effects += [] if place == TOURNAMENT else [(self._pawn, PLACES.index(place))]
            self._step(f"fly to {place}", ready + self._affords(actions.ONE_GOLD), effects)
        effects = [(self._phase, REPEAT), *self._trade(actions.ONE_PURPLE, ())]
        self._step("repeat", [self._phase == ACTED, *self._affords(actions.ONE_PURPLE)], effects)

    def _action(
        self,
        place: str,
        pay: Iterable[tuple[str, Expr]] = (),
        gain: Iterable[tuple[str, Expr]] = (),
        needs: Iterable[Expr] = (),
        effects: Iterable[tuple[Expr, Expr]] = (),
    ) -> None:
        first, pay = self._phase == ACTION, list(pay)
        here = [self._place == PLACES.index(place), first | (self._phase == REPEAT)]
        done = self._phase, first.if_then_else(dp.ElementExpr(ACTED), ITEMS)
        all_effects = [done, *effects, *self._trade(pay, gain)]
        self._step(place, [*here, *needs, *self._affords(pay)], all_effects)

    def _plain_actions(self) -> None:
        self._action("swordmaster", gain=[("swords", actions.SWORDS_TAKEN)])
        self._action("fountain", [("black", 1)])
        self._action(TOURNAMENT, actions.ONE_SWORD, actions.ONE_HEART)
        self._action(TOURNAMENT, actions.ONE_SWORD, [("gold", actions.TOURNAMENT_GOLD)])
        for gem in COLOURED:
            lucky = self._die == COLOURS.index(gem)
            hearts = lucky.if_then_else(
                dp.ElementExpr(actions.DIE_PAIR_HEARTS), actions.PAIR_HEARTS
            )
            self._action("goldsmith", [(gem, 1)], actions.ONE_GOLD)
            self._action("goldsmith", [(gem, 2)], [("hearts", hearts)])

    def _actions_with_luck(self) -> None:
        race, table, drawn, dealt = self._race, self._table, self._drawn, self._dealt
        for at, (stack, filled) in enumerate(zip(race.edition.stacks, self._filled, strict=True)):
            tiles = (*race.orders_of(at), ())
            asked = [gem for gem in COLOURS if any(gem in tile for tile in tiles)]
            pay = [(gem, table([tile.count(gem) for tile in tiles])[filled]) for gem in asked]
            gain, needs = [("gold", stack.gold)], [filled < len(tiles) - 1]
            self._action("trader", pay, gain, needs, [(filled, filled + 1)])

        thefts = race_tables.thefts(race)
        further = [(drawn, drawn + table([len(gems) for gems in thefts])[drawn])]
        for gem in COLOURED:
            offered = table([gems.count(gem) for gems in thefts])[drawn] > 0
            self._action("thief", (), [(gem, 1)], [offered], further)

        coming = (*race.future.items, None)
        comes = {name: table([int(name == n) for n in coming])[dealt] for name in self._offer}
        for name, offered in self._offer.items():
            effects = [
                (n, n + comes[other] - int(other == name)) for other, n in self._offer.items()
            ]
            effects.append((dealt, dp.min(dealt + 1, len(coming) - 1)))
            if (held := self._items.get(race.edition.item[name])) is not None:
                effects.append((held, held + 1))
            self._action("fairy", needs=[offered > 0], effects=effects)

        rolls = 2 * race.future.rolls  # so that no look-up is past the end
        for rerolls in range(len(race.future.rolls)):
            last, swords = self._rolled + rerolls, [("swords", rerolls)]
            needs = [self._held["swords"] >= rerolls, last < len(race.future.rolls)]
            die = table([COLOURS.index(roll) for roll in rolls])[last]
            effects = [(self._die, die), (self._rolled, last + 1)]
            gems = [
                (c, table([int(c == roll) for roll in rolls])[last]) for c in sorted(set(rolls))
            ]
            self._action("dragon", swords, (), needs, effects)
            self._action("dragon", swords + gems, actions.ONE_HEART, needs, effects)

    def _end_the_turn(self) -> None:
        race, ending = self._race, self._phase >= ACTION
        for item, held in self._items.items():
            if item.trades:
                effects = [
                    (held, held - 1),
                    (self._phase, ITEMS),
                    *self._trade(item.pay, item.gain),
                ]
                self._step(
                    f"use {item.name}", [ending, held > 0, *self._affords(item.pay)], effects
                )
        # An item that only gives is never better later.
        gifts = [
            n == 0
            for item, n in self._items.items()
            if _only_gives(item.pay, item.gain) and not item.steps
        ]
        every = range(len(race.future.draws) + 1)
        refills = np.array(
            [[race_tables.refilled(race, gems, n) for n in every] for gems in CONTENTS]
        )
        contents, further = (self._table(refills[..., part].tolist()) for part in range(2))
        drawn, effects = self._drawn, [(self._phase, START), (self._place, 0)]
        for mine in self._mines:
            effects.append((mine, contents[mine, drawn]))
            drawn = further[mine, drawn]
        self._step("refill", [ending, *gifts], [*effects, (self._drawn, drawn)])

    def _bound(self) -> None:
        race, held, draws = self._race, self._held, self._race.future.draws
        items = (*race.hand.items, *race.board.offer, *race.future.items)
        gifted = sum(dict(race.edition.item[name].gain).get("purple", 0) for name in items)
        in_mine = self._table([gems.count("purple") for gems in CONTENTS])
        to_come = self._table([gifted + draws[n:].count("purple") for n in range(len(draws) + 1)])
        purples = sum(
            (in_mine[mine] for mine in self._mines), held["purple"] + to_come[self._drawn]
        )
        most = gifted + sum(g.count("purple") for g in (draws, race.hand.gems, *race.board.mines))

        def with_items(part: int, start: Expr) -> Expr:
            worth = ((n, yield_of(item)[part]) for item, n in self._items.items())
            return sum((n * amount for n, amount in worth if amount), start)

        hearts = race.goal - dp.min(with_items(0, held["hearts"]), race.goal)
        gold = race.goal - dp.min(with_items(1, held["gold"]), race.goal)
        cured = dp.min(with_items(2, dp.ElementExpr(0)), held["black"])
        blacks = dp.min(held["black"] - cured, MOST_BLACKS)

        between, once, visit = turns_left(race, most)
        stages = [between, *(by.get(place, between) for by in (once, visit) for place in PLACES)]
        turns = np.reshape(stages, (len(stages), (race.goal + 1) ** 2, -1)).tolist()
        acts, visits = (range(1 + n * len(PLACES), 1 + (n + 1) * len(PLACES)) for n in range(2))
        by_phase = {ROUTE: visits, MINES: visits, ACTION: visits, REPEAT: acts, ACTED: acts}
        stage = self._table([list(by_phase.get(p, [0] * len(PLACES))) for p in range(ITEMS + 1)])
        spent = (self._phase == ACTED) & (held["purple"] == 0)
        self.model.add_dual_bound(
            self.model.add_int_table(turns)[
                spent.if_then_else(dp.ElementExpr(0), stage[self._phase, self._place]),
                hearts * (race.goal + 1) + gold,
                blacks * (most + 1) + dp.min(purples, most),
            ]
        )


def _only_gives(pay: Goods, gain: Goods) -> bool:
    return bool(gain) and not pay and "black" not in dict(gain)

"""The places' actions and their repeat, with the orders, offer and rolls that they use up."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import actions as rules
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.hand import Gems, Goods, as_goods, subsets, ways_to_meet, without
from kibitz.games.touria.rules.names import COLOURED
from kibitz.models.naming import named
from kibitz.models.race.choice import Choice, any_of
from kibitz.models.race.draws import Draws
from kibitz.models.race.holdings import Holdings, Trade, held

Option = tuple[Action, Trade]  # the action is done if its trade is made
Offer = tuple[tuple[str, ...], int]  # the open items, and how many listed ones have been offered


class Acting(NamedTuple):
    """One turn's action and its repeat."""

    first: list[Option]
    second: list[Option]
    items: dict[str, IntVar]  # whether each pays for the repeat
    done: list[dict[str, IntVar]]  # whether the action, and the repeat, is done at each place
    repeats: IntVar


class Places:
    """A method for each place lists its options, and advances the lists that they use up."""

    def __init__(
        self,
        cp: CpModel,
        race: Race,
        draws: Draws,
        holdings: Holdings,
        checkpoint: Callable[[], None],
    ) -> None:
        self._cp = cp
        self._race = race
        self._draws = draws
        self._holdings = holdings
        self._checkpoint = checkpoint
        self._verb = ""  # in the names of variables: the action or its repeat
        self._tiles = {
            stack.gold: (tile, *later)
            for stack, tile, later in zip(
                race.edition.stacks, race.board.orders, race.future.orders, strict=True
            )
            if tile
        }
        self.sold = {gold: Choice.among(cp, [0]) for gold in self._tiles}
        self.offer: Choice[Offer] = Choice.among(cp, [(race.board.offer, 0)])
        self.rolled = Choice.among(cp, [0])

    def act(self, acts_at: dict[str, IntVar]) -> Acting:
        first, done = self._once(acts_at, "act")
        items = {
            item.name: self._cp.new_bool_var(named("repeat_for", item.name))
            for item in self._race.edition.items
            if item.repeats and self._holdings.most[held(item.name)]
        }
        prices = [Trade(used, ((held(name), 1),), (), "repeat") for name, used in items.items()]
        if self._holdings.may_pay(rules.ONE_PURPLE):
            purple = self._cp.new_bool_var(named("repeat_for", "purple"))
            prices.append(Trade(purple, rules.ONE_PURPLE, (), "repeat"))
        if not prices:
            return Acting(first, [], {}, [done], self._cp.new_constant(0))
        self._holdings.apply(prices)
        second, again = self._once(done, "again")
        repeats = any_of(self._cp, [price.times for price in prices], "repeats")
        self._cp.add_exactly_one([*again.values(), ~repeats])
        return Acting(first, second, items, [done, again], repeats)

    def _once(
        self, allowed: dict[str, IntVar], verb: str
    ) -> tuple[list[Option], dict[str, IntVar]]:
        """At most one action, at a place that is allowed. Also gives where it is done."""
        places = {
            "swordmaster": self._swordmaster,
            "trader": self._trader,
            "fairy": self._fairy,
            "fountain": self._fountain,
            "thief": self._thief,
            "goldsmith": self._goldsmith,
            "dragon": self._dragon,
            "tournament": self._tournament,
        }
        options, done, self._verb = [], {}, verb
        for place, list_options in places.items():
            self._checkpoint()
            here = [(action, trade._replace(reason=place)) for action, trade in list_options()]
            done[place] = any_of(self._cp, [trade.times for _, trade in here], named(verb, place))
            self._cp.add_implication(done[place], allowed[place])
            options += here
        self._holdings.apply_one([trade for _, trade in options])
        return options, done

    def _option(self, action: Action, pay: Goods = (), gain: Goods = ()) -> Option:
        return action, Trade(self._cp.new_bool_var(named(self._verb, action)), pay, gain)

    def _swordmaster(self) -> Iterator[Option]:
        yield self._option(Action("swordmaster"), gain=(("swords", rules.SWORDS_TAKEN),))

    def _trader(self) -> Iterator[Option]:
        for gold, tiles in self._tiles.items():
            yield from self._sell(gold, tiles)

    def _sell(self, gold: int, tiles: tuple[Gems, ...]) -> Iterator[Option]:
        def payments(sold: int) -> Iterator[tuple[Gems, Goods] | None]:
            yield None
            ways = ways_to_meet(as_goods(tiles[sold])) if sold < len(tiles) else ()
            yield from (way for way in ways if self._holdings.may_pay(way[1]))

        sales = self.sold[gold].split(payments, f"{self._verb}.order{gold}")
        self.sold[gold] = sales.map(
            lambda sale: sale[0] + bool(sale[1]), f"{self._verb}.filled{gold}"
        )
        for (_, payment), holds in sales.literals.items():
            if payment:
                trade = Trade(holds, payment[1], (("gold", gold),), at=gold)
                yield Action("trader", order=gold, gems=payment[0]), trade

    def _fairy(self) -> Iterator[Option]:
        picks = self.offer.split(
            lambda offer: [None, *dict.fromkeys(offer[0])], f"{self._verb}.offer_pick"
        )
        self.offer = picks.map(lambda pick: self._offer_after(*pick), f"{self._verb}.offer")
        for item, holds in picks.map(lambda pick: pick[1], f"{self._verb}.pick").literals.items():
            if item:
                yield Action("fairy", item=item), Trade(holds, gain=((held(item), 1),))

    def _offer_after(self, offer: Offer, item: str | None) -> Offer:
        if item is None:
            return offer
        items, come = offer
        new = self._race.future.items[come : come + 1]
        return tuple(sorted(without(items, item) + new)), come + len(new)

    def _fountain(self) -> Iterator[Option]:
        yield self._option(Action("fountain"), (("black", 1),))

    def _thief(self) -> Iterator[Option]:
        for gem, holds in self._draws.steal(self._verb).literals.items():
            if gem:
                yield Action("thief", gem), Trade(holds, gain=((gem, 1),))

    def _goldsmith(self) -> Iterator[Option]:
        die = self.rolled.map(
            (self._race.board.die, *self._race.future.rolls).__getitem__, f"{self._verb}.die"
        )
        for gem in COLOURED:
            if self._holdings.may_pay(one := ((gem, 1),)):
                yield self._option(Action("goldsmith", gem, "gold"), one, rules.ONE_GOLD)
            if self._holdings.may_pay(pair := ((gem, 2),)):
                for hearts, when in (
                    (rules.PAIR_HEARTS, ~die[gem]),
                    (rules.DIE_PAIR_HEARTS, die[gem]),
                ):
                    made = self._cp.new_bool_var(
                        named(self._verb, ("goldsmith", gem, hearts, "hearts"))
                    )
                    self._cp.add_implication(made, when)
                    yield (
                        Action("goldsmith", gem, "hearts"),
                        Trade(made, pair, (("hearts", hearts),)),
                    )

    def _dragon(self) -> Iterator[Option]:
        visits = self.rolled.split(self._dragon_options, f"{self._verb}.rolled_roll")
        self.rolled = visits.map(
            lambda v: v[0] + v[1].rerolls + 1 if v[1] else v[0], f"{self._verb}.rolled"
        )
        for action, holds in visits.map(
            lambda visit: visit[1], f"{self._verb}.roll"
        ).literals.items():
            if action:
                owed = action.rerolls - self._free_rolls(action.items)
                price = [
                    *Counter(map(held, action.items)).items(),
                    *[("swords", owed)] * (owed > 0),
                ]
                pay, gain = (((action.gem, 1),), rules.ONE_HEART) if action.gem else ((), ())
                yield action, Trade(holds, pay, gain, rerolls=tuple(price))

    def _free_rolls(self, items: tuple[str, ...]) -> int:
        return sum(self._race.edition.item[name].rerolls for name in items)

    def _dragon_options(self, rolled: int) -> Iterator[Action | None]:
        yield None
        edition, most = self._race.edition, self._holdings.most
        lucky = (i.name for i in edition.items if i.rerolls for _ in range(most[held(i.name)]))
        for items in subsets(lucky):
            self._checkpoint()
            rolls = self._race.future.rolls[rolled:][: most["swords"] + self._free_rolls(items) + 1]
            for rerolls, colour in enumerate(rolls):
                yield Action("dragon", rerolls=rerolls, items=items)
                if most[colour] and rules.dragon_takes(edition, colour):
                    yield Action("dragon", colour, rerolls=rerolls, items=items)

    def _tournament(self) -> Iterator[Option]:
        if self._holdings.may_pay(rules.ONE_SWORD):
            for prize, amount in ("hearts", 1), ("gold", rules.TOURNAMENT_GOLD):
                action = Action("tournament", prize=prize)
                yield self._option(action, rules.ONE_SWORD, ((prize, amount),))

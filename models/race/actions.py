"""The places' actions and their repeat, with the orders, offer and rolls that they use up."""

from collections import Counter
from collections.abc import Callable, Iterator

from ortools.sat.python.cp_model import CpModel, IntVar

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import actions as rules
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.rules.hand import Gems, Goods, as_goods, subsets, ways_to_meet, without
from kibitz.games.touria.rules.names import COLOURED
from kibitz.models.race.choice import Choice, any_of
from kibitz.models.race.draws import Draws
from kibitz.models.race.holdings import Holdings, Trade, held

Option = tuple[Action, Trade]  # the action is done if its trade is made
Offer = tuple[tuple[str, ...], int]  # the open items, and how many listed ones have been offered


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

    def act(
        self, acts_at: dict[str, IntVar]
    ) -> tuple[list[Option], list[Option], dict[str, IntVar]]:
        """The options for the action and for its repeat, and the items that may pay for that."""
        first, done = self._once(acts_at)
        items = {
            item.name: self._new_literal()
            for item in self._race.edition.items
            if item.repeats and self._holdings.most[held(item.name)]
        }
        prices = [Trade(used, ((held(name), 1),)) for name, used in items.items()]
        if self._holdings.may_pay(rules.ONE_PURPLE):
            prices.append(Trade(self._cp.new_bool_var("repeat"), rules.ONE_PURPLE))
        if not prices:
            return first, [], {}
        self._holdings.apply(prices)
        second, again = self._once(done)
        repeats = any_of(self._cp, [price.times for price in prices])
        self._cp.add_exactly_one([*again.values(), ~repeats])
        return first, second, items

    def _once(self, allowed: dict[str, IntVar]) -> tuple[list[Option], dict[str, IntVar]]:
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
        options, done = [], {}
        for place, list_options in places.items():
            self._checkpoint()
            here = list(list_options())
            done[place] = any_of(self._cp, [trade.times for _, trade in here])
            self._cp.add_implication(done[place], allowed[place])
            options += here
        self._holdings.apply_one([trade for _, trade in options])
        return options, done

    def _new_literal(self) -> IntVar:
        return self._cp.new_bool_var("")

    def _swordmaster(self) -> Iterator[Option]:
        yield (
            Action("swordmaster"),
            Trade(self._new_literal(), gain=(("swords", rules.SWORDS_TAKEN),)),
        )

    def _trader(self) -> Iterator[Option]:
        for gold, tiles in self._tiles.items():
            yield from self._sell(gold, tiles)

    def _sell(self, gold: int, tiles: tuple[Gems, ...]) -> Iterator[Option]:
        def payments(sold: int) -> Iterator[tuple[Gems, Goods] | None]:
            yield None
            ways = ways_to_meet(as_goods(tiles[sold])) if sold < len(tiles) else ()
            yield from (way for way in ways if self._holdings.may_pay(way[1]))

        sales = self.sold[gold].split(payments)
        self.sold[gold] = sales.map(lambda sale: sale[0] + bool(sale[1]))
        for (_, payment), holds in sales.literals.items():
            if payment:
                trade = Trade(holds, payment[1], (("gold", gold),))
                yield Action("trader", order=gold, gems=payment[0]), trade

    def _fairy(self) -> Iterator[Option]:
        picks = self.offer.split(lambda offer: [None, *dict.fromkeys(offer[0])])
        self.offer = picks.map(lambda pick: self._offer_after(*pick))
        for item, holds in picks.map(lambda pick: pick[1]).literals.items():
            if item:
                yield Action("fairy", item=item), Trade(holds, gain=((held(item), 1),))

    def _offer_after(self, offer: Offer, item: str | None) -> Offer:
        if item is None:
            return offer
        items, come = offer
        new = self._race.future.items[come : come + 1]
        return tuple(sorted(without(items, item) + new)), come + len(new)

    def _fountain(self) -> Iterator[Option]:
        yield Action("fountain"), Trade(self._new_literal(), (("black", 1),))

    def _thief(self) -> Iterator[Option]:
        for gem, holds in self._draws.steal().literals.items():
            if gem:
                yield Action("thief", gem), Trade(holds, gain=((gem, 1),))

    def _goldsmith(self) -> Iterator[Option]:
        die = self.rolled.map((self._race.board.die, *self._race.future.rolls).__getitem__)
        for gem in COLOURED:
            if self._holdings.may_pay(one := ((gem, 1),)):
                yield (
                    Action("goldsmith", gem, "gold"),
                    Trade(self._new_literal(), one, rules.ONE_GOLD),
                )
            if self._holdings.may_pay(pair := ((gem, 2),)):
                for hearts, when in (
                    (rules.PAIR_HEARTS, ~die[gem]),
                    (rules.DIE_PAIR_HEARTS, die[gem]),
                ):
                    trade = Trade(self._new_literal(), pair, (("hearts", hearts),))
                    self._cp.add_implication(trade.times, when)
                    yield Action("goldsmith", gem, "hearts"), trade

    def _dragon(self) -> Iterator[Option]:
        visits = self.rolled.split(self._dragon_options)
        self.rolled = visits.map(lambda v: v[0] + v[1].rerolls + 1 if v[1] else v[0])
        for action, holds in visits.map(lambda visit: visit[1]).literals.items():
            if action:
                owed = action.rerolls - self._free_rolls(action.items)
                price = [
                    *Counter(map(held, action.items)).items(),
                    *[("swords", owed)] * (owed > 0),
                ]
                if action.gem:
                    yield action, Trade(holds, (*price, (action.gem, 1)), rules.ONE_HEART)
                else:
                    yield action, Trade(holds, tuple(price))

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
                trade = Trade(self._new_literal(), rules.ONE_SWORD, ((prize, amount),))
                yield Action("tournament", prize=prize), trade

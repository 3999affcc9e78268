"""The keys that the house sheets have no use for, and pairing two single halves."""

from itertools import product
from pathlib import Path

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.games.rajas.rules import markets
from kibitz.games.rajas.rules.choices import _sales
from kibitz.games.rajas.rules.names import GOODS, MARKET_WORDS
from kibitz.games.rajas.rules.province import Market
from support.seeds import seeds
from support.sheets import PLAIN

TWO_HALVES = kibitz.load(Path(__file__).parent.parent / "positions" / "two-halves.toml")


def sailed(prize, **sheet):
    """A combo in which the first space of the river has just given this prize."""
    edition = PLAIN | {"river": [{"symbol": "sun", **prize}, *PLAIN["river"]]}
    table = {"game": "rajas-combo", "edition": edition, "turns": [["sun"]], "sheet": sheet}
    after = kibitz.load(table).play("pick blue sun")
    assert kibitz.load(after.to_dict()) == after and after.svg()
    return after


def listed(position):
    return [str(move) for move in position.moves()]


def test_two_single_halves_start_a_cell():
    assert "halves d2 NS" in listed(TWO_HALVES)
    assert TWO_HALVES.play("halves d2 NS").to_dict()["players"][0]["roads"]["d2"] == "NS"


def test_a_combo_pairs_them_only_where_it_says_so():
    combo = kibitz.derive(TWO_HALVES).problem
    plain = kibitz.load(combo.to_dict() | {"pair_halves": False})
    assert "halves d2 NS" in listed(combo) and "halves d2 NS" not in listed(plain)
    assert "pair_halves" not in plain.to_dict()


def test_an_old_record_in_which_two_halves_had_no_use_still_opens():
    """The first release dropped them unasked, so its record has no `done`."""
    edition = PLAIN | {"river": [{"symbol": "sun", "half": 2}, *PLAIN["river"]]}
    dice = ["tea+tea", "tea+tea", "curve", "curve", "sun", "sun", "raja", "raja"]
    table = {"game": "rajas", "edition": edition, "players": [{}, {}], "dice": dice}
    record = kibitz.load_record(
        table | {"record": {"moves": ["pick blue sun", "pick purple tea+tea"]}}
    )
    assert str(record.moves[1]) == "done"


def test_a_voyage():
    assert listed(sailed({"sail": 3})) == ["sail 1", "sail 2", "sail 3", "done"]


def test_one_of_several():
    position = sailed({"one_of": [{"fame": 2}, {"tea": 1, "money": 1}]})
    assert listed(position)[0] == "choose 2 fame, not 1 money and 1 tea"
    after = position.play("choose 1 money and 1 tea")
    assert (after.sheet.fame, after.sheet.money, after.sheet.goods[0], after.moves()) == (
        0,
        1,
        1,
        [],
    )


def test_a_bonus_per_upgrade_may_wait_for_an_upgrade():
    counted = {"money": 1, "per": "upgrades"}
    assert sailed(counted, levels={"temple": 3}).sheet.money == 2
    position = sailed(counted | {"upgrade": 1})
    assert position.play("upgrade temple").sheet.money == 1
    assert position.play("choose 1 money for each upgrade made").sheet.money == 0


def test_per_needs_something_to_multiply():
    with pytest.raises(kibitz.KibitzError, match=r"river\[1\]: `per` multiplies fame and money"):
        sailed({"karma": 1, "per": "karma"})


@pytest.mark.parametrize(
    ("kind", "sales"),
    [("alike", "tea|silk|tea, tea"), ("different", "tea|silk|tea, silk")],
)
def test_a_market_for_alike_or_different_goods(kind, sales):
    sheet = sailed({}, goods={"tea": 2, "silk": 1}).sheet
    assert [", ".join(sale.words) for sale in _sales(sheet, 2, kind)] == sales.split("|")


@pytest.mark.parametrize("seed", seeds(20))
def test_the_best_sale_is_that_of_trying_everything(seed):
    dice = Dice("sales", seed)
    stock = tuple(tuple(dice.below(7) for _ in range(dice.below(4))) for _ in GOODS)
    reached = [Market(dice.choice(MARKET_WORDS.words), 1 + dice.below(3)) for _ in range(3)]

    def sales(market):
        for counts in product(range(4), repeat=3):
            goods = tuple(good for good, n in zip(GOODS, counts, strict=True) for _ in range(n))
            if not goods or (len(goods) <= market.sells and markets.takes(market.goods, goods)):
                yield counts

    totals = (tuple(map(sum, zip(*each, strict=True))) for each in product(*map(sales, reached)))
    best = max(markets.money_for(stock, counts) for counts in totals)
    sold = markets.best_sales(stock, reached)
    assert markets.best_money(stock, reached) == sum(p for sale in sold for _, p in sale) == best
    for market, sale in zip(reached, sold, strict=True):
        assert not sale or markets.takes(market.goods, tuple(good for good, _ in sale))

"""The keys of a Touria edition's file, and the limits on them."""

from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from kibitz.games.core.language import marktr, tr
from kibitz.games.core.words import Vocabulary, other_names
from kibitz.games.io.checking import Table
from kibitz.games.io.schema import (
    FORMAT,
    MAX_COUNT,
    Count,
    Flag,
    Format,
    Listed,
    Name,
    Title,
    at_most,
    keyed_by,
    one_of,
    read_whole,
    whole,
)
from kibitz.games.touria.edition.keys import KEY_NAMES, Colour, Colours, Tile
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.hand import Goods

MAX_MINES = 12
MAX_ROADS = 40
MAX_STACKS = 6
MAX_ITEM_KINDS = 16
MAX_ITEMS = 60
MAX_ITEM_AMOUNT = 20
MAX_DOORS = 20
MAX_CROSSROADS = 20
MAX_ANY = 4  # in one price or prize

Tower = Annotated[str, one_of(names.TOWER_WORDS)]
Face = Annotated[str, one_of(names.ACTION_PLACE_WORDS)]
_Amount = Annotated[int, whole(0, MAX_ITEM_AMOUNT)]
_TURNINGS = Vocabulary(
    marktr("a way of turning"),
    (marktr("clockwise"), marktr("anticlockwise")),
    other_names(
        clockwise="im Uhrzeigersinn",
        anticlockwise="anti-clockwise, counter-clockwise, gegen den Uhrzeigersinn",
    ),
    tr,
)
_read_gold = partial(read_whole, least=1, most=MAX_ITEM_AMOUNT)
_StackGold = Annotated[int, BeforeValidator(lambda typed: _read_gold(typed))]
_Coordinate = Annotated[float, Field(ge=0, le=100)]


class TouriaTable(Table):
    """A table whose keys may be German."""

    other_names = KEY_NAMES


class GoodsTable(TouriaTable):
    hearts: _Amount = 0
    gold: _Amount = 0
    swords: _Amount = 0
    red: _Amount = 0
    green: _Amount = 0
    blue: _Amount = 0
    yellow: _Amount = 0
    purple: _Amount = 0
    black: _Amount = 0

    @property
    def goods(self) -> Goods:
        amounts = ((name, getattr(self, name, 0)) for name in (*names.GOODS, names.ANY))
        return tuple(good for good in amounts if good[1])


class PriceTable(GoodsTable):
    any: Annotated[int, whole(0, MAX_ANY)] = 0


class GainTable(PriceTable):
    elixirs: _Amount = 0


class DoorTable(GainTable):
    royal: Flag = False
    item: Annotated[str, one_of("item")] = ""


class StartTable(GoodsTable):
    elixirs: _Amount = 0
    gems: Colours = Field(default_factory=list)


class ItemTable(TouriaTable):
    copies: Annotated[int, whole(1, MAX_ITEMS)] = 1
    steps: _Amount = 0
    turns: _Amount = 0
    flight: Flag = False
    rerolls: _Amount = 0
    repeats: Annotated[int, whole(0, 1)] = 0
    door: Flag = False
    pay: PriceTable = Field(default_factory=PriceTable)
    gain: GainTable = Field(default_factory=GainTable)
    manual: Flag = False


class RulesTable(TouriaTable):
    castle_takes_goal: Flag = True
    dragon_takes_black: Flag = True


class EditionTable(TouriaTable):
    format: Format = FORMAT
    game: Any = None
    name: Title = "unnamed"
    free_steps: Annotated[int, whole(0, MAX_ROADS)]
    refill_below: Annotated[int, whole(0, 2)]
    die: Colours
    mines: Annotated[Listed[Name], at_most(MAX_MINES)]
    crossroads: Annotated[Listed[Name], at_most(MAX_CROSSROADS)] = Field(default_factory=list)
    roads: Annotated[Listed[Listed[Annotated[str, one_of("place")]]], at_most(MAX_ROADS)]
    doors: Annotated[Listed[DoorTable], at_most(MAX_DOORS)]
    start: StartTable
    seat_bonus: Annotated[Listed[StartTable], at_most(4)] = Field(default_factory=list)
    bag: Annotated[dict[Colour, Count], keyed_by(names.COLOUR_WORDS)]
    towers: Annotated[dict[Tower, Listed[Face]], keyed_by(names.TOWER_WORDS)]
    turning: Annotated[str, one_of(_TURNINGS)] = "clockwise"
    start_towers: Annotated[dict[Tower, Face], keyed_by(names.TOWER_WORDS)] = Field(
        default_factory=dict
    )
    orders: Annotated[
        dict[_StackGold, Annotated[Listed[Tile], at_most(MAX_COUNT)]],
        keyed_by(_read_gold),
        at_most(MAX_STACKS),
    ]
    items: Annotated[dict[Name, ItemTable], keyed_by(), at_most(MAX_ITEM_KINDS)]
    rules: RulesTable = Field(default_factory=RulesTable)
    layout: Annotated[
        dict[Annotated[str, one_of("spot")], Listed[_Coordinate]], keyed_by("spot")
    ] = Field(default_factory=dict)

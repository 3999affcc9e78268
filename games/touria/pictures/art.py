"""The outlines and colours of Touria's goods, places and items."""

from kibitz.games.drawing.art import (
    FIRE,
    LEAF,
    ROSE,
    RUBY,
    SKIN,
    SKY,
    STEEL,
    STONE,
    TEAL,
    VIOLET,
    WOOD,
    Art,
    Layer,
    ring,
    rod,
)
from kibitz.games.drawing.palette import CARD, GOLD, INK

_SWORD = (
    *rod("M-4 4L-9 9", WOOD),
    Layer("M11-11L10-5.5L-2 6L-6 2L5.5-10Z", STEEL),
    *rod("M-7.5 0L0 7.5", GOLD, 1.6),
)
_OTHER_SWORD = (
    *rod("M4 4L9 9", WOOD),
    Layer("M-11-11L-10-5.5L2 6L6 2L-5.5-10Z", STEEL),
    *rod("M7.5 0L0 7.5", GOLD, 1.6),
)

GOODS: dict[str, Art] = {
    "hearts": (
        Layer("M0 10.5C-17-1-9.5-15 0-6.5C9.5-15 17-1 0 10.5Z", RUBY),
        Layer("M-7-2.5Q-7-6-4-6", stroke=CARD, width=1.4),
    ),
    "gold": (Layer(ring(0, 0, 10), GOLD), Layer(ring(0, 0, 6.2), "#fbe28f", "#b08419")),
    "swords": _SWORD,
    "elixirs": (
        Layer("M-2.5-11.5H2.5V-8H-2.5Z", WOOD),
        Layer("M-3-8H3V-4A7.8 7.8 0 1 1-3-4Z", CARD),
        Layer("M-7.5 1.5H7.5A7.7 7.7 0 1 1-7.5 1.5Z", TEAL),
        Layer(ring(-2, 6, 1.2) + ring(2.5, 4.5, 0.8), CARD, None),
    ),
}

PLACES: dict[str, Art] = {
    "swordmaster": (*_OTHER_SWORD, *_SWORD),
    "trader": (
        Layer("M-8-7L-11.5 2M-8-7L-4.5 2M8-7L4.5 2M8-7L11.5 2", width=0.8),
        *rod("M0-10V9M-8-7H8M-4.5 10H4.5", WOOD, 1.4),
        Layer("M-12 2H-4Q-5 6-8 6T-12 2ZM4 2H12Q11 6 8 6T4 2Z", GOLD),
    ),
    "fairy": (
        Layer("M0 0Q-4-12-11-9Q-13-1 0 1Q13-1 11-9Q4-12 0 0Z", ROSE),
        Layer("M0 1Q-10 0-9 7Q-4 9 0 1Q4 9 9 7Q10 0 0 1Z", VIOLET),
        Layer("M0-3L4.5 11L1.5 9.5L0 11.5L-1.5 9.5L-4.5 11Z", LEAF),
        Layer(ring(0, -5, 2.8), SKIN),
    ),
    "fountain": (
        *rod("M0 3V-10M0-2Q-5-12-9-2M0-2Q5-12 9-2", SKY, 1.6),
        Layer("M-11 3H11Q10 8 3 8.5L5 11H-5L-3 8.5Q-10 8-11 3Z", STONE),
    ),
    "thief": (
        Layer("M0-12Q10-7 10 3L11 11H-11L-10 3Q-10-7 0-12Z", "#6a6f8c"),
        Layer(ring(0, 2, 6.8), SKIN),
        Layer("M-7-2Q0-3.5 7-2V2Q3 4.5 0 2Q-3 4.5-7 2Z", INK),
        Layer(ring(-3.2, 0.4, 1.3) + ring(3.2, 0.4, 1.3), CARD, None),
    ),
    "goldsmith": (
        *rod(ring(0, 4, 6.2), GOLD, 2.4),
        Layer("M-3.5-11.5H3.5L6.5-7.5L0-1L-6.5-7.5Z", RUBY),
        Layer("M-5-7.5H5", stroke=CARD, width=0.8),
    ),
    "dragon": (
        Layer("M-4-6L-3-12L1-7L6-12L6-5L11-6L9-1L12 2L9 4L11 9L5 10Z", FIRE),
        Layer("M-12-2L-5-4Q0-10 5-5Q10 1 8 11H-1Q2 6 0 4L-8 7L-9 5L-4 1.5L-11 2Z", LEAF),
        Layer(ring(-0.5, -3, 1.4), GOLD, width=0.7),
    ),
    "observatory": (
        *rod("M0 1L-5 10.5M0 1L5 10.5", WOOD, 1.2),
        Layer("M-11.5 1L4-8L7-2L-10 4Z", SKY),
        Layer("M3-9L8-11.5L11.5-4L6.5-1.5Z", GOLD),
    ),
    "castle": (
        Layer("M-6 11V-3H-3.5V-1H-1.2V-3H1.2V-1H3.5V-3H6V11Z", STONE),
        Layer("M-11 11V-4H-5V11ZM5 11V-4H11V11Z", CARD),
        Layer("M-12-4L-8-12L-4-4ZM4-4L8-12L12-4Z", RUBY),
        Layer("M-2.5 11V6Q0 2 2.5 6V11Z", INK),
    ),
    "tournament": (
        Layer("M0-11L9-8V0Q9 7 0 11Q-9 7-9 0V-8Z", GOLD),
        Layer("M0-11L9-8V-1H-9V0Q-9 7 0 11Z", RUBY),
    ),
}

_DOOR = "M-8 11V-3A8 8 0 0 1 8-3V11Z"
THINGS: dict[str, Art] = {
    "door": (
        Layer(_DOOR, WOOD),
        Layer("M-3-10V11M3-10V11", width=0.5),
        Layer(ring(5, 3, 1.3), GOLD),
    ),
    "door-open": (Layer(_DOOR, CARD), Layer("M-8 11V-3Q-8-8-3-9V8Z", WOOD)),
    "crown": (Layer("M-9 8L-11-6L-5-1L0-9L5-1L11-6L9 8Z", GOLD), Layer(ring(0, 3, 1.8), RUBY)),
    "tower": (
        Layer("M-7 11L-5-3H5L7 11Z", STONE),
        Layer("M-8-11H-4.5V-8H-1.7V-11H1.7V-8H4.5V-11H8V-5L5-3H-5L-8-5Z", CARD),
        Layer("M-2 11V6Q0 3 2 6V11Z", INK),
    ),
    "mine": (
        Layer("M-12 10L-7-5L-1-10L7-5L12 10Z", STONE),
        Layer("M-5 10V1H5V10", INK, WOOD, 2),
    ),
    "bag": (
        Layer("M-3-5L-6-11H6L3-5Q11 1 9 8Q8 11 0 11T-9 8Q-11 1-3-5Z", "#c9a06b"),
        *rod("M-3.5-5H3.5", RUBY, 1.2),
    ),
    "fly": (Layer("M-10 7Q-9-6 11-10Q11-5 6-3L9-2Q7 2 2 2L4 4Q0 8-10 7Z", CARD),),
}

# The house edition's. Any other is a scroll.
ITEMS: dict[str, Art] = {
    "boots": (
        Layer("M-8-8H2V1Q11 3 11 10H-8Z", WOOD),
        Layer("M-9-11H3V-6H-9ZM-8 8H10.7L11 11H-8Z", STONE),
    ),
    "key": (*rod(f"M-2-2L9 9M4 4L1 7M8 8L5.5 10.5{ring(-5.5, -5.5, 4.2)}", GOLD, 1.8),),
    "purse": (*THINGS["bag"], Layer(ring(0, 4, 3.8), GOLD)),
    "locket": (
        Layer("M0-2Q-12-11 0-11T0-2", stroke="#b08419", width=1.4),
        Layer("M0 11.5C-14 2-7-7 0-1.5C7-7 14 2 0 11.5Z", GOLD),
        Layer("M0 7.5C-7 2.5-3.5-1.5 0 1.5C3.5-1.5 7 2.5 0 7.5Z", RUBY, None),
    ),
    "charm": (
        Layer("M-7-11L0-3L7-11", stroke=WOOD, width=1.6),
        Layer(ring(0, 3.5, 7.8), TEAL),
        Layer("M0-2L1.5 2L5.5 3.5L1.5 5L0 9L-1.5 5L-5.5 3.5L-1.5 2Z", CARD, None),
    ),
    "banner": (
        Layer("M-7-9H11L6-3L11 3H-7Z", RUBY),
        *rod("M-8-11V11", WOOD, 1.4),
        Layer(ring(0, -3, 2.4), GOLD, None),
    ),
    "scroll": (
        Layer("M-7-9H8V9H-7Z", CARD),
        Layer("M-4-3H5M-4 0H5M-4 3H2", width=0.8),
        *rod("M-8-9H9M-8 9H9", WOOD),
    ),
}

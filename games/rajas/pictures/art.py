"""The outlines and colours of the goods, buildings, persons and river symbols."""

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

GOODS: dict[str, Art] = {
    "tea": (Layer("M-9 9Q-12-9 10-10Q11 11-9 9Z", LEAF), Layer("M-11 11L5-5M-3 3V-3M-3 3H3")),
    "silk": (Layer("M-10-7Q-5-12 0-7T10-7V7Q5 12 0 7T-10 7ZM-10 0Q-5-5 0 0T10 0", VIOLET),),
    "spice": (
        Layer("M-9 2Q-4-2 0-10Q4-2 9 2Z", "#e8622c"),
        Layer("M-11 2H11Q10 10 0 10T-11 2Z", WOOD),
    ),
}

_GATE = Layer("M-2 11V6.5Q0 3.5 2 6.5V11Z", INK, None)
BUILDINGS: dict[str, Art] = {
    "temple": (
        Layer("M-8 11V4H8V11Z", CARD),
        Layer("M0-12L5-6H-5ZM-3-6H3L8.5-1H-8.5ZM-5.5-1H5.5L12 4H-12Z", FIRE),
        _GATE,
    ),
    "fort": (
        Layer("M-10 11V-8H-6V-4H-2V-8H2V-4H6V-8H10V11Z", "#a9adb5"),
        Layer("M-6 0V2M6 0V2"),
        _GATE,
    ),
    "mill": (
        Layer("M-7 11L-4-3L0-7L4-3L7 11Z", WOOD),
        Layer("M0-4L-11-8L-7-12.5ZM0-4L7-12.5L11-8ZM0-4L11 0L7 4.5ZM0-4L-7 4.5L-11 0Z", CARD),
        _GATE,
    ),
    "palace": (
        Layer("M-11 11V-3H-8V2H8V-3H11V11Z", CARD),
        Layer("M-5 2Q-10-4 0-10.5Q10-4 5 2ZM-11.5-3L-9.5-8L-7.5-3ZM7.5-3L9.5-8L11.5-3Z", TEAL),
        _GATE,
    ),
}
HOUSE = (Layer("M-9 11V-1H9V11Z", CARD), Layer("M-12-1L0-11L12-1Z", RUBY), _GATE)  # any other kind


def _person(robe: str, *over: Layer) -> Art:
    return Layer("M-10 11.5Q-10 4 0 4T10 11.5Z", robe), Layer(ring(0, -1, 5.5), SKIN), *over


_TURBAN = "M-6.5-2Q-10-11 0-11T6.5-2L0-5Z"
PERSONS: dict[str, Art] = {
    "mogul": _person(
        RUBY,
        Layer("M-6-4L-8-11.5L-3-8L0-12.5L3-8L8-11.5L6-4Z", GOLD),
        Layer("M-5 1Q0 4 5 1Q4 8 0 10Q-4 8-5 1Z", CARD),
    ),
    "maharani": (
        Layer("M-11 11.5Q-10-11 0-11T11 11.5Z", ROSE),
        *_person(VIOLET, Layer("M-5.5-1Q-5-7.5 0-7.5T5.5-1Q2-2 0-5Q-2-2-5.5-1Z", INK)),
    ),
    "merchant": _person(
        LEAF, Layer("M-11-4L0-11.5L11-4Z", "#dcc39a"), Layer(ring(6, 7, 4.2), GOLD)
    ),
    "raja": _person(
        GOLD,
        Layer(_TURBAN, SKY),
        Layer(ring(0, -7, 1.8), RUBY),
        Layer("M-3.5 2L0 1L3.5 2", width=1.4),
    ),
    "builder": _person(
        WOOD,
        Layer("M-5.5-3Q-5-8.5 0-8.5T5.5-3Z", CARD),
        *rod("M8 10V-3", WOOD, 1.2),
        Layer("M4-7H12V-2H4Z", "#a9adb5"),
    ),
    "portuguese": _person(
        "#2f66b0",
        Layer("M-11-3Q-7-4-5-10H5Q7-4 11-3Q0-1.5-11-3Z", "#44485c"),
        Layer("M2-7Q5-14 11-11Q8-6 2-7ZM-6 4H6L3 7.5L0 5L-3 7.5Z", CARD),
    ),
}

SYMBOLS: dict[str, Art] = {
    "lotus": (
        Layer("M0 8Q-11 9-12 0Q-4-1 0 8Q4-1 12 0Q11 9 0 8Z", LEAF),
        Layer("M0 8Q-10 4-8-7Q0-4 0 8Q0-4 8-7Q10 4 0 8Z", ROSE),
        Layer("M0 8Q-7-1 0-10Q7-1 0 8Z", "#fbd5e2"),
    ),
    "fish": (
        Layer("M-12 0Q-4-12 6-2L11-7V7L6 2Q-4 12-12 0Z", FIRE),
        Layer(ring(-6.5, -1, 1.1), INK, None),
    ),
    "crane": (
        Layer("M2 5V12M5 5L7 9L3 9"),
        Layer("M-7-9Q-5-13-2-10Q-1-7-3-3Q5-6 11 5Q3 7-3 4Q-8 0-5-7Z", CARD),
        Layer("M-6.5-10L-12-7L-5.5-7.5Z", RUBY, width=0.7),
    ),
    "shell": (
        Layer("M-3 7L-11-1Q-10-10 0-10T11-1L3 7L5 10H-5Z", "#f7d9a8"),
        Layer("M0 7V-10M-1.5 7L-7-7.5M1.5 7L7-7.5", width=0.7),
    ),
    "reed": (
        Layer("M0 11Q-4 0-10-3Q-7 5-3 11ZM0 11Q5 2 11 0Q7 6 3 11Z", LEAF),
        Layer("M0 11L-2-12M1 11L5-9"),
        *rod("M-1.7-9L-1.2-2M4.6-7L3.6-2", WOOD, 2.2),
    ),
    "turtle": (
        Layer(f"M-8 3V8H-4V3ZM2 3V8H6V3Z{ring(9, 0, 3)}", "#c5d98a"),
        Layer("M-11 4Q-10-8-1.5-8T8 4Z", "#3f8f5a"),
        Layer("M-8.5-3L-4-1H1L5.5-3M-4-1L-5 4M1-1L2 4M-1.5-8V-1", width=0.7),
    ),
}

BONUSES: dict[str, Art] = {
    "karma": (
        Layer(ring(0, 0, 10), ROSE),
        Layer("M0-10V10M-8.7-5L8.7 5M-8.7 5L8.7-5"),
        Layer(ring(0, 0, 3), CARD),
    ),
    "goods": (Layer("M-9-9H9V9H-9ZM-9-5H9M-9 5H9M-9 5L9-5", "#dcc39a"),),
    "upgrade": (Layer("M0-11L10 0H4V10H-4V0H-10Z", TEAL),),
    "palace": _person(FIRE, Layer(_TURBAN, FIRE)),
}
SHIP = (
    Layer("M-1 3V-12Q7-7 9 1H-1ZM-3-7Q-4-2-9 1H-3Z", CARD),
    Layer("M-12 3H12Q9 10 5 10H-5Q-9 10-12 3Z", WOOD),
)
ELEPHANT = (
    Layer("M-11 9V-1Q-11-8-3-8H6Q11-8 11-1V7H8.5V1L5 2V9H1V4H-6V9Z", STEEL, width=0.8),
    Layer("M-8-6.5Q-6-8-1-8V0H-8Z", RUBY, width=0.6),
    Layer("M4-7Q-1-6 0.5-1Q3.5 1 4.5-2", STONE, width=0.8),
    Layer(ring(7.5, -3.5, 0.8), INK, None),
)
TENT = (Layer("M0-10L12 9H-12Z", CARD), Layer("M0-10L-7 9H-3.5L0-1L3.5 9H7Z", RUBY))

"""The colours of every picture. None of them is ever the only cue."""

PAPER = "#f7f3ea"
CARD = "#fffdf8"
LAND = "#edf0df"
RULE = "#d6cebc"
ROAD = "#a69b86"
MUTED = "#6b6557"
INK = "#2b2a28"
ACCENT = "#b5420f"  # kept for what a line does, and for who is on turn
GLOW = "#fbe6d4"
WATER = "#d7e8f0"
GOLD = "#f0c64e"

HUES = {
    "red": "#c23b3b",
    "green": "#2f7d4f",
    "blue": "#2f66b0",
    "yellow": GOLD,
    "purple": "#7b4aa6",
    "orange": "#c26a12",
    "black": INK,
}

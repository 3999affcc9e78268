"""A problem's value in words."""

from kibitz.games.core.language import trn


def say_value(value: int, unit: str) -> str:
    match unit:
        case "turn":
            return trn("{n} turn", "{n} turns", value)
        case "move":
            return trn("{n} move", "{n} moves", value)
        case "point":
            return trn("{n} point", "{n} points", value)
        case "piece":
            return trn("{n} piece", "{n} pieces", value)
    return f"{value} {unit}" + "s" * (value != 1)  # an added game's own unit

"""SVG elements. Whatever is not already markup is escaped on the way in."""

from markupsafe import Markup, escape

from kibitz.games.drawing.palette import INK

Value = str | float | None
Point = tuple[float, float]


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def _safe(value: str | float) -> str:
    if not isinstance(value, str):
        return number(value)
    if isinstance(value, Markup):
        return value
    if not value.isprintable():
        value = "".join(c if c.isprintable() else " " for c in value)  # XML cannot escape these
    return escape(value)


def tag(name: str, /, *children: str, **attributes: Value) -> Markup:
    """An attribute's underscores become hyphens, and one that is None is left out."""
    # Plain strings, as `Markup.format` would take most of a picture's time.
    written = "".join(
        f' {key.replace("_", "-")}="{_safe(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    if not children:
        return Markup(f"<{name}{written}/>")
    return Markup(f"<{name}{written}>{''.join(map(_safe, children))}</{name}>")


def group(*children: str, **attributes: Value) -> Markup:
    return tag("g", *children, **attributes)


def moved(x: float, y: float, *children: str, scale: float = 1, turn: float = 0) -> Markup:
    steps = [f"translate({number(x)} {number(y)})"] if x or y else []
    steps += [f"scale({number(scale)})"] if scale != 1 else []
    steps += [f"rotate({number(turn)})"] if turn else []
    return group(*children, transform=" ".join(steps)) if steps else Markup().join(children)


def box(
    x: float,
    y: float,
    width: float,
    height: float,
    fill: str,
    stroke: str | None = None,
    **more: Value,
) -> Markup:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, stroke=stroke, **more)


def disc(
    x: float, y: float, radius: float, fill: str, stroke: str | None = None, **more: Value
) -> Markup:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke, **more)


def path(
    outline: str, fill: str = "none", stroke: str | None = INK, width: float = 1.5, **more: Value
) -> Markup:
    return tag("path", d=outline, fill=fill, stroke=stroke, stroke_width=width, **more)


def through(*points: Point) -> str:
    """The outline of straight lines from point to point."""
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)

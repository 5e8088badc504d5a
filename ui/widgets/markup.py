"""Numbers, classes and pictures, written the same way on every page."""

import base64
import io
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import png
from markupsafe import Markup

from ui.runtime.html import Content, bold, html, tag
from ui.widgets.palette import CLASS_STYLES

TIME_UNITS = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"))


@cache
def marker(label: int) -> Markup:
    style = CLASS_STYLES[label]
    corners = " ".join(f"{x},{y}" for x, y in style.outline)
    shape = tag("polygon", points=corners, fill=style.color)
    return tag("svg.marker", shape, viewBox="-1.5 -1.5 3 3", aria_hidden="true")


def class_name(label: int, names: Sequence[str]) -> Markup:
    return tag("span.class-name", marker(label), names[label])


def percent(share: float, digits: int = 1) -> str:
    """Rounded, but never to 0% or 100% unless it is exactly that."""
    step = 10.0**-digits
    if share in (0, 1):
        return f"{share:.0%}"
    return f"{min(max(share * 100, step), 100 - step):.{digits}f}%"


def signed(value: float, digits: int = 2) -> str:
    return with_minus(f"{value:+z.{digits}f}")


def with_minus(numbers: str) -> str:
    return numbers.replace("-", "−")


def decimal(value: float, digits: int) -> str:
    """No trailing zeros and no exponent."""
    return np.format_float_positional(round(float(value), digits) + 0, trim="-")


def share_formula(part: int, whole: int, digits: int = 3) -> str:
    """A fraction and its value, in LaTeX."""
    return rf"\frac{{{part}}}{{{whole}}} = {part / whole:.{digits}f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    """Two digits, in the largest unit that leaves at least 1."""
    size, unit = next((pair for pair in TIME_UNITS if seconds >= pair[0] * 0.995), TIME_UNITS[-1])
    return f"{float(f'{seconds / size:.2g}'):,g} {unit}"


def stat(value: Content, label: Content, color: str | None = None) -> Markup:
    """A large number over the words that say what it is."""
    return tag(
        ".stat",
        tag(".value.colored" if color else ".value", value, style=color and f"--color:{color}"),
        tag(".label", label),
    )


def stats(*items: Markup) -> Markup:
    return tag(".stats", items)


def on_gray(shade: int) -> str:
    """The style of a number written on its own pixel."""
    return f"background:rgb({shade} {shade} {shade});color:{'#000' if shade > 118 else '#fff'}"


def png_bytes(pixels: np.ndarray) -> bytes:
    file = io.BytesIO()
    height, width = pixels.shape[:2]
    writer = png.Writer(width, height, greyscale=pixels.ndim == 2, compression=1)
    writer.write_packed(file, (row.tobytes() for row in pixels))
    return file.getvalue()


def png_address(pixels: np.ndarray) -> str:
    return "data:image/png;base64," + base64.b64encode(png_bytes(pixels)).decode()


def picture(pixels: np.ndarray, alt: str, width: float) -> Markup:
    """A uint8 image, `width` em wide, with crisp pixels."""
    return tag("img.pixels", src=png_address(pixels), alt=alt, style=f"width:{width}em")


def tally(neighbor_classes: np.ndarray, winner: int, names: Sequence[str]) -> Markup:
    """The vote in words: "4 green, 1 red: green"."""
    classes, votes = np.unique(neighbor_classes, return_counts=True)
    ranked = sorted(zip(votes.tolist(), classes.tolist(), strict=True), key=lambda v: (-v[0], v[1] != winner))
    counts = ", ".join(f"{count} {names[label]}" for count, label in ranked)
    tied = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
    return html(counts, ": ", "a tie, broken in favor of " if tied else None, bold(class_name(winner, names)))


def class_bars(
    values: np.ndarray,
    names: Sequence[str],
    show: Callable[[float], str],
    lead: int | None = None,
    reach: np.ndarray | float = 0,
) -> Markup:
    """A bar from zero for each class, on a scale that spans `reach` too. The row `lead` stands out."""
    low, high = min(values.min(), np.min(reach), 0), max(values.max(), np.max(reach), 0)
    zero, *ends = 100 * (np.append(0, values) - low) / ((high - low) or 1)
    rows = []
    for label, (value, end) in enumerate(zip(values, ends, strict=True)):
        place = f"margin-left:{min(zero, end):.1f}%;width:{abs(end - zero):.1f}%"
        bar = tag(".track", tag(".fill", style=f"{place};background:{CLASS_STYLES[label].color}"))
        rows.append(
            tag(".lead" if label == lead else "", class_name(label, names), bar, tag("span", show(value)))
        )
    return tag(".class-bars", rows)

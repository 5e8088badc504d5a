"""Small pieces of HTML. Plain strings are always escaped, so a visitor's text stays text."""

import base64
import io
import json
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from markupsafe import Markup, escape
from PIL import Image

from ui.palette import CLASS_STYLES

Content = str | int | Iterable["Content"] | None


def html(*content: Content) -> Markup:
    """Join text, markup and nested lists of both. None is left out."""
    return Markup().join(
        escape(part) if isinstance(part, str | int) else html(*part) for part in content if part is not None
    )


def tag(selector: str, /, *content: Content, **attributes: object) -> Markup:
    """tag("p.note", "Hi", aria_live="polite") is <p class="note" aria-live="polite">Hi</p>.

    The element defaults to div. Attributes that are None or False are left out.
    """
    name, *classes = selector.split(".")
    name = name or "div"
    written = "".join(
        f' {key.replace("_", "-")}="{escape("" if value is True else value)}"'
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None and value is not False
    )
    closing = "" if name in ("img", "input", "br") else f"{html(*content)}</{name}>"
    return Markup(f"<{name}{written}>{closing}")


def event_button(selector: str, event: dict[str, object], *content: Content, **attributes: object) -> Markup:
    """A button that sends one of the events in ui/messages.py."""
    return tag(f"button{selector}", *content, type="button", data_event=json.dumps(event), **attributes)


def setter(selector: str, values: dict[str, object], *content: Content, **attributes: object) -> Markup:
    """A button that changes settings: a tab, a thumbnail, a cell of a matrix."""
    return event_button(selector, {"type": "set", "values": values}, *content, **attributes)


def aria(state: bool) -> str:
    return "true" if state else "false"


def bold(*content: Content, color: str | None = None) -> Markup:
    return tag("b", *content, style=color and f"color:{color}")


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


def stat(value: Content, label: Content, color: str | None = None) -> Markup:
    """A large number over the words that say what it is."""
    return tag(".stat", tag(".value", value, style=color and f"color:{color}"), tag(".label", label))


def stats(*items: Markup) -> Markup:
    return tag(".stats", items)


def progress_bar(fraction: float | None, label: str) -> Markup:
    return tag(".progress", tag("span", label), tag("progress", value=fraction, aria_label=label))


def on_gray(shade: int) -> str:
    """The style of a number written on its own pixel."""
    return f"background:rgb({shade} {shade} {shade});color:{'#000' if shade > 118 else '#fff'}"


def png_bytes(pixels: np.ndarray) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()


def picture(pixels: np.ndarray, alt: str, width: float) -> Markup:
    """A uint8 image, `width` em wide, with crisp pixels."""
    source = "data:image/png;base64," + base64.b64encode(png_bytes(pixels)).decode()
    return tag("img.pixels", src=source, alt=alt, style=f"width:{width}em")


def tally(neighbor_classes: np.ndarray, winner: int, names: Sequence[str]) -> Markup:
    """The vote in words: "4 green, 1 red: green"."""
    classes, votes = np.unique(neighbor_classes, return_counts=True)
    ranked = sorted(zip(votes.tolist(), classes.tolist(), strict=True), key=lambda v: (-v[0], v[1] != winner))
    counts = ", ".join(f"{count} {names[label]}" for count, label in ranked)
    tied = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
    return html(counts, ": ", "a tie, broken in favor of " if tied else None, bold(class_name(winner, names)))


def class_bars(
    values: np.ndarray, names: Sequence[str], show: Callable[[float], str], lead: int | None = None,
    reach: np.ndarray | float = 0,
) -> Markup:  # fmt: skip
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

"""The controls beside a picture. Each call draws one and returns its value.

Values come from browsers, links and files, so each control checks its own: a page never sees a
value that its control could not have produced. Names are stored in links and never change.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

import numpy as np
from markupsafe import Markup

from ui.markup import Content, aria, event_button, setter, tag
from ui.scenes import Value
from ui.workspace import Workspace

Option = TypeVar("Option", str, int)
Step = TypeVar("Step", int, float)


class Controls:
    def __init__(self, workspace: Workspace, page: str) -> None:
        self.workspace = workspace
        self.page = page
        self.state = workspace.page(page)
        self.panel: list[Markup] = []
        self.values: dict[str, Value] = {}  # what was read, defaults included
        self._pressed, workspace.pressed = workspace.pressed, None

    # Settings without a control of their own, such as the thumbnail that was clicked.

    def stored(self, name: str) -> Value | None:
        return self.workspace.preferences.get(name, self.state.now.settings.get(name))

    def set(self, name: str, value: Value) -> None:
        self.workspace.set(self.page, {name: value})
        self.values[name] = value

    def number(self, name: str, low: Step, high: Step, default: Step) -> Step:
        stored = self.stored(name)
        value = self.values[name] = type(default)(
            min(max(stored if isinstance(stored, int | float) else default, low), high)
        )
        return value

    def option(self, name: str, options: Sequence[Option], default: Option) -> Option:
        value = self.values[name] = next((known for known in options if known == self.stored(name)), default)
        return value

    def vector(self, name: str, default: Sequence[float] | np.ndarray, low: float, high: float) -> np.ndarray:
        stored = self.stored(name)
        value = np.clip(
            stored if isinstance(stored, list) and len(stored) == len(default) else default, low, high
        )
        self.values[name] = value.tolist()
        return value.astype(float)

    def pressed(self, name: str) -> bool:
        return self._pressed == name

    # Controls.

    def slider(
        self, name: str, label: str, low: Step, high: Step, default: Step, *, help: str,
        step: float = 1, show: Callable[[Step], str] = "{:,g}".format,
    ) -> Step:  # fmt: skip
        """The picture follows while it is dragged. The value has the default's type."""
        value = self.number(name, low, high, default)
        self._range(name, label, help, show(value), min=low, max=high, step=step, value=value)
        return value

    def steps(
        self, name: str, label: str, stops: Sequence[Step], default: Step, *, help: str,
        show: Callable[[Step], str] = "{:,g}".format,
    ) -> Step:  # fmt: skip
        """A slider over uneven stops, such as 500, 5,000 and 50,000."""
        wanted = self.number(name, min(stops), max(stops), default)
        value = self.values[name] = min(stops, key=lambda stop: abs(stop - wanted))
        at = stops.index(value)
        self._range(
            name, label, help, show(value), min=0, max=len(stops) - 1, value=at, data_stops=json.dumps(stops)
        )
        return value

    def choice(
        self,
        name: str,
        label: str,
        options: Mapping[Option, Content],
        default: Option | None = None,
        *,
        help: str,
    ) -> Option:
        """A few options side by side. The first is the default unless one is given."""
        value = self.option(name, list(options), next(iter(options)) if default is None else default)
        buttons = [
            setter("", {name: option}, text, aria_pressed=aria(option == value))
            for option, text in options.items()
        ]
        group = tag(".segments", buttons, role="group", aria_label=label, data_name=name)
        self.panel.append(
            tag(".control.inline", tag("span.name", label) if label else None, group, title=help)
        )
        return value

    def select(
        self,
        name: str,
        label: str,
        options: Mapping[Option, str],
        default: Option | None = None,
        *,
        help: str,
    ) -> Option:
        """Many options in a drop-down list."""
        value = self.option(name, list(options), next(iter(options)) if default is None else default)
        items = [
            tag("option", text, value=json.dumps(option), selected=option == value)
            for option, text in options.items()
        ]
        self._labelled(label, help, tag("select", items, data_name=name, aria_label=label))
        return value

    def toggle(self, name: str, label: str, default: bool = False, *, help: str) -> bool:
        stored = self.stored(name)
        value = self.values[name] = stored if isinstance(stored, bool) else default
        box = tag("input", type="checkbox", role="switch", checked=value, data_name=name)
        self.panel.append(tag("label.control.toggle", box, label, title=help))
        return value

    def number_box(self, name: str, label: str, low: int, high: int, default: int, *, help: str) -> int:
        value = self.number(name, low, high, default)
        self._labelled(
            label, help, tag("input", type="number", min=low, max=high, value=value, data_name=name)
        )
        return value

    def button(
        self, name: str, label: str, *, help: str, primary: bool = False, disabled: bool = False
    ) -> bool:
        """True once for each click. To act before it is drawn, ask pressed()."""
        style = ".action.primary" if primary else ".action"
        self.panel.append(
            event_button(style, {"type": "press", "name": name}, label, title=help, disabled=disabled)
        )
        return self.pressed(name) and not disabled

    def dialog_button(self, dialog: str, label: str, *, help: str) -> None:
        self.panel.append(event_button(".action", {"type": "dialog", "name": dialog}, label, title=help))

    def readout(self, *content: Content) -> None:
        """Numbers and the like, at this place among the controls."""
        self.panel.append(tag(".readout", content))

    @contextmanager
    def row(self) -> Iterator[None]:
        with self._grouped(lambda inside: tag(".control-row", inside)):
            yield

    @contextmanager
    def folded(self, label: str) -> Iterator[None]:
        with self._grouped(
            lambda inside: tag("details.fold", tag("summary", label), tag(".folded", inside), name="fold")
        ):
            yield

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Read controls that belong to another experiment without drawing them."""
        with self._grouped(lambda inside: Markup()):
            yield

    @contextmanager
    def _grouped(self, wrap: Callable[[list[Markup]], Markup]) -> Iterator[None]:
        outside, self.panel = self.panel, []
        try:
            yield
        finally:
            self.panel = [*outside, wrap(self.panel)]

    def _labelled(self, label: str, help: str, field: Markup) -> None:
        self.panel.append(tag("label.control.inline", tag("span.name", label), field, title=help))

    def _range(self, name: str, label: str, help: str, shown: str, **attributes: object) -> None:
        field = tag(
            "input", type="range", data_name=name, aria_label=label, aria_valuetext=shown, **attributes
        )
        self.panel.append(tag(".control.slider", tag("span.name", label), tag("b", shown), field, title=help))

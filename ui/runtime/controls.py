"""The controls beside a picture. Each call draws one and returns its value.

Values come from browsers, links and files, so each control checks its own: a page never sees a
value that its control could not have produced. Names are stored in links and never change.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

import numpy as np
from markupsafe import Markup

from ui.runtime.html import Content, aria, event_button, setter, tag
from ui.runtime.shown import Shown
from ui.runtime.workspace import Workspace
from ui.scenes.format import READOUT, Value

Option = TypeVar("Option", str, int)
Step = TypeVar("Step", int, float)


class Controls:
    def __init__(self, workspace: Workspace, shown: Shown) -> None:
        self._workspace = workspace
        self._state = workspace.page(shown.page)
        self._shown = shown
        self._panel = shown.panel  # or the group or slot that is being filled
        self._pressed, workspace.pressed = workspace.pressed, None
        self.just_set, workspace.just_set = workspace.just_set, frozenset()  # by the visitor, for this frame

    # Settings without a control of their own, such as the thumbnail that was clicked.

    def stored(self, name: str) -> Value | None:
        return self._workspace.preferences.get(name, self._state.now.settings.get(name))

    def set(self, name: str, value: Value) -> None:
        self._workspace.set(self._shown.page, {name: value})
        self._shown.values[name] = value

    def unset(self, *names: str) -> None:
        for name in names:
            self._state.unset(name)

    def value(self, name: str) -> Value | None:
        """What a control has read in this frame."""
        return self._shown.values.get(name)

    def number(self, name: str, low: Step, high: Step, default: Step) -> Step:
        stored = self.stored(name)
        value = self._shown.values[name] = type(default)(
            min(max(stored if isinstance(stored, int | float) else default, low), high)
        )
        return value

    def option(self, name: str, options: Sequence[Option], default: Option) -> Option:
        value = self._shown.values[name] = next(
            (known for known in options if known == self.stored(name)), default
        )
        return value

    def vector(self, name: str, default: Sequence[float] | np.ndarray, low: float, high: float) -> np.ndarray:
        stored = self.stored(name)
        value = np.clip(
            stored if isinstance(stored, list) and len(stored) == len(default) else default, low, high
        )
        self._shown.values[name] = value.tolist()
        return value.astype(float)

    def pressed(self, name: str) -> bool:
        return self._pressed == name

    # Controls.

    def slider(
        self,
        name: str,
        label: str,
        low: Step,
        high: Step,
        default: Step,
        *,
        help: str,
        step: float = 1,
        show: Callable[[Step], str] = "{:,g}".format,
    ) -> Step:
        """The picture follows while it is dragged. The value has the default's type."""
        value = self.number(name, low, high, default)
        self._range(name, label, help, show(value), min=low, max=high, step=step, value=value)
        return value

    def steps(
        self,
        name: str,
        label: str,
        stops: Sequence[Step],
        default: Step,
        *,
        help: str,
        show: Callable[[Step], str] = "{:,g}".format,
    ) -> Step:
        """A slider over uneven stops, such as 500, 5,000 and 50,000."""
        wanted = self.number(name, min(stops), max(stops), default)
        value = self._shown.values[name] = min(stops, key=lambda stop: abs(stop - wanted))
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
        self._add(
            name, label, tag(".control.inline", tag("span.name", label) if label else None, group, title=help)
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
        instead: str | None = None,
    ) -> Option:
        """Many options in a drop-down list. While it shows `instead`, the current one can be chosen again."""
        value = self.option(name, list(options), next(iter(options)) if default is None else default)
        items = [
            tag("option", text, value=json.dumps(option), selected=option == value and not instead)
            for option, text in options.items()
        ]
        unlisted = tag("option", instead, selected=True, disabled=True, hidden=True) if instead else None
        self._labeled(name, label, help, tag("select", unlisted, items, data_name=name, aria_label=label))
        return value

    def toggle(self, name: str, label: str, default: bool = False, *, help: str) -> bool:
        stored = self.stored(name)
        value = self._shown.values[name] = stored if isinstance(stored, bool) else default
        box = tag("input", type="checkbox", role="switch", checked=value, data_name=name)
        self._add(name, label, tag("label.control.toggle", box, label, title=help))
        return value

    def number_box(self, name: str, label: str, low: int, high: int, default: int, *, help: str) -> int:
        value = self.number(name, low, high, default)
        self._labeled(
            name, label, help, tag("input", type="number", min=low, max=high, value=value, data_name=name)
        )
        return value

    def button(
        self, name: str, label: str, *, help: str, primary: bool = False, disabled: bool = False
    ) -> bool:
        """True once for each click. To act before it is drawn, ask pressed()."""
        style = ".action.primary" if primary else ".action"
        self._add(
            name,
            label,
            event_button(style, {"type": "press", "name": name}, label, title=help, disabled=disabled),
        )
        return self.pressed(name) and not disabled

    def dialog_button(self, dialog: str, label: str, *, help: str) -> None:
        self.control(event_button(".action", {"type": "dialog", "name": dialog}, label, title=help))

    def readout(self, *content: Content) -> None:
        """Numbers and the like, at this place among the controls."""
        box = tag(".readout", content)
        self._shown.controls[READOUT] = [self._shown.controls.get(READOUT), box]
        self.control(box)

    def control(self, *content: Content, name: str | None = None) -> None:
        """HTML of the experiment's own, at this place among the controls. A scene can keep it by name."""
        self._panel.append(content)
        if name:
            self._shown.controls[name] = content

    # Where the controls go. Each is for a `with` statement.

    def row(self) -> AbstractContextManager[None]:
        return self._grouped(lambda inside: tag(".control-row", inside))

    def folded(self, label: str) -> AbstractContextManager[None]:
        summary = tag("summary", label)
        return self._grouped(lambda inside: tag("details.fold", summary, tag(".folded", inside), name="fold"))

    def hidden(self) -> AbstractContextManager[None]:
        """Read controls that belong to another experiment without drawing them."""
        return self._grouped(lambda inside: None)

    def slot(self) -> AbstractContextManager[None]:
        """Keep this place for controls that depend on later ones. Not inside a row or a fold."""
        inside: list[Content] = []
        self._panel.append(inside)
        return self._filling(inside)

    @contextmanager
    def _grouped(self, wrap: Callable[[list[Content]], Content]) -> Iterator[None]:
        inside: list[Content] = []
        try:
            with self._filling(inside):
                yield
        finally:
            self.control(wrap(inside))

    @contextmanager
    def _filling(self, inside: list[Content]) -> Iterator[None]:
        outside, self._panel = self._panel, inside
        try:
            yield
        finally:
            self._panel = outside

    def _add(self, name: str, label: str, control: Markup) -> None:
        self._shown.labels[name] = label or name.capitalize()
        self.control(control, name=name)

    def _labeled(self, name: str, label: str, help: str, field: Markup) -> None:
        self._add(name, label, tag("label.control.inline", tag("span.name", label), field, title=help))

    def _range(self, name: str, label: str, help: str, shown: str, **attributes: object) -> None:
        field = tag(
            "input", type="range", data_name=name, aria_label=label, aria_valuetext=shown, **attributes
        )
        less, more = (
            tag("button.nudge", sign, type="button", data_nudge=by, aria_label=f"{word} {label}")
            for sign, by, word in (("−", -1, "Lower"), ("+", 1, "Raise"))
        )
        self._add(
            name,
            label,
            tag(".control.slider", tag("span.name", label), tag("b", shown), less, field, more, title=help),
        )

"""What an experiment has put on its stage."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from markupsafe import Markup

from ui.runtime.html import Content
from ui.scenes.format import Value
from ui.scenes.point_set import PointSet

Chart = dict[str, Any]  # a Plotly figure, as plain data
ChartPlace = Literal["beside", "below"]
Condition = bool | Callable[[], bool]  # a function is called only while its challenge is played


class Drawing(Protocol):
    """A board, as far as the runtime knows it."""

    @property
    def points(self) -> PointSet: ...
    def payload(self) -> dict[str, object]: ...
    def points_payload(self) -> dict[str, object]: ...


@dataclass(frozen=True)
class Export:
    label: str
    file_name: str
    make: Callable[[], bytes]


@dataclass
class Shown:
    page: str
    values: dict[str, Value] = field(default_factory=dict)  # the settings read, defaults included
    panel: list[Content] = field(default_factory=list)
    controls: dict[str, Content] = field(default_factory=dict)  # the same, by name
    wide: bool = False
    labels: dict[str, str] = field(default_factory=dict)
    kept: tuple[str, ...] | None = None  # the controls in view, if they are only a few
    boards: list[Any] = field(default_factory=list)  # of Drawing
    board_name: str | None = None
    points_are_fresh: Callable[[], bool] = lambda: False  # so the settings alone would give them
    editable: bool = False
    pads: set[str] = field(default_factory=set)
    figure: Markup = field(default_factory=Markup)
    chart: dict[str, Any] | None = None
    sentence: Markup = field(default_factory=Markup)
    notes: list[str] = field(default_factory=list)
    disclosures: list[str] = field(default_factory=list)
    goals: dict[str, tuple[Condition, Condition]] = field(default_factory=dict)
    explanation: dict[str, Any] | None = None
    exports: list[Export] = field(default_factory=list)
    slide: Callable[[], dict[str, object]] | None = None
    python: Callable[[], str] | None = None
    poll_ms: int | None = None

    def meets(self, goal: str) -> bool:
        return goal in self.goals and self.is_fair(goal) and _holds(self.goals[goal][0])

    def is_fair(self, goal: str) -> bool:
        return goal not in self.goals or _holds(self.goals[goal][1])

    @property
    def dataset_setting(self) -> str | None:
        """Where a visitor's table may replace the points."""
        return name if (name := f"{self.board_name}.dataset") in self.values else None


def _holds(condition: Condition) -> bool:
    return bool(condition() if callable(condition) else condition)

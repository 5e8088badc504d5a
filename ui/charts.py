"""Plotly charts in the app's look: large type, little ink, nothing that needs a hover."""

from typing import Any

import plotly.graph_objects as go
from numpy.typing import ArrayLike

from ui.palette import SLATE


def curve(
    x: ArrayLike, y: ArrayLike, name: str, color: str, dash: str = "solid", **options: Any
) -> go.Scatter:
    style = {"mode": "lines", "line": {"color": color, "width": 3.5, "dash": dash}, "marker": {"size": 9}}
    return go.Scatter(x=x, y=y, name=name, **{**style, **options})


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "font": {"size": 15}},
        "tickfont": {"size": 15},
        "automargin": True,
        **options,
    }


def guide_at(x: float) -> dict[str, Any]:
    """A dotted vertical line, for the layout's shapes."""
    line = {"color": SLATE, "width": 2, "dash": "dot"}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def chart(traces: list[Any], x: dict[str, Any], y: dict[str, Any], **layout: Any) -> go.Figure:
    """x and y come from axis()."""
    legend = {"orientation": "h", "x": 0, "yref": "container", "y": 1, "yanchor": "top", "font": {"size": 15}}
    margin = {"l": 16, "r": 16, "t": 36, "b": 8}
    return go.Figure(traces, {"xaxis": x, "yaxis": y, "legend": legend, "margin": margin, **layout})

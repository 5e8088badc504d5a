"""Plotly charts as plain data, in the app's look: large type, little ink, nothing that needs a hover."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ui.runtime.shown import Chart
from ui.widgets.palette import SLATE

Part = dict[str, Any]


def trace(kind: str, x: ArrayLike, y: ArrayLike, **options: Any) -> Part:
    """The options are those of plotly.js, nested as there: marker={"color": ...}."""
    return {"type": kind, "x": np.asarray(x).tolist(), "y": np.asarray(y).tolist(), **options}


def curve(
    x: ArrayLike, y: ArrayLike, name: str, color: str, dash: str = "solid", width: float = 3.5, **options: Any
) -> Part:
    style = {"mode": "lines", "line": {"color": color, "width": width, "dash": dash}, "marker": {"size": 9}}
    return trace("scatter", x, y, name=name, **style | options)


def end_label(x: float, y: float, words: str, side: str, **options: Any) -> Part:
    """Bold words beside a point of a curve. An unseen marker keeps them off the line."""
    style = {"mode": "markers+text", "marker": {"size": 24, "opacity": 0}, "cliponaxis": False}
    return trace(
        "scatter", [x], [y], text=f"<b>{words}</b>", textposition=side, showlegend=False, **style | options
    )


def axis(title: str, standoff: int | None = None, **options: Any) -> Part:
    font = {"size": 15}
    heading = {"text": title, "font": font} | ({} if standoff is None else {"standoff": standoff})
    return {"title": heading, "tickfont": font, "automargin": True, **options}


def guide_at(x: float) -> Part:
    """A dotted vertical line, for the layout's shapes."""
    line = {"color": SLATE, "width": 2, "dash": "dot"}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def chart(traces: list[Part], x: Part, y: Part, **layout: Any) -> Chart:
    """x and y come from axis()."""
    legend = {"orientation": "h", "x": 0, "yref": "container", "y": 1, "yanchor": "top", "font": {"size": 15}}
    margin = {"l": 16, "r": 16, "t": 36, "b": 8}
    return {"data": traces, "layout": {"xaxis": x, "yaxis": y, "legend": legend, "margin": margin, **layout}}

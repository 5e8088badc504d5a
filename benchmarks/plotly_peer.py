"""The peer of the board: a plain Streamlit page with a Plotly selection grid and scikit-learn."""

import sys
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.neighbors import KNeighborsClassifier

sys.path.append(str(Path(__file__).parents[1]))
from engine.datasets import PLANE, make_points
from engine.regions import pixel_centers

width = int(st.query_params["width"])
points, labels = st.session_state.setdefault("data", make_points("blobs"))


def add_point() -> None:
    for hit in st.session_state.chart.selection.points[:1]:
        st.session_state.data = np.vstack([points, [hit["x"], hit["y"]]]), np.append(labels, 0)


pixels = pixel_centers(PLANE, (width, width * 3 // 4)).astype(np.float32)
knn = KNeighborsClassifier(5, n_jobs=2).fit(points.astype(np.float32), labels)
regions = knn.predict(pixels.reshape(-1, 2)).reshape(pixels.shape[:2]).astype(np.int8)
targets = pixel_centers(PLANE, (60, 60)).reshape(-1, 2)
traces = [
    go.Heatmap(z=regions, x=pixels[0, :, 0], y=pixels[:, 0, 1], hoverinfo="skip", showscale=False),
    go.Scatter(x=points[:, 0].tolist(), y=points[:, 1].tolist(), mode="markers", hoverinfo="skip"),
    go.Scatter(x=targets[:, 0], y=targets[:, 1], mode="markers", opacity=0, hoverinfo="none"),
]
st.plotly_chart(go.Figure(traces), key="chart", on_select=add_point, selection_mode="points")

"""The one custom component: it carries a frame to the browser, and the browser's message back."""

from pathlib import Path

import streamlit as st

from ui.hosts.static_files import static_files
from ui.runtime.session import Frame

KEY = "stage"

# Streamlit resends a component's script with every frame, so this one only loads the real scripts.
_LOADER = (
    Path(__file__)
    .with_name("loader.js")
    .read_text("utf-8")
    .replace("SCRIPTS", str(static_files(".js", "streamlit")))
)


def incoming_message() -> object:
    return st.session_state.get(KEY, {}).get("message")


def mount(frame: Frame) -> None:
    component = st.components.v2.component("classifier_lab", js=_LOADER, isolate_styles=False)
    component(key=KEY, data=frame, on_message_change=lambda: None)

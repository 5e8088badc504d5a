"""What carries messages and frames. The app runs a page's script to show it; all else only imports it."""

from contextvars import ContextVar
from importlib import import_module

from ui.runtime.view import Experiments
from ui.scenes.pages import script_of

_listed: dict[str, Experiments] = {}
_importing = ContextVar("importing", default=False)


def show_lesson(page: str, experiments: Experiments) -> None:
    _listed[page] = experiments
    if not _importing.get():
        from ui.hosts.streamlit.page import show_page

        show_page(page, experiments_of)


def experiments_of(page: str) -> Experiments:
    if page not in _listed:
        token = _importing.set(True)
        try:
            import_module(script_of(page).removesuffix(".py").replace("/", "."))
        finally:
            _importing.reset(token)
    return _listed[page]

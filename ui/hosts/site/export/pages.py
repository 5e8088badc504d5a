"""The site's HTML: one page for all lessons, and a forward to it from each of the app's addresses."""

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path
from string import Template

from sources import ImageSet, shipped_weights
from ui.hosts.static_files import STATIC
from ui.runtime.html import html, tag
from ui.runtime.image_library import CIFAR
from ui.scenes.pages import HOME, LESSONS

THEME_VARIABLES = {
    "primaryColor": "primary-color",
    "backgroundColor": "background-color",
    "secondaryBackgroundColor": "secondary-background-color",
    "textColor": "text-color",
}


def write_pages(site: Path, app: str, scripts: str, contents: object, images: Mapping[str, ImageSet]) -> None:
    links = [tag("a.brand", "Classifier Lab", href="?", data_page=HOME)]
    links += [tag("a", lesson.title, href=f"?page={key}", data_page=key) for key, lesson in LESSONS.items()]
    index = _template("index.html").substitute(
        app=app,
        scripts=scripts,
        theme=_theme(),
        navigation=html(links),
        credit=html(_credit(images[CIFAR])) if CIFAR in images else "",
        contents=json.dumps(contents).replace("<", r"\u003c"),
    )
    (site / "index.html").write_text(index, "utf-8")
    for key, lesson in LESSONS.items():
        (site / lesson.path).mkdir()
        forward = _template("forward.html").substitute(path=lesson.path, page=key)
        (site / lesson.path / "index.html").write_text(forward, "utf-8")


def _template(name: str) -> Template:
    return Template((STATIC / "site" / name).read_text("utf-8"))


def _theme() -> str:
    """The app's colors, under the names that Streamlit gives them."""
    themes = tomllib.loads((STATIC.parent / ".streamlit/config.toml").read_text("utf-8"))["theme"]
    return "\n".join(
        f'[data-theme="{theme}"] {{ --st-{variable}: {themes[theme][option]}; }}'
        for theme in ("light", "dark")
        for option, variable in THEME_VARIABLES.items()
    )


def _credit(cifar: ImageSet) -> str:
    return (
        f"CIFAR-10: Krizhevsky, Nair and Hinton. This site has "
        f"{len(cifar.train_labels):,} training and {len(cifar.test_labels):,} test images; "
        f"the ready-made linear classifier learned from {shipped_weights().figures['train_count']:,}."
    )

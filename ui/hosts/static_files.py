"""The browser's side, which every host serves."""

from pathlib import Path

STATIC = Path(__file__).parents[2] / "static"
_FOLDERS = ("transport", "board", "shell", "lessons")  # a lesson's styles come last, so they win


def static_files(suffix: str) -> list[str]:
    return [f"{name}/{path.name}" for name in _FOLDERS for path in sorted(STATIC.glob(f"{name}/*{suffix}"))]

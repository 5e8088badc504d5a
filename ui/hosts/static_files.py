"""The browser's side, which every host serves."""

from pathlib import Path

STATIC = Path(__file__).parents[2] / "static"
_FOLDERS = ("transport", "board", "shell", "lessons")  # a lesson's styles come last, so they win


def static_files(suffix: str, host: str) -> list[str]:
    """Those that all hosts share, and those in the host's own folder."""
    folders = (host, *_FOLDERS)
    return [f"{name}/{path.name}" for name in folders for path in sorted(STATIC.glob(f"{name}/*{suffix}"))]


def styles(host: str) -> str:
    return "".join((STATIC / name).read_text("utf-8") for name in static_files(".css", host))

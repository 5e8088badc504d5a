"""Python for the browser: the interpreter, its library, the wheels and the lessons, each as one file."""

import io
import json
import shutil
import zipfile
from collections.abc import Sequence
from pathlib import Path

from ui.hosts.site.export.packages import find_program, run
from ui.hosts.static_files import STATIC
from ui.scenes.format import Scene, write_scenes

PROJECT = STATIC.parent
LESSON_FOLDERS = ("pages", "ui", "sources", "engine")
# Its scripts travel as data too: so they are compressed, and no server must know that .mjs is JavaScript.
PYODIDE_FILES = {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "interpreter": "pyodide.asm.wasm"}


def python_files(scratch: Path, lecture: Sequence[Scene]) -> dict[str, bytes]:
    """`scratch` holds the fetched scripts/ and packages/. What is returned here is taken out of scripts/."""
    pyodide, lessons = scratch / "scripts/pyodide", scratch / "lessons"
    for name in LESSON_FOLDERS:
        unwanted = shutil.ignore_patterns("__pycache__", "streamlit", "export", ".*")
        shutil.copytree(PROJECT / name, lessons / name, ignore=unwanted, copy_function=shutil.copyfile)
    shutil.copyfile(PROJECT / "streamlit_app.py", lessons / "streamlit_app.py")
    (lessons / "ui/scenes/lecture.json").write_text(write_scenes(lecture), "utf-8")
    shutil.unpack_archive(pyodide / "python_stdlib.zip", scratch / "stdlib")

    shutil.copyfile(Path(__file__).with_name("bytecode.py"), scratch / "bytecode.py")
    shutil.copyfile(Path(__file__).with_name("bytecode.js"), scratch / "bytecode.cjs")
    failure = "Node.js could not run Pyodide. Install Node.js 20 or newer"
    run([find_program("node"), "bytecode.cjs"], failure, scratch)

    files = {name: _zipped(scratch / name) for name in ("stdlib", "packages", "lessons")}
    files |= {part: (pyodide / name).read_bytes() for part, name in PYODIDE_FILES.items()}
    # The lock file lists packages that the site does not have, but Pyodide wants its header.
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    files["lock"] = json.dumps({"info": info, "packages": {}}).encode()
    shutil.rmtree(pyodide)
    return files


def _zipped(folder: Path) -> bytes:
    """Not compressed, since the browser unpacks gzip faster than Python would. No dates, so it repeats."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            archive.writestr(zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return buffer.getvalue()

"""Run by Pyodide during the export: compile what a visitor will import, which halves the wait for a page.

Other modules stay as source, which is smaller.
"""

import py_compile
import sys
from pathlib import Path

from ui.hosts import experiments_of
from ui.hosts.site.worker import Site
from ui.scenes.pages import HOME, LESSONS

SCRATCH = Path("/scratch")


def main() -> None:
    Site('{"prepared": {}, "images": {}}', lambda name: sys.exit(name)).respond(None, HOME)
    for page in LESSONS:
        experiments_of(page)
    standard_library = next(entry for entry in sys.path if entry.endswith(".zip"))
    for module in list(sys.modules.values()):
        name = getattr(module, "__file__", None) or ""
        source = Path(name.replace(standard_library, str(SCRATCH / "stdlib")))
        if source.suffix != ".py" or not source.is_relative_to(SCRATCH) or not source.exists():
            continue
        shown = source.is_relative_to(SCRATCH / "lessons")  # How it works quotes these sources
        compiled = None if shown else str(source.with_suffix(".pyc"))
        py_compile.compile(
            str(source),
            compiled,
            doraise=True,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        if not shown:
            source.unlink()


if __name__ == "__main__":
    main()

import subprocess
import sys
from pathlib import Path

PROGRAM = """
import sys
import numpy
before = set(sys.modules)
import sources
sources.ImageSet, sources.Photo, sources.shipped_weights()
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names - {"numpy"})
"""


def test_importing_sources_needs_no_package_but_numpy():
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=root).split() == [b"sources"]

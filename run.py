"""Install into .venv and start the app (`python run.py`) or run the tests (`python run.py test`).

Other arguments, such as `export FOLDER`, go to cli.py or to pytest.
Only the standard library is needed to get this far.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    """Skipped while the requirements are unchanged, so that the app starts without a network."""
    wanted = "".join(path.read_text("utf-8") for path in sorted(ROOT.glob("requirements*.txt")))
    installed = ENVIRONMENT / f"installed-{requirements}"
    if PYTHON.exists() and installed.exists() and installed.read_text("utf-8") == wanted:
        return
    print(f"Installing {requirements} into {ENVIRONMENT}. This happens once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-r", ROOT / requirements]):
        sys.exit("The installation failed. Fix what pip reports above, then run this again.")
    installed.write_text(wanted, "utf-8")


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Classifier Lab needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("requirements.txt")
    return subprocess.call([PYTHON, ROOT / "cli.py", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

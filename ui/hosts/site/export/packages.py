"""The pinned packages that the site is made of, fetched with npm and pip and kept in the cache."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

from tqdm import tqdm

from sources.cifar10.places import cache_folder
from ui.hosts.site.export import ExportError

# Each package's folder on the site, and the files that are taken from it.
NPM_PACKAGES = {
    "pyodide@314.0.8": ("pyodide", "pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json"),
    "plotly.js-basic-dist-min@4.2.0": ("plotly", "plotly-basic.min.js"),
    "katex@0.19.6": ("katex", "dist/katex.min.*", "dist/fonts/*.woff2"),
    "marked@18.4.5": ("marked", "lib/marked.esm.js"),
    "@highlightjs/cdn-assets@11.13.0": ("highlight", "es/core.min.js", "es/languages/python.min.js"),
    "@fontsource-variable/source-sans-3@5.3.2": ("sans", "wght.css", "files/*-normal.woff2"),
    "@fontsource-variable/source-code-pro@5.3.2": ("mono", "wght.css", "files/*-normal.woff2"),
}

PYTHON_VERSION, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # those of that Pyodide
WHEELS = {
    "numpy==2.6.0": PLATFORM,
    "pydantic==2.14.4": PLATFORM,
    "pydantic-core==2.50.5": PLATFORM,
    "annotated-types==0.9.0": PLATFORM,
    "typing-extensions==4.16.0": PLATFORM,
    "typing-inspection==0.4.5": PLATFORM,
    "cachetools==8.0.5": PLATFORM,
    "pypng==0.20220715.0": PLATFORM,
    "segno==1.6.6": PLATFORM,
    "markupsafe==3.0.4": "win_amd64",  # it has no wheel for browsers, and runs without its extension
}
WANTED_FROM_WHEELS = ("*.py", "*-emscripten.so", "*.dist-info/*LICEN[CS]E*")
UNWANTED_FROM_WHEELS = ("*/tests/*", "numpy/f2py/*", "numpy/fft/*", "numpy/testing/*", "*.data/*")


def find_program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise ExportError(
        f"The export needs {name}, which was not found. Install Node.js, which includes npm, "
        "from nodejs.org or with your package manager, and run this again."
    )


def unpack_packages(scripts: Path, python: Path) -> None:
    """Puts the npm packages into the first folder, and the wheels into the second."""
    for package in tqdm([*NPM_PACKAGES, *WHEELS], "Fetching packages", leave=False, unit=""):
        archive = _fetched(package)
        try:
            _unpack_wheel(archive, python) if package in WHEELS else _unpack_npm(package, archive, scripts)
        except (zipfile.BadZipFile, tarfile.TarError, EOFError) as error:
            shutil.rmtree(archive.parent)
            raise ExportError(f"The cached {package} was damaged. Run this again to fetch it.") from error


def _fetched(package: str) -> Path:
    kept = cache_folder() / "site-packages" / package.replace("/", "+")
    if not any(kept.glob("*")):
        kept.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:  # so that no half file is kept
            run(_fetch_command(package), f"{package} could not be fetched. Check the connection", scratch)
            for archive in Path(scratch).iterdir():
                archive.replace(kept / archive.name)
    return next(kept.iterdir())


def _fetch_command(package: str) -> list[str]:
    if package in NPM_PACKAGES:
        return [find_program("npm"), "pack", "--loglevel=error", "--no-update-notifier", package]
    target = [f"--platform={WHEELS[package]}", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    return [*pip, "download", "--no-deps", *target, package]


def run(command: list[str], failure: str, folder: Path | str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        report = "\n".join(f"  {line[:200]}" for line in done.stderr.strip().splitlines()[-8:])
        raise ExportError(f"{failure}, and run this again. Nothing was written.\n{report}")


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _unpack_npm(package: str, archive: Path, scripts: Path) -> None:
    folder, *wanted = NPM_PACKAGES[package]
    with tarfile.open(archive) as tar:
        for member in tar:
            name = member.name.removeprefix("package/")
            if (
                _matches(name, (*wanted, "LICENSE"))
                and ".." not in name
                and (file := tar.extractfile(member))
            ):
                (scripts / folder / name).parent.mkdir(parents=True, exist_ok=True)
                (scripts / folder / name).write_bytes(file.read())


def _unpack_wheel(archive: Path, python: Path) -> None:
    with zipfile.ZipFile(archive) as wheel:
        wanted = [name for name in wheel.namelist() if _matches(name, WANTED_FROM_WHEELS)]
        wheel.extractall(python, [name for name in wanted if not _matches(name, UNWANTED_FROM_WHEELS)])

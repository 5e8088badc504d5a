"""The short programs that Share offers, each of which repeats a view with the library."""

from collections.abc import Iterable

Lines = str | Iterable["Lines"]


def write_program(lines: Lines) -> str:
    """With the imports moved to the top, each once."""
    flat = _joined(lines).split("\n")
    imports = dict.fromkeys(line for line in flat if line.startswith(("import ", "from ")))
    body = "\n".join(line for line in flat if line not in imports).strip()
    return "\n".join([*sorted(imports, key=lambda line: line.startswith("from ")), "", body])


def _joined(lines: Lines) -> str:
    return lines if isinstance(lines, str) else "\n".join(map(_joined, lines))

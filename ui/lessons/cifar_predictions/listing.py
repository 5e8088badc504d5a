"""The engine's own NearestNeighbor class, as short and narrow as on a slide."""

import ast
import inspect
from functools import cache

from markupsafe import Markup

from engine.plain import NearestNeighbor
from ui.runtime.html import tag


def listing(running: tuple[str, ...]) -> Markup:
    """The lines that begin with one of `running` are marked."""
    blocks: list[list[Markup]] = [[]]  # the class line, then each method
    for line in _slide_lines():
        if line.lstrip().startswith("def "):
            blocks.append([])
        blocks[-1].append(tag("mark" if line.lstrip().startswith(running) else "span", line))
    return tag("pre.cifar-predictions-listing", [tag("span.block", block) for block in blocks])


@cache
def _slide_lines() -> tuple[str, ...]:
    """Without comments, docstrings, types and blank lines, and indented by two spaces."""
    tree = ast.parse(inspect.getsource(NearestNeighbor))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns, node.body = None, node.body[1:] if ast.get_docstring(node) else node.body
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tuple(line.replace("    ", "  ") for line in ast.unparse(tree).splitlines() if line)

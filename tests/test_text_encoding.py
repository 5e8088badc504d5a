"""Python's default encoding differs between computers, so all text I/O names its own.

Ruff's PLW1514 sees only values that it knows to be paths. This check goes by the name of the call.
"""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = ("benchmarks", "engine", "harness", "pages", "scripts", "sources", "tests", "ui")
ENCODING_POSITION = {"read_text": 0, "write_text": 1, "TextIOWrapper": 1}
TEXT_MODES = ("r", "w", "a", "x", "r+", "w+", "a+", "rt", "wt")


def uses_default_encoding(call, opens_a_with_block):
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    if "encoding" in keywords:
        return False
    if name in ENCODING_POSITION:
        return len(call.args) <= ENCODING_POSITION[name]
    if name == "open":  # tabs, images and archives have an open too
        mode = call.args[0] if call.args else keywords.get("mode")
        return getattr(mode, "value", None) in TEXT_MODES if mode else opens_a_with_block
    return getattr(keywords.get("text"), "value", None) is True


def faulty_lines(code):
    nodes = list(ast.walk(ast.parse(code)))
    contexts = {node.context_expr for node in nodes if isinstance(node, ast.withitem)}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    return [call.end_lineno for call in calls if uses_default_encoding(call, call in contexts)]


@pytest.mark.parametrize(
    ("code", "is_faulty"),
    [
        ("[path.read_text() for path in paths]", True),
        ("(A / 'b').read_text()", True),
        ("path.write_text(text)", True),
        ("path.open('a')", True),
        ("with path.open() as file: pass", True),
        ("subprocess.run(command, text=True)", True),
        ("path.read_text('utf-8'), path.write_text(text, encoding='utf-8')", False),
        ("path.open('rb'), tab.open(), tab.open('a-page')", False),
    ],
)
def test_the_check_tells_calls_apart(code, is_faulty):
    assert bool(faulty_lines(code)) == is_faulty


@pytest.mark.parametrize("pattern", ["*.py", *(f"{folder}/**/*.py" for folder in FOLDERS)])
def test_text_is_never_read_or_written_in_the_default_encoding(pattern):
    faults = [f"{path}:{line}" for path in ROOT.glob(pattern) for line in faulty_lines(path.read_bytes())]
    assert not faults, "Name the encoding at:\n" + "\n".join(faults)

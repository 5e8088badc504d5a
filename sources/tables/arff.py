"""Weka's ARFF files, which list the columns' names above the data."""

import re

_DATA = re.compile(r"\n[ \t]*@data[ \t]*\n", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+(?:'(.+?)'|"(.+?)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE
)
_COMMENT_OR_QUOTED = re.compile(r"""%.*|(?<![^,\s])(['"])((?:\\.|(?!\1)[^\\\n])*+)\1?""")


def split_arff(text: str) -> tuple[list[str], str] | None:
    """The names, and the data as CSV with its line numbers kept. None for any other kind of file."""
    start = _DATA.search(text)
    if start is None:
        return None
    head, data = text[: start.end()], text[start.end() :]
    data = _COMMENT_OR_QUOTED.sub(_as_csv, data)
    if data.lstrip().startswith("{"):
        raise ValueError("This ARFF file is sparse. Save it as CSV, or as ARFF with every value written out.")
    return ["".join(spellings) for spellings in _ATTRIBUTE.findall(head)], "\n" * head.count("\n") + data


def _as_csv(found: re.Match[str]) -> str:
    if found[1] is None:
        return ""
    return '"' + re.sub(r"\\(.)", r"\1", found[2]).replace('"', '""') + '"'

"""The short programs that Share offers, each of which repeats a view with the library."""


def program(*lines: str) -> str:
    """Those lines, with the imports among them moved to the top."""
    imports = [line for line in lines if line.startswith(("import ", "from "))]
    return "\n".join([*imports, "", *(line for line in lines if line not in imports)])

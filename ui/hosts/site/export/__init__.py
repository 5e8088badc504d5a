"""`classifier-lab export`: writing the site. None of this runs in a visitor's browser."""


class ExportError(Exception):
    """The site cannot be written, and the text says what to do."""

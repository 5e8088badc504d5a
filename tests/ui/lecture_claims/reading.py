"""Reading what a step shows."""

import re
from dataclasses import dataclass

from harness.visitor import text_of
from ui.runtime import shown
from ui.runtime.html import html


@dataclass
class Step:
    shown: shown.Shown

    @property
    def says(self):
        return text_of(self.shown.sentence)

    @property
    def panel(self):
        return text_of(str(html(self.shown.panel)).replace("<", " <"))

    @property
    def board(self):
        return self.shown.boards[-1]

    def export(self, word):
        """The numbers of a CSV export, without its header."""
        (export,) = (export for export in self.shown.exports if word in export.file_name)
        rows = export.make().decode("utf-8-sig").splitlines()[1:]
        return [[float(cell) for cell in row.split(",") if re.fullmatch(r"[-\d.e]+", cell)] for row in rows]


def numbers(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\.?\d*", text)]


def percents(text):
    return [float(number) for number in re.findall(r"([\d.]+)%", text)]

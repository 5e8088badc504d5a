"""A presented step as the back row sees it: how large its words are, how many, and whether all fits."""

from dataclasses import dataclass
from pathlib import Path

from harness.browser import Tab

LEAST_PIXELS = 18
MOST_WORDS = 65
MOST_CONTROLS = 2
_SCRIPT = Path(__file__).with_name("back_row.js")


@dataclass(frozen=True)
class Sight:
    words: list[str]  # without numbers, formulas and code
    small: list[str]
    cut_off: list[str]
    overlapping: list[str]
    controls: int

    @property
    def faults(self) -> list[str]:
        found = {
            f"under {LEAST_PIXELS} px": self.small,
            "cut off": self.cut_off,
            "overlapping": self.overlapping,
            f"{len(self.words)} words": self.words if len(self.words) > MOST_WORDS else [],
            "controls": [self.controls] if self.controls > MOST_CONTROLS else [],
        }
        return [f"{fault}: {where}" for fault, where in found.items() if where]


def watch(tab: Tab) -> Tab:
    """Before the page opens, so that what its boards write is seen too."""
    tab.page.add_init_script(path=_SCRIPT)
    return tab


def look(tab: Tab) -> Sight:
    tab.page.wait_for_function("backRow.isStill()", polling=120)
    return Sight(**tab.page.evaluate("least => backRow.look(least)", LEAST_PIXELS))

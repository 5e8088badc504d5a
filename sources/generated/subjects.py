"""What is typical of each class: its colors and the places where it is seen.

Classes share colors and places on purpose. That is what leads a classifier into instructive mistakes.
"""

from dataclasses import dataclass

from . import drawings
from .stencils import Shape


@dataclass(frozen=True)
class Place:
    above: str  # the color above the horizon
    below: str
    clutter: str  # clouds, bushes, stains


SKY = Place("#4f97e0", "#a5cdf0", "#ffffff")
SEA = Place("#9ccaf0", "#1f68b4", "#d5e6f5")
DEEP = Place("#2a8fc4", "#175a96", "#2b8f86")
REEF = Place("#45b4cc", "#c9bb8a", "#2f8a72")
POND = Place("#4f8f6a", "#3c6e4c", "#9cbf6a")
MEADOW = Place("#a4cdee", "#6fa648", "#e2ecd8")
WOODS = Place("#57804c", "#7e8a4a", "#2e4a2c")
ROAD = Place("#bccbd8", "#77787d", "#8b9a86")
SAND = Place("#d3dde2", "#d0b27c", "#b3946a")
MUD = Place("#8f7d5e", "#6d5940", "#b8ab88")
ROOM = Place("#d9c7b0", "#9a6f4e", "#8e7c80")
DUSK = Place("#eea672", "#5d5470", "#b8688a")

RED, ORANGE, YELLOW, BLUE, NAVY = "#cf2a27", "#ee8422", "#f2c832", "#2a62c9", "#232f52"
WHITE, SILVER, GRAY, BLACK, GLASS = "#f3f3f0", "#c2c7ce", "#7d8087", "#2c2a2c", "#bfe2f4"
BROWN, CHESTNUT, BARK, TAN, CREAM = "#6e4022", "#9a4e24", "#46301f", "#c08e56", "#eee3b8"
LIME, GREEN, PINE, OLIVE, KHAKI = "#74cc34", "#3fa836", "#226332", "#8c9a30", "#94804a"


@dataclass(frozen=True)
class Subject:
    """Each picture takes one entry from each list; what is listed twice is twice as likely."""

    forms: list[list[Shape]]
    coats: list[str]
    trims: list[str]
    places: list[Place]
    tilt: float = 5  # degrees, either way


SUBJECTS = {
    "plane": Subject(
        drawings.PLANE,
        coats=[WHITE, WHITE, SILVER, GRAY, RED, YELLOW],
        trims=[RED, NAVY, GRAY, WHITE],
        places=[SKY, SKY, SKY, SEA, SEA, ROAD, MEADOW, DUSK],
        tilt=20,
    ),
    "car": Subject(
        drawings.CAR,
        coats=[RED, RED, RED, BLUE, YELLOW, WHITE, BLACK],
        trims=[GLASS, GLASS, NAVY],
        places=[ROAD, ROAD, ROAD, MEADOW, SAND, WOODS, MUD, DUSK],
    ),
    "bird": Subject(
        drawings.BIRD,
        coats=[BLUE, BLUE, BROWN, RED, YELLOW, BLACK, GREEN],
        trims=[ORANGE, YELLOW, CREAM],
        places=[SKY, SKY, WOODS, POND, MEADOW, SEA, SAND, DUSK],
        tilt=18,
    ),
    "cat": Subject(
        drawings.CAT,
        coats=[ORANGE, GRAY, BLACK, TAN, BROWN, WHITE],
        trims=[WHITE, CREAM],
        places=[ROOM, ROOM, MUD, MEADOW, WOODS, ROAD, SAND, DUSK],
    ),
    "fish": Subject(
        drawings.FISH,
        coats=[ORANGE, ORANGE, YELLOW, SILVER, RED, LIME],
        trims=[RED, YELLOW, NAVY, WHITE],
        places=[DEEP, DEEP, DEEP, REEF, REEF, SEA, POND, MUD],
        tilt=20,
    ),
    "frog": Subject(
        drawings.FROG,
        coats=[LIME, LIME, LIME, GREEN, GREEN, GREEN, OLIVE, KHAKI],
        trims=[CREAM, LIME],
        places=[POND, POND, WOODS, MEADOW, MUD, MUD, SAND, REEF],
        tilt=12,
    ),
    "horse": Subject(
        drawings.HORSE,
        coats=[BROWN, BROWN, CHESTNUT, CHESTNUT, BARK, BLACK, TAN],
        trims=[BLACK, BARK],
        places=[MEADOW, MEADOW, MEADOW, SAND, SAND, WOODS, ROAD, DUSK],
    ),
    "ship": Subject(
        drawings.SHIP,
        coats=[NAVY, BLACK, RED, BROWN, WHITE],
        trims=[RED, YELLOW, WHITE],
        places=[SEA, SEA, SEA, SEA, SKY, DEEP, POND, DUSK],
        tilt=8,
    ),
    "tree": Subject(
        drawings.TREE,
        coats=[PINE, PINE, PINE, GREEN, OLIVE, ORANGE, CHESTNUT],
        trims=[BARK, BROWN],
        places=[MEADOW, MEADOW, MEADOW, SAND, ROAD, SEA, MUD, DUSK],
    ),
    "truck": Subject(
        drawings.TRUCK,
        coats=[RED, BLUE, YELLOW, ORANGE, PINE],
        trims=[WHITE, WHITE, SILVER, TAN, RED],
        places=[ROAD, ROAD, ROAD, SAND, MEADOW, WOODS, SEA, DUSK],
    ),
}

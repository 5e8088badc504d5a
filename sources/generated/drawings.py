"""The ten objects, each in two or more forms. All face right."""

from .stencils import COAT, DARK, TRIM, WHITE, Shape, box, dot, oval, polygon, stroke


def _wheels(y: float, radius: float, *xs: float) -> list[Shape]:
    return [shape for x in xs for shape in (dot(DARK, x, y, radius), dot(WHITE, x, y, radius / 2.6))]


def _eye(x: float, y: float, radius: float) -> list[Shape]:
    return [dot(WHITE, x, y, radius), dot(DARK, x + radius / 6, y, radius * 0.6)]


_FUSELAGE = [
    polygon(TRIM, (3, 24), (12, 24), (28, 46), (8, 50)),
    polygon(COAT, (6, 44), (80, 42), (80, 59), (26, 59)),
    oval(COAT, 78, 51, 20, 8.5),
    stroke(DARK, 3.5, (84, 47), (91, 49)),
    *(dot(DARK, x, 48.5, 2) for x in range(32, 78, 8)),
]
PLANE = [
    [
        polygon(TRIM, (48, 45), (65, 45), (42, 18), (34, 18)),
        *_FUSELAGE,
        polygon(TRIM, (45, 54), (67, 54), (37, 86), (27, 86)),
    ],
    [*_FUSELAGE, polygon(TRIM, (43, 54), (66, 54), (36, 76), (25, 76)), oval(DARK, 58, 65, 7, 3.5)],
]

_CHASSIS = [box(COAT, (3, 48), (97, 71), 8), dot(WHITE, 92, 56, 3.5), *_wheels(71, 11, 25, 75)]
CAR = [
    [
        polygon(COAT, (17, 50), (31, 28), (62, 28), (79, 50)),
        polygon(TRIM, (26, 48), (34, 33), (45, 33), (45, 48)),
        polygon(TRIM, (50, 48), (50, 33), (60, 33), (71, 48)),
        *_CHASSIS,
    ],
    [
        polygon(COAT, (3, 56), (10, 26), (60, 26), (78, 50)),
        polygon(TRIM, (11, 47), (15, 31), (34, 31), (34, 47)),
        polygon(TRIM, (39, 47), (39, 31), (57, 31), (69, 47)),
        *_CHASSIS,
    ],
]

_BIRD_BODY = [
    polygon(COAT, (34, 46), (4, 58), (9, 68), (42, 66)),
    oval(COAT, 50, 54, 25, 18),
    oval(TRIM, 59, 59, 16, 13),
    polygon(TRIM, (83, 29), (98, 37), (83, 41)),
    dot(COAT, 72, 35, 14),
    *_eye(76, 32, 4.5),
]
BIRD = [
    [
        stroke(DARK, 3, (46, 68), (44, 87), (51, 87)),
        stroke(DARK, 3, (56, 68), (58, 87), (65, 87)),
        *_BIRD_BODY,
        stroke(DARK, 2.5, (56, 50), (47, 59), (28, 58)),
    ],
    [*_BIRD_BODY, polygon(COAT, (60, 48), (50, 22), (22, 8), (26, 30), (38, 52))],
]


def _cat_head(x: float, y: float) -> list[Shape]:
    return [
        polygon(COAT, (x - 19, y), (x - 18, y - 27), (x - 2, y - 12)),
        polygon(COAT, (x + 19, y), (x + 18, y - 27), (x + 2, y - 12)),
        oval(COAT, x, y, 20, 17),
        oval(TRIM, x, y + 9, 8, 6),
        dot(DARK, x, y + 6, 2.2),
        *_eye(x - 9, y - 2, 4.8),
        *_eye(x + 8, y - 2, 4.8),
    ]


CAT = [
    [
        stroke(COAT, 7, (34, 88), (17, 84), (11, 70), (15, 55)),
        oval(COAT, 50, 75, 24, 20),
        oval(COAT, 56, 64, 17, 24),
        oval(TRIM, 59, 68, 8, 14),
        *(oval(TRIM, x, 92, 6, 4) for x in (52, 66)),
        *_cat_head(57, 33),
    ],
    [
        stroke(COAT, 7, (22, 60), (10, 50), (8, 36), (14, 24)),
        box(COAT, (17, 50), (76, 76), 13),
        *(stroke(COAT, 8, (x, 68), (x, 88)) for x in (22, 34, 58, 70)),
        *_cat_head(71, 39),
    ],
]

_FISH_FACE = [*_eye(81, 46, 5.5), stroke(DARK, 2.5, (88, 57), (94, 55))]
FISH = [
    [
        polygon(TRIM, (32, 50), (4, 27), (11, 50), (4, 73)),
        polygon(TRIM, (38, 36), (44, 17), (72, 32)),
        polygon(TRIM, (44, 66), (46, 81), (64, 68)),
        oval(COAT, 60, 50, 36, 21),
        polygon(TRIM, (66, 54), (51, 50), (53, 63)),
        *_FISH_FACE,
    ],
    [
        polygon(COAT, (32, 50), (5, 31), (5, 69)),
        polygon(TRIM, (36, 38), (50, 18), (70, 30)),
        oval(COAT, 60, 50, 36, 24),
        *(oval(WHITE, x, 50, 4, reach) for x, reach in ((43, 21), (64, 24))),
        *_FISH_FACE,
    ],
]

FROG = [
    [
        stroke(COAT, 13, (36, 72), (14, 58), (22, 80)),
        stroke(COAT, 13, (64, 72), (86, 58), (78, 80)),
        *(oval(COAT, x, 85, 12, 4) for x in (17, 83)),
        oval(COAT, 50, 63, 24, 22),
        oval(TRIM, 50, 69, 13, 14),
        *(stroke(COAT, 7, (x, 62), (x, 86)) for x in (36, 64)),
        oval(COAT, 50, 41, 28, 16),
        *(shape for x in (35, 65) for shape in (dot(COAT, x, 26, 11), *_eye(x, 26, 7))),
        stroke(DARK, 2.8, (32, 43), (42, 48), (58, 48), (68, 43)),
    ],
    [
        polygon(COAT, (16, 66), (32, 42), (60, 28), (84, 48), (64, 76), (26, 80)),
        oval(TRIM, 63, 58, 15, 15),
        oval(COAT, 70, 41, 22, 13),
        oval(COAT, 32, 66, 21, 16),
        stroke(DARK, 2, (28, 57), (42, 58), (48, 68), (38, 77)),
        stroke(COAT, 7, (20, 80), (48, 84)),
        stroke(COAT, 7, (60, 56), (66, 83), (80, 84)),
        dot(COAT, 66, 27, 11),
        *_eye(67, 27, 7),
        stroke(DARK, 2.8, (66, 44), (78, 47), (90, 43)),
    ],
]

_HORSE_BODY = [
    stroke(TRIM, 6, (25, 47), (17, 52), (14, 70)),
    box(COAT, (23, 43), (73, 66), 11),
    stroke(TRIM, 6, (57, 42), (65, 23), (73, 13)),
    polygon(COAT, (56, 47), (71, 16), (83, 23), (73, 57)),
    polygon(COAT, (72, 18), (75, 4), (81, 16)),
    stroke(COAT, 14, (77, 20), (84, 25)),
    stroke(COAT, 10, (84, 25), (93, 33)),
    dot(DARK, 81, 20, 2),
]
HORSE = [
    [*(stroke(COAT, 6, (x, 60), (knee, 77), (foot, 93)) for x, knee, foot in legs), *_HORSE_BODY]
    for legs in (
        [(28, 25, 26), (36, 34, 36), (61, 62, 62), (68, 70, 72)],
        [(28, 24, 17), (35, 35, 40), (62, 61, 56), (68, 78, 80)],
    )
]

SHIP = [
    [
        *(box(TRIM, (x, 19), (x + 10, 38)) for x in (32, 50)),
        *(box(DARK, (x, 17), (x + 10, 22)) for x in (32, 50)),
        box(WHITE, (25, 35), (69, 48)),
        box(WHITE, (15, 45), (79, 59)),
        *(dot(DARK, x, 51, 2.3) for x in range(23, 76, 10)),
        polygon(COAT, (3, 58), (70, 58), (99, 53), (84, 79), (12, 79)),
    ],
    [
        polygon(WHITE, (48, 6), (48, 61), (14, 61)),
        polygon(TRIM, (54, 15), (54, 61), (86, 61)),
        stroke(DARK, 2.5, (51, 5), (51, 68)),
        polygon(COAT, (7, 66), (96, 65), (78, 83), (18, 83)),
    ],
]

TREE = [
    [
        polygon(TRIM, (45, 50), (55, 50), (58, 96), (42, 96)),
        *(dot(COAT, x, y, 18) for x, y in ((28, 46), (35, 27), (54, 21), (70, 34), (71, 49), (49, 47))),
    ],
    [
        box(TRIM, (44, 70), (56, 96)),
        *(
            polygon(COAT, (50, top), (50 - reach, top + 34), (50 + reach, top + 34))
            for top, reach in ((2, 19), (23, 28), (44, 36))
        ),
    ],
]

_CAB = [
    box(DARK, (4, 63), (94, 72)),
    polygon(COAT, (68, 32), (86, 32), (97, 51), (97, 72), (68, 72)),
    polygon(WHITE, (74, 37), (84, 37), (91, 51), (74, 51)),
    *_wheels(75, 9.5, 17, 38, 81),
]
TRUCK = [
    [box(TRIM, (3, 20), (65, 64), 2), box(COAT, (3, 45), (65, 51)), *_CAB],
    [oval(TRIM, 34, 40, 24, 13), polygon(COAT, (1, 38), (65, 38), (65, 64), (8, 64)), *_CAB],
]

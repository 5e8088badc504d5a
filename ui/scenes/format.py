"""The one format of links, scene files and lectures. docs/formats.md describes it."""

import base64
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    ValidationError,
    field_validator,
    model_validator,
)

from engine.datasets import PLANE
from ui.scenes.migrations import migrated
from ui.scenes.pages import LESSONS
from ui.scenes.point_set import COLOR_NAMES, MAX_POINTS, PointSet

FORMAT = "classifier-lab"
VERSION = 3
MAX_FILE_BYTES = 5_000_000
MAX_LINK_POINTS = 500
MAX_SCENES = 100
MAX_NAME, MAX_PROSE, MAX_CODE, MAX_NOTES = 200, 500, 1000, 3000
MAX_CHOICES = 4
MAX_CONTROLS = 2
READOUT = "readout"  # among a scene's controls, it stands for the numbers beside them
MAX_BOARDS = 8
MAX_RECORDS = 8
MAX_PADS = 4
MAX_SETTINGS = 256
LINK_PREFIX = "#scene="
TYPE_NAMES = ("bool", "constrained-", "list[", "[key]")  # which pydantic adds to the place of a fault
QUOTED = re.compile(r"true|false|-?(0|[1-9][0-9]{0,8})(\.[0-9]+)?")

Number = Annotated[float, Field(allow_inf_nan=False, ge=-1e100, le=1e100)]
Label = Annotated[int, Field(ge=0, lt=len(COLOR_NAMES))]
PointId = Annotated[int, Field(ge=0, lt=2**53)]
Name = Annotated[str, Field(max_length=MAX_NAME)]
Prose = Annotated[str, Field(max_length=MAX_PROSE)]
Value = (
    StrictBool
    | Annotated[StrictInt, Field(ge=-(10**9), le=10**9)]
    | Annotated[Number, Field(strict=True)]
    | Name
    | Annotated[list[Number], Field(max_length=64)]
)
Settings = Annotated[dict[Name, Value], Field(max_length=MAX_SETTINGS)]
# What is painted on a pad: 32 x 32 x (red, green, blue, opacity) bytes, in base64.
Paint = Annotated[str, Field(pattern=r"^[A-Za-z0-9+/]*==$", min_length=5464, max_length=5464)]
Pads = Annotated[dict[Name, Paint], Field(max_length=MAX_PADS)]


class SceneError(ValueError):
    """A link or file that cannot be opened. The text is for the visitor."""


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class StoredPoints(Stored):
    points: Annotated[list[tuple[Number, Number, Label]], Field(max_length=MAX_POINTS)]
    class_names: Annotated[tuple[Name, ...], Field(min_length=1, max_length=len(COLOR_NAMES))] = COLOR_NAMES
    axis_names: tuple[Name, Name] = ("", "")
    bounds: tuple[Number, Number, Number, Number] = PLANE
    seats: list[Annotated[int, Field(ge=0, lt=MAX_POINTS)]] = []  # one a point; by default 0, 1, 2 and so on

    @model_validator(mode="after")
    def _is_drawable(self) -> Self:
        xmin, xmax, ymin, ymax = self.bounds
        for low, high in ((xmin, xmax), (ymin, ymax)):
            if high - low <= max(1e-12 * abs(high), 1e-100):
                raise ValueError("bounds must be xmin, xmax, ymin, ymax, with room between them")
        for x, y, label in self.points:
            if not (xmin <= x <= xmax and ymin <= y <= ymax):
                raise ValueError(f"the point ({x:g}, {y:g}) lies outside the bounds")
            if label >= len(self.class_names):
                raise ValueError(f"class {label} has no name")
        if self.seats and not len(self.seats) == len(set(self.seats)) == len(self.points):
            raise ValueError("seats must give each point a number of its own")
        return self

    @classmethod
    def of(cls, points: PointSet) -> Self:
        rows = list(zip(*points.xy.T.tolist(), points.labels.tolist(), strict=True))
        seats = [] if np.array_equal(points.seats, np.arange(len(points))) else points.seats.tolist()
        return cls(
            points=rows,
            class_names=points.class_names,
            axis_names=points.axis_names,
            bounds=points.bounds,
            seats=seats,
        )

    def point_set(self) -> PointSet:
        rows, seats = np.reshape(self.points, (-1, 3)), np.array(self.seats, int)
        xy, labels = rows[:, :2], rows[:, 2].astype(int)
        return PointSet(xy, labels, self.class_names, self.axis_names, self.bounds, seats=seats)


class Setup(Stored):
    settings: Settings = {}
    boards: Annotated[dict[Name, StoredPoints], Field(max_length=MAX_BOARDS)] = {}
    records: Annotated[dict[Name, Settings], Field(max_length=MAX_RECORDS)] = {}  # what experiments note down
    pads: Pads = {}

    @field_validator("settings")
    @classmethod
    def _as_controls_write_them(cls, settings: dict[str, Value]) -> dict[str, Value]:
        """A file edited by hand may say "L1" or "3", which would otherwise fall back on the default."""
        words = {name: value.strip().lower() for name, value in settings.items() if isinstance(value, str)}
        return settings | {
            name: json.loads(word) if QUOTED.fullmatch(word) else word for name, word in words.items()
        }


class Choice(Stored):
    text: Name
    reason: Prose = ""
    right: bool = False


class Scene(Setup):
    page: str
    title: Name = ""
    definition: Prose = ""
    formula: Prose = ""
    code: Annotated[str, Field(max_length=MAX_CODE)] = ""
    marked: Annotated[tuple[int, ...], Field(max_length=MAX_CODE)] = ()  # lines of the code, from 1
    question: Prose = ""
    choices: Annotated[tuple[Choice, ...], Field(max_length=MAX_CHOICES)] = ()
    answer: Prose = ""
    notes: Annotated[str, Field(max_length=MAX_NOTES)] = ""
    controls: tuple[Name, ...] | None = None  # those in view
    goal: Name = ""  # makes it a challenge, which the experiment checks
    hint: Prose = ""
    reveal: Setup | None = None  # what changes when the answer is given; a challenge's solution

    @field_validator("page")
    @classmethod
    def _is_a_lesson(cls, page: str) -> str:
        if page not in LESSONS:
            raise ValueError(f"the pages are {', '.join(LESSONS)}")
        return page

    @field_validator("choices")
    @classmethod
    def _has_one_answer(cls, choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
        if choices and (len(choices) < 2 or sum(choice.right for choice in choices) != 1):
            raise ValueError("give two or more choices, and mark exactly one as right")
        return choices

    @field_validator("controls")
    @classmethod
    def _are_few(cls, controls: tuple[str, ...] | None) -> tuple[str, ...] | None:
        names = controls and tuple(dict.fromkeys(name.strip().lower() for name in controls))
        if len(set(names or ()) - {READOUT}) > MAX_CONTROLS:
            raise ValueError(f"at most {MAX_CONTROLS} controls stay in view, besides “{READOUT}”")
        return names

    @property
    def keeps_few_controls(self) -> bool:
        """In study mode too. Choices need the room."""
        return self.controls is not None or bool(self.choices)

    @property
    def asks(self) -> bool:
        """It has a second step, for the answer."""
        return bool(self.answer or self.choices or self.reveal) and not self.goal

    @property
    def has_words(self) -> bool:
        return self != self.without_words()

    def without_words(self) -> "Scene":
        return Scene(page=self.page).starting_at(self)

    def starting_at(self, view: Setup) -> Self:
        return self.model_copy(update={name: getattr(view, name) for name in Setup.model_fields})

    def revealing(self, view: Setup) -> Self:
        """The reveal becomes whatever differs between this scene and the view."""
        changes: dict[str, Any] = {
            kind: {
                name: new for name, new in getattr(view, kind).items() if getattr(self, kind).get(name) != new
            }
            for kind in Setup.model_fields
        }
        return self.model_copy(update={"reveal": Setup(**changes)})

    def without_notes(self) -> Self:
        """Short enough for a QR code."""
        choices = tuple(choice.model_copy(update={"reason": ""}) for choice in self.choices)
        return self.model_copy(update={"notes": "", "choices": choices})

    @property
    def key(self) -> str:
        """What a student's progress names it by. It outlasts a change of the scene's place or notes."""
        asked = [self.page, self.title, self.question, *(choice.text for choice in self.choices)]
        return f"{zlib.crc32(json.dumps(asked).encode()):08x}"


class SceneFile(Stored):
    format: Literal["classifier-lab"]
    version: Literal[1, 2, 3]
    scenes: Annotated[list[Scene], Field(max_length=MAX_SCENES)]


def write_scenes(scenes: Sequence[Scene]) -> str:
    stored = [scene.model_dump(exclude_defaults=True) for scene in scenes]
    return json.dumps({"format": FORMAT, "version": VERSION, "scenes": stored}, separators=(",", ":"))


def read_scenes(raw: bytes | str, what: str = "file", *, may_be_empty: bool = False) -> list[Scene]:
    if len(raw) > MAX_FILE_BYTES:
        raise SceneError(f"This {what} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    try:
        document = json.loads(raw)
    except (ValueError, RecursionError) as error:
        raise SceneError(f"This {what} is not valid JSON: {error}.") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SceneError(f"This {what} holds no Classifier Lab scenes: “format” must be “{FORMAT}”.")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise SceneError(
            f"This {what} comes from a newer Classifier Lab (format {version}; this one reads {VERSION}). "
            "Update the app to open it."
        )
    try:
        scenes = SceneFile.model_validate(migrated(document)).scenes
    except ValidationError as error:
        raise SceneError(f"This {what} {_fault_in_words(error)}.") from error
    if not scenes and not may_be_empty:
        raise SceneError(f"This {what} holds no scenes.")
    return scenes


def reworded(scene: Scene, words: Mapping[str, object]) -> Scene:
    try:
        return Scene.model_validate({**dict(scene), **words})
    except ValidationError as error:
        raise SceneError(f"Not kept yet. This scene {_fault_in_words(error)}.") from error


def _fault_in_words(error: ValidationError) -> str:
    faults = error.errors()
    # A setting can have several types, and each reports a fault. One about a limit is the telling one.
    fault = next((fault for fault in faults if fault["type"].endswith("too_long")), faults[0])
    steps = takewhile(lambda step: not str(step).startswith(TYPE_NAMES), fault["loc"][:8])
    place = " › ".join(str(step + 1 if isinstance(step, int) else step)[:40] for step in steps)
    context = fault.get("ctx", {})
    match fault["type"]:
        case "too_long" | "string_too_long":
            unit = "characters" if isinstance(fault["input"], str) else "entries"
            most = context["max_length"]
            return f"is over a limit at {place}: {len(fault['input']):,} {unit}, where {most:,} fit"
        case "less_than" | "less_than_equal" | "greater_than_equal":
            (bound,) = context.values()
            relation = {"less_than": "below", "less_than_equal": "at most"}.get(fault["type"], "at least")
            return f"is past a limit at {place}: it must be {relation} {bound:g}"
        case "extra_forbidden":
            return f"has an unknown field at {place}"
        case "missing":
            return f"lacks something at {place}"
        case "value_error":
            return f"has a mistake at {place}: {context['error']}"
    return f"has the wrong kind of value at {place}"


def write_link(scene: Scene) -> str:
    """The end of a link. It is a fragment, so the points reach no proxy or server log."""
    packed = zlib.compress(write_scenes([scene]).encode(), level=9)
    return LINK_PREFIX + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def read_link(fragment: str) -> Scene:
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(fragment.removeprefix(LINK_PREFIX) + "==")
        raw = unpacker.decompress(packed, MAX_FILE_BYTES)
    except (ValueError, zlib.error):
        raw = b""
    if len(raw) == MAX_FILE_BYTES:
        raise SceneError(f"This link holds more than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    if not unpacker.eof:  # the stream ends in a checksum
        raise SceneError("This link is damaged, perhaps cut short when it was copied. Ask for it again.")
    return read_scenes(raw, "link")[0]

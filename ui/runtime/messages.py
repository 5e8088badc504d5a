"""What a browser may send. Anything else is refused."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, Field

from sources.images.collection import MOST_FRAMES
from ui.scenes.format import MAX_FILE_BYTES, MAX_SCENES, Choice, Label, Name, Number, Paint, PointId, Settings
from ui.scenes.point_set import MAX_POINTS, PointSet

MAX_BOARD_SIZE = (2400, 1800)  # an exported picture
DEFAULT_BOARD_SIZE = (704, 528)

Document = Annotated[str, Field(max_length=MAX_FILE_BYTES)]
Picture = Annotated[
    str, Field(pattern=r"^[A-Za-z0-9+/]*$", min_length=4096, max_length=4096)
]  # 32x32x3 bytes
Frames = Annotated[list[Picture], Field(max_length=MOST_FRAMES)]
Source = Literal["sketch", "camera"]  # of a collection's examples
Wording = Literal[
    "title", "definition", "formula", "code", "marked", "question", "answer", "notes", "goal", "hint"
]
CameraState = Literal["off", "starting", "on", "refused", "missing", "insecure", "failed"]


class Event(BaseModel):
    seq: int  # events are sent until acknowledged, and applied once
    page: Name
    gesture: Name = ""  # the events of one drag are one step of undo


class SetValues(Event):
    type: Literal["set"]
    values: Settings


class Press(Event):
    type: Literal["press", "go", "dialog"]
    name: Name


class Command(Event):
    type: Literal["undo", "redo", "reset", "dismiss", "controls"]


class Move(Event):
    """Through the lecture."""

    type: Literal["next", "previous", "start", "resume", "solution", "leave-lecture"]


class Pick(Event):
    type: Literal["pick"]
    scene: Name  # its key, so that a double click cannot answer the next question
    choice: int


class Arrange(Event):
    """A button of the Lecture dialog: see editor.py."""

    type: Literal["arrange"]
    action: Name
    row: Annotated[int, Field(ge=0)] | None = None
    stamp: Name = ""


class Reword(Event):
    """A field of the form for a scene, as it was typed."""

    type: Literal["reword"]
    row: Annotated[int, Field(ge=0)]
    stamp: Name
    words: (
        dict[Wording, Document]
        | dict[Literal["controls"], list[Name]]
        | dict[Literal["choices"], list[Choice]]
    )


class OpenFile(Event):
    type: Literal["open-file"]
    content: Base64Bytes | None  # None if it is over the limit


class OpenLink(Event):
    type: Literal["link"]
    fragment: Document


class Restore(Event):
    """What the browser kept: see kept_work.py."""

    type: Literal["restore"]
    items: Annotated[dict[Name, Annotated[list[Document], Field(max_length=16)]], Field(max_length=64)]


class Edit(Event):
    type: Literal["add", "move", "erase", "relabel"]
    board: Name
    at: Annotated[list[tuple[Number, Number]], Field(max_length=MAX_POINTS)] = []
    ids: Annotated[list[PointId], Field(max_length=MAX_POINTS)] = []  # of new points too
    label: Label = 0

    def applied_to(self, points: PointSet) -> PointSet:
        """The same set if the edit names none of its points."""
        label = min(self.label, len(points.class_names) - 1)
        match self.type:
            case "add" if self.at and len(self.at) == len(self.ids):
                return points.added(self.at, label, self.ids)
            case "erase" if points.among(self.ids).any():
                return points.erased(self.ids)
            case "relabel" if points.among(self.ids).any():
                return points.relabeled(self.ids, label)
            case "move" if self.at and points.among(self.ids[:1]).any():
                return points.moved(self.ids[0], self.at[0])
        return points


class Stroke(Event):
    """All the paint on a pad, as it is by now."""

    type: Literal["paint"]
    name: Name
    paint: Paint


class Collect(Event):
    """A change to a collection of examples, or the wish to use it: see teaching.py."""

    type: Literal["collect"]
    source: Source
    action: Literal[
        "record", "rename", "add-class", "remove", "remove-class", "remove-all", "put-back", "use"
    ]
    label: Label = 0
    text: Name = ""  # a class's new name, or a recording's key
    frames: Frames = []


class Unreadable(BaseModel):
    seq: int


AnyEvent = Annotated[
    SetValues
    | Press
    | Command
    | Move
    | Pick
    | Arrange
    | Reword
    | OpenFile
    | OpenLink
    | Restore
    | Edit
    | Stroke
    | Collect,
    Field(discriminator="type"),
]

AnyInput = Annotated[AnyEvent | Unreadable, Field(union_mode="left_to_right")]


class Message(BaseModel):
    session: Name = ""
    number: int = 0  # echoed, so that the browser knows its answer
    events: Annotated[list[AnyInput], Field(max_length=64)] = []
    size: tuple[
        Annotated[int, Field(ge=1, le=MAX_BOARD_SIZE[0])], Annotated[int, Field(ge=1, le=MAX_BOARD_SIZE[1])]
    ] = DEFAULT_BOARD_SIZE
    dragging: bool = False
    embedded: bool = False
    presenting: bool = False
    printing: Annotated[int, Field(ge=0, lt=MAX_SCENES)] | None = (
        None  # the scene that the handout wants next
    )
    camera: CameraState = "off"
    live: Picture | None = None  # what the camera sees. It is no event, so only the newest is ever sent.
    stored: int = 0  # the number of the last item of kept work that the browser has
    missed: bool = False  # it saw the number of a long one, but not its text

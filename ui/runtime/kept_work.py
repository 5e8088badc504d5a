"""What the browser keeps for a visitor, as named texts. docs/formats.md describes them.

An item is sent only when it changes here, so a tab that merely looks overwrites nothing.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, Self, get_args

import numpy as np
from pydantic import Field, JsonValue, NonNegativeInt

from sources import Photo
from sources.images.collection import MOST_RECORDINGS, Collection, Recording, Taught
from ui.runtime.image_library import OWN
from ui.runtime.messages import Frames, Source
from ui.runtime.page_state import Snapshot
from ui.runtime.workspace import TABLES, Workspace
from ui.scenes.format import (
    Name,
    Pads,
    PointId,
    Scene,
    Settings,
    Stored,
    StoredPoints,
    read_scenes,
    write_scenes,
)
from ui.scenes.lecture import built_in_scenes
from ui.scenes.pages import LESSONS
from ui.scenes.point_set import PointSet

FORGETTING = (
    "This browser keeps your drawings, settings, lecture, table, photo and taught examples until you "
    "forget them here. That cannot be undone, and it applies to every open tab."
)
LONG_TEXT = 100_000  # such as a lecture, which a slow network takes seconds to carry
TAUGHT = "taught-"  # and a collection's source


class Item(Stored):
    version: Literal[1]

    def text(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class KeptBoard(Stored):
    board: StoredPoints
    ids: list[PointId]  # events that are still on their way name these
    drawn: bool = False

    @classmethod
    def of(cls, points: PointSet) -> Self:
        return cls(board=StoredPoints.of(points), ids=points.ids.tolist(), drawn=bool(points.drawing))

    def point_set(self) -> PointSet:
        drawing = str(hash(tuple(self.board.points))) if self.drawn else ""  # copies are one drawing
        return replace(self.board.point_set(), ids=np.array(self.ids, np.int64), drawing=drawing)


class KeptStep(Stored):
    settings: Settings = {}
    boards: dict[Name, KeptBoard] = {}
    records: dict[Name, Settings] = {}
    pads: Pads = {}

    @classmethod
    def of(cls, step: Snapshot) -> Self:
        boards = {name: KeptBoard.of(points) for name, points in step.boards.items()}
        return cls(
            settings=dict(step.settings), boards=boards, records=dict(step.records), pads=dict(step.pads)
        )

    def snapshot(self) -> Snapshot:
        boards = {name: kept.point_set() for name, kept in self.boards.items()}
        return Snapshot(self.settings, boards, self.records, self.pads)


class KeptPage(Item):
    steps: Annotated[list[KeptStep], Field(min_length=1)]  # earlier drawings, then the page as it is
    drawn_at: float = 0


class KeptTable(Item):
    board: StoredPoints


class KeptPhoto(Item):
    pixels: Annotated[str, Field(pattern=r"^[0-9a-f]*$", min_length=6144, max_length=6144)]


class KeptClass(Stored):
    name: Name
    recordings: Annotated[list[Annotated[Frames, Field(min_length=1)]], Field(max_length=MOST_RECORDINGS)]

    @classmethod
    def of(cls, taught: Taught) -> Self:
        recordings = [[b64encode(frame).decode() for frame in one.frames] for one in taught.recordings]
        return cls(name=taught.name, recordings=recordings)

    def taught(self) -> Taught:
        return Taught(self.name, tuple(Recording(tuple(map(b64decode, one))) for one in self.recordings))


class KeptCollection(Item):
    classes: list[KeptClass]


class KeptRecords(Item):
    records: dict[Name, JsonValue] = {}


class KeptRemoved(Item):
    rows: dict[NonNegativeInt, str] = {}  # each a scene file, so that later formats migrate it


class KeptPlace(Item):
    step: int | None = None
    scene_changed: bool = False
    solution_shown: bool = False
    guest: Scene | None = None
    images: Name | None = None
    taught: Source | None = None  # the collection that stands for one's own images


class KeptWork:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._known = {name: state for name, state, _ in self._items()}
        self._unconfirmed: dict[str, tuple[int, str]] = {}
        self._serial = self._sent = 0

    def changes(self) -> Mapping[str, tuple[int, str | None]]:
        """Numbered texts, each repeated until a message says that the browser has it.

        Of a long one only the number is repeated, unless the browser says that it missed the text.
        """
        for name, state, write in self._items():
            if self._known.get(name) != state:
                self._serial += 1
                self._unconfirmed[name] = self._serial, write()
            self._known[name] = state  # even if equal: the very same object is quicker to compare
        message = self._workspace.message
        sent, self._sent = 0 if message.missed else self._sent, self._serial
        self._unconfirmed = {
            name: item for name, item in self._unconfirmed.items() if item[0] > message.stored
        }
        return {
            name: (serial, None if serial <= sent and len(text) > LONG_TEXT else text)
            for name, (serial, text) in self._unconfirmed.items()
        }

    def restore(self, items: Mapping[str, list[str]]) -> None:
        """For a server that does not know this visitor, or after another tab has changed something."""
        for name in sorted(items, key=lambda name: (name == "place", name in LESSONS)):
            try:
                self._restore(name, items[name])
            except (ValueError, IndexError):
                self._workspace.notice = f"Some work that this browser kept (“{name}”) cannot be read."
        self._known |= {name: state for name, state, _ in self._items() if name in items}
        self._unconfirmed = {name: item for name, item in self._unconfirmed.items() if name not in items}

    def _items(self) -> Iterator[tuple[str, object, Callable[[], str]]]:
        """Each item's name, its state (which is quick to compare), and how to write it."""
        workspace, lecture = self._workspace, self._workspace.lecture
        for page, state in workspace.pages.items():
            if state.now.settings or state.can_undo or state.can_redo:
                steps = [*state.earlier_drawings(), state.now]
                yield page, steps, partial(_write_page, steps, state.drawn_at)
        for name, points in workspace.tables.items():
            yield name, points, partial(_write_table, points)
        if photo := workspace.photo:
            yield "photo", photo, lambda: KeptPhoto(version=1, pixels=photo.image.tobytes().hex()).text()
        for source, collection in workspace.teaching.changed.items():
            yield TAUGHT + source, collection, partial(_write_collection, collection)
        yield "lecture", lecture.scenes, lambda: write_scenes(lecture.scenes) if lecture.is_own else ""
        yield "removed", workspace.outline.removed, partial(_write_removed, workspace.outline.removed)
        records = KeptRecords(version=1, records=workspace.records["browser"])
        yield "records", records, records.text
        images: Any = workspace.preferences.get("images")
        images = images if isinstance(images, str) else None
        taught: Any = workspace.taught_source
        place = KeptPlace(
            version=1,
            step=lecture.step,
            scene_changed=lecture.scene_changed,
            solution_shown=lecture.solution_shown,
            guest=lecture.guest,
            images=images,
            taught=taught,
        )
        yield "place", place, place.text

    def _restore(self, name: str, texts: list[str]) -> None:
        workspace, lecture, text = self._workspace, self._workspace.lecture, texts[-1]
        if name in LESSONS:  # a version from each tab that changed it; the one drawn on last is shown
            versions = sorted(map(KeptPage.model_validate_json, texts), key=lambda page: page.drawn_at)
            workspace.page(name).restore([step.snapshot() for page in versions for step in page.steps])
            workspace.page(name).drawn_at = versions[-1].drawn_at
        elif name in TABLES:
            workspace.set_table(name, KeptTable.model_validate_json(text).board.point_set())
        elif name == "photo":
            pixels = np.frombuffer(bytes.fromhex(KeptPhoto.model_validate_json(text).pixels), np.uint8)
            image = pixels.reshape(32, 32, 3)
            workspace.photo = Photo(image, preview=image)
        elif name.startswith(TAUGHT) and (source := name.removeprefix(TAUGHT)) in get_args(Source):
            classes = KeptCollection.model_validate_json(text).classes
            workspace.teaching.replace(source, tuple(kept.taught() for kept in classes))
        elif name == "lecture":
            lecture.use(read_scenes(text, may_be_empty=True) if text else built_in_scenes())
        elif name == "removed":
            rows = KeptRemoved.model_validate_json(text).rows
            workspace.outline.removed = {row: read_scenes(file)[0] for row, file in rows.items()}
        elif name == "records":
            workspace.records["browser"] = KeptRecords.model_validate_json(text).records
        elif name == "place":
            place = KeptPlace.model_validate_json(text)
            lecture.guest, lecture.solution_shown = place.guest, place.solution_shown
            lecture.step = place.step if place.step in lecture.steps else None
            lecture.scene_changed = place.scene_changed
            workspace.own_source = place.taught or workspace.own_source
            if place.images == OWN and not place.taught:
                workspace.notice = "Image sets are not kept in the browser. Open yours again under Your data."
            elif place.images:
                workspace.preferences["images"] = place.images


def _write_page(steps: list[Snapshot], drawn_at: float) -> str:
    return KeptPage(version=1, steps=list(map(KeptStep.of, steps)), drawn_at=drawn_at).text()


def _write_removed(scenes: Mapping[int, Scene]) -> str:
    return KeptRemoved(version=1, rows={row: write_scenes([scene]) for row, scene in scenes.items()}).text()


def _write_collection(collection: Collection) -> str:
    return KeptCollection(version=1, classes=list(map(KeptClass.of, collection.classes))).text()


def _write_table(points: PointSet) -> str:
    return KeptTable(version=1, board=StoredPoints.of(points)).text()

"""A visitor's two collections of examples. No page holds them, so Undo, Reset and links pass them by."""

from base64 import b64decode

from sources.images.collection import Collection, Taught
from sources.images.sketches import first_sketches
from ui.runtime.messages import Collect

SKETCH, CAMERA = "sketch", "camera"
TEACHING_PAGE, TEACHING_VIEW = "cifar-predictions", "teach"
NO_RECORDINGS = Collection("Your recordings", tuple(map(Taught, ("rock", "paper", "scissors"))))
INVITATION = "Collect examples of your own classes, by camera or by sketching."
REMOVALS = ("remove", "remove-class", "remove-all")


class Teaching:
    def __init__(self) -> None:
        self.changed: dict[str, Collection] = {}  # by source
        self._before_removals: dict[str, list[Collection]] = {}  # those since the last change of another kind

    def collection(self, source: str) -> Collection:
        return self.changed.get(source) or (first_sketches() if source == SKETCH else NO_RECORDINGS)

    def can_put_back(self, source: str) -> bool:
        return bool(self._before_removals.get(source))

    def replace(self, source: str, classes: tuple[Taught, ...]) -> None:
        self.changed[source] = Collection(self.collection(source).name, classes)
        self._before_removals[source] = []

    def record(self, source: str, label: int, frames: list[bytes]) -> None:
        self.replace(source, self.collection(source).recorded(label, frames).classes)

    def apply(self, event: Collect) -> None:
        source, before = event.source, self.collection(event.source)
        if event.action == "put-back":
            if self.can_put_back(source):
                self.changed[source] = self._before_removals[source].pop()
        elif (
            event.label < len(before.classes) and (after := _changed(before, event)).classes != before.classes
        ):
            removals = [*self._before_removals.get(source, []), before] if event.action in REMOVALS else []
            self.changed[source], self._before_removals[source] = after, removals


def generated_note(collection: Collection) -> str:
    """A sentence about the examples that came with the app, if any are left."""
    first = {recording for taught in first_sketches().classes for recording in taught.recordings}
    count = sum(recording in first for taught in collection.classes for recording in taught.recordings)
    return (
        f"{count} of the examples {'is' if count == 1 else 'are'} generated, to start with." if count else ""
    )


def _changed(collection: Collection, event: Collect) -> Collection:
    match event.action:
        case "record" if event.frames:
            return collection.recorded(event.label, list(map(b64decode, event.frames)))
        case "rename":
            return collection.renamed(event.label, event.text)
        case "add-class":
            return collection.with_another_class()
        case "remove":
            return collection.without_recording(event.label, event.text)
        case "remove-class":
            return collection.without_class(event.label)
        case "remove-all":
            return collection.emptied()
    return collection

"""From the files of earlier releases to today's format. The document is checked afterwards.

Version 3 only added fields, whose defaults show an earlier scene with the words that it has.
"""

from typing import Any


def migrated(document: dict[str, Any]) -> dict[str, Any]:
    if document.get("version") == 1 and isinstance(document.get("scenes"), list):
        for scene in document["scenes"]:
            _move_records_out_of_settings(scene)
            _name_the_former_first_view(scene)
    return document


def _name_the_former_first_view(scene: Any) -> None:
    match scene:
        case {"page": "cifar-predictions"} if isinstance(scene.setdefault("settings", {}), dict):
            scene["settings"].setdefault("view", "predict")


def _move_records_out_of_settings(setup: Any) -> None:
    match setup:
        case {"settings": {"seal": [sample, classifier, peeks], **others}}:
            seal = {"sample": sample, "classifier": classifier, "peeks": peeks}
            setup.update({"settings": others, "records": {"seal": seal}})
        case {"settings": {"curve": [*curve], **others}}:
            losses = [loss for loss in curve if loss != -1]  # which stood for "no such step yet"
            setup.update({"settings": others, "records": {"descent": {"losses": losses}}})
    if isinstance(setup, dict):
        _move_records_out_of_settings(setup.get("reveal"))

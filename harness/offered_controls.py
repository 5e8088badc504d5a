"""The controls that a frame offers, read from its HTML, as events that would work them."""

import json
from collections import defaultdict
from html.parser import HTMLParser
from typing import Any

Event = dict[str, Any]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.events: dict[str, list[Event]] = defaultdict(list)
        self._list_name = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        name = attributes.get("data-name", "")
        if "disabled" in attributes:
            return
        if "data-event" in attributes:
            event = json.loads(attributes["data-event"])
            if event["type"] == "set" or (event["type"] == "press" and event["name"] != "download"):
                self.events[event.get("name") or ", ".join(event["values"])].append(event)
        elif tag == "select":
            self._list_name = name
        elif tag == "option":
            self._offer(self._list_name, [json.loads(attributes["value"])])
        elif tag == "input" and attributes["type"] != "text":  # words are no setting
            self._offer(name, _values_of(attributes))

    def _offer(self, name: str, values: list[Any]) -> None:
        self.events[name] += [{"type": "set", "values": {name: value}} for value in values]


def _values_of(field: dict[str, str]) -> list[Any]:
    """From one extreme to the other."""
    if field["type"] == "checkbox":
        return [False, True]
    if "data-stops" in field:
        return list(json.loads(field["data-stops"]))
    low, high = float(field.get("min", -999)), float(field.get("max", 999))
    step = float(field["step"]) if field.get("step", "any") != "any" else 1
    stops = round((high - low) / step)
    return [round(low + step * round(stops * share), 9) for share in (0, 0.1, 0.3, 0.5, 0.8, 1)]


def offered_controls(
    frame: dict[str, Any], parts: tuple[str, ...] = ("panel", "figure")
) -> dict[str, list[Event]]:
    """By name. The download button is left out."""
    reader = _Reader()
    reader.feed("".join(frame[part] for part in parts))
    return dict(reader.events)


def offered_views(frame: dict[str, Any]) -> list[str]:
    return [event["values"]["view"] for event in offered_controls(frame, ("top",)).get("view", [])]

"""What turns one frame into the next, so that a drag need not send what stays the same."""

from typing import Any

MOST_CHANGED_ITEMS = 8  # a list with more is sent whole


def changes(old: Any, new: Any) -> Any:
    """[the new value], or {key or position: changes} for those parts of a dict or list that differ."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: changes(old[key], value) for key, value in new.items() if old[key] != value}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        places = [place for place, value in enumerate(new) if old[place] != value]
        if len(places) <= MOST_CHANGED_ITEMS:
            return {place: changes(old[place], new[place]) for place in places}
    return [new]

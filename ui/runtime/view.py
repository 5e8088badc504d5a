"""One tab of a lesson, as its page lists it."""

from collections.abc import Mapping
from dataclasses import dataclass

from ui.runtime.stage import Experiment


@dataclass(frozen=True)
class View:
    title: str
    experiment: Experiment
    main_controls: tuple[str, ...] = ()  # what presenter mode and an embedded figure keep
    try_this: str = ""


Experiments = Mapping[str, View]  # by the name that links hold

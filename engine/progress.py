"""What training yields, so that it can be watched or left."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

Model = TypeVar("Model")


@dataclass(frozen=True)
class Progress(Generic[Model]):
    step: int
    steps: int
    epoch: float
    snapshot: Callable[[], Model]  # the model as it stands, so call it before the next step

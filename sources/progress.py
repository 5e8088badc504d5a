"""How slow work reports how far it is."""

from collections.abc import Callable

# Called with (done, total). An exception raised in it stops the work.
OnProgress = Callable[[int, int], None]


def ignore_progress(done: int, total: int) -> None:
    pass

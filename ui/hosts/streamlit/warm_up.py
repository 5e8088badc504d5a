"""Work that a server without CIFAR-10 can do while the first browser is still loading."""

import threading

import sources
from ui.runtime.image_library import generated_images


def warm_up() -> None:
    if sources.find_cifar10() is None:
        threading.Thread(target=generated_images, daemon=True).start()

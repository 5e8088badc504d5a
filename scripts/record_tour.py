"""Record the README's animation: python -m scripts.record_tour

The server is given no CIFAR-10, so no photo can appear. The templates are the shipped weights.
"""

import io

import numpy as np
from PIL import Image

from harness.browser import Tab, chromium
from harness.server import ROOT, Server

SIZE = (880, 495)
FRAME_MS = 70


def main() -> None:
    frames: list[Image.Image] = []
    durations: list[int] = []
    with chromium() as browser, Server() as server:
        tab = Tab(browser, server.url)

        def shoot(milliseconds: int = FRAME_MS) -> None:
            screenshot = Image.open(io.BytesIO(tab.settle().page.screenshot()))
            frames.append(screenshot.convert("RGB").resize(SIZE, Image.Resampling.LANCZOS))
            durations.append(milliseconds)

        tab.open("nearest-neighbors").key("2").key("p").choose("k", 1)
        for step, angle in enumerate(np.linspace(0, 1.25 * np.pi, 30)):
            tab.page.mouse.move(*tab.pixel((0.42 + 0.3 * np.cos(angle), 0.5 - 0.27 * np.sin(angle))))
            if step == 0:
                tab.page.mouse.down()
            shoot()
        tab.page.mouse.up()
        shoot(700)
        for k in (3, 5, 9):
            tab.choose("k", k)
            shoot(700)
        tab.open("class-templates")
        shoot(3000)
    frames[0].save(
        ROOT / "docs/tour.webp", save_all=True, append_images=frames[1:], duration=durations, quality=75
    )


if __name__ == "__main__":
    main()

"""All text has the 4.5:1 contrast that WCAG asks for, on every tab and in both themes."""

import pytest

from ui.hosts import experiments_of
from ui.scenes.pages import HOME, LESSONS

FAINT_TEXT = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for ([pen.fillStyle, pen.globalAlpha] of layers) pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const faint = new Set();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement, words = walker.currentNode.data.trim();
    const seen = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!words || !seen || element.closest(":disabled, .unseen, option, #js-plotly-tester")) continue;
    let opacity = 1;
    const grounds = [];
    for (let part = element; part; part = part.parentElement) {
      const style = getComputedStyle(part);
      if (style.display !== "contents") grounds.unshift([style.backgroundColor, 1]);
      opacity *= style.opacity;
    }
    const style = getComputedStyle(element);
    const drawn = element instanceof SVGElement;
    const ink = drawn ? [style.fill, style.fillOpacity * opacity] : [style.color, opacity];
    const [a, b] = [luminance(grounds), luminance([...grounds, ink])];
    const ratio = Math.max(a / b, b / a);
    if (ratio < 4.5) faint.add(`${words.slice(0, 20)} (${element.classList}): ${ratio.toFixed(1)}`);
  }
  return [...faint];
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_all_text_can_be_read(new_tab, cifar_server, theme):
    tab, faint = new_tab(cifar_server, color_scheme=theme), {}
    for page in [HOME, *LESSONS]:
        tab.open(page)
        for view in experiments_of(page):
            if page != HOME and tab.choose("view", view).page.locator(".chart-cell").count():
                tab.page.locator(".main-svg").first.wait_for()
            faint[view] = tab.page.evaluate(FAINT_TEXT)
    faint["lecture"] = tab.key("PageDown").page.evaluate(FAINT_TEXT) + tab.key("PageDown").page.evaluate(
        FAINT_TEXT
    )
    for dialog, last in [
        ("Lecture", "Add this view"),
        ("Share", "Scene file"),
        ("Your data", "Forget my work"),
    ]:
        tab.press(dialog).page.get_by_role("button", name=last).wait_for()
        tab.page.wait_for_timeout(500)  # it fades in
        faint[dialog] = tab.page.evaluate(FAINT_TEXT)
        tab.close_dialog()
    report = "\n".join(f"{view}: {words[:4]}" for view, words in faint.items() if words)
    assert not report, report

// Measures the words on screen, for back_row.py.
window.backRow = (() => {
  const written = new WeakMap(); // by canvas, since it was last cleared
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, fillRect } = pen;
  pen.fillRect = function (...box) {
    if (box[2] === this.canvas.width) written.set(this.canvas, []);
    fillRect.apply(this, box);
  };
  pen.fillText = function (text, ...place) {
    if (text) written.get(this.canvas)?.push({ text, size: parseFloat(this.font.match(/[\d.]+px/)) / devicePixelRatio });
    fillText.call(this, text, ...place);
  };

  function texts() {
    const found = [];
    const walker = document.createTreeWalker(document.querySelector("[class*=stage-grid]"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const element = node.parentElement.matches("option:checked") ? node.parentElement.closest("select") : node.parentElement;
      if (!node.data.trim() || element.closest(".unseen") || !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
      const range = document.createRange();
      range.selectNode(node.parentElement === element ? node : element);
      const matrix = element.getScreenCTM?.();
      const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      if (boxes.length) found.push({ text: node.data.trim(), size, element, boxes });
    }
    return found;
  }

  const within = (inner, outer) =>
    inner.left > outer.left - 2 && inner.right < outer.right + 2 && inner.top > outer.top - 4 && inner.bottom < outer.bottom + 4;

  function isCutOff(element, box) {
    const picture = element.closest(".picture");
    if (!within(box, new DOMRect(0, 0, innerWidth, innerHeight)) || (picture && !within(box, picture.getBoundingClientRect()))) return true;
    for (let outer = element; !outer.matches("[class*=stage-grid]"); outer = outer.parentElement) {
      const { overflow, display } = getComputedStyle(outer);
      if (overflow !== "visible" && display !== "contents" && !within(box, outer.getBoundingClientRect())) return true;
    }
    return false;
  }

  /** A line's box is taller than its letters. */
  const collide = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.4 * Math.min(a.height, b.height);

  let before;
  return {
    isStill() {
      const chartIsDue = document.querySelector("[data-chart]:not([data-chart=none])") && !document.querySelector(".main-svg .trace");
      const now = JSON.stringify(texts().map(({ text, boxes }) => [text, boxes]));
      const still = now === before && !chartIsDue && document.querySelector(".stage").dataset.busy === "false";
      before = still ? undefined : now;
      return still;
    },
    look(least) {
      const onPage = texts();
      const all = [...onPage, ...[...document.querySelectorAll(".board canvas")].flatMap((canvas) => written.get(canvas) ?? [])];
      const prose = all.filter(({ element }) => !element?.closest("pre, code, .formula, .scene-formula, .letter"));
      const images = [...document.querySelectorAll(".figure img")].filter((image) => image.checkVisibility());
      const level = onPage.filter(({ element }) => !element.closest("sub, sup") && !/rotate\((?!0)/.test(element.closest("text")?.getAttribute("transform")));
      return {
        words: prose.flatMap(({ text }) => text.split(/\s+/)).filter((word) => /\p{L}/u.test(word) && !/^[A-Za-z]\W*$/.test(word) || word === "a"),
        small: [...new Set(all.filter(({ size }) => size < least - 0.05).map(({ text, size }) => `${text} (${size.toFixed(1)})`))],
        cut_off: [
          ...onPage.filter(({ element, boxes }) => boxes.some((box) => isCutOff(element, box))).map(({ text }) => text),
          ...images.filter((image) => isCutOff(image, image.getBoundingClientRect())).map(({ alt }) => `image: ${alt}`),
        ],
        overlapping: level.flatMap((a, n) =>
          level.slice(n + 1).filter((b) => a.boxes.some((box) => b.boxes.some((other) => collide(box, other)))).map((b) => `${a.text} / ${b.text}`),
        ),
        controls: document.querySelectorAll(".panel > :not(.readout)").length,
      };
    },
  };
})();

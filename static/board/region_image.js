// Colors the engine's region picture: pale areas, dark borders, hatched ties. See ui/widgets/board.py.
const HATCHED = 10;
const MARKED = 16;

const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const mixtures = new Map();

/** `color` over `ground`, as one pixel of an ImageData. */
function mix(ground, color, opacity) {
  const key = `${ground} ${color} ${opacity}`;
  if (!mixtures.has(key)) {
    for ([probe.fillStyle, probe.globalAlpha] of [[ground, 1], [color, opacity]]) probe.fillRect(0, 0, 1, 1);
    mixtures.set(key, new Uint32Array(probe.getImageData(0, 0, 1, 1).data.buffer)[0]);
  }
  return mixtures.get(key);
}

export class RegionImage {
  canvas = new OffscreenCanvas(1, 1);

  render({ size: [width, height], runs }, styles, theme) {
    const setting = [width, height, theme.ground, theme.ink].join();
    if (runs === this.runs && setting === this.setting) return;
    Object.assign(this, { runs, setting });
    if (this.image?.width !== width || this.image.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.image = new ImageData(width, height);
      this.classes = new Uint8Array(width * height);
    }
    const pixels = new Uint32Array(this.image.data.buffer);
    const thickness = Math.max(1, Math.round(width / 1000));
    this.#fill(pixels, runs, styles, theme, thickness);
    this.#outline(pixels, mix(theme.ground, theme.ink, 0.62), thickness);
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
  }

  #fill(pixels, runs, styles, { ground, ink }, thickness) {
    const { width } = this.image;
    const shades = [0.24, 0.62].map((opacity) => styles.map(({ color }) => mix(ground, color, opacity)));
    const gaps = [0.03, 0.35].map((opacity) => mix(ground, ink, opacity));
    const stripe = mix(ground, ink, 0.42);
    const text = atob(runs);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    let start = 0;
    for (const run of new Uint32Array(bytes.buffer)) {
      const end = start + (run >>> 5);
      const label = run % MARKED;
      const marked = run & MARKED ? 1 : 0;
      this.classes.fill(label, start, end);
      if (label !== HATCHED) pixels.fill(shades[marked][label], start, end);
      else {
        for (let at = start; at < end; at++) {
          const diagonal = (at % width) + ((at / width) | 0);
          pixels[at] = diagonal % (9 * thickness) < 2 * thickness ? stripe : gaps[marked];
        }
      }
      start = end;
    }
  }

  #outline(pixels, color, thickness) {
    const { classes } = this;
    const { width } = this.image;
    const down = thickness * width;
    for (let row = 0; row < classes.length; row += width) {
      const hasRowBelow = row + down < classes.length;
      for (let at = row, end = row + width - thickness; at < end; at++) {
        if (classes[at] !== classes[at + thickness]) pixels[at] = pixels[at + thickness] = color;
        if (hasRowBelow && classes[at] !== classes[at + down]) pixels[at] = pixels[at + down] = color;
      }
    }
  }
}

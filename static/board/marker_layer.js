// All of a board's markers on a clear sheet. When a few change, only their surroundings are drawn again.
import { stamp } from "./markers.js";

const MOST_PATCHES = 16; // after more, drawing all is as quick
const layers = new WeakMap();

const isSame = (a, b) => a?.at[0] === b?.at[0] && a?.at[1] === b?.at[1] && a?.label === b?.label && a?.look === b?.look;

/** The sheet to lay over that canvas. toPixel must follow from the canvas's size and the bounds. */
export function markerLayer(canvas, { list, styles }, { radius, theme, bounds, toPixel }) {
  const setting = [canvas.width, canvas.height, radius, theme.ink, theme.ground, bounds].join();
  if (layers.get(canvas)?.setting !== setting) {
    layers.set(canvas, { setting, list: [], pen: new OffscreenCanvas(canvas.width, canvas.height).getContext("2d") });
  }
  const layer = layers.get(canvas);
  const { pen, list: before } = layer;
  layer.list = list;

  const side = stamp(styles[0], undefined, radius, theme).width;
  const cornerOf = ({ at }) => toPixel(at).map((value) => Math.round(value - side / 2));
  function redraw(left, top, width, height) {
    pen.save();
    pen.beginPath();
    pen.rect(left, top, width, height);
    pen.clip();
    pen.clearRect(left, top, width, height);
    for (const point of list) {
      const [x, y] = cornerOf(point);
      const touches = x + side > left && x < left + width && y + side > top && y < top + height;
      if (touches) pen.drawImage(stamp(styles[point.label], point.look, radius, theme), x, y);
    }
    pen.restore();
  }

  const differing = [...before.filter((point, row) => !isSame(point, list[row])), ...list.filter((point, row) => !isSame(point, before[row]))];
  if (differing.length > MOST_PATCHES) redraw(0, 0, canvas.width, canvas.height);
  else for (const point of differing) redraw(...cornerOf(point), side, side);
  return pen.canvas;
}

// Mouse, pen and touch on the canvases of ui/widgets/pad.py. Paint shows at once, and follows to the server.
import { describeView, emit, newGesture, pending } from "../transport/channel.js";

export const SIDE = 32;
let stroke = null; // from a press to its release

export const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));

/** As it will be once the server has caught up. */
function paintOn({ dataset }) {
  const paint = pending().findLast(({ type, name }) => type === "paint" && name === dataset.name)?.paint ?? dataset.paint;
  return paint ? Uint8ClampedArray.from(atob(paint), (letter) => letter.charCodeAt(0)) : new Uint8ClampedArray(SIDE * SIDE * 4);
}

const draw = (canvas, paint) => canvas.getContext("2d").putImageData(new ImageData(paint, SIDE), 0, 0);

export function showPads(place) {
  for (const canvas of place.querySelectorAll("canvas.pad")) draw(canvas, canvas === stroke?.canvas ? stroke.paint : paintOn(canvas));
}

/** Colors every pixel whose center is within the brush's reach of the line. */
function brush({ paint, color, radius }, [fromX, fromY], [toX, toY]) {
  const [alongX, alongY] = [toX - fromX, toY - fromY];
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const [x, y] = [(pixel % SIDE) + 0.5 - fromX, Math.floor(pixel / SIDE) + 0.5 - fromY];
    const share = Math.min(Math.max((x * alongX + y * alongY) / (alongX ** 2 + alongY ** 2 || 1), 0), 1);
    if (Math.hypot(x - share * alongX, y - share * alongY) <= radius) paint.set(color, pixel * 4);
  }
}

function extend(event) {
  if (event.pointerId !== stroke?.pointerId) return;
  const { canvas, paint, gesture } = stroke;
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const at = [((event.clientX - x) / width) * SIDE, ((event.clientY - y) / height) * SIDE];
  brush(stroke, stroke.at ?? at, at);
  stroke.at = at;
  draw(canvas, paint);
  const text = toBase64(paint);
  if (text !== stroke.sent) emit({ type: "paint", name: canvas.dataset.name, paint: (stroke.sent = text), gesture });
}

function begin(event) {
  const { target: canvas, pointerId } = event;
  if (stroke || event.button || !canvas.matches("canvas.pad")) return;
  const channels = canvas.dataset.color?.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  const color = channels ? [...channels, 255] : [0, 0, 0, 0];
  const radius = Math.max(canvas.dataset.radius, Math.SQRT1_2); // a thinner brush could miss every center
  stroke = { canvas, pointerId, color, radius, paint: paintOn(canvas), gesture: newGesture() };
  canvas.setPointerCapture(pointerId);
  extend(event);
  describeView({ dragging: true });
}

function end({ pointerId }) {
  if (pointerId !== stroke?.pointerId) return;
  stroke = null;
  describeView({ dragging: false });
}

export function listenToPads(place) {
  place.addEventListener("pointerdown", begin);
  place.addEventListener("pointermove", extend);
  // On the window, since a frame may take the canvas away in the middle of a stroke.
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end);
}

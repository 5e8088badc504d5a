// Mouse, pen, touch and keyboard on a board. All of them press, move and release.
import { describeView, emit, newGesture, setting } from "../transport/channel.js";
import { markerRadius, projection, unitOf } from "./painter.js";

const SPRAY_MS = 40;
const FINGER_SLACK = 1.8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const clamp = (value, high) => Math.min(Math.max(value, 0), high);
const gaussian = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());

export function listenToBoard(view, repaint) {
  const { canvas } = view;
  const toPixel = (at) => projection(view.board.bounds, canvas).toPixel(at);
  const toBoard = ([x, y]) =>
    projection(view.board.bounds, canvas).toBoard([clamp(x, canvas.width), clamp(y, canvas.height)]);
  const unit = () => unitOf(canvas, view.theme);
  let stroke = null; // from a press to its release
  let tap = null; // where a finger came down that may yet turn out to scroll the page

  /** The points or handles within reach of a pixel, closest first; of two at one place, the upper one. */
  function near(things, [x, y], reach) {
    const gap = ({ at }) => Math.hypot(...toPixel(at).map((value, axis) => value - (axis ? y : x)));
    return things.filter((thing) => gap(thing) <= reach).reverse().sort((a, b) => gap(a) - gap(b));
  }

  function under(pixel, slack = 1) {
    const { list, board } = view.points;
    const reach = (markerRadius(list.length, unit()) + 3 * unit()) * slack;
    return { handle: near(view.handles, pixel, 16 * unit() * slack)[0], point: board && near(list, pixel, reach)[0] };
  }

  function begin(pixel, tool, slack) {
    const gesture = newGesture();
    const { board, limit } = view.points;
    const label = setting("pen");
    const edit = (type, details) => emit({ type, board, label, gesture, ...details });
    const add = (pixel) => {
      if (view.points.list.length >= limit) return null;
      const point = { id: Math.floor(Math.random() * 2 ** 52), at: toBoard(pixel) };
      edit("add", { ids: [point.id], at: [point.at] });
      return point;
    };
    // Keeping the offset stops a point from jumping to the pointer when it is picked up.
    const carry = (from, drop) => {
      const [dx, dy] = toPixel(from).map((value, axis) => value - pixel[axis]);
      return { move: ([x, y]) => drop(toBoard([x + dx, y + dy])) };
    };
    const carryPoint = ({ id, at }) => carry(at, (to) => edit("move", { ids: [id], at: [to] }));
    const { handle, point } = under(pixel, slack);

    if (handle) return carry(handle.at, (to) => emit({ type: "set", values: { [handle.name]: to }, gesture }));
    if (!board) return null;
    if (tool === "erase" || tool === "relabel") {
      const move = (at) => {
        const hits = near(view.points.list, at, 14 * unit() * slack).filter((hit) => tool === "erase" || hit.label !== label);
        if (hits.length) edit(tool, { ids: hits.map(({ id }) => id) });
      };
      move(pixel);
      return { move };
    }
    if (tool === "spray") {
      const puff = () => add(pixel.map((value) => value + 24 * unit() * gaussian())) && repaint();
      for (let n = 0; n < 5; n++) puff();
      return { move: (at) => (pixel = at), timer: setInterval(puff, SPRAY_MS) };
    }
    const carried = point ?? add(pixel);
    return carried && carryPoint(carried);
  }

  function press(pixel, tool = setting("tool"), slack = 1) {
    stroke = begin(pixel, tool, slack);
    if (stroke) describeView({ dragging: true });
    repaint();
  }

  function release() {
    clearInterval(stroke?.timer);
    stroke = tap = null;
    describeView({ dragging: false });
  }

  /** A finger works the board if it lands on something or sprays. Elsewhere it taps, or scrolls. */
  function takesTouch(pixel) {
    const { handle, point } = under(pixel, FINGER_SLACK);
    return handle || point || (view.points.board && setting("tool") === "spray");
  }

  function pixelOf({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    return [((clientX - box.left) / box.width) * canvas.width, ((clientY - box.top) / box.height) * canvas.height];
  }

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    release();
    view.cursor = null;
    const touch = event.pointerType === "touch";
    if (touch && !takesTouch(pixelOf(event))) return void (tap = pixelOf(event));
    canvas.setPointerCapture(event.pointerId);
    const erasing = event.button === 2 || event.button === 5; // the right button, or a pen's eraser
    press(pixelOf(event), erasing ? "erase" : undefined, touch ? FINGER_SLACK : 1);
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary || view.cursor && stroke) return;
    if (stroke) return void (stroke.move(pixelOf(event)), repaint());
    const { handle, point } = under(pixelOf(event));
    const grabs = handle || (point && setting("tool") === "add");
    canvas.style.cursor = grabs ? "grab" : view.points.board ? "crosshair" : "default";
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!event.isPrimary) return;
    const still = tap && Math.hypot(...pixelOf(event).map((value, axis) => value - tap[axis])) < 20 * unit();
    if (still && event.type === "pointerup") press(tap, undefined, FINGER_SLACK);
    release();
  };
  canvas.addEventListener("touchmove", (event) => stroke && event.preventDefault(), { passive: false });

  let visited = -1;
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    let pixel = view.cursor ? toPixel(view.cursor) : [canvas.width / 2, canvas.height / 2];
    const step = (event.shiftKey ? 2 : 12) * unit();
    if (event.key in ARROWS) {
      pixel = pixel.map((value, axis) => value + step * ARROWS[event.key][axis]);
      stroke?.move(pixel);
    } else if (event.key.toLowerCase() === "n" && !stroke) {
      const places = [...view.handles, ...view.points.list].map(({ at }) => at);
      visited += event.shiftKey ? -1 : 1;
      if (places.length) pixel = toPixel(places.at(visited % places.length));
    } else if (event.key === "Enter" || event.key === " ") {
      const { handle, point } = under(pixel);
      const picksUp = !stroke && (handle || (point && setting("tool") === "add"));
      if (!stroke) press(pixel);
      if (!picksUp) release();
    } else if (event.key === "Delete" || event.key === "Backspace") {
      release();
      press(pixel, "erase");
      release();
    } else return;
    event.preventDefault();
    view.cursor = toBoard(pixel);
    repaint();
  };
  canvas.onblur = () => {
    if (!view.cursor) return;
    view.cursor = null;
    release();
    repaint();
  };
}

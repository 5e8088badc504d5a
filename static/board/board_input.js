// Mouse, pen, touch and keyboard on a board. All of them press, move and release.
import { describeView, emit, newGesture, setting } from "../transport/channel.js";
import { markerRadius, projection, unitOf } from "./painter.js";

const SPRAY_MS = 40;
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

  /** The positions of those within reach of a pixel, closest first. */
  function near(places, [x, y], reach) {
    const gaps = places.map(toPixel).map((at) => Math.hypot(at[0] - x, at[1] - y));
    return [...gaps.keys()].filter((row) => gaps[row] <= reach).sort((a, b) => gaps[a] - gaps[b] || b - a);
  }

  function under(pixel, slack = 1) {
    const { handles, points } = view;
    const reach = (markerRadius(points.xy.length, unit()) + 3 * unit()) * slack;
    return {
      handle: handles[near(handles.map(({ at }) => at), pixel, 16 * unit() * slack)[0]],
      row: points.board ? near(points.xy, pixel, reach)[0] : undefined,
    };
  }

  function begin(pixel, tool, slack) {
    const gesture = newGesture();
    const { board, limit } = view.points;
    const label = setting("pen");
    const edit = (type, details) => emit({ type, board, label, gesture, ...details });
    const add = (at) => view.points.xy.length < limit && (edit("add", { at: [toBoard(at)] }), true);
    // Keeping the offset stops a point from jumping to the pointer when it is picked up.
    const carry = (from, drop) => {
      const [dx, dy] = toPixel(from).map((value, axis) => value - pixel[axis]);
      return { move: ([x, y]) => drop(toBoard([x + dx, y + dy])) };
    };
    const carryPoint = (row) => carry(view.points.xy[row], (to) => edit("move", { rows: [row], at: [to] }));
    const { handle, row } = under(pixel, slack);

    if (handle) return carry(handle.at, (to) => emit({ type: "set", values: { [handle.name]: to }, gesture }));
    if (!board) return null;
    if (tool === "erase" || tool === "relabel") {
      const move = (at) => {
        const { xy, labels } = view.points;
        const rows = near(xy, at, 14 * unit() * slack).filter((hit) => tool === "erase" || labels[hit] !== label);
        if (rows.length) edit(tool, { rows });
      };
      move(pixel);
      return { move };
    }
    if (tool === "spray") {
      const puff = () => add(pixel.map((value) => value + 24 * unit() * gaussian())) && repaint();
      for (let n = 0; n < 5; n++) puff();
      return { move: (at) => (pixel = at), timer: setInterval(puff, SPRAY_MS) };
    }
    if (row !== undefined) return carryPoint(row);
    return add(pixel) ? carryPoint(view.points.xy.length - 1) : null;
  }

  function press(pixel, tool = setting("tool"), slack = 1) {
    stroke = begin(pixel, tool, slack);
    if (stroke) describeView({ dragging: true });
    repaint();
  }

  function release() {
    clearInterval(stroke?.timer);
    stroke = null;
    describeView({ dragging: false });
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
    canvas.setPointerCapture(event.pointerId);
    const erasing = event.button === 2 || event.button === 5; // the right button, or a pen's eraser
    press(pixelOf(event), erasing ? "erase" : undefined, event.pointerType === "touch" ? 1.8 : 1);
  };
  canvas.onpointermove = (event) => {
    if (!event.isPrimary || view.cursor && stroke) return;
    if (stroke) return void (stroke.move(pixelOf(event)), repaint());
    const { handle, row } = under(pixelOf(event));
    const grabs = handle || (row !== undefined && setting("tool") === "add");
    canvas.style.cursor = grabs ? "grab" : view.points.board ? "crosshair" : "default";
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => event.isPrimary && release();

  let visited = -1;
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    let pixel = view.cursor ? toPixel(view.cursor) : [canvas.width / 2, canvas.height / 2];
    const step = (event.shiftKey ? 2 : 12) * unit();
    if (event.key in ARROWS) {
      pixel = pixel.map((value, axis) => value + step * ARROWS[event.key][axis]);
      stroke?.move(pixel);
    } else if (event.key.toLowerCase() === "n" && !stroke) {
      const places = [...view.handles.map(({ at }) => at), ...view.points.xy];
      visited += event.shiftKey ? -1 : 1;
      if (places.length) pixel = toPixel(places.at(visited % places.length));
    } else if (event.key === "Enter" || event.key === " ") {
      const { handle, row } = under(pixel);
      const picksUp = !stroke && (handle || (row !== undefined && setting("tool") === "add"));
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

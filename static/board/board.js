// One board: it shows the server's picture, with the edits that are still on their way laid over it.
import { pending, setting } from "../transport/channel.js";
import { listenToBoard } from "./board_input.js";
import { morph } from "../shell/morph.js";
import { paint } from "./painter.js";
import { RegionImage } from "./region_image.js";

export class Board {
  element = document.createElement("figure");
  cursor = null; // where the keyboard points
  #regions = new RegionImage();
  #fresh = false;

  /** repaint() asks for every board to be painted, since they show the same points. */
  constructor(repaint) {
    this.element.className = "board";
    this.element.innerHTML = `<figcaption></figcaption>
      <canvas data-testid="board" data-points="0" data-frame="0" tabindex="0" role="application"></canvas>`;
    this.canvas = this.element.lastElementChild;
    listenToBoard(this, repaint);
  }

  show(board, points, theme) {
    Object.assign(this, { board, serverPoints: points, theme });
    this.#fresh = true;
    morph(this.element.firstElementChild, board.title);
    this.canvas.setAttribute("aria-label", `${board.alt} Arrow keys move a cursor and Enter uses the tool.`);
  }

  get points() {
    let { xy, labels } = this.serverPoints;
    for (const { type, board, at, rows, label } of pending()) {
      if (board !== this.serverPoints.board) continue;
      const untouched = (_, row) => !rows.includes(row);
      if (type === "add") [xy, labels] = [[...xy, ...at], [...labels, ...at.map(() => label)]];
      if (type === "move" && rows[0] < xy.length) xy = xy.with(rows[0], at[0]);
      if (type === "erase") [xy, labels] = [xy.filter(untouched), labels.filter(untouched)];
      if (type === "relabel") labels = labels.map((old, row) => (rows.includes(row) ? label : old));
    }
    return { ...this.serverPoints, xy, labels };
  }

  get handles() {
    const dragged = (name) => pending().some((event) => event.values?.[name]);
    return this.board.handles.map((handle) => (dragged(handle.name) ? { ...handle, at: setting(handle.name) } : handle));
  }

  /** On the page, or on another canvas in other colours. */
  paint(canvas = this.canvas, theme = this.theme) {
    const { board, points, handles } = this;
    const onPage = canvas === this.canvas;
    if (board.regions && (this.#fresh || !onPage)) this.#regions.render(board.regions, points.styles, theme);
    const regions = board.regions && this.#regions.canvas;
    paint(canvas, { board: { ...board, handles }, points, regions, theme, cursor: onPage && this.cursor });
    if (!onPage) return;
    canvas.dataset.points = points.xy.length;
    canvas.dataset.frame = Number(canvas.dataset.frame) + this.#fresh;
    this.#fresh = false;
  }
}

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
  #counted = null; // the region picture that data-frame last counted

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
    morph(this.element.firstElementChild, board.title);
    this.canvas.setAttribute("aria-label", `${board.alt} Arrow keys move a cursor and Enter uses the tool.`);
  }

  get points() {
    const { xy, labels, ids, board: editable } = this.serverPoints;
    let list = xy.map((at, row) => ({ at, label: labels[row], id: ids[row], look: this.board.looks?.[row] }));
    for (const { type, board, at, ids, label } of pending()) {
      if (board !== editable) continue;
      if (type === "add") list.push({ at: at[0], label, id: ids[0] });
      if (type === "erase") list = list.filter(({ id }) => !ids.includes(id));
      for (const point of list.filter(({ id }) => ids.includes(id))) Object.assign(point, type === "move" ? { at: at[0] } : { label });
    }
    return { ...this.serverPoints, list };
  }

  get handles() {
    const dragged = (name) => pending().some((event) => event.values?.[name]);
    return this.board.handles.map((handle) => (dragged(handle.name) ? { ...handle, at: setting(handle.name) } : handle));
  }

  /** On the page, or on another canvas in other colors. */
  paint(canvas = this.canvas, theme = this.theme) {
    const { board, points, handles } = this;
    const onPage = canvas === this.canvas;
    if (board.regions) this.#regions.render(board.regions, points.styles, theme);
    const regions = board.regions && this.#regions.canvas;
    paint(canvas, { board: { ...board, handles }, points, regions, theme, cursor: onPage && this.cursor });
    if (!onPage) return;
    // For tests and benchmarks. A frame that repeats the regions is no new picture.
    canvas.dataset.points = points.list.length;
    if (board.regions && board.regions.runs !== this.#counted) canvas.dataset.frame++;
    this.#counted = board.regions?.runs;
  }
}

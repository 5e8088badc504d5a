// Puts each frame from the server on the page. The elements outlive page changes, so nothing flickers.
import { Board } from "../board/board.js";
import { listenToCamera, showCamera } from "../board/camera.js";
import { listenToPads, showPads } from "../board/pad.js";
import { activity, describeView, isIdle, receive } from "../transport/channel.js";
import { isHeld, listenToControls } from "./controls.js";
import { EXPORT_SIZE, savePicture } from "../board/export.js";
import { forget } from "../transport/storage.js";
import { closeEditor, showEditor } from "./editor.js";
import { continueHandout, startHandout } from "./handout.js";
import { showGuide } from "./guide.js";
import { listenToKeys } from "./keys.js";
import "./layout_mode.js";
import { morph } from "./morph.js";
import { openNotes, showNotes } from "./notes_window.js";
import { togglePin, unpin } from "./pin.js";
import { isPresenting, present } from "./presenter.js";
import { copy, enlarge } from "./sharing.js";
import { saveSlide } from "./slide.js";

const MAX_LIVE_WIDTH = 1600; // more pixels than this would slow a drag for no visible gain

const root = Object.assign(document.createElement("div"), {
  className: "stage",
  innerHTML: `<div class="top"></div><div class="pinned"></div>
    <div class="picture"><div class="boards"></div><div class="figures"></div></div>
    <div class="side"><div class="guide"></div><div class="panel"></div></div>
    <div class="takeaway" aria-live="polite"></div><p class="try-this"></p>`,
});
const [top, pinned, picture, side, takeaway, tryThis] = root.children;
const [guide, panel] = side.children;
const [boardRow, figures] = picture.children;
const boards = [];
const resizing = new ResizeObserver(fitCanvases);
let frame, grid, paintRequest;
let exporting = false;

/** Says whether it showed the frame, which it does not while kept work or a link is still on its way. */
export function update({ data, parentElement, setStateValue }) {
  if (root.parentNode !== parentElement) parentElement.append(root);
  const settled = receive(data, setStateValue);
  if (!settled) return false;
  const previousGrid = grid;
  grid = root.closest("[class*=stage-grid]") ?? grid;
  if (grid !== previousGrid || data.page !== frame.page) unpin(grid, pinned);
  const newView = data.page !== frame?.page || data.values.view !== frame.values.view || data.layout.brief !== frame.layout.brief;
  frame = data;
  arrange();
  holdTakeaway(newView || !data.dragging);
  morph(top, data.top, isHeld);
  morph(panel, data.panel, isHeld);
  morph(figures, data.figure, isHeld);
  morph(takeaway, data.takeaway, isHeld);
  morph(tryThis, data.try, isHeld);
  showGuide(guide, data.guide);
  showNotes(data.notes);
  showEditor(root, data);
  showBoards();
  showPads(figures);
  showCamera();
  if (!data.dragging) fitPanel(newView);
  if (exporting && isIdle()) finishExport();
  repaint();
  continueHandout(grid, data);
  return true;
}

/** Writing an attribute restyles the page even when its value is the same. */
function setData(element, values) {
  for (const [name, value] of Object.entries(values)) {
    if (element.dataset[name] !== String(value)) element.dataset[name] = value;
  }
}

function arrange() {
  const { chart, share, brief, guide } = frame.layout;
  document.documentElement.toggleAttribute("data-brief", brief);
  const wide = frame.layout.wide || (frame.boards.length === 1 && Boolean(pinned.firstChild));
  const alone = !frame.boards.length && !frame.figure;
  setData(grid, { wide, guide, boards: frame.boards.length, chart: chart ? (alone ? "alone" : chart) : "none" });
  const { page } = frame.handout ?? frame;
  if (root.dataset.page !== page) setData(root, { page, busy: true }); // styles depend on it
  setData(picture, { boards: frame.boards.length, titled: frame.boards.some((board) => board.title) });
  grid.style.setProperty("--chart", `${(share ?? 0) * 100}fr`);
  grid.style.setProperty("--rest", `${(1 - (share ?? 0)) * 100}fr`);
}

/** The largest type at which the controls fit. Within one view it only shrinks, so it does not flicker. */
function fitPanel(afresh) {
  let fit = afresh ? 1 : Number(panel.style.getPropertyValue("--fit"));
  const overflows = () => panel.scrollHeight > panel.clientHeight || panel.scrollWidth > panel.clientWidth;
  do panel.style.setProperty("--fit", fit);
  while (grid.dataset.wide === "false" && !frame.layout.brief && !panel.querySelector("[open]") && overflows() && (fit -= 0.03) > 0.82);
}

/** During a drag the sentence keeps its height, or the board would resize under the pointer. */
function holdTakeaway(released) {
  const height = released ? "" : takeaway.style.height || `${takeaway.offsetHeight}px`;
  if (takeaway.style.height !== height) takeaway.style.height = height;
}

function showBoards() {
  while (boards.length > frame.boards.length) {
    const { canvas, element } = boards.pop();
    resizing.unobserve(canvas);
    element.remove();
  }
  while (boards.length < frame.boards.length) {
    const board = new Board(repaint);
    boards.push(board);
    boardRow.append(board.element);
    resizing.observe(board.canvas);
  }
  const variable = (name) => getComputedStyle(root).getPropertyValue(`--st-${name}`);
  const theme = {
    ink: variable("text-color"),
    ground: variable("background-color"),
    font: variable("font"),
    pixelRatio: devicePixelRatio,
    dark: getComputedStyle(root).colorScheme === "dark",
    emphasis: isPresenting() ? 1.2 : 1,
    leastType: isPresenting() ? 0.94 * parseFloat(getComputedStyle(root).fontSize) * devicePixelRatio : 0,
  };
  boards.forEach((board, position) => board.show(frame.boards[position], frame.points, theme));
}

function fitCanvases() {
  const width = Math.round((boards[0]?.canvas.clientWidth ?? 0) * devicePixelRatio);
  if (!width) return;
  const sized = (pixels) => [pixels, Math.round(pixels * 0.75)];
  for (const board of boards) {
    [board.canvas.width, board.canvas.height] = sized(width);
    board.paint();
  }
  describeView({ size: sized(Math.min(width, MAX_LIVE_WIDTH)) });
  repaint();
}

function repaint() {
  paintRequest ??= requestAnimationFrame(() => {
    paintRequest = undefined;
    for (const board of boards) board.paint();
    // For tests and benchmarks: what is on screen, and whether more is on its way.
    const sized = boards.every(({ canvas }) => canvas.hasAttribute("width"));
    const working = frame.poll !== null;
    setData(root, { shown: frame.answers, working, busy: working || !isIdle() || !sized });
  });
}

function finishExport() {
  exporting = false;
  if (boards.length) savePicture(boards);
  fitCanvases();
}

activity.addEventListener("send", () => setData(root, { busy: true }));
addEventListener("resize", () => frame && fitPanel(true));
listenToControls(root);
listenToPads(figures);
listenToCamera(figures);
listenToKeys(root, {
  pin() {
    togglePin(grid, pinned);
    arrange();
  },
  present: () => present(!isPresenting()),
  notes: openNotes,
  handout() {
    unpin(grid, pinned);
    closeEditor();
    startHandout();
  },
  copy,
  enlarge,
  forget,
  slide: (button) => saveSlide(JSON.parse(button.dataset.slide), getComputedStyle(root).fontFamily),
  export() {
    exporting = true;
    describeView({ size: EXPORT_SIZE });
  },
});

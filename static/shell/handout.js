// The lecture on paper. The stage shows each scene in turn under a cover, and its picture is copied.
import { describeView } from "../transport/channel.js";
import { chooseLayout } from "./layout_mode.js";
import { frozenPicture } from "./pin.js";
import { isPresenting } from "./presenter.js";

const [PAPER_WIDTH, BESIDE_WIDTH] = [700, 350];
const page = document.documentElement;
const cover = Object.assign(document.createElement("div"), { className: "handout", role: "dialog", ariaLabel: "Handout" });
let wanted = null; // the position of the scene to copy next
let copying = false;

export function startHandout() {
  cover.innerHTML = `<div class="stage"><header><span role="status">Drawing the pictures</span><progress></progress>
    <button class="action primary" hidden>Print</button><button>Close</button></header>
    <main><h1>Classifier Lab: the lecture</h1><p class="credit"></p></main></div>`;
  const [printing, closing] = cover.querySelectorAll("button");
  [printing.onclick, closing.onclick] = [() => print(), close];
  document.body.append(cover);
  closing.focus();
  cover.toggleAttribute("data-was-dark", getComputedStyle(document.querySelector(".stage")).colorScheme === "dark");
  ask(0);
}

function ask(position) {
  wanted = position;
  page.toggleAttribute("data-printing", position !== null);
  page.toggleAttribute("data-presenting", position !== null || isPresenting());
  chooseLayout();
  describeView({ printing: position });
}

function close() {
  cover.remove();
  ask(null);
}

/** A chart is drawn by its host, some time after the frame. */
async function atRest(grid) {
  const drawing = () => grid.querySelector(".main-svg:has(.trace)")?.innerHTML;
  for (let before, tries = 0; wanted !== null; tries++) {
    await new Promise((resolve) => setTimeout(resolve, grid.dataset.chart === "none" ? 40 : 250));
    const chartIsDone = grid.dataset.chart === "none" || (before && before === drawing()) || tries > 40;
    if (chartIsDone && grid.querySelector(".stage").dataset.busy === "false") return;
    before = drawing();
  }
}

export async function continueHandout(grid, { handout, poll }) {
  if (!handout || handout.position !== wanted || poll !== null || copying) return;
  copying = true;
  await atRest(grid);
  copying = false;
  if (handout.position !== wanted) return;
  addEntry(grid, handout);
  const done = wanted + 1 >= handout.count;
  const [status, progress, printing] = cover.querySelector("header").children;
  Object.assign(progress, { max: handout.count, value: wanted + 1, hidden: done });
  status.textContent = done ? "The handout is ready. Print it, or choose PDF as the printer." : "Drawing the pictures";
  printing.hidden = !done;
  ask(done ? null : wanted + 1);
}

function addEntry(grid, { heading, caption, words, credit, page }) {
  const entry = Object.assign(document.createElement("section"), {
    innerHTML: `<h2>${heading}</h2><figure><div class="holder"></div><figcaption>${caption}</figcaption></figure><div class="words">${words}</div>`,
  });
  const { copy, size: [width, height] } = frozenPicture(grid);
  const unit = getComputedStyle(grid).fontSize;
  const scale = (width > 1.9 * height ? PAPER_WIDTH : BESIDE_WIDTH) / width;
  copy.style.cssText += `scale:${scale};font-size:${unit};--unit:${unit}`;
  const holder = entry.querySelector(".holder");
  holder.style.cssText = `width:${width * scale}px;height:${height * scale}px`;
  Object.assign(holder.dataset, { page, brief: "" });
  holder.append(copy);
  cover.querySelector(".credit").before(entry);
  if (credit) cover.querySelector(".credit").innerHTML = credit;
}

cover.addEventListener("keydown", ({ key }) => key === "Escape" && close());

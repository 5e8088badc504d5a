// The boards as a PNG for a slide, drawn by the same painter from regions computed at that size.
import { stamp } from "./markers.js";

export const EXPORT_SIZE = [2400, 1800];
const KEY = "figcaption [data-look]"; // a mark in a caption that explains how points are drawn
const GAP = 60;
const LEGEND_LINE = 110;
const TITLE_HEIGHT = 150;

export function savePicture(boards) {
  const [width, height] = EXPORT_SIZE;
  const titles = boards.map((board) => (board.element.querySelector(KEY) ? "" : board.element.firstElementChild.textContent));
  const top = titles.some(Boolean) ? TITLE_HEIGHT : 0;
  const fullWidth = boards.length * (width + GAP) - GAP;
  const legend = legendLines(boards, fullWidth);
  const sheet = document.createElement("canvas");
  Object.assign(sheet, { width: fullWidth, height: top + height + legend.length * LEGEND_LINE });
  const pen = sheet.getContext("2d");
  const theme = { ...boards[0].theme, pixelRatio: 1 };
  pen.fillStyle = theme.ground;
  pen.fillRect(0, 0, sheet.width, sheet.height);
  Object.assign(pen, { fillStyle: theme.ink, font: `600 84px ${theme.font}`, textAlign: "center" });
  boards.forEach((board, position) => {
    const canvas = new OffscreenCanvas(width, height);
    board.paint(canvas, theme);
    pen.drawImage(canvas, position * (width + GAP), top);
    pen.fillText(titles[position], position * (width + GAP) + width / 2, top * 0.7, width);
  });
  Object.assign(pen, { font: legendFont(theme), textAlign: "left", textBaseline: "middle" });
  legend.forEach((line, n) => {
    const y = top + height + (n + 0.5) * LEGEND_LINE;
    let x = (fullWidth - widthOf(line) + GAP) / 2;
    for (const { style, look, name, room } of line) {
      const marker = stamp(style, look, 22, theme);
      pen.drawImage(marker, x + 30 - marker.width / 2, y - marker.height / 2);
      pen.fillText(name, x + 75, y);
      x += room;
    }
  });
  saveCanvas(sheet, "board.png");
}

const legendFont = (theme) => `60px ${theme.font}`;
const widthOf = (line) => line.reduce((sum, { room }) => sum + room, 0);

/** The classes on the board and the key to their looks, in as many lines as they need. */
function legendLines(boards, width) {
  const { points, theme } = boards[0];
  const ruler = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: legendFont(theme) });
  const labels = [...new Set(points.list.map((point) => point.label))].sort();
  const classes = labels.map((label) => ({ style: points.styles[label], name: points.classNames[label] }));
  const looks = boards.flatMap(({ element }) => [...element.querySelectorAll(KEY)]).map((mark) => ({
    style: { ...points.styles[0], color: theme.ink }, look: Number(mark.dataset.look), name: mark.parentElement.textContent,
  }));
  const lines = [];
  for (const entry of [...classes, ...looks]) {
    entry.room = 75 + ruler.measureText(entry.name).width + GAP;
    if (!lines.length || widthOf(lines.at(-1)) + entry.room > width) lines.push([]);
    lines.at(-1).push(entry);
  }
  return lines;
}

export function saveCanvas(canvas, download) {
  canvas.toBlob((blob) => saveFile(blob, download));
}

export function saveFile(blob, download) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

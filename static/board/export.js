// The boards as a PNG for a slide, drawn by the same painter from regions computed at that size.
export const EXPORT_SIZE = [2400, 1800];
const GAP = 60;
const TITLE_HEIGHT = 150;

export function savePicture(boards) {
  const [width, height] = EXPORT_SIZE;
  const titles = boards.map((board) => board.element.firstElementChild.textContent);
  const top = titles.some(Boolean) ? TITLE_HEIGHT : 0;
  const sheet = document.createElement("canvas");
  Object.assign(sheet, { width: boards.length * (width + GAP) - GAP, height: top + height });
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
  saveCanvas(sheet, "board.png");
}

export function saveCanvas(canvas, download) {
  canvas.toBlob((blob) => saveFile(blob, download));
}

export function saveFile(blob, download) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

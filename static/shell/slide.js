// Named pictures as a PNG for a slide. The browser draws it, since it has a typeface for every script.
import { saveCanvas } from "../board/export.js";

const [WIDTH, HEIGHT, COLUMNS] = [2560, 1440, 5];
const [SIDE, GAP, NAME_HEIGHT] = [448, 48, 130]; // 14 pixels of the slide for each of a picture's

export async function saveSlide({ pictures, names, caption, file }, font) {
  const sheet = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = Object.assign(sheet.getContext("2d"), { fillStyle: "white", imageSmoothingEnabled: false });
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  const write = (words, size, fillStyle, ...place) =>
    Object.assign(pen, { font: `500 ${size}px ${font}`, fillStyle, textAlign: "center" }).fillText(words, ...place);
  const [columns, rows] = [Math.min(names.length, COLUMNS), Math.ceil(names.length / COLUMNS)];
  for (const [position, name] of names.entries()) {
    const left = (WIDTH + GAP - columns * (SIDE + GAP)) / 2 + (position % COLUMNS) * (SIDE + GAP);
    const top = (HEIGHT - rows * (SIDE + NAME_HEIGHT) - GAP) / 2 + Math.floor(position / COLUMNS) * (SIDE + NAME_HEIGHT);
    const picture = Object.assign(new Image(), { src: pictures[position] });
    await picture.decode();
    pen.drawImage(picture, left, top, SIDE, SIDE);
    const lines = name.match(/\S.{0,20}(?=\s|$)|\S{1,21}/gu) ?? [];
    if (lines.length > 2) lines.splice(1, Infinity, `${lines[1]}…`);
    const size = name.length > 14 ? 44 : 64;
    lines.forEach((line, n) => write(line, size, "black", left + SIDE / 2, top + SIDE + 10 + (n + 1) * size, SIDE));
  }
  write(caption, 44, "dimgray", WIDTH / 2, HEIGHT - 56, WIDTH - 2 * GAP);
  saveCanvas(sheet, file);
}

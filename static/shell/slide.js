// Named pictures as a PNG for a slide. The browser draws it, since it has a typeface for every script.
import { saveCanvas } from "../board/export.js";

const [WIDTH, HEIGHT, COLUMNS] = [2560, 1440, 5];
const [SIDE, GAP, NAME_HEIGHT] = [448, 48, 130]; // 14 pixels of the slide for each of a picture's

export async function saveSlide({ pictures, names, caption, file }, font) {
  const sheet = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = Object.assign(sheet.getContext("2d"), { fillStyle: "white", imageSmoothingEnabled: false });
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  const inType = (size) => Object.assign(pen, { font: `500 ${size}px ${font}`, textAlign: "center" });
  const write = (words, size, fillStyle, ...place) => Object.assign(inType(size), { fillStyle }).fillText(words, ...place);
  const fitting = (words, size) =>
    inType(size).measureText(words).width <= SIDE ? words : fitting(words.replace(/.$/su, ""), size);
  const [columns, rows] = [Math.min(names.length, COLUMNS), Math.ceil(names.length / COLUMNS)];
  for (const [position, name] of names.entries()) {
    const left = (WIDTH + GAP - columns * (SIDE + GAP)) / 2 + (position % COLUMNS) * (SIDE + GAP);
    const top = (HEIGHT - rows * (SIDE + NAME_HEIGHT) - GAP) / 2 + Math.floor(position / COLUMNS) * (SIDE + NAME_HEIGHT);
    const picture = Object.assign(new Image(), { src: pictures[position] });
    await picture.decode();
    pen.drawImage(picture, left, top, SIDE, SIDE);
    const size = fitting(name, 64) === name ? 64 : 44;
    for (const [n, line] of inTwoLines(name, (words) => fitting(words, size)).entries()) {
      write(line, size, "black", left + SIDE / 2, top + SIDE + 10 + (n + 1) * size, SIDE);
    }
  }
  write(caption, 44, "dimgray", WIDTH / 2, HEIGHT - 56, WIDTH - 2 * GAP);
  saveCanvas(sheet, file);
}

/** fitting() gives the start of a text that has room on one line. The break is at a space, if there is one. */
function inTwoLines(name, fitting) {
  if (fitting(name) === name) return [name];
  const first = fitting(name).replace(/ \S*$/u, "");
  const rest = name.slice(first.length).trim();
  return [first, fitting(rest) === rest ? rest : fitting(rest).replace(/.$/su, "…")];
}

// The 32x32 pictures of ui/widgets/board.py. Each batch is decoded once, however many frames bring it.
const SIDE = 32;
const MOST_KEPT = 8;
const strips = new Map(); // by their text, the latest used last

/** A canvas with the pictures one below the other. */
function decode(text) {
  const bytes = atob(text);
  const image = new ImageData(SIDE, bytes.length / 3 / SIDE);
  image.data.fill(255);
  for (let at = 0; at < bytes.length; at++) image.data[at + Math.floor(at / 3)] = bytes.charCodeAt(at);
  const strip = new OffscreenCanvas(image.width, image.height);
  strip.getContext("2d").putImageData(image, 0, 0);
  return strip;
}

export function stripOf(text) {
  const strip = strips.get(text) ?? decode(text);
  strips.delete(text);
  strips.set(text, strip);
  if (strips.size > MOST_KEPT) strips.delete(strips.keys().next().value);
  return strip;
}

export function pictureSide(count, { width }) {
  return Math.round(width * Math.min(0.09, 0.2 / Math.cbrt(count)));
}

/** Picture number `row` of a strip, inside frames given as [color, width] from the inside out. Returns its corner. */
export function drawPicture(pen, strip, row, center, side, frames) {
  const [left, top] = center.map((value) => Math.round(value - side / 2));
  let reach = frames.reduce((sum, [, width]) => sum + Math.ceil(width), 0);
  for (const [color, width] of frames.toReversed()) {
    pen.fillStyle = color;
    pen.fillRect(left - reach, top - reach, side + 2 * reach, side + 2 * reach);
    reach -= Math.ceil(width);
  }
  pen.imageSmoothingEnabled = side < SIDE; // crisp when enlarged
  pen.drawImage(strip, 0, row * SIDE, SIDE, SIDE, left, top, side, side);
  pen.imageSmoothingEnabled = true;
  return [left, top];
}

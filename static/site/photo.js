// A visitor's photo, decoded by the browser as sources/images/photos.py does it in the app.
const SIDE = 32;
const PREVIEW_SIDE = 512;

/** The pixels of its middle at 32 by 32, and of the whole as a preview: upright, and on white. */
export async function decodePhoto(file) {
  const photo = await createImageBitmap(file, { imageOrientation: "from-image" });
  const { width, height } = photo;
  const side = Math.min(width, height);
  const scale = Math.min(1, PREVIEW_SIDE / Math.max(width, height));
  const square = shrunk(photo, [(width - side) >> 1, (height - side) >> 1, side, side], [SIDE, SIDE]);
  const preview = shrunk(photo, [0, 0, width, height], [width, height].map((length) => Math.max(1, Math.round(length * scale))));
  photo.close();
  return { square, preview };
}

/** By halves, since a canvas that shrinks further in one step skips pixels in some browsers. */
function shrunk(source, box, size) {
  const halvings = Math.max(0, Math.ceil(Math.log2(box[2] / size[0])) - 1);
  const [width, height] = size.map((length) => length * 2 ** halvings);
  const canvas = new OffscreenCanvas(width, height);
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(source, ...box, 0, 0, width, height);
  return halvings ? shrunk(canvas, [0, 0, width, height], size) : pen.getImageData(0, 0, width, height);
}

// Each kind of point is drawn once and then stamped, which keeps 2,000 of them quick.
export const [SOLID, HOLLOW, FADED, SEALED, RINGED] = [0, 1, 2, 3, 4]; // Look in ui/widgets/board.py
const stamps = new Map();

export function stamp(style, look = SOLID, radius, { ink, ground }) {
  const key = `${style.color} ${look} ${radius} ${ink}`;
  if (stamps.has(key)) return stamps.get(key);
  if (stamps.size > 300) stamps.clear();

  const side = Math.ceil(radius * 2.2) * 2;
  const canvas = new OffscreenCanvas(side, side);
  const pen = canvas.getContext("2d");
  pen.setTransform(radius, 0, 0, radius, side / 2, side / 2);
  pen.lineJoin = "round";
  const outline = new Path2D(`M${style.outline.join("L")}Z`);
  const circle = (size) => new Path2D(`M${size},0 A0.1,0.1 0 0 0 ${-size},0 A0.1,0.1 0 0 0 ${size},0`);
  const trace = (path, fill, stroke, lineWidth) => {
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth });
    pen.fill(path);
    pen.stroke(path);
  };
  if (look === RINGED) trace(circle(1.9), ground, ink, 0.3);
  pen.globalAlpha = { [FADED]: 0.28, [SEALED]: 0.4 }[look] ?? 1;
  if (look === SEALED) trace(circle(0.6), ink, "transparent", 0);
  else if (look === HOLLOW) trace(outline, ground, style.color, 0.42);
  else trace(outline, style.color, ink, 0.17);
  stamps.set(key, canvas);
  return canvas;
}

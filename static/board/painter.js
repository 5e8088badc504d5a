// Draws a board at any size: on the page, and large for a slide.
import { markerLayer } from "./marker_layer.js";
import { RINGED, SOLID, stamp } from "./markers.js";
import { drawPicture, pictureSide, stripOf } from "./pictures.js";

const BLACK_OR_WHITE = "clamp(0, (0.59 - l) * 1000, 1) 0"; // whichever stands out from a color

/** Between the board's coordinates and a canvas's pixels. */
export function projection([xmin, xmax, ymin, ymax], { width, height }) {
  return {
    toPixel: ([x, y]) => [((x - xmin) / (xmax - xmin)) * width, ((ymax - y) / (ymax - ymin)) * height],
    toBoard: ([x, y]) => [xmin + (x / width) * (xmax - xmin), ymax - (y / height) * (ymax - ymin)],
  };
}

/** The length that everything drawn is a multiple of. */
export function unitOf(canvas, theme) {
  return (Math.max(canvas.width, 520 * theme.pixelRatio) / 700) * theme.emphasis;
}

export function markerRadius(count, unit) {
  return Math.round(Math.min(7, Math.max(3, 17 / count ** 0.22)) * unit * 2) / 2;
}

export function paint(canvas, { board, points, regions, theme, cursor }) {
  const pen = canvas.getContext("2d", { alpha: false });
  const unit = unitOf(canvas, theme);
  const { toPixel } = projection(board.bounds, canvas);
  const sheet = new Sheet(pen, unit, theme);

  pen.fillStyle = theme.ground;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  if (regions) pen.drawImage(regions, 0, 0, canvas.width, canvas.height);
  drawAxes(sheet, board, toPixel);
  for (const shape of board.shapes) if (shape.path) sheet.path(shape.path.map(toPixel), shape);
  const radius = markerRadius(points.list.length, unit);
  if (points.pictures) drawPictures(sheet, points, toPixel, board.shapes);
  else pen.drawImage(markerLayer(canvas, points, { radius, theme, bounds: board.bounds, toPixel }), 0, 0);
  const side = pictureSide(points.list.length, canvas);
  for (const shape of board.shapes) if (shape.picture) sheet.picture(toPixel(shape.at), side, shape);
  for (const shape of board.shapes) if (shape.text) sheet.label(shape.text, toPixel(shape.at), shape);
  for (const handle of board.handles) sheet.handle(toPixel(handle.at), handle);
  if (cursor) sheet.crosshair(toPixel(cursor));
}

/**
 * Each is framed in its class's color, and has its marker on a corner for those who cannot tell the colors apart.
 * A point is only a marker where its picture would cover another picture. Ringed ones choose first.
 */
function drawPictures(sheet, { list, styles, pictures }, toPixel, shapes) {
  const { pen, unit, theme } = sheet;
  const [strip, side] = [stripOf(pictures), pictureSide(list.length, pen.canvas)];
  const ringedFirst = [...list.entries()].sort(([, a], [, b]) => (b.look === RINGED) - (a.look === RINGED));
  const taken = shapes.filter((shape) => shape.picture).map((shape) => toPixel(shape.at));
  const crowded = [];
  for (const [row, { at, label, look }] of ringedFirst) {
    const [x, y] = toPixel(at);
    if (taken.some(([u, v]) => Math.max(Math.abs(x - u), Math.abs(y - v)) < side + 7 * unit)) {
      crowded.push(list[row]);
      continue;
    }
    taken.push([x, y]);
    const outer = look === RINGED ? theme.ink : theme.ground;
    const corner = drawPicture(pen, strip, row, toPixel(at), side, [[styles[label].color, 2.8 * unit], [outer, unit]]);
    sheet.marker(corner, styles[label], SOLID, Math.round(side / 8));
  }
  for (const { at, label, look } of crowded) sheet.marker(toPixel(at), styles[label], look, markerRadius(list.length, unit));
}

function ticks(low, high, most) {
  const decade = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = [1, 2, 5, 10].map((n) => n * decade).find((size) => (high - low) / size <= most);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => +((first + n) * step).toPrecision(13));
}

function drawAxes(sheet, { bounds, axisNames, axisFactors, grid }, toPixel) {
  if (!grid && !axisNames.some(Boolean)) return;
  const { width, height } = sheet.pen.canvas;
  const { unit } = sheet;
  const small = { size: 13, weight: 400 };
  for (const axis of [0, 1]) {
    const factor = axisFactors[axis];
    for (const value of ticks(bounds[2 * axis] * factor, bounds[2 * axis + 1] * factor, grid ? 12 : 8)) {
      const [x, y] = toPixel([value / factor, value / factor]);
      sheet.path(axis ? [[0, y], [width, y]] : [[x, 0], [x, height]], { width: 1, opacity: value ? 0.1 : 0.3 });
      const number = String(value).replace("-", "−");
      if (axis && y > 34 * unit && y < height - 24 * unit) sheet.label(number, [5 * unit, y], { ...small, align: "left" });
      if (!axis && x > 20 * unit && x < width - 20 * unit) sheet.label(number, [x, height - 10 * unit], small);
    }
  }
  sheet.label(axisNames[0] && `${axisNames[0]} →`, [width - 8 * unit, height - 30 * unit], { align: "right" });
  sheet.label(axisNames[1] && `↑ ${axisNames[1]}`, [6 * unit, 16 * unit], { align: "left" });
}

class Sheet {
  constructor(pen, unit, theme) {
    Object.assign(this, { pen, unit, theme });
    Object.assign(pen, { lineJoin: "round", lineCap: "round", textBaseline: "middle" });
  }

  get readable() {
    return this.theme.dark ? "max(l, 0.74) c" : "min(l, 0.5) c";
  }

  color = (name = "ink") => this.theme[name] ?? name;

  path(corners, { color, width, dashed, arrow, fill = 0, opacity = 1 }) {
    const { pen, unit } = this;
    pen.save();
    pen.strokeStyle = pen.fillStyle = this.color(color);
    pen.lineWidth = width * unit;
    pen.beginPath();
    for (const corner of corners) pen.lineTo(...corner);
    pen.globalAlpha = fill;
    if (fill) pen.fill();
    pen.globalAlpha = opacity;
    pen.setLineDash(dashed ? [6 * unit, 7 * unit] : []);
    pen.stroke();
    if (arrow) {
      const [[x0, y0], [x1, y1]] = corners.slice(-2);
      pen.translate(x1, y1);
      pen.rotate(Math.atan2(y1 - y0, x1 - x0));
      pen.scale(unit, unit);
      pen.fill(new Path2D("M4,0 L-13,7.5 L-13,-7.5 Z"));
    }
    pen.restore();
  }

  label(words, [x, y], { color, size = 17, weight = 600, align = "center", halo = 4, lightness = this.readable }) {
    const { pen, unit, theme } = this;
    Object.assign(pen, { font: `${weight} ${Math.max(size * unit, theme.leastType)}px ${theme.font}`, textAlign: align });
    Object.assign(pen, { lineWidth: halo * unit, strokeStyle: theme.ground, fillStyle: theme.ink });
    pen.fillStyle = `oklch(from ${this.color(color)} ${lightness} h)`;
    if (halo) pen.strokeText(words, x, y);
    pen.fillText(words, x, y);
  }

  marker([x, y], style, look, radius) {
    const image = stamp(style, look, radius, this.theme);
    this.pen.drawImage(image, Math.round(x - image.width / 2), Math.round(y - image.height / 2));
  }

  picture(center, side, { picture, badge }) {
    const { pen, unit, theme } = this;
    const frames = [[theme.ink, 4 * unit], [theme.ground, 2 * unit]];
    this.handle(drawPicture(pen, stripOf(picture), 0, center, side, frames), { text: badge });
  }

  handle([x, y], { text, color }) {
    const { pen, unit } = this;
    Object.assign(pen, { fillStyle: this.color(color), strokeStyle: this.theme.ground, lineWidth: 2.5 * unit });
    pen.beginPath();
    pen.arc(x, y, (text ? 12 : 9) * unit, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
    this.label(text, [x, y + 0.5 * unit], { color, size: 16, weight: 700, halo: 0, lightness: BLACK_OR_WHITE });
  }

  crosshair([x, y]) {
    for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      this.path([8, 20].map((reach) => [x + dx * reach * this.unit, y + dy * reach * this.unit]), { width: 2.5 });
    }
  }
}

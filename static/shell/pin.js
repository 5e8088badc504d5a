// A frozen copy of the picture, shown beside the live one to compare before and after.
let copies = 0;

export function togglePin(grid, place) {
  if (place.firstChild) return unpin(grid, place);
  const { copy, size } = frozenPicture(grid);
  place.innerHTML = `<div class="holder"></div><p><b>Pinned:</b> </p>`;
  place.lastChild.append(...grid.querySelector(".takeaway p").cloneNode(true).childNodes);
  const holder = place.firstChild;
  holder.append(copy);
  new ResizeObserver(() => {
    copy.style.scale = Math.min(holder.clientWidth / size[0], holder.clientHeight / size[1]);
  }).observe(holder);
  grid.dataset.pinned = "";
}

export function frozenPicture(grid) {
  const parts = [...grid.querySelectorAll(".boards, .figure, .chart-plot, .stPlotlyChart")].filter((part) => part.offsetWidth);
  const copy = Object.assign(document.createElement("div"), { className: "copy", inert: true });
  const origin = parts.reduce(
    (corner, part) => corner.map((value, axis) => Math.min(value, part.getBoundingClientRect()[axis ? "y" : "x"])),
    [Infinity, Infinity],
  );
  const size = [1, 1];
  for (const part of parts) {
    const { x, y, width, height } = part.getBoundingClientRect();
    const [left, top] = [x - origin[0], y - origin[1]];
    const frozen = freeze(part);
    frozen.style.cssText += `position:absolute;left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    copy.append(frozen);
    size[0] = Math.max(size[0], left + width);
    size[1] = Math.max(size[1], top + height);
  }
  Object.assign(copy.style, { width: `${size[0]}px`, height: `${size[1]}px` });
  return { copy, size };
}

export function unpin(grid, place) {
  place.replaceChildren();
  delete grid.dataset.pinned;
}

function freeze(part) {
  copies++;
  // Boards and figures take their size from the picture around them, so the copy gets one that just fits.
  const wrapper = part.closest(".picture")?.cloneNode() ?? document.createElement("div");
  // A chart refers to its clip paths by id, so the copy needs ids of its own.
  wrapper.innerHTML = part.outerHTML.replace(/( id="|url\((?:'|&quot;)?#)/g, `$1copy${copies}-`);
  const originals = part.querySelectorAll("canvas");
  wrapper.querySelectorAll("canvas").forEach((canvas, n) => canvas.getContext("2d").drawImage(originals[n], 0, 0));
  for (const element of wrapper.querySelectorAll("[data-testid]")) element.removeAttribute("data-testid");
  return wrapper;
}

// Timing from inside the page, so that the driver's own delay does not count.
const find = (selector) => document.querySelector(selector);
const nextFrame = () => new Promise(requestAnimationFrame);
const pressed = () => new Promise((resolve) => addEventListener("pointerdown", resolve, { once: true, capture: true }));
const QUIET_MS = 250;

async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 1));
  return performance.now();
}

/** Works the control for an event, and says whether there is one. */
function send(event, operate) {
  const button = [...document.querySelectorAll(".stage [data-event]:enabled")]
    .find((candidate) => JSON.stringify(JSON.parse(candidate.dataset.event)) === JSON.stringify(event));
  if (!button && !find(`.stage :is(input, select)[data-name="${Object.keys(event.values ?? {})[0]}"]`)) return false;
  button ? button.click() : operate(Object.entries(event.values)[0]);
  return true;
}

window.stopwatch = {
  markup: () => Object.fromEntries(
    ["top", "panel", "figures"].map((part) => [part.replace(/s$/, ""), find(`.stage .${part}`).innerHTML]),
  ),

  async boardClick() {
    const { dataset } = find(".stage");
    const before = dataset.shown; // not every new point changes the regions
    const { timeStamp } = await pressed();
    return (await until(() => dataset.shown !== before)) - timeStamp;
  },

  async plotlyClick() {
    const count = () => find(".scatterlayer .trace")?.querySelectorAll(".point").length;
    const before = count();
    const { timeStamp } = await pressed();
    return (await until(() => count() > before)) - timeStamp;
  },

  /** Returns a function that gives, a second since now, the frames shown and those with a new region picture. */
  startCounting() {
    const { dataset } = find("[data-testid=board]");
    const [start, before] = [performance.now(), dataset.frame];
    let frames = 0;
    const observer = new MutationObserver(() => frames++);
    observer.observe(find(".stage"), { attributeFilter: ["data-shown"] });
    return () => {
      observer.disconnect();
      const seconds = (performance.now() - start) / 1000;
      return { pictures: (dataset.frame - before) / seconds, frames: frames / seconds };
    };
  },

  /** Moves the pressed pointer in a circle, once per screen frame, as a hand would. */
  async ratesWhileDragging(seconds) {
    const board = find("[data-testid=board]");
    const { x, y, width, height } = board.getBoundingClientRect();
    const [start, rates] = [await nextFrame(), this.startCounting()];
    let now = start;
    while ((now = await nextFrame()) - start < seconds * 1000) {
      const angle = (now - start) / 300;
      const at = { clientX: x + width * (0.5 + 0.2 * Math.cos(angle)), clientY: y + height * (0.5 + 0.2 * Math.sin(angle)) };
      board.dispatchEvent(new PointerEvent("pointermove", { ...at, isPrimary: true }));
    }
    return rates();
  },

  /** Seconds from a click on a lesson or a tab until it shows a picture. */
  async opening(button, picture) {
    const markup = () => find(".stage .top").innerHTML;
    const [start, before] = [performance.now(), markup()];
    find(button).click();
    await until(() => markup() !== before && find(picture));
    return ((await nextFrame()) - start) / 1000;
  },

  /** The longest time between frames, from an event until the page rests or three seconds have passed. */
  async longestWait(event, operate) {
    const { dataset } = find(".stage");
    const start = performance.now();
    let [last, longest, before] = [start, 0, dataset.shown];
    if (!send(event, operate)) return 0;
    do {
      const now = await until(() => dataset.shown !== before);
      [last, longest, before] = [now, Math.max(longest, now - last), dataset.shown];
    } while (dataset.working === "true" && last - start < 3000);
    return longest;
  },

  /** Until the last change on screen, a chart's included; or the first, if work goes on after it. */
  async repaint(event, operate) {
    const { dataset } = find(".stage");
    const before = dataset.shown;
    let last;
    const observer = new MutationObserver(() => (last = performance.now()));
    observer.observe(find(".st-key-stage-grid"), { subtree: true, childList: true, attributes: true });
    const start = performance.now();
    if (!send(event, operate)) return null;
    const first = await until(() => dataset.shown !== before);
    const goesOn = dataset.working === "true";
    if (!goesOn) await until(() => performance.now() - last > QUIET_MS);
    observer.disconnect();
    return { ms: (goesOn ? first : last) - start, goesOn };
  },
};

// What the browser must say by itself, over the page and its dialogs.
const SILENCE_MS = 3000;
const SILENT = "The server is not answering. Keep this tab open: it will go on by itself.";

const element = Object.assign(document.createElement("div"), { className: "warnings", role: "alert" });
const sentences = new Map();
const timers = new Map();

/** No sentence takes the warning away. */
export function warn(cause, sentence) {
  if (sentences.get(cause) == sentence) return;
  sentences.set(cause, sentence);
  const shown = [...new Set(sentences.values())].filter(Boolean);
  element.replaceChildren(...shown.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  if (shown.length) document.body.append(element);
  else element.remove();
}

/** Warns when it has been waiting for too long. A host with no server puts its own words in data-silent. */
export function watchSilence(cause, waiting) {
  if (waiting === timers.has(cause)) return;
  if (waiting) return void timers.set(cause, setTimeout(warn, SILENCE_MS, cause, document.body.dataset.silent ?? SILENT));
  clearTimeout(timers.get(cause));
  timers.delete(cause);
  warn(cause, null);
}

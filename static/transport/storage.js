// The visitor's work, kept in this tab, so that a refresh or a server restart loses nothing.
const KEY = "classifier-lab";

export const kept = { pages: {}, queue: [], lecture: { revision: "", text: "" }, step: null };

// Browsers may forbid storage or run out of it. The copy in memory still survives a server restart.
try {
  Object.assign(kept, JSON.parse(sessionStorage.getItem(KEY)));
} catch {}

export function save() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(kept));
  } catch {}
}

export function keep({ page, scene, step, lecture }) {
  delete kept.pages[page]; // the page seen last is restored last
  kept.pages[page] = scene;
  kept.step = step;
  if (lecture) kept.lecture = lecture;
  save();
}

addEventListener("pagehide", save);

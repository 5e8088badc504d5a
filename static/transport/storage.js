// The visitor's work, as the named texts of ui/runtime/kept_work.py. All tabs share one lecture, table, photo and
// set of taught examples. Each has its own pages, and leaves a version of them beside those of the other tabs.
import { warn } from "./warning.js";

const PREFIX = `classifier-lab ${new URL(".", document.baseURI).pathname} `; // a host may serve several
// An embedded figure shows its link and nothing else, so it neither reads nor writes the visitor's work.
export const EMBEDDED = new URLSearchParams(location.search).has("embed");
const SHARED = ["lecture", "removed", "table", "shared-table", "photo", "records", "taught-sketch", "taught-camera"];
const TAB_ONLY = "place";
const MOST_VERSIONS = 8;
const FULL = "This browser’s storage is full or switched off, so your latest work will be lost with this tab. Save it under Share or Lecture.";

function read(storage, key) {
  try {
    return EMBEDDED ? null : JSON.parse(window[storage].getItem(key));
  } catch {
    return null; // then writing fails too, and says so
  }
}

function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function versionsOf(name) {
  const versions = read("localStorage", PREFIX + name);
  return Array.isArray(versions) ? versions.filter((version) => typeof version?.text === "string") : [];
}

function storedNames() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** texts: this tab's own. replaces: the stored versions that they grew out of. unsaved: not yet among those. */
export const tab = { texts: {}, replaces: {}, unsaved: [], queue: [] };
// Forgetting removes this mark. That tells a tab which was on another page at the time.
const MARK = `${PREFIX}mark`;
const isForgotten = (kept) => kept?.mark && kept.mark !== read("localStorage", MARK);
if (!isForgotten(read("sessionStorage", PREFIX))) Object.assign(tab, read("sessionStorage", PREFIX));
let forgotten = false;

/** A lecture that did not fit is megabytes, too much to try again with every click. So `lightly` leaves it out. */
export function save(lightly = false) {
  if (forgotten || EMBEDDED) return;
  const waits = (name) => lightly && name === "lecture";
  tab.unsaved = tab.unsaved.filter((name) => waits(name) || !saveForLater(name));
  if (Object.keys(tab.texts).length) {
    if (!read("localStorage", MARK)) write("localStorage", MARK, Math.random());
    tab.mark = read("localStorage", MARK);
  }
  const saved = !tab.unsaved.some(waits) && write("sessionStorage", PREFIX, { ...tab, queue: tab.queue.filter(({ type }) => !["restore", "open-file"].includes(type)) });
  warn("storage", saved && !tab.unsaved.length ? null : FULL);
}

function saveForLater(name) {
  const shared = SHARED.includes(name);
  const others = shared ? [] : versionsOf(name).filter(({ id }) => !tab.replaces[name]?.includes(id));
  const version = { id: Math.random(), text: tab.texts[name] };
  if (!write("localStorage", PREFIX + name, [...others, version].slice(-MOST_VERSIONS))) return false;
  tab.replaces[name] = [version.id];
  if (shared) delete tab.texts[name];
  return true;
}

export function keep(texts) {
  Object.assign(tab.texts, texts);
  tab.unsaved = [...new Set([...tab.unsaved, ...Object.keys(texts)])].filter((name) => name !== TAB_ONLY);
  save(!("lecture" in texts));
}

/** Each item's texts, oldest first. */
export function keptWork(names = [...storedNames(), ...Object.keys(tab.texts)]) {
  const textsOf = (name) => {
    if (name in tab.texts) return [tab.texts[name]];
    const versions = versionsOf(name);
    tab.replaces[name] = versions.map(({ id }) => id);
    return versions.map(({ text }) => text);
  };
  return Object.fromEntries(names.map((name) => [name, textsOf(name)]).filter(([, texts]) => texts.length));
}

export function forget() {
  forgotten = true;
  try {
    for (const name of storedNames()) localStorage.removeItem(PREFIX + name);
    sessionStorage.removeItem(PREFIX);
  } finally {
    location.reload();
  }
}

export function whenAnotherTabChanges(restore) {
  addEventListener("storage", ({ key, newValue }) => {
    if (forgotten || EMBEDDED || !key?.startsWith(PREFIX) || key === PREFIX) return;
    const name = key.slice(PREFIX.length);
    if (newValue === null) forget(); // nothing else removes an item
    else if (SHARED.includes(name) && !tab.unsaved.includes(name)) restore(keptWork([name]));
  });
}

addEventListener("pagehide", () => save());
addEventListener("pageshow", ({ persisted }) => {
  forgotten ||= persisted && isForgotten(tab);
  if (forgotten) location.reload();
});

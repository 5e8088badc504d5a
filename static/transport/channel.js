// Events to the server, frames back. One message is in flight at a time, and an event stays
// queued until the server acknowledges it, so none is lost however fast they come.
import { keep, kept } from "./storage.js";

const RESEND_MS = 2000;
const EVENTS_PER_MESSAGE = 64;
const LINK_PREFIX = "#scene=";

let counter = Date.now();
let frame = null; // the latest from the server
let transmit = null;
let awaited = null; // the number of the oldest message not yet answered
let lastSent = 0;
let settledAt = 0; // frames before this event show defaults that are about to be replaced
let resendTimer, pollTimer;
let changed = false;
const view = { size: undefined, dragging: false };

export const pending = () => kept.queue.filter((event) => event.page === frame.page);
export const newGesture = () => String(++counter);
export const isIdle = () => awaited === null;
export const activity = new EventTarget(); // fires "send"

/** A setting as it will be once the server has caught up. */
export function setting(name) {
  return pending().findLast((event) => event.values && name in event.values)?.values[name] ?? frame.values[name];
}

export function emit(event) {
  const last = kept.queue.at(-1);
  const supersedes =
    event.gesture && last?.gesture === event.gesture && last.seq > lastSent &&
    last.type === event.type && ["set", "move"].includes(event.type);
  if (supersedes) kept.queue.pop();
  kept.queue.push({ ...event, page: frame.page, seq: ++counter });
  flush();
}

export function describeView(changes) {
  if (JSON.stringify({ ...view, ...changes }) === JSON.stringify(view)) return;
  Object.assign(view, changes);
  changed = true;
  flush();
}

/** Takes a frame from the server and says whether to show it. */
export function receive(data, setStateValue) {
  const newServer = data.session !== frame?.session;
  frame = data;
  transmit = (message) => setStateValue("message", message);
  if (newServer) introduce();
  kept.queue = kept.queue.filter((event) => event.seq > data.acknowledged);
  if (data.answers >= awaited) {
    awaited = null;
    clearTimeout(resendTimer);
  }
  const settled = data.acknowledged >= settledAt;
  if (settled && data.keep) keep(data.keep);
  clearTimeout(pollTimer);
  if (data.poll !== null) pollTimer = setTimeout(poll, data.poll);
  flush();
  return settled;
}

function poll() {
  changed = true;
  flush();
}

function introduce() {
  const { pages, lecture, step } = kept;
  const restore = { type: "restore", page: frame.page, pages: Object.values(pages), lecture: lecture.text, step };
  const unsent = kept.queue.filter((event) => event.type !== "restore");
  const events = [...(restore.pages.length ? [restore] : []), ...unsent, ...takeLink()];
  kept.queue = events.map((event) => ({ ...event, seq: ++counter }));
  settledAt = kept.queue.at(-1)?.seq ?? 0;
  awaited = null;
  changed = view.size !== undefined;
}

/** Taken out of the address, so that a refresh keeps later edits instead of opening it again. */
function takeLink() {
  const fragment = location.hash;
  if (!fragment.startsWith(LINK_PREFIX)) return [];
  history.replaceState(history.state, "", location.pathname + location.search);
  return [{ type: "link", page: frame.page, fragment }];
}

function flush() {
  if (awaited === null && transmit && (changed || kept.queue.length)) send();
}

function send() {
  const events = kept.queue.slice(0, EVENTS_PER_MESSAGE);
  lastSent = ++counter;
  awaited ??= lastSent;
  changed = false;
  activity.dispatchEvent(new Event("send"));
  clearTimeout(resendTimer);
  resendTimer = setTimeout(send, RESEND_MS);
  transmit({ session: frame.session, number: lastSent, events, ...view, kept_lecture: kept.lecture.revision });
}

addEventListener("hashchange", () => frame && takeLink().forEach(emit));

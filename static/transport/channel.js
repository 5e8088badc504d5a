// Events to the server, frames back. An event stays queued, and goes with every message, until the server
// acknowledges it, so none is lost however fast they come. One message is in flight at a time, except in a
// drag on a host that has a lane for it: there, enough to fill the time of a round trip.
import { EMBEDDED, keep, keptWork, tab, whenAnotherTabChanges } from "./storage.js";
import { watchSilence } from "./warning.js";

const RESEND_MS = 2000;
const SLOWEST_BYTES_PER_MS = 125; // 1 Mbit/s
const LONG_MESSAGE_BYTES = 100_000;
const EVENTS_PER_MESSAGE = 64;
const LANE_SPACING_MS = 12; // a little under a frame of the screen
const MOST_IN_FLIGHT = 12;
const CONTINUOUS = ["set", "move", "paint"]; // each says all that the one before it in its gesture said
const FOR_THE_LANE = [...CONTINUOUS, "add", "erase", "relabel"]; // these lead to no other page and no dialog
const LINK_PREFIX = "#scene=";

let counter = Date.now();
let frame = null; // the latest from the server
let transmit = null;
let lane = null;
let awaited = []; // the messages not yet answered, oldest first
let quickestMs = null; // of the lane's round trips. A busy server makes others longer, and must not get more for it.
let lastSent = 0;
let settledAt = 0; // frames before this event show defaults that are about to be replaced
let stored = 0; // the number of the last item of kept work
let missed = false; // the text of an item came in a frame that was dropped
let resendTimer, pollTimer, openedLink;
let changed = false;
const view = { size: undefined, dragging: false, embedded: EMBEDDED };

export const pending = () => tab.queue.filter((event) => event.page === frame.page);
export const newGesture = () => String(++counter);
export const isIdle = () => !awaited.length;
export const offerLane = (transmitThere) => (lane = transmitThere);
export const activity = new EventTarget(); // fires "send"

/** A setting as it will be once the server has caught up. */
export function setting(name) {
  return pending().findLast((event) => event.values && name in event.values)?.values[name] ?? frame.values[name];
}

export function emit(event) {
  const last = tab.queue.at(-1);
  const supersedes = event.gesture && last?.gesture === event.gesture && last.type === event.type && CONTINUOUS.includes(event.type);
  if (supersedes) tab.queue.pop();
  tab.queue.push({ ...event, page: frame.page, seq: ++counter });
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
  if (!newServer && data.answers < frame.answers) return false; // overtaken in the lane
  frame = data;
  transmit = (message) => setStateValue("message", message);
  if (newServer) introduce();
  if (EMBEDDED && openedLink && !location.hash) history.replaceState(history.state, "", location.href + openedLink); // a page change drops it
  tab.queue = tab.queue.filter((event) => event.seq > data.acknowledged);
  const answered = awaited.find(({ number }) => number === data.answers);
  if (answered?.inLane) quickestMs = Math.min(quickestMs ?? Infinity, performance.now() - answered.sentAt);
  awaited = awaited.filter(({ number }) => number > data.answers);
  if (isIdle()) clearTimeout(resendTimer);
  const settled = data.acknowledged >= settledAt;
  if (settled) store(data.keep);
  watchSilence("frames", false);
  clearTimeout(pollTimer);
  if (data.poll !== null) pollTimer = setTimeout(poll, data.poll);
  flush();
  return settled;
}

function store(items) {
  const fresh = Object.entries(items).filter(([, [serial]]) => serial > stored);
  missed = fresh.some(([, [, text]]) => text === null);
  if (missed) return void (changed = true);
  stored = Math.max(stored, ...fresh.map(([, [serial]]) => serial));
  if (fresh.length) keep(Object.fromEntries(fresh.map(([name, [, text]]) => [name, text])));
}

function poll() {
  changed = true;
  flush();
}

function introduce() {
  const items = keptWork();
  const unsent = tab.queue.filter((event) => event.type !== "restore");
  const events = [...(Object.keys(items).length ? [{ type: "restore", page: frame.page, items }] : []), ...unsent, ...takeLink()];
  stored = 0;
  tab.queue = events.map((event) => ({ ...event, seq: ++counter }));
  settledAt = tab.queue.at(-1)?.seq ?? 0;
  awaited = [];
  changed = view.size !== undefined || view.presenting;
}

/** Taken out of the address, so that a refresh keeps later edits instead of opening it again. */
function takeLink() {
  const fragment = location.hash;
  if (!fragment.startsWith(LINK_PREFIX)) return [];
  if (EMBEDDED && fragment === openedLink) return []; // a figure keeps its address, for a reload
  openedLink = fragment;
  if (!EMBEDDED) history.replaceState(history.state, "", location.pathname + location.search);
  return [{ type: "link", page: frame.page, fragment }];
}

function flush() {
  if (!transmit) return;
  const inLane = frame.lane && view.dragging && tab.queue.every(({ type }) => FOR_THE_LANE.includes(type));
  const room = Math.min(Math.ceil(quickestMs / LANE_SPACING_MS), MOST_IN_FLIGHT);
  const overlaps = inLane && awaited.length < room && awaited.every((message) => message.inLane);
  if (isIdle() ? changed || tab.queue.length : overlaps && tab.queue.at(-1)?.seq > lastSent) {
    send(inLane ? lane : transmit);
    awaited.push({ number: lastSent, inLane, sentAt: performance.now() });
  }
}

/** An answer to the oldest message will do, whenever it comes. */
function resend() {
  awaited = [{ number: awaited[0].number }];
  send(transmit);
}

function send(way) {
  const events = tab.queue.slice(0, EVENTS_PER_MESSAGE);
  lastSent = ++counter;
  const bytes = JSON.stringify(events).length;
  changed = bytes > LONG_MESSAGE_BYTES; // Streamlit repeats the last message in every request, so a short one must follow
  watchSilence("frames", true);
  activity.dispatchEvent(new Event("send"));
  clearTimeout(resendTimer);
  resendTimer = setTimeout(resend, RESEND_MS + bytes / SLOWEST_BYTES_PER_MS);
  way({ session: frame.session, number: lastSent, events, ...view, stored, missed });
  missed = false;
}

whenAnotherTabChanges((items) => frame && emit({ type: "restore", items }));
addEventListener("hashchange", () => frame && takeLink().forEach(emit));

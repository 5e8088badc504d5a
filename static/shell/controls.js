// Turns clicks and typing in the server's HTML into events.
import { describeView, emit, newGesture, pending } from "../transport/channel.js";
import { showServerValue } from "./morph.js";

let gesture = null;
let typingIn = null;
let pointedAt = null;

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.dataset.stops) return JSON.parse(field.dataset.stops)[field.value];
  return field.options ? JSON.parse(field.value) : field.valueAsNumber;
}

function report(field) {
  const value = valueOf(field);
  if (Math.abs(value) > 1e9 || Number.isNaN(value)) return; // half-typed, or past what a setting holds
  emit({ type: "set", values: { [field.dataset.name]: value }, gesture: gesture ?? "" });
}

export function nudge(slider, by) {
  slider.stepUp(by);
  report(slider);
}

export function isHeld(field) {
  const { name } = field.dataset;
  return field === typingIn || pending().some((event) => event.field === name || (event.values && name in event.values));
}

function endGesture({ target }) {
  gesture = typingIn = null;
  if (!isHeld(target)) showServerValue(target); // what was typed may have been out of range
  describeView({ dragging: false });
}

export function listenToControls(root) {
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-event]");
    if (button) emit(JSON.parse(button.dataset.event));
    if (target.dataset.nudge) nudge(target.parentElement.querySelector("input"), Number(target.dataset.nudge));
  });
  root.addEventListener("input", ({ target }) => {
    if (target.type === "text") return void (typingIn = target);
    gesture ??= newGesture();
    if (target.type === "number") typingIn = target;
    report(target);
    if (target.type === "range") describeView({ dragging: true });
  });
  // Words are sent once they are whole, in the event that their field names.
  root.addEventListener("change", ({ target: { dataset, value } }) => {
    if (dataset.sends) emit({ ...JSON.parse(dataset.sends), text: value, field: dataset.name });
  });
  root.addEventListener("change", endGesture);
  // A list takes the letters typed into it, so one chosen from by pointer hands the keys back to the page.
  root.addEventListener("pointerdown", ({ target }) => (pointedAt = target.closest("select")));
  root.addEventListener("keydown", () => (pointedAt = null));
  root.addEventListener("change", ({ target }) => target === pointedAt && target.blur());
  root.addEventListener("focusin", ({ target }) => target.type === "number" && target.select()); // so typing replaces it
  // A slider let go where it started fires no change.
  root.addEventListener("pointerup", (event) => event.target.type === "range" && endGesture(event));
  root.addEventListener("focusout", (event) => event.target.matches("input") && endGesture(event));
}

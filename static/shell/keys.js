// Keyboard shortcuts, and the overlay that lists them.
import { emit } from "../transport/channel.js";
import { EMBEDDED } from "../transport/storage.js";
import { nudge } from "./controls.js";
import { isPresenting } from "./presenter.js";

const PAGE_ARROWS = { ArrowRight: "pagedown", ArrowLeft: "pageup" };
const HELP = [
  ["Page Down, Page Up", "next or previous step (in presenter mode, → and ← too)"],
  ["R", "reset the scene"],
  ["1 to 9, 0", "choose a class"],
  ["+, −", "raise or lower k"],
  ["M", "switch between L1 and L2"],
  ["Z, Y", "undo, redo"],
  ["S", "pin the picture, or let it go"],
  ["P", "presenter mode"],
  ["C", "all controls, or only the scene’s"],
  ["L", "the lecturer’s notes, in a second window"],
  ["Tab", "move between the controls and the board"],
  ["Arrows", "on the board: move the cursor (Shift for small steps)"],
  ["N", "on the board: jump to the next point"],
  ["Enter, Delete", "on the board: add, pick up or drop; erase"],
];

const overlay = Object.assign(document.createElement("dialog"), {
  className: "shortcuts",
  ariaLabel: "Keyboard shortcuts",
  innerHTML: `<h2>Keyboard</h2>
    <dl>${HELP.map(([keys, effect]) => `<dt>${keys}</dt><dd>${effect}</dd>`).join("")}</dl>
    <form method="dialog"><button>Close</button></form>`,
});

export function listenToKeys(root, commands) {
  root.append(overlay);
  const control = (name) => root.querySelector(`.panel [data-name="${name}"]`);
  const send = (type) => () => emit({ type });
  const nudgeK = (by) => () => control("k") && nudge(control("k"), by);
  const help = () => (overlay.open ? overlay.close() : overlay.showModal());
  const keys = {
    pagedown: send("next"), pageup: send("previous"), r: send("reset"), z: send("undo"), y: send("redo"),
    "+": nudgeK(1), "=": nudgeK(1), "-": nudgeK(-1),
    m: () => control("metric")?.querySelector("[aria-pressed=false]").click(),
    s: commands.pin, p: commands.present, c: send("controls"), l: commands.notes, "?": help,
  };
  [..."1234567890"].forEach((digit, label) => (keys[digit] = () => control("pen")?.children[label]?.click()));

  // Captured, so that R does not reach Streamlit, which would rerun the page.
  const onKey = (event) => {
    const turnsPage = isPresenting() && !event.target.matches("canvas, input, select, textarea");
    const key = (turnsPage && PAGE_ARROWS[event.key]) || event.key?.toLowerCase();
    const combined = event.ctrlKey || event.metaKey;
    const inList = event.target.matches("select") && !combined;
    const typing = inList || event.target.matches("input:not([type=range], [type=checkbox]), textarea");
    if (!Object.hasOwn(keys, key) || event.altKey || document.querySelector("[role=dialog]")) return;
    if (EMBEDDED && !"zy+=-m".includes(key)) return event.stopImmediatePropagation(); // the rest need the whole page
    if (combined && !"zy".includes(key)) return;
    if (typing && !key.startsWith("page")) return event.stopImmediatePropagation();
    event.preventDefault();
    event.stopImmediatePropagation();
    keys[key === "z" && event.shiftKey ? "y" : key]();
  };
  addEventListener("keydown", onKey, true);
  // Buttons in Streamlit's dialogs use these too, so listen on the whole page.
  addEventListener("click", ({ target }) => {
    const button = target.closest("[data-command]");
    ({ ...commands, help })[button?.dataset.command]?.(button);
  });
}

// The lecturer's second window. It shows what the frames bring, so it needs no session of its own.
import { emit } from "../transport/channel.js";
import { warn } from "../transport/warning.js";
import { present } from "./presenter.js";

const BLOCKED = "The browser blocked the window for the notes. Allow pop-ups for this page, then press L again.";
const PAGE = `<header><button data-move="previous">Back</button><button data-move="next">Next</button><time title="Click to start the clock again"></time></header><div></div>
<style>
  :root { color-scheme: light dark; font: clamp(16px, 2.4vw, 26px) / 1.35 system-ui, sans-serif; }
  body { margin: 0; height: 100vh; display: flex; flex-direction: column; }
  body > div { display: contents; }
  header, main, aside { padding: 0.6em 1em; }
  header { display: flex; gap: 0.5em; }
  main { flex: 1; overflow: auto; }
  aside, header { background: #8882; }
  button { font: inherit; padding: 0.2em 1em; }
  time { margin-left: auto; font-size: 1.3em; font-variant-numeric: tabular-nums; cursor: pointer; }
  h1, h2, p { margin: 0 0 0.5em; }
  h1 { font-size: 1.3em; } h2 { font-size: 1em; margin: 0; }
  .position { font-weight: 400; }
  .question { font-weight: 600; }
  .choices { margin-bottom: 0.7em; }
  .choice { display: flex; gap: 0.6em; padding: 0.15em 0.5em; border-radius: 0.4em; }
  .choice small { margin-left: 0.5em; }
  .letter { font-weight: 700; }
  .right { background: #21c35430; }
</style>`;
let notesWindow;
let notes = "";

/** Runs in the second window, and so outlasts a reload of the first. */
function serve() {
  const tell = (move) => opener?.dispatchEvent(new CustomEvent("notes-window", { detail: { from: window, move } }));
  const clock = document.querySelector("time");
  let start = Date.now();
  const tick = () => {
    const seconds = Math.floor((Date.now() - start) / 1000);
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    tell();
  };
  tick();
  setInterval(tick, 1000);
  clock.onclick = () => (start = Date.now());
  onclick = ({ target }) => tell(target.dataset.move);
  onkeydown = (event) => {
    const move = { PageDown: "next", ArrowRight: "next", PageUp: "previous", ArrowLeft: "previous", r: "reset" }[event.key];
    if (!move || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    tell(move);
  };
}

export function openNotes() {
  present(true);
  if (notesWindow?.closed === false) return notesWindow.focus();
  const opened = open("", "", "popup,width=860,height=720");
  warn("notes", opened ? null : BLOCKED);
  if (!opened) return void setTimeout(() => warn("notes", null), 8000);
  const page = opened.document;
  page.title = "Notes · Classifier Lab";
  page.body.innerHTML = PAGE;
  page.body.append(Object.assign(page.createElement("script"), { textContent: `(${serve})()` }));
}

export function showNotes(html) {
  if (html === notes) return;
  notes = html;
  write();
}

function write() {
  if (notesWindow?.closed !== false) return;
  notesWindow.document.querySelector("body > div").innerHTML = notes || "<main>The notes show in presenter mode (P).</main>";
}

addEventListener("notes-window", ({ detail: { from, move } }) => {
  if (notesWindow !== from) {
    notesWindow = from;
    write();
  }
  if (move && notes) emit({ type: move });
});

// The Lecture dialog of ui/runtime/editor_html.py.
import { saveFile } from "../board/export.js";
import { emit } from "../transport/channel.js";
import { tab } from "../transport/storage.js";
import { morph } from "./morph.js";

const dialog = Object.assign(document.createElement("dialog"), { className: "editor", role: "dialog", ariaLabel: "Lecture" });
let downloaded;

export function showEditor(root, { editor, download, answers }) {
  if (download && downloaded !== answers) saveFile(new Blob([download.text]), download.file);
  if (download) downloaded = answers; // a host may hand over the same frame twice
  if (!editor || tab.queue.some(({ action }) => action === "close")) return hide();
  morph(dialog, editor, () => true); // what was typed is newer than any frame
  if (dialog.matches(":modal")) return;
  hide();
  root.append(dialog);
  dialog.showModal();
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}

function hide() {
  dialog.close();
  dialog.remove();
}

export function closeEditor() {
  document.activeElement.blur(); // which sends the words typed last
  emit({ type: "arrange", action: "close" });
  hide();
}

function valueOf(group) {
  if (group.name === "controls") return [...group.querySelectorAll(":checked")].map((box) => box.value);
  if (group.name !== "choices") return group.value;
  return [...group.querySelectorAll(".choice-row")].map(({ children: [right, text, reason] }) => (
    { text: text.value, reason: reason.value, right: right.checked }
  ));
}

function openFile(input) {
  const [file] = input.files;
  input.value = ""; // so that the same file can be chosen again
  if (file.size > input.dataset.limit) return emit({ type: "open-file", content: null });
  const reader = new FileReader();
  reader.onload = () => emit({ type: "open-file", content: reader.result.split(",")[1] ?? "" });
  reader.readAsDataURL(file);
}

// These fields are no controls of the page, so the stage must not hear of them.
for (const type of ["input", "change", "focusout"]) dialog.addEventListener(type, (event) => event.stopPropagation());
dialog.addEventListener("change", ({ target }) => {
  if (target.files?.length) return openFile(target);
  const group = target.closest("fieldset") ?? target;
  if (target.form) emit({ ...JSON.parse(target.form.dataset.rewords), words: { [group.name]: valueOf(group) } });
});
dialog.addEventListener("submit", (event) => event.preventDefault());
dialog.addEventListener("cancel", closeEditor);
addEventListener("beforeunload", () => dialog.open && document.activeElement.blur());

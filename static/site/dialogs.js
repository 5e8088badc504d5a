// Shows the dialogs of ui/hosts/site/dialogs.py, and carries out what their buttons ask for.
import { saveFile } from "../board/export.js";
import { highlighter, sentence } from "./libraries.js";
import { decodePhoto } from "./photo.js";
import { call } from "./python.js";

const NOT_A_PHOTO = "This browser cannot read this file as a photo. It may be damaged: save it again as a JPEG or PNG.";

let dialog, name, refresh;

export const isDialogOpen = () => Boolean(dialog);

export async function openDialog(wanted) {
  name = wanted;
  const opened = (dialog ??= Object.assign(document.createElement("dialog"), { className: "site-dialog", role: "dialog" }));
  const html = await call("dialog", name, location.origin + location.pathname);
  if (opened !== dialog) return;
  if (html === null) return close();
  dialog.innerHTML = html;
  dialog.ariaLabel = dialog.querySelector("h2").textContent;
  if (dialog.open) return;
  document.body.append(dialog);
  dialog.showModal();
  dialog.addEventListener("close", () => opened === dialog && close());
  dialog.addEventListener("click", ({ target }) => (target === dialog ? close() : act(target.closest("button"))));
  dialog.addEventListener("change", ({ target }) => target.files?.length && takeFile(target));
  const code = dialog.querySelector(".python code");
  if (code) highlighter().then((highlight) => (code.innerHTML = highlight(code.textContent)), () => {}); // it reads well without
}

/** At once. The browser's own "close" event comes late, and would take the next dialog for this one. */
function close() {
  dialog?.close();
  dialog?.remove();
  dialog = undefined;
  refresh();
}

async function act(button) {
  const { action, position, file } = button?.dataset ?? {};
  if (action === "export") return saveFile(new Blob([await call("export", Number(position))]), file);
  if (action === "classify") await call("classify_photo");
  if (action === "teach") await call("teach");
  if (action) close();
}

async function takeFile(input) {
  const [file] = input.files;
  const { limit, tooLarge } = input.dataset;
  input.value = ""; // so that the same file can be chosen again
  const refusal = file.size > limit ? tooLarge : await takePhoto(file);
  // In place of an earlier photo, which would pass for the refused one.
  if (refusal) dialog?.querySelector(".outcome").replaceChildren(sentence(refusal));
}

async function takePhoto(file) {
  const photo = await decodePhoto(file).catch(() => null);
  if (!photo) return NOT_A_PHOTO;
  await call("choose_photo", photo.preview.width, photo.square.data, photo.preview.data);
  if (dialog) await openDialog(name);
}

/** afterClosing() must ask for a new frame. */
export function listenToDialogs(afterClosing) {
  refresh = afterClosing;
}

// Presenter mode. The styles are in presenter.css.
import { kept, save } from "../transport/storage.js";

const halo = Object.assign(document.createElement("div"), { className: "halo" });
document.body.append(halo);
addEventListener("pointermove", ({ clientX, clientY }) => {
  if (kept.presenting) halo.style.translate = `${clientX}px ${clientY}px`;
});

export const isPresenting = () => Boolean(kept.presenting);

export function present(on) {
  kept.presenting = document.documentElement.toggleAttribute("data-presenting", on);
  save();
}

present(isPresenting());

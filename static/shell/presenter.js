// Presenter mode. The styles are in presenter.css.
import { describeView } from "../transport/channel.js";
import { tab, save } from "../transport/storage.js";

const halo = Object.assign(document.createElement("div"), { className: "halo" });
document.body.append(halo);
addEventListener("pointermove", ({ clientX, clientY }) => {
  if (tab.presenting) halo.style.translate = `${clientX}px ${clientY}px`;
});

export const isPresenting = () => Boolean(tab.presenting);

export function present(on) {
  tab.presenting = document.documentElement.toggleAttribute("data-presenting", on);
  save();
  describeView({ presenting: on });
}

// Before the button's own event is sent, so that the first scene comes for the hall.
addEventListener("click", ({ target }) => target.closest("[data-presents]") && present(true), true);

present(isPresenting());

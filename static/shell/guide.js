// The lecture's words beside the picture.
import { morph } from "./morph.js";

export function showGuide(guide, html) {
  const before = { name: guide.querySelector(".reading")?.dataset.name, answer: guide.querySelector(".answer") };
  morph(guide, html, () => false);
  const reading = guide.querySelector(".reading");
  if (!reading) return;
  const [answer, newScene] = [reading.querySelector(".answer"), reading.dataset.name !== before.name];
  if (document.documentElement.hasAttribute("data-stacked")) {
    // The buttons are at the foot of a phone's page, and the picture that they change is at its head.
    if (newScene) document.querySelector(".top").scrollIntoView();
  } else if (answer && !before.answer) {
    reading.scrollTop = (reading.querySelector(".question") ?? answer).offsetTop - reading.offsetTop;
  }
}

// The lecture's words beside the picture.
import { morph } from "./morph.js";

export function showGuide(guide, html) {
  const before = { name: guide.querySelector(".reading")?.dataset.name, answer: guide.querySelector(".answer") };
  const wasAsking = guide.querySelector(".scene.asking") !== null;
  morph(guide, html, () => false);
  const reading = guide.querySelector(".reading");
  if (!reading) return;
  const [answer, newScene] = [reading.querySelector(".answer"), reading.dataset.name !== before.name];
  if (document.documentElement.hasAttribute("data-stacked")) {
    // On a phone the buttons are far below the picture that they change.
    const picture = document.querySelector(".picture");
    if (newScene) document.querySelector(".top").scrollIntoView();
    else if (wasAsking && answer && picture.getBoundingClientRect().top < 0) picture.scrollIntoView();
  } else if (answer && !before.answer) {
    reading.scrollTop = (reading.querySelector(".question") ?? answer).offsetTop - reading.offsetTop;
  }
}

// Which layout the styles use. Everything stacks on a phone; an embedded figure has fewer parts, so it needs less width.
import { EMBEDDED } from "../transport/storage.js";

const page = document.documentElement;
const narrow = matchMedia(`(max-width: ${EMBEDDED ? 560 : 860}px)`);

/** Paper is narrow too, but a handout's pictures are scaled and must keep their layout. */
export const chooseLayout = () => page.toggleAttribute("data-stacked", narrow.matches && !document.querySelector(".handout"));

narrow.onchange = chooseLayout;
chooseLayout();
page.toggleAttribute("data-embedded", EMBEDDED);

// Which layout the styles use. Everything stacks on a phone; an embedded figure has fewer parts, so it needs less width.
import { EMBEDDED } from "../transport/storage.js";

const page = document.documentElement;
const narrow = matchMedia(`(max-width: ${EMBEDDED ? 560 : 860}px)`);
(narrow.onchange = () => page.toggleAttribute("data-stacked", narrow.matches))();
page.toggleAttribute("data-embedded", EMBEDDED);

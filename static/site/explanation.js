// How it works: the frame's prose, formulas and code, set only while it is open.
import { highlighter, katex, markdown, sentence } from "./libraries.js";

const details = document.querySelector(".explanation");
const body = details.lastElementChild;
let wanted, shown;

export function showExplanation(explanation) {
  wanted = explanation;
  if (details.hidden !== !explanation) details.hidden = !explanation;
  if (details.open) typeset();
}

async function typeset() {
  try {
    const [parse, { renderToString }, highlight] = await Promise.all([markdown(), katex(), highlighter()]);
    if (!wanted || shown === JSON.stringify(wanted)) return;
    shown = JSON.stringify(wanted);
    const formulas = wanted.formulas.map((formula) => renderToString(formula, { displayMode: true, throwOnError: false }));
    const code = wanted.code && `<pre tabindex="0"><code>${highlight(wanted.code)}</code></pre>`;
    body.innerHTML = `<div>${parse(wanted.prose)}${formulas.join("")}</div>${code}`;
  } catch ({ message }) {
    body.replaceChildren(sentence(message));
  }
}

details.addEventListener("toggle", async () => {
  if (!details.open) return;
  await typeset();
  details.scrollIntoView({ behavior: "smooth", block: "nearest" }); // it opens below the fold
});

// Libraries that only some pages need, each loaded on first use.
import { contents } from "./python.js";

const address = (name) => new URL(`${contents.scripts}/${name}`, document.baseURI).href;
const loading = new Map();

function once(name, load) {
  if (!loading.has(name)) loading.set(name, load(address(name)).catch(() => Promise.reject(new Error(notLoaded(name)))));
  return loading.get(name);
}

const attach = (kind, properties) =>
  new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement(kind), properties, { onload, onerror })));
const script = (name) => once(name, (src) => attach("script", { src }));
const styles = (name) => once(name, (href) => attach("link", { rel: "stylesheet", href }));
const module = (name) => once(name, (src) => import(src));

export const plotly = () => script("plotly/plotly-basic.min.js").then(() => window.Plotly);
export const markdown = () => module("marked/lib/marked.esm.js").then(({ parse }) => parse);
export const katex = () => Promise.all([script("katex/dist/katex.min.js"), styles("katex/dist/katex.min.css")]).then(() => window.katex);

/** Resolves to a function from Python source to HTML. */
export async function highlighter() {
  const [core, python] = await Promise.all([module("highlight/es/core.min.js"), module("highlight/es/languages/python.min.js")]);
  if (!core.default.getLanguage("python")) core.default.registerLanguage("python", python.default);
  return (code) => core.default.highlight(code, { language: "python" }).value;
}

export function sentence(textContent) {
  return Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent });
}

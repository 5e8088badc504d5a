// The page's side of the worker. giveUp, notLoaded and TOO_OLD are in index.html.
export const contents = JSON.parse(document.getElementById("contents").textContent);

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const waiting = []; // the worker answers in order

worker.postMessage({ contents, base: document.baseURI, notLoaded: notLoaded("FILE"), tooOld: TOO_OLD });
worker.onerror = ({ message }) => giveUp(message ? TOO_OLD : notLoaded("a script"));
worker.onmessage = ({ data }) => {
  if ("loaded" in data) showProgress(data.loaded);
  else if ("failure" in data) giveUp(data.failure);
  else if ("error" in data) waiting.shift().reject(new Error(data.error));
  else waiting.shift().resolve(typeof data.answer === "string" ? JSON.parse(data.answer) : data.answer);
};

function showProgress(fraction) {
  const bar = document.querySelector("#starting progress");
  if (fraction < 1) bar.value = fraction;
  else bar.removeAttribute("value"); // Python is starting, which has no steps to count
}

/** Calls a method of Site, in ui/hosts/site/worker.py. Typed arrays arrive as bytes, and must come last. */
export function call(method, ...values) {
  const json = JSON.stringify(values.filter((value) => !ArrayBuffer.isView(value)));
  worker.postMessage({ method, json, buffers: values.filter(ArrayBuffer.isView) });
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

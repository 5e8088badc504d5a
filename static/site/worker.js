// Starts Python, and passes the page's calls on to ui/hosts/site/worker.py.
import { Download } from "./downloads.js";

const QUICK_DOWNLOAD_MS = 150; // a file that comes this soon never flashes a progress bar
const LESSONS = "/lessons";
const NOT_STARTED = "Python could not start in this browser. Close other tabs to free memory, or update the browser, then reload the page.";

class Refusal extends Error {}

const release = (buffer) => buffer.transfer(0); // now, and not when garbage is next collected
const fresh = []; // downloads that began in this call
let site, calls;

onmessage = ({ data }) => {
  if (calls) return void (calls = calls.then(() => answer(data)));
  calls = start(data).catch((error) => {
    postMessage({ failure: error instanceof Refusal ? error.message : error instanceof SyntaxError ? data.tooOld : NOT_STARTED });
    console.error(error);
    return new Promise(() => {});
  });
};

async function start({ contents, base, notLoaded, tooOld }) {
  const { python, sizes } = contents;
  const missing = (name) => notLoaded.replace("FILE", name.split("/").pop());
  const download = (name, onProgress) => new Download(new URL(name, base), sizes[name], missing(name), onProgress);
  const sum = (amount) => Object.entries(python).reduce((total, [part, name]) => total + sizes[name] * amount(part), 0);
  const report = () => postMessage({ loaded: sum((part) => parts[part].fraction) / sum(() => 1.001) });
  const parts = Object.fromEntries(Object.entries(python).map(([part, name]) => [part, download(name, report)]));
  Promise.all(Object.values(parts).map(({ end }) => end)).then(() => postMessage({ loaded: 1 }));
  const take = async (part) => {
    await parts[part].end;
    if (parts[part].failure) throw new Refusal(parts[part].failure);
    return parts[part].take();
  };
  const script = async (part) => import(URL.createObjectURL(new Blob([await take(part)], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }, interpreter, stdlib, lock] = await Promise.all([
    script("loader"), script("glue"), take("interpreter"), take("stdlib"), take("lock"),
  ]);
  if (!WebAssembly.validate(interpreter)) throw new Refusal(tooOld);

  // Pyodide has no option for an interpreter that is already here, and waits forever if its own fetch fails.
  const realFetch = fetch;
  const here = { "pyodide.asm.wasm": interpreter, "python_stdlib.zip": stdlib };
  self.fetch = async (address) => new Response(here[String(address).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const lockFileContents = new TextDecoder().decode(lock);
  const pyodide = await loadPyodide({ indexURL: new URL(".", base).href, packageBaseUrl: base, createPyodideModule, lockFileContents, env: { PYTHONPATH: LESSONS } });
  self.fetch = realFetch;
  [interpreter, stdlib].forEach(release);

  for (const part of ["packages", "lessons"]) {
    const archive = await take(part);
    pyodide.unpackArchive(archive, "zip", { extractDir: LESSONS });
    release(archive);
  }
  pyodide.pyimport("importlib").invalidate_caches();
  site = pyodide.pyimport("ui.hosts.site.worker").Site(JSON.stringify(contents), (name) => {
    fresh.push(download(name));
    return fresh.at(-1);
  });
}

async function answer({ method, json, buffers }) {
  try {
    let result = site.call(method, json, ...buffers);
    const patience = new Promise((resolve) => setTimeout(resolve, fresh.length && QUICK_DOWNLOAD_MS, false));
    while (fresh.length && (await Promise.race([patience, Promise.all(fresh.splice(0).map(({ end }) => end))]))) {
      result = site.call("respond_again", "[]");
    }
    postMessage({ answer: result.toJs?.() ?? result });
    result.destroy?.();
  } catch (error) {
    if (error.type) postMessage({ error: error.message }); // raised in Python, which goes on
    else postMessage({ failure: "Python has stopped, perhaps for lack of memory. Reload the page: your work is kept." });
  }
}

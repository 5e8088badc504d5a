// Run by Node.js in the export's scratch folder. Only Pyodide's own Python can write its bytecode.
const { pathToFileURL } = require("node:url");

import(pathToFileURL("scripts/pyodide/pyodide.mjs")).then(async ({ loadPyodide }) => {
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/scratch", ".");
  pyodide.runPython(`
import runpy, sys
sys.path += ["/scratch/packages", "/scratch/lessons"]
runpy.run_path("/scratch/bytecode.py", run_name="__main__")`);
}).catch((error) => {
  console.error(error.message);
  process.exit(1);
});

"""The site: the same lessons as plain files, run by Pyodide in a web worker. `export/` writes those files."""

// Runs a Python file on MicroPython's WebAssembly build: see run_wasm() in jobs.py.

import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { runtime, folders, path, argv } = JSON.parse(process.argv[2]);
const { loadMicroPython } = await import(pathToFileURL(`${runtime}/micropython.mjs`));
// The heap is placed after the Python stack. A huge stack, which is never touched, gives it high
// addresses like an ESP32's. At low ones the collector takes small numbers for pointers.
const python = await loadMicroPython({ pystack: 60_000_000 });

function copy(source, target) {
  python.FS.mkdirTree(target);
  for (const entry of readdirSync(source, { withFileTypes: true })) {
    const [from, to] = [`${source}/${entry.name}`, `${target}/${entry.name}`];
    if (entry.isFile()) python.FS.writeFile(to, readFileSync(from));
    else if (entry.name !== "__pycache__") copy(from, to);
  }
}

for (const [target, source] of Object.entries(folders)) copy(source, target);

try {
  python.runPython(`
import sys
sys.path[:] = ${JSON.stringify(path)}
sys.argv[:] = ${JSON.stringify(argv)}
slices = iter(())
with open(sys.argv[0]) as file:
    exec(compile(file.read(), sys.argv[0], "exec"))
`);
  do python.runPython("finished = next(slices, slices) is slices");
  while (!python.globals.get("finished"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}

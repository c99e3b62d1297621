// Runs a script of inside/ in Pyodide: node pyodide.mjs SCRIPT STDLIB_ZIP [MOUNT=FOLDER …]

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [script, stdLibURL, ...mounts] = process.argv.slice(2);
// Left to Node, an error would come with the megabyte-long line that threw it.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});
const inside = fileURLToPath(new URL("inside", import.meta.url));
const python = await loadPyodide({
  stdLibURL,
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
  // Python starts as it does in the page, so that the build sees which modules that takes.
  async fsInit(system, { sitePackages }) {
    const source = readFileSync(`${inside}/sitecustomize.py`);
    system.writeFile(`${sitePackages}/sitecustomize.py`, source);
  },
});
python.mountNodeFS("/inside", inside);
for (const mount of mounts) python.mountNodeFS(...mount.split(/=(.*)/, 2));
const start = python.pyimport("sitecustomize");
start.finish();
python.globals.set("at_start", python.pyimport("builtins").list(python.pyimport("sys").modules));
start.start_event_loop();
await python.runPythonAsync(`
  import sys
  sys.path.append("/")
  from inside.${script} import main
  await main(set(at_start))
`);

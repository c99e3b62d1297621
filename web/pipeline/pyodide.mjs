// Runs a script of inside/ in Pyodide: node pyodide.mjs SCRIPT STDLIB_ZIP [MOUNT=FOLDER …]

import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [script, stdLibURL, ...mounts] = process.argv.slice(2);
const python = await loadPyodide({
  stdLibURL,
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
});
python.mountNodeFS("/inside", fileURLToPath(new URL("inside", import.meta.url)));
for (const mount of mounts) python.mountNodeFS(...mount.split(/=(.*)/, 2));
try {
  await python.runPythonAsync(`
    import sys
    at_start = set(sys.modules)
    sys.path.append("/")
    from inside.${script} import main
    await main(at_start)
  `);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

/**
 * Compile `library.zip` to bytecode with pyodide-build. That must run under the browser's own Python, so
 * it runs inside Pyodide. Before that, list the modules that are loaded once `first` has run and `imports` are,
 * and have the `reader` take out the docstrings.
 */

import { load, request } from "./request.mjs";

async function run(code, env, fsInit) {
  const pyodide = await load("pyodide").loadPyodide({ env, fsInit });
  pyodide.mountNodeFS("/scratch", request.work);
  pyodide.runPython(code);
}

await run(
  `
import sys, zipimport
booted = set(sys.modules)
import zipfile
with zipfile.ZipFile("/scratch/library.zip") as library:
    library.extractall("/", [name for name in library.namelist() if "site-packages/numpy" in name])
for name in set(sys.modules) - booted:
    del sys.modules[name]
import ${request.imports}
with open("/scratch/imported.json", "w") as file:
    json.dump([module.__spec__.name for module in sys.modules.values() if hasattr(module, "__file__")], file)
${request.reader}
write_docstrings("/scratch/library.zip", "/scratch/docstrings.json")
`,
  { PYTHONPATH: "/first" },
  async (fs) => {
    fs.mkdir("/first");
    fs.writeFile("/first/sitecustomize.py", request.first);
  },
);

// Docstrings are a tenth of the download, and so are the columns of code whose source is not sent.
// A fixed date and hash seed make the same bytes on every machine.
await run(
  `
import sys
sys.path.append("/scratch/tools")
from pyodide_build.cli.py_compile import main
main(["/scratch/library.zip", "--silent", "--compression-level", "0"], standalone_mode=False)
`,
  { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", SOURCE_DATE_EPOCH: "1000000000", PYTHONHASHSEED: "0" },
);

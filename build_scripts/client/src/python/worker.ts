/** The usual worker. It is small, so it starts while Pyodide's scripts are still on their way in a pack. */

import { serve } from "./service.ts";

/** A Blob takes half the time, but a policy may forbid it, and in WebKit this worker cannot read one. */
function run(source: string) {
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return import(address)
    .catch(() => import(`data:text/javascript,${source.replace(/[%#?\n\t]/g, encodeURIComponent)}`))
    .finally(() => URL.revokeObjectURL(address));
}

serve(async (text) => {
  const [{ loadPyodide }, emscripten] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => run(text(name))),
  );
  return { loadPyodide, createPyodideModule: emscripten.default };
});

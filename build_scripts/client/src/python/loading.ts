/** Starting Pyodide from its pack, in surroundings that are the same for every reader and for the build. */

import type { loadPyodide, PyodideAPI } from "pyodide";
import { readArchive } from "./archive.ts";

export type Options = NonNullable<Parameters<typeof loadPyodide>[0]>;
/** Gets Pyodide's two scripts. `text` reads a file of the interpreter's pack. */
export type Scripts = (
  text: (name: string) => string,
) => Promise<{ loadPyodide: typeof loadPyodide } & Pick<Options, "createPyodideModule">>;
export type Instantiate = (
  code: BufferSource,
  imports?: WebAssembly.Imports,
) => Promise<WebAssembly.WebAssemblyInstantiatedSource>;

/** The ways to the network, and to the site's storage from a worker that has the site's origin. */
const WITHHELD = [
  ...["fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport", "EventSource", "Worker"],
  ...["caches", "indexedDB", "storage", "storageBuckets", "locks", "serviceWorker", "BroadcastChannel"],
  ...["webkitRequestFileSystem", "webkitRequestFileSystemSync"],
];

/** The library comes as loose files, so that later packs can add modules to its packages. */
const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...new Array(18).fill(0)]);

/** Pyodide garbles whatever text lies past 2 GB. The heap grows by up to 96 MB more than it is asked to. */
const MAX_HEAP = 2 ** 31 - 2 ** 27;

const ENVIRONMENT = {
  LANG: "C.UTF-8",
  TZ: "UTC",
  PYTHONHASHSEED: "0",
  // The date in a PDF or an SVG that matplotlib saves. It is the earliest that a zip file can hold.
  SOURCE_DATE_EPOCH: "315532800",
  PYTHONPATH: "/lib/python3.14",
  MPLBACKEND: "agg",
  MPLCONFIGDIR: "/matplotlib",
};

/** Python's local time is JavaScript's, which follows the machine and takes no setting. */
class UniversalDate extends Date {
  constructor(...given: [number, ...number[]]) {
    super(...((given.length > 1 ? [Date.UTC(...(given as [number]))] : given) as [number]));
  }

  override getTimezoneOffset(): number {
    return 0;
  }
}
for (const part of ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds"]) {
  Reflect.set(UniversalDate.prototype, `get${part}`, Reflect.get(Date.prototype, `getUTC${part}`));
}

export async function load(
  pack: ArrayBuffer,
  scripts: Scripts,
  options: Options,
  instantiate: Instantiate,
): Promise<PyodideAPI> {
  const files = readArchive(pack);
  const text = (name: string) => new TextDecoder().decode(files.get(name));
  const { loadPyodide, createPyodideModule } = await scripts(text);

  for (const holder of [globalThis, globalThis.navigator]) {
    for (let layer = holder; layer; layer = Object.getPrototypeOf(layer)) {
      for (const name of WITHHELD) Reflect.deleteProperty(layer, name);
    }
  }
  Object.assign(globalThis, { Date: UniversalDate });
  // Pyodide asks for its two binary files by address, and `fetch` stays this way.
  const indexURL = "https://packs.invalid/";
  globalThis.fetch = async (url) => {
    if (!String(url).startsWith(indexURL)) throw new TypeError("Python in a lesson has no network");
    return new Response(EMPTY_ZIP);
  };
  // The interpreter is here already, and streaming it would only copy it.
  WebAssembly.instantiateStreaming = (_, imports) => {
    const functions = imports?.env ?? {};
    const grow = functions.emscripten_resize_heap as (bytes: number) => boolean;
    functions.emscripten_resize_heap = Object.assign(
      (bytes: number) => bytes >>> 0 < MAX_HEAP && grow(bytes),
      grow,
    );
    return instantiate(files.get("pyodide.asm.wasm") as BufferSource, imports);
  };
  const own = { env: { ...ENVIRONMENT }, indexURL, lockFileContents: text("pyodide-lock.json") };
  const pyodide = await loadPyodide({ ...options, ...own, createPyodideModule });
  files.clear();
  return pyodide;
}

/** A Blob takes half the time, but a policy may forbid it, and neither Node nor a worker in WebKit can read one. */
function run(source: string) {
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return import(address)
    .catch(() => import(`data:text/javascript,${source.replace(/[%#?\n\t]/g, encodeURIComponent)}`))
    .finally(() => URL.revokeObjectURL(address));
}

export const packedScripts: Scripts = async (text) => {
  const [{ loadPyodide }, emscripten] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => run(text(name))),
  );
  return { loadPyodide, createPyodideModule: emscripten.default };
};

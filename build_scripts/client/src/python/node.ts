/** The browser's Python under Node, for the build's check. It speaks as `execution/child/main.py` does. */

import { writeSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import type { Start } from "../page.ts";
import { EMPTY_ZIP, Engine, type Host } from "./engine.ts";
import { onOpen } from "./files.ts";

type Given = { modules: string; packs: Record<string, string>; start: Start; bytecode?: string };

// Browsers and later versions of Node do this unasked. NumPy runs an eighth faster.
if (process.version.startsWith("v20.")) setFlagsFromString("--experimental-wasm-inlining");

const { modules, packs, start, bytecode }: Given = JSON.parse(process.argv[2]);
const send = (message: unknown) =>
  new Promise((sent) => process.stdout.write(`${JSON.stringify(message)}\n`, sent));

const host: Host = {
  pack: async (name) => new Uint8Array(gunzipSync(await readFile(packs[name]))).buffer,
  load(options) {
    globalThis.fetch = async () => new Response(EMPTY_ZIP);
    const { loadPyodide } = createRequire(`${modules}/`)("pyodide");
    return loadPyodide({ ...options, stdLibURL: "https://packs.invalid/python_stdlib.zip" });
  },
  print() {},
  // Python holds the thread, so a stream might not send this in time.
  progress: () => void writeSync(1, '"progress"\n'),
  lacks() {},
};
const imports = Object.keys(packs).filter((name) => !Object.values(start).includes(name));

/** Packages are compiled by the first check that imports them, and the others find their bytecode in `folder`. */
function shareBytecode({ pyodide }: Engine, folder: string): void {
  const { FS } = pyodide;
  const settle = (inside: string) => {
    for (const name of FS.readdir(inside).filter((name: string) => !name.startsWith("."))) {
      if (name.endsWith(".py")) FS.utime(`${inside}/${name}`, 0, 0);
      // The kit's files change with no new folder for their bytecode, so their dates must count.
      else if (name !== "explorable" && FS.isDir(FS.stat(`${inside}/${name}`).mode))
        settle(`${inside}/${name}`);
    }
  };
  settle("/lib");
  FS.mkdirTree("/bytecode/lib");
  const { NODEFS } = Reflect.get(FS, "filesystems");
  FS.mount(NODEFS, { root: folder }, "/bytecode/lib");
  pyodide.runPython("import sys; sys.dont_write_bytecode = False");
}

/** How often each file is opened from now on, other than to compile it. One that is only looked for has 0. */
function watchFiles({ pyodide: { FS } }: Engine): Record<string, number> {
  const touched: Record<string, number> = {};
  onOpen(FS, (path) => {
    const compiled = /^\/bytecode(.*)\.cpython-\d+\.pyc\.\d+$/.exec(path);
    if (compiled) touched[`${compiled[1]}.py`] -= 1;
    else touched[path] = (touched[path] ?? 0) + 1;
  });
  const { stat } = FS;
  FS.stat = (path, ...rest) => {
    const found = stat(path, ...rest);
    touched[path] ??= 0;
    return found;
  };
  return touched;
}

async function newPython() {
  const engine = await Engine.start(host, { ...start, imports });
  if (bytecode) shareBytecode(engine, bytecode);
  return { engine, touched: watchFiles(engine) };
}

let python = await newPython();
await send("ready");

for await (const line of createInterface(process.stdin)) {
  // While the last Python is alive, the next shares its optimised machine code, which a new process could not.
  if (line === "restart") {
    python = await newPython();
    await send("ready");
    continue;
  }
  for (let more = true; more; ) {
    const answer = python.engine.step(0, line);
    const { text, buffer } = "text" in answer ? answer : process.exit(1);
    more = text.startsWith('{"result"');
    await send({ text, buffer: Buffer.from(buffer).toString("base64"), touched: more ? {} : python.touched });
  }
}

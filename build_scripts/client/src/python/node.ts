/** The reader's Python under Node, for the build. It speaks as `runtime/process.py` says. */

import { Console } from "node:console";
import { basename, dirname } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { setFlagsFromString } from "node:v8";
import { Preloader } from "./build/preloader.ts";
import type { Python } from "./build/python.ts";

type Start = { files: Record<string, string>; folder: string; preloads: string[]; seed: string | null };
type Order = "restart" | { ahead: string[] } | Start | { request: unknown; afresh: boolean };

const MAX_DETAIL = 500;
let python: Python | undefined;

// Browsers and later versions of Node do this unasked. NumPy runs an eighth faster.
if (process.version.startsWith("v20.")) setFlagsFromString("--experimental-wasm-inlining");
// Optimising functions that run for less than this takes the other cores longer than it spares this one.
setFlagsFromString("--wasm-tiering-budget=50000000");
// Each new Python has its JavaScript optimised again, and this spares a third of that work.
setFlagsFromString("--no-turbo-inlining");

// Pyodide takes this for a browser's worker, so code finds nothing of the machine: no shell, path or variable.
Reflect.deleteProperty(globalThis, "process");
// Each Python would listen to one for ever, and so never be freed.
Reflect.deleteProperty(globalThis, "MessageChannel");
const scope = { WorkerGlobalScope: Object, self: globalThis, location: "https://packs.invalid/" };
Object.assign(globalThis, scope);
// Stdout is for answers, and a crash would fill the terminal with Pyodide's scripts. The build says what has happened.
globalThis.console = new Console(new Writable({ write: (_, __, done) => done() }));
process.on("uncaughtException", (error) => {
  if (!python) process.stderr.write(`${String(error).slice(0, MAX_DETAIL)}\n`);
  process.exit(1);
});
const globals = Object.keys(globalThis);

const { snapshots, ...runtime } = JSON.parse(process.argv[2]);
const preloader = new Preloader(runtime, snapshots, basename(dirname(process.argv[1])));
const send = (message: unknown) =>
  new Promise((sent) => process.stdout.write(`${JSON.stringify(message)}\n`, sent));

await send({ ready: process.pid });

for await (const line of createInterface(process.stdin)) {
  const order: Order = JSON.parse(line);
  if (order === "restart") {
    python = undefined;
    // The last page may have left these, through its module `js`.
    for (const name of Object.keys(globalThis))
      if (!globals.includes(name)) Reflect.deleteProperty(globalThis, name);
    await send({ ready: process.pid });
  } else if ("ahead" in order) await preloader.prepare(order.ahead);
  else if ("files" in order) {
    python = await preloader.pythonFor(order.preloads, order.folder, Object.keys(order.files));
    python.mount(order.files, order.seed);
    await send("begun");
  } else {
    for (const step of python?.run(JSON.stringify(order.request), order.afresh) ?? [])
      await send(step ?? process.exit(1));
  }
}
process.exit();

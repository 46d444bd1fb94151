/** What a worker that runs Python does. It fetches nothing: the page hands it the packs. */

import { expose, transfer } from "comlink";
import type { loadPyodide } from "pyodide";
import type { Start } from "../page.ts";
import { readArchive, unzip } from "./archive.ts";
import { EMPTY_ZIP, Engine, type Host } from "./engine.ts";
import type { FromWorker } from "./messages.ts";

type Options = NonNullable<Parameters<typeof loadPyodide>[0]>;
/** Gets Pyodide's two scripts. `text` reads a file of the interpreter's pack. */
type Scripts = (
  text: (name: string) => string,
) => Promise<{ loadPyodide: typeof loadPyodide } & Pick<Options, "createPyodideModule">>;

/** A job's printing stops being sent on at either limit. */
const MAX_CHARACTERS = 20_000;
const MAX_WRITES = 1_000;

/** The ways to the network, and to the site's storage from a worker that has the site's origin. */
const WITHHELD = [
  ...["fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport", "EventSource", "Worker"],
  ...["caches", "indexedDB", "storage", "storageBuckets", "locks", "serviceWorker", "BroadcastChannel"],
  ...["webkitRequestFileSystem", "webkitRequestFileSystemSync"],
];

const send = (message: FromWorker, moved: Transferable[] = []) => postMessage(message, { transfer: moved });
const told: Pick<Host, "progress" | "show" | "lacks"> = {
  progress: () => send({ type: "progress" }),
  show: (text, buffer) => send({ type: "shown", text, buffer }, [buffer]),
  lacks: (pack) => send({ type: "lacks", pack }),
};
const broken = (error: unknown) => send({ type: "broken", message: String(error) });

type Delivery = {
  pack: Promise<ArrayBuffer>;
  deliver(pack: ArrayBuffer): void;
  unzipped?: Promise<ArrayBuffer>;
};

const deliveries = new Map<string, Delivery>();
function delivery(name: string): Delivery {
  let deliver = (_: ArrayBuffer) => {};
  const pack = new Promise<ArrayBuffer>((resolve) => {
    deliver = resolve;
  });
  const known = deliveries.get(name) ?? { pack, deliver };
  deliveries.set(name, known);
  return known;
}

function pack(name: string): Promise<ArrayBuffer> {
  const known = delivery(name);
  known.unzipped ??= known.pack.then(unzip).catch((error) => {
    send({ type: "damaged" });
    throw error;
  });
  return known.unzipped;
}

const decoder = new TextDecoder();
let memory: WebAssembly.Memory | undefined;
let printed = { job: -1, characters: 0, writes: 0 };

function print(bytes: Uint8Array): void {
  const room = MAX_CHARACTERS - printed.characters;
  if (room <= 0 || printed.writes >= MAX_WRITES) return;
  const text = decoder.decode(bytes.slice(0, room), { stream: true });
  printed.characters += Math.min(bytes.length, room);
  printed.writes += 1;
  const full = bytes.length >= room || printed.writes >= MAX_WRITES;
  send({ type: "output", text: full ? `${text}\n…\n` : text });
}

async function load(scripts: Scripts, start: Start, options?: Options): ReturnType<Host["load"]> {
  const files = readArchive(await pack(start.interpreter));
  deliveries.delete(start.interpreter);
  const text = (name: string) => decoder.decode(files.get(name));
  const { loadPyodide, createPyodideModule } = await scripts(text).catch((error) => {
    send({ type: "forbidden" });
    throw error;
  });

  for (const holder of [globalThis, navigator]) {
    for (let layer = holder; layer; layer = Object.getPrototypeOf(layer)) {
      for (const name of WITHHELD) Reflect.deleteProperty(layer, name);
    }
  }
  // Pyodide asks for its two binary files by address, and `fetch` stays this way.
  const indexURL = "https://packs.invalid/";
  globalThis.fetch = async (url) => {
    if (!String(url).startsWith(indexURL)) throw new TypeError("Python in a lesson has no network");
    return new Response(EMPTY_ZIP);
  };
  // The interpreter is here already, and streaming it would only copy it.
  WebAssembly.instantiateStreaming = (_, imports) => {
    const instance = WebAssembly.instantiate(files.get("pyodide.asm.wasm") as BufferSource, imports);
    // This thread is idle while the browser compiles it, so it unzips the other packs then.
    Promise.allSettled([start.stdlib, start.numpy, ...start.imports, start.course].map(pack));
    // Pyodide only logs this failure, such as a phone's lack of memory, and would then wait for ever.
    instance.then(({ instance }) => {
      memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
    }, broken);
    return instance;
  };
  const lockFileContents = text("pyodide-lock.json");
  const pyodide = await loadPyodide({ ...options, indexURL, lockFileContents, createPyodideModule });
  files.clear();
  return pyodide;
}

export type Service = ReturnType<typeof serve>;

export function serve(scripts: Scripts) {
  let engine: Engine;
  const service = {
    deliver: (name: string, given: ArrayBuffer) => delivery(name).deliver(given),
    async start(start: Start) {
      const host: Host = { pack, print, ...told, load: (options) => load(scripts, start, options) };
      engine = await Engine.start(host, start);
    },
    add: (names: string[]) => engine.add(names),
    setUploads: (kept: string[], added: [string, ArrayBuffer][]) => engine.files.setUploads(kept, added),
    // A job may be dropped before Python has started.
    drop: (job: number) => engine?.drop(job),
    step(job: number, request: string) {
      if (printed.job !== job) printed = { job, characters: 0, writes: 0 };
      const answer = engine.step(job, request);
      if ("wanted" in answer) return answer;
      return transfer({ ...answer, heap: memory?.buffer.byteLength ?? 0 }, [answer.buffer]);
    },
  };
  expose(service);
  send({ type: "alive" });
  return service;
}
